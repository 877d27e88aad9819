// What `skilled` and `expert` make of a garden between turns: its score, and the points that a
// fitted network expects it to add.
#pragma once

#include "agents/network.hpp"
#include "agents/spec.hpp"
#include "agents/training.hpp"
#include "games/pergola/pergola.hpp"
#include "games/pergola/shapes.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

inline int bucket_of(int turns) {
    constexpr std::array kBucket{0, 0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7};
    return kBucket[std::min(turns, 12)];
}

// As many items as would be left for two players.
inline int for_two_players(const Rules& rules, int items) {
    constexpr std::array kScale{0, 512, 256, 170, 128};
    return (items * kScale[rules.players] + 128) >> 8;
}

template <class Shape>
class Evaluator {
  public:
    Evaluator(const Pergola& valued, const AgentSpec& spec);

    // In 1/kPoint.
    int value(const Rules& valued, const State& state, Seat seat) const;
    const Network<Shape>& network() const { return network_; }

  private:
    Network<Shape> network_;
    bool has_unusual_rates_;
};

TrainingView<LargeShape> training_view(const Pergola& game, const State& state, Seat seat);

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
