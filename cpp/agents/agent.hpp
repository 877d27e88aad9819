// Any of the native agents, made from its spec.
#pragma once

#include <memory>
#include <stdexcept>
#include <variant>

#include "agents/greedy.hpp"
#include "agents/mcts.hpp"
#include "agents/random.hpp"
#include "agents/skilled.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// It keeps a reference to the game. No agent carries anything from one move to the next.
template <Game G>
class Agent {
  public:
    Agent(const G& game, const AgentSpec& spec) : agent_(make(game, spec)) {}

    G::Move choose(const G::State& state, const Context& context) {
        return std::visit([&](auto& agent) { return agent.choose(state, context); }, agent_);
    }

    Ranking rank(const G::State& state, const Context& context) {
        return std::visit([&](auto& agent) { return agent.rank(state, context); }, agent_);
    }

  private:
    using Skilled = SkilledAgent<G>;
    using Expert = G::Expert;
    using Kinds = std::variant<RandomAgent<G>, GreedyAgent<G>, Skilled, MctsAgent<G>, Expert>;

    static Kinds make(const G& game, const AgentSpec& spec) {
        if (spec.name == "random") return RandomAgent<G>(game, spec);
        if (spec.name == "greedy") return GreedyAgent<G>(game, spec);
        if (spec.name == "skilled") return Skilled(game, spec);
        if (spec.name == "mcts") return MctsAgent<G>(game, spec);
        if (spec.name == "expert") return Kinds(std::in_place_type<Expert>, game, spec);
        throw std::invalid_argument("there is no native agent " + spec.name);
    }

    Kinds agent_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
