// How the fitted agents narrow a choice down to the actions that greedy rates well.
#pragma once

#include "agents/greedy.hpp"
#include "games/pergola/heuristic.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

// So many of greedy's favorites, unless it rates them more than `gap` points below its first.
struct ShortList {
    int length;
    int gap;
};

// Those of `skilled`. Greedy cannot see what a tool is worth to the rivals, so none is ruled out.
inline constexpr ShortList kTools{kSpaces, 10'000};
inline constexpr ShortList kReplies{2, 2};
inline constexpr ShortList kWithinTurn{3, 3};
// Greedy judges where to land an insect well, and needs help only with ties.
inline constexpr ShortList kLandings{2, 0};

constexpr bool is_landing(int step) { return step == kSettle || step >= kGainInsect; }

inline void keep_favorites(RatedMoves<Pergola>& rated, ShortList wanted) {
    rated.keep_best(wanted.length);
    const int least = rated.values[0] - wanted.gap * Heuristic::point() / 256;
    int kept = rated.moves.size();
    while (rated.values[kept - 1] < least) --kept;
    rated.moves.resize(kept);
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
