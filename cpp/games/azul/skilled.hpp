// Azul's `skilled`. It looks one move ahead, and only at the few moves that the policy rates best.
#pragma once

#include "agents/skilled.hpp"
#include "games/azul/evaluation.hpp"
#include "games/azul/policy.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

class Skilled {
  public:
    using Rated = RatedMoves<Azul>;

    Skilled(const Azul& game, const AgentSpec& spec);

    void weigh(const State& state, Stream& stream, Breadth breadth, Rated& rated);
    double in_points(int value) const;

  private:
    int lead_after(const State& state, Move move);
    int lead() const;
    const Azul& game() const { return style_.valued; }

    Style<Azul> style_;
    Policy policy_;
    Evaluator<SmallShape> own_values_;
    Evaluator<SmallShape> true_values_;

    // The position after the move that is being weighed.
    State after_;
    Seat seat_ = kFirstSeat;
    std::array<Evaluator<SmallShape>::Survey, kMostSeats> surveys_{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
