// Agents that users have compiled against boardsim_agent.h.
#pragma once

#include "engine/any_state.hpp"

namespace boardsim {

// Shows the agent `view`, which must hide what the player cannot see. Returns its answer unchecked.
int ask_compiled_agent(void* function, std::unique_ptr<AnyState> view, Stream& stream);

}  // namespace boardsim
