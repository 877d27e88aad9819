// What a game tells `boardsim fit` of the positions and the choices of self-play.
#pragma once

#include <array>
#include <vector>

#include "agents/network.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// One player's side of a position, for the fitted evaluation. `Shape` is the game's largest.
template <class NetworkShape>
struct TrainingView {
    using Shape = NetworkShape;

    decltype(FeatureList::active) features;
    int bucket;                             // or -1, if the network is never asked about this side
    std::array<int, Shape::kHeads> points;  // so far, from each source
    std::array<int, Shape::kHeads> worth;   // of a unit from each source, in 1/16 points
};

// A policy rates a move by a sum of terms, each a fitted weight times an amount. The weight files
// hold the fitted numbers times kPolicyScale, and amounts count in 1/kWholeAmount.
inline constexpr int kPolicyBits = 8;
inline constexpr int kPolicyScale = 1 << kPolicyBits;
inline constexpr int kMostPolicyWeight = 4096;
inline constexpr int kAmountBits = 4;
inline constexpr int kWholeAmount = 1 << kAmountBits;

struct PolicyTerm {
    int place;
    int amount;
};
using TermList = FixedList<PolicyTerm, 12>;

// One choice, for a policy to learn from.
struct Decision {
    std::vector<TermList> moves;
    int chosen = 0;
};

}  // namespace boardsim::BOARDSIM_LEVEL
