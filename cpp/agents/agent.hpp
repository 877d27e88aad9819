// Any of the native agents, made from its spec.
#pragma once

#include <memory>
#include <stdexcept>
#include <type_traits>
#include <variant>

#include "agents/greedy.hpp"
#include "agents/mcts.hpp"
#include "agents/random.hpp"
#include "agents/skilled.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// For a game without an expert of its own: `mcts`, with an iteration for so many nodes.
template <Game G>
class TreeExpert : public MctsAgent<G> {
  public:
    TreeExpert(const G& game, const AgentSpec& spec) : MctsAgent<G>(game, with_iterations(spec)) {}

  private:
    static constexpr int kNodesPerIteration = 10;

    static AgentSpec with_iterations(AgentSpec spec) {
        const int nodes = read_number(spec.options, "nodes", {1, INT32_MAX});
        spec.options["iterations"] = {1 + nodes / kNodesPerIteration};
        return spec;
    }
};

template <Game G>
struct ExpertOf : std::type_identity<TreeExpert<G>> {};

template <Game G>
    requires requires { typename G::Expert; }
struct ExpertOf<G> : std::type_identity<typename G::Expert> {};

// A game without a fitted evaluation has nothing between `greedy` and the searches.
template <Game G>
struct PlainSkilled : GreedyAgent<G> {
    using GreedyAgent<G>::GreedyAgent;
};

template <Game G>
struct SkilledOf : std::type_identity<PlainSkilled<G>> {};

template <Game G>
    requires requires { typename G::Skilled; }
struct SkilledOf<G> : std::type_identity<SkilledAgent<G>> {};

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
    using Skilled = SkilledOf<G>::type;
    using Expert = ExpertOf<G>::type;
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
