#pragma once

#include <climits>

#include "agents/search.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// The moves that a style allows, each with the value that the game's heuristic gives it.
template <Game G>
struct RatedMoves {
    G::MoveList moves;
    std::array<int, G::MoveList::kCapacity> values;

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
};

// Takes a move of the highest value, and with `noise` sometimes one of the next highest.
template <Game G>
class GreedyAgent {
  public:
    GreedyAgent(const G& game, const AgentSpec& spec)
        : style_(game, spec),
          heuristic_(style_.valued),
          noise_(read_number(spec.options, "noise", {0, 100})) {}

    const G& valued() const { return style_.valued; }
    int point() const { return heuristic_.point(); }

    void allowed_moves(const G::State& state, G::MoveList& moves) const {
        style_.allowed_moves(state, moves);
    }

    void rate(const G::State& state, RatedMoves<G>& rated) const {
        style_.allowed_moves(state, rated.moves);
        heuristic_.rate(style_.valued, state, rated.moves, rated.values.data());
    }

    G::Move choose(const G::State& state, const Context& context) const {
        return choose(state, context.stream);
    }

    G::Move choose(const G::State& state, Stream& stream) const {
        RatedMoves<G> rated;
        rate(state, rated);
        // The style has checked this. GCC cannot see that, and would warn of an uninitialized move.
        if (rated.moves.size() < 1) __builtin_unreachable();
        const bool slips = noise_ > 0 && stream.below(100) < noise_;
        const int wanted = slips ? rated.second_best() : rated.best_below(INT_MAX);
        int ties = 0;
        for (int i = 0; i < rated.moves.size(); ++i) {
            rated.moves[ties] = rated.moves[i];
            ties += int{rated.values[i] == wanted};
        }
        return rated.moves[stream.below(ties)];
    }

    Ranking rank(const G::State& state, const Context&) const {
        RatedMoves<G> rated;
        rate(state, rated);
        rated.keep_best(rated.moves.size());
        Ranking ranking;
        for (int i = 0; i < rated.moves.size(); ++i) {
            ranking.emplace_back(valued().number(rated.moves[i]),
                                 256.0 * rated.values[i] / point());
        }
        return ranking;
    }

  private:
    Style<G> style_;
    G::Heuristic heuristic_;
    unsigned noise_;
};

// The same agent with no style and no noise, as a model of the other players.
template <Game G>
AgentSpec plain_spec() {
    return {"greedy",
            {{"avoid", {-1}},
             {"prefer", {-1}},
             {"noise", {0}},
             {"part_weights", Numbers(G::kScoreParts, 1)}}};
}

}  // namespace boardsim::BOARDSIM_LEVEL
