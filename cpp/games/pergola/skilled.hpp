// Pergola's `skilled`. For each action that greedy rates well, it finishes the turn as greedy
// would, and judges the garden by the fitted evaluation. When it chooses a tool, it also plays the
// next player's turn, since the tool that it takes is one that they cannot have.
#pragma once

#include "agents/skilled.hpp"
#include "games/pergola/evaluation.hpp"
#include "games/pergola/heuristic.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

class Skilled {
  public:
    using Rated = RatedMoves<Pergola>;

    Skilled(const Pergola& game, const AgentSpec& spec);

    void weigh(const State& state, Stream& stream, Breadth breadth, Rated& rated);
    static double in_points(int value) { return static_cast<double>(value) / kPoint; }

  private:
    int lead(Breadth breadth) const;
    int lead_after_reply();
    int value_of_reply();
    void finish_turn(const GreedyAgent<Pergola>& player, Action action);
    int value_of(Seat seat) const;
    int mean_of_rivals(Seat known, int known_value) const;
    const Pergola& game() const { return others_.valued(); }

    GreedyAgent<Pergola> own_;
    GreedyAgent<Pergola> others_;
    Evaluator<SmallShape> own_values_;
    Evaluator<SmallShape> true_values_;

    // The position as far as it has been played ahead.
    State state_;
    Seat seat_ = kFirstSeat;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
