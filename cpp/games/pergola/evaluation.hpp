// What `skilled` and `expert` make of a garden between turns: its score, and the points that a
// fitted network expects it to add.
#pragma once

#include "agents/network.hpp"
#include "agents/spec.hpp"
#include "agents/training.hpp"
#include "games/pergola/pergola.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

struct SmallShape {
    static constexpr int kFeatures = 593;
    static constexpr int kHidden = 64;
    static constexpr int kBuckets = 8;
    // The score lines, with bees, dragonflies, jars and bonuses each split by kind.
    static constexpr int kHeads = 20;
};

struct LargeShape : SmallShape {
    using Smaller = SmallShape;
    static constexpr int kFeatures = SmallShape::kFeatures + 438;
    static constexpr int kHidden = 128;
};

template <class Shape>
class Evaluator {
  public:
    Evaluator(const Pergola& valued, const AgentSpec& spec);

    // In 1/kPoint.
    int value(const Rules& valued, const State& state, Seat seat) const;

  private:
    Network<Shape> network_;
    bool has_unusual_rates_;
};

TrainingView<LargeShape> training_view(const Pergola& game, const State& state, Seat seat);

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
