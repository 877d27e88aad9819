// Any of the native agents, made from its spec.
#pragma once

#include <variant>

#include "agents/random.hpp"
#include "core/game.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class Agent {
  public:
    Agent(const G&, const AgentSpec& spec) {
        require(spec.name == "random", "there is no native agent " + spec.name);
    }

    G::Move choose(const G& game, const G::State& state, Stream& stream, const StopFlag& stop) {
        return std::visit([&](auto& agent) { return agent.choose(game, state, stream, stop); },
                          agent_);
    }

    bool is_random() const { return std::holds_alternative<RandomAgent<G>>(agent_); }

  private:
    std::variant<RandomAgent<G>> agent_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
