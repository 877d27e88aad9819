// The one way in which an agent is asked for a move, whether it is native or foreign.
#pragma once

#include <memory>
#include <utility>

#include "agents/agent.hpp"
#include "engine/any_agent.hpp"
#include "engine/state_adapter.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class SeatedAgent {
  public:
    SeatedAgent() = default;
    SeatedAgent(std::shared_ptr<const G> game, const AnyAgentSpec& spec)
        : game_(std::move(game)),
          native_(spec.foreign ? nullptr : std::make_unique<Agent<G>>(*game_, spec)),
          foreign_(spec.foreign) {}

    // `actions` have been played so far in this game.
    G::Move choose(const G::State& state, uint64_t deal, uint32_t actions, const Context& context) {
        return native_ ? native_->choose(state, context)
                       : ask_foreign(state, deal, actions, context);
    }

    Ranking rank(const G::State& state, const Context& context) {
        require(native_ != nullptr, "only a native agent gives actions values");
        return native_->rank(state, context);
    }

  private:
    [[gnu::noinline]] G::Move ask_foreign(const G::State& state, uint64_t deal, uint32_t actions,
                                          const Context& context) const {
        context.stop.poll();
        auto view = std::make_unique<StateAdapter<G>>(game_, state);
        view->resample(DealKey(context.stream.resample_key(actions), 0).chance());
        const int answer = foreign_->ask(std::move(view), context.stream, deal);
        if (const auto move = move_if_legal(*game_, state, answer)) return *move;
        // If no answer was legal, the fault is the game's, and this says so.
        typename G::MoveList moves;
        list_choices(*game_, state, moves);
        throw AgentFailure(deal, game_->player(state), answer,
                           std::make_shared<StateAdapter<G>>(game_, state));
    }

    std::shared_ptr<const G> game_;
    std::unique_ptr<Agent<G>> native_;
    std::shared_ptr<const ForeignAgent> foreign_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
