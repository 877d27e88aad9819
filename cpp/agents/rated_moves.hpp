#pragma once

#include <algorithm>
#include <climits>

#include "agents/spec.hpp"
#include "core/game.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// The moves that a style allows, each with the value that an agent gives it.
template <Game G>
struct RatedMoves {
    G::MoveList moves;
    G::MoveList::template Room<int> values;

    // For a value of each move.
    int* make_room() {
        if constexpr (requires { values.resize(0); }) values.resize(moves.size());
        return values.data();
    }

    int best_below(int ceiling) const {
        int best = INT_MIN;
        for (int i = 0; i < moves.size(); ++i) {
            best = std::max(best, values[i] < ceiling ? values[i] : INT_MIN);
        }
        return best;
    }

    // The value must be there.
    G::Move first_with(int value) const {
        int place = 0;
        while (values[place] != value) ++place;
        return moves[place];
    }

    // Or the best, if all values are the same.
    int second_best() const {
        const int best = best_below(INT_MAX);
        const int second = best_below(best);
        return second == INT_MIN ? best : second;
    }

    void bring_forward(int from, int to) {
        std::rotate(moves.begin() + to, moves.begin() + from, moves.begin() + from + 1);
        std::rotate(values.begin() + to, values.begin() + from, values.begin() + from + 1);
    }

    // Sorts the best `count` to the front, with ties in their old order, and drops the rest.
    void keep_best(int count) {
        for (int i = 1; i < moves.size(); ++i) {
            const auto move = moves[i];
            const int value = values[i];
            int place = std::min(i, count);
            for (; place > 0 && values[place - 1] < value; --place) {
                values[place] = values[place - 1];
                moves[place] = moves[place - 1];
            }
            values[place] = value;
            moves[place] = move;
        }
        moves.resize(std::min(count, moves.size()));
    }

    void sort() { keep_best(moves.size()); }

    // In the order that the moves have now.
    Ranking ranking(const G& game, const auto& in_points) const {
        Ranking ranking;
        for (int i = 0; i < moves.size(); ++i) {
            ranking.emplace_back(game.number(moves[i]), in_points(values[i]));
        }
        return ranking;
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL
