#pragma once

#include "core/game.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// Chooses uniformly among the legal actions.
template <Game G>
struct RandomAgent {
    G::Move choose(const G& game, const G::State& state, Stream& stream, const StopFlag&) const {
        return game.random_move(state, stream);
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL
