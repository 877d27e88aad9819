// What `greedy` makes of a Pergola action. The reference engine has its twin in Python.
#pragma once

#include "games/pergola/pergola.hpp"
#include "games/pergola/worths.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

// Values count in sixteenths of a point.
class Heuristic {
  public:
    explicit Heuristic(const Pergola& game) : worths_(game.rules()) {}

    // The value of 256 points.
    static int point() { return 256 * 16; }
    void rate(const Pergola& game, const State& state, const Pergola::MoveList& moves,
              int* values) const;
    // The legal moves of the highest value. It is faster than listing and rating them all.
    ActionSet best_moves(const Pergola& game, const State& state) const;

  private:
    // Calls `rate_from(first, value_of)` once. `value_of` takes an action's number less `first`.
    void appraise(const Rules& rules, const State& state, const auto& rate_from) const;

    Worths worths_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
