// `skilled`: something cheap draws up a short list of moves, and the fitted evaluation picks
// one of them. Each game has a `Skilled` class of its own that does both.
#pragma once

#include "agents/greedy.hpp"
#include "agents/network.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// Which of the allowed moves are to be weighed.
enum class Breadth : uint8_t {
    kFavorites,   // the short list, less those that seem hopeless; a single one needs no value
    kContenders,  // the whole short list
    kEvery,
};

template <Game G>
class SkilledAgent {
  public:
    SkilledAgent(const G& game, const AgentSpec& spec)
        : game_(&game), judge_(game, spec), noise_(read_number(spec.options, "noise", {0, 100})) {}

    G::Move choose(const G::State& state, const Context& context) {
        RatedMoves<G> rated;
        const bool slips = noise_ > 0 && context.stream.below(100) < noise_;
        judge_.weigh(state, context.stream, slips ? Breadth::kContenders : Breadth::kFavorites,
                     rated);
        return rated.first_with(slips ? rated.second_best() : rated.best_below(INT_MAX));
    }

    Ranking rank(const G::State& state, const Context& context) {
        RatedMoves<G> rated;
        judge_.weigh(state, context.stream, Breadth::kEvery, rated);
        rated.sort();
        return rated.ranking(*game_, [&](int value) { return judge_.in_points(value); });
    }

  private:
    const G* game_;
    G::Skilled judge_;
    unsigned noise_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
