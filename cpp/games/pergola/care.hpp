// How well `expert` plans a turn. More guesses average out only luck, and not the flaws of a hasty
// plan, so a larger budget is also spent on better plans.
#pragma once

#include "games/pergola/planner.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

struct Care {
    TurnBreadth own_turn;
    // So many of the next turns are planned with some breadth, and later ones almost greedily.
    int near_turns;
    TurnBreadth near_turn;
    // So many are planned by the large network, and later ones by the small one.
    int large_turns;
    // Of the race's first stage.
    int first_guesses;
};

inline constexpr TurnBreadth kFarTurn{{1, 0}, {1, 0}, 0};
inline constexpr Care kHasty{{{2, 0}, {3, 3}, 150}, 2, {{1, 0}, {2, 2}, 50}, 0, 12};
inline constexpr Care kUsual{{{2, 2}, {4, 6}, 600}, 2, {{1, 0}, {2, 2}, 50}, 0, 12};
inline constexpr Care kCareful{{{3, 4}, {8, 12}, 4000}, 2, {{1, 0}, {2, 2}, 50}, 2, 32};
inline constexpr Care kThorough{{{3, 4}, {8, 12}, 4000}, 6, {{2, 0}, {3, 4}, 200}, 2, 12};

inline const Care& care_for(const Budget& budget) {
    // The budget in nodes that searches about as much as a millisecond for each choice does.
    constexpr int kNodesPerMillisecond = 10'000;
    const int64_t nodes = budget.size(kNodesPerMillisecond);
    if (nodes < 15'000) return nodes < 4000 ? kHasty : kUsual;
    return nodes < 50'000 ? kCareful : kThorough;
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
