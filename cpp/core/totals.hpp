// All that is summed over a batch: a tally for each arm, and paired sums across the arms.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/tally.hpp"

namespace boardsim {

// A win counts this much, which two, three or four winners can share evenly.
inline constexpr int kWholeWin = 12;

inline int win_of(const Outcome& outcome, int seat) {
    return ((outcome.winners >> seat) & 1) != 0 ? kWholeWin / std::popcount(outcome.winners) : 0;
}

enum class Measure : uint8_t { kWin, kScore, kPart, kRounds, kActions, kShared, kCutShort };

struct Term {
    int arm;
    Measure measure;
    int index;  // a seat, or for kPart a place among the game's parts
    int weight;
};

// One number per deal: a weighted sum of what its games came to. Its spread over the deals gives an
// interval in which the luck that the arms share has canceled.
using Contrast = std::vector<Term>;

struct Sums {
    __int128 total = 0;
    __int128 squares = 0;
};

struct Totals {
    Totals(std::vector<Tally> empty_tallies, const std::vector<Contrast>& contrasts);

    // Takes the same deals from each arm.
    void add(std::span<const Block> blocks, const std::vector<Contrast>& contrasts);
    void merge(const Totals& other);
    uint64_t deals() const { return arms.front().games; }

    std::vector<Tally> arms;
    std::vector<Sums> sums;
};

}  // namespace boardsim
