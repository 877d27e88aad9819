#pragma once

#include "agents/rated_moves.hpp"
#include "agents/search.hpp"

namespace boardsim::BOARDSIM_LEVEL {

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
        typename G::MoveList ties;
        if (noise_ > 0 && stream.below(100) < noise_) {
            list_ties(state, true, ties);
        } else {
            list_best(state, ties);
        }
        // The style has checked this. GCC cannot see that, and would warn of an uninitialized move.
        if (ties.size() < 1) __builtin_unreachable();
        return ties[stream.below(ties.size())];
    }

    // A game's heuristic may have a faster way.
    void list_best(const G::State& state, G::MoveList& best) const {
        if constexpr (requires { heuristic_.list_best(style_.valued, state, best); }) {
            if (!style_.has_filter()) return heuristic_.list_best(style_.valued, state, best);
        }
        list_ties(state, false, best);
    }

    G::Move first_of_best(const G::State& state) const {
        typename G::MoveList best;
        list_best(state, best);
        return best[0];
    }

    Ranking rank(const G::State& state, const Context&) const {
        RatedMoves<G> rated;
        rate(state, rated);
        rated.sort();
        return rated.ranking(valued(), [&](int value) { return 256.0 * value / point(); });
    }

  private:
    void list_ties(const G::State& state, bool slips, G::MoveList& ties) const {
        RatedMoves<G> rated;
        rate(state, rated);
        const int wanted = slips ? rated.second_best() : rated.best_below(INT_MAX);
        int count = 0;
        for (int i = 0; i < rated.moves.size(); ++i) {
            ties[count] = rated.moves[i];
            count += int{rated.values[i] == wanted};
        }
        ties.resize(count);
    }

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
