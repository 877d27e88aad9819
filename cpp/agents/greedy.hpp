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

    // Only the heuristic of a game with secret moves needs the stream.
    void rate(const G::State& state, RatedMoves<G>& rated,
              [[maybe_unused]] Stream* stream = nullptr) const {
        style_.allowed_moves(state, rated.moves);
        int* const values = rated.make_room();
        if constexpr (requires {
                          heuristic_.rate(valued(), state, rated.moves, values, *stream);
                      }) {
            heuristic_.rate(valued(), state, rated.moves, values, *stream);
        } else {
            heuristic_.rate(valued(), state, rated.moves, values);
        }
    }

    G::Move choose(const G::State& state, const Context& context) const {
        return choose(state, context.stream);
    }

    G::Move choose(const G::State& state, Stream& stream) const {
        const auto draw = [&](const auto& ties) { return ties[stream.below(ties.size())]; };
        if (noise_ > 0 && stream.below(100) < noise_) return draw(list_ties(state, true, &stream));
        return among_best(state, &stream, draw);
    }

    G::Move first_of_best(const G::State& state) const {
        return among_best(state, nullptr, [](const auto& best) { return best[0]; });
    }

    Ranking rank(const G::State& state, const Context& context) const {
        RatedMoves<G> rated;
        rate(state, rated, &context.stream);
        rated.sort();
        return rated.ranking(valued(), [&](int value) { return 256.0 * value / point(); });
    }

  private:
    // A game's heuristic may have a faster way than to rate every move.
    G::Move among_best(const G::State& state, Stream* stream, const auto& pick) const {
        if constexpr (requires { heuristic_.best_moves(style_.valued, state); }) {
            if (!style_.has_filter()) return pick(heuristic_.best_moves(style_.valued, state));
        }
        return pick(list_ties(state, false, stream));
    }

    [[gnu::noinline]] G::MoveList list_ties(const G::State& state, bool slips,
                                            Stream* stream) const {
        typename G::MoveList ties;
        RatedMoves<G> rated;
        rate(state, rated, stream);
        const int wanted = slips ? rated.second_best() : rated.best_below(INT_MAX);
        int count = 0;
        ties.resize(rated.moves.size());
        for (int i = 0; i < rated.moves.size(); ++i) {
            ties[count] = rated.moves[i];
            count += int{rated.values[i] == wanted};
        }
        ties.resize(count);
        return ties;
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

// Whether greedy has any option but noise.
template <Game G>
bool has_style(const AgentSpec& spec) {
    Fields options = spec.options;
    options["noise"] = {0};
    options["part_weights"].resize(G::kScoreParts, 1);
    return options != plain_spec<G>().options;
}

}  // namespace boardsim::BOARDSIM_LEVEL
