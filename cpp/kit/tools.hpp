// What can be done with a designer's game, beside playing it: to solve it, and to practice it.
#pragma once

#include <optional>

#include "agents/spec.hpp"
#include "learning/learning.hpp"
#include "solve/solution.hpp"

namespace boardsim {

class AnyGame;

Solution solve_kit_game(const AnyGame& game, int64_t most_moves, const Stop& stop);

// A stretch of self-play.
struct Drill {
    std::shared_ptr<const Weights> policy;
    std::shared_ptr<const Weights> anchor;  // or null
    std::optional<AgentSpec> rival;         // plays all sides but one, and is not learned from
    int moves;
    float trace;          // the share of a target that is passed back to the decision before
    float margin_weight;  // beside what the ending is worth
    float lead_center;
    float lead_spread;
    int restarts;  // of a hundred games, those that go on from a rare position of an earlier one
    bool removes_luck;
    int sparring;  // without a rival: at so many tables `greedy` is one, and at as many `random`
};

// All that has been seen so far.
struct Survey {
    std::vector<int16_t> lows;  // by input
    std::vector<int16_t> highs;
    int64_t games = 0;
    // Over the seats of those games: the sums of the values and the leads, and of their squares.
    std::array<double, 4> sums{};
};

// Many games that go on from one drill to the next.
class Practice {
  public:
    virtual ~Practice() = default;
    virtual learning::Examples play(const Drill& drill, const Stop& stop) = 0;

    Survey survey;
    bool runs_python = false;
};

std::unique_ptr<Practice> make_practice(const AnyGame& game, uint64_t seed, int tables);

}  // namespace boardsim
