// Agents that users have compiled against boardsim_agent.h.
#pragma once

#include "core/any_game.hpp"

namespace boardsim {

// Shows the agent `view`, which must hide what the player cannot see. Returns its answer unchecked.
int ask_foreign_agent(void* function, std::unique_ptr<AnyState> view, Stream& stream);

}  // namespace boardsim
