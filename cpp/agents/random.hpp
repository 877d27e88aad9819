#pragma once

#include <stdexcept>

#include "agents/spec.hpp"
#include "core/game.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// Chooses uniformly among the legal actions.
template <Game G>
class RandomAgent {
  public:
    RandomAgent(const G& game, const AgentSpec&) : game_(game) {}

    G::Move choose(const G::State& state, const Context& context) const {
        return random_move(game_, state, context.stream);
    }

    Ranking rank(const G::State&, const Context&) const {
        throw std::invalid_argument("random gives actions no values");
    }

  private:
    const G& game_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
