// What `skilled` and `expert` make of a garden between turns: its score, and the points that a
// fitted network expects it to add.
#pragma once

#include "agents/network.hpp"
#include "agents/spec.hpp"
#include "agents/training.hpp"
#include "games/pergola/pergola.hpp"
#include "games/pergola/shapes.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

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
