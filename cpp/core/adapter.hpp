// Presents a Game as an AnyGame.
#pragma once

#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "agents/agent.hpp"
#include "core/game.hpp"
#include "core/scalar_engine.hpp"
#include "core/state_adapter.hpp"
#include "core/vector_env.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <class G>
concept HasSimd = requires(const G game, Lineup lineup) {
    { game.simd_obstacle(lineup) } -> std::same_as<std::string>;
    { game.simd_engine(lineup) } -> std::same_as<std::unique_ptr<Engine>>;
};

template <Game G>
class AgentAdapter final : public AnyAgent {
  public:
    AgentAdapter(std::shared_ptr<const G> game, const AgentSpec& spec)
        : game_(std::move(game)), agent_(*game_, spec) {}

    int choose(const AnyState& state, const Context& context) override {
        return game_->number(agent_.choose(awaiting_choice(state), context));
    }

    Ranking rank(const AnyState& state, const Context& context) override {
        return agent_.rank(awaiting_choice(state), context);
    }

  private:
    const G::State& awaiting_choice(const AnyState& state) const {
        require(!state.is_over() && !state.awaits_chance(), "there is nothing to choose");
        return StateAdapter<G>::unwrap(state, *game_);
    }

    std::shared_ptr<const G> game_;
    Agent<G> agent_;
};

template <Game G>
class GameAdapter final : public AnyGame {
  public:
    explicit GameAdapter(const Fields& rules) : game_(std::make_shared<const G>(rules)) {}

    int players() const override { return game_->players(); }
    int num_actions() const override { return game_->num_actions(); }
    int parts_per_seat() const override { return G::kScoreParts; }
    int probe_width(Probe probe) const override {
        return BOARDSIM_LEVEL::probe_width(*game_, probe);
    }
    int observation_size() const override { return game_->observation_size(); }

    std::unique_ptr<AnyState> new_state(Stream chance) const override {
        return std::make_unique<StateAdapter<G>>(game_, game_->start(chance));
    }

    std::unique_ptr<AnyState> load_state(const Fields& position, Stream chance) const override {
        return std::make_unique<StateAdapter<G>>(game_, game_->load(position, chance));
    }

    std::unique_ptr<AnyAgent> make_agent(const AgentSpec& spec) const override {
        return std::make_unique<AgentAdapter<G>>(game_, spec);
    }

    std::vector<int32_t> score_sheet([[maybe_unused]] const Fields& side) const override {
        if constexpr (requires { game_->score_sheet(side); }) {
            return game_->score_sheet(side);
        } else {
            throw std::invalid_argument("this game has no score sheet");
        }
    }

    std::string simd_obstacle(const Lineup& lineup) const override {
        if constexpr (HasSimd<G>) {
            if (lineup.probe != Probe::kNothing) return "it keeps no features or records";
            return lineup.start ? "it plays new games only" : game_->simd_obstacle(lineup);
        } else {
            return "this game has no SIMD kernel";
        }
    }

    std::unique_ptr<Engine> make_engine(const Lineup& lineup, bool simd) const override {
        require(std::ssize(lineup.agents) == players(), "every seat needs one agent");
        if (simd) {
            const std::string obstacle = simd_obstacle(lineup);
            require(obstacle.empty(), obstacle);
            if constexpr (HasSimd<G>) return game_->simd_engine(lineup);
        }
        const auto* start =
            lineup.start ? &StateAdapter<G>::unwrap(*lineup.start, *game_) : nullptr;
        return std::make_unique<ScalarEngine<G>>(game_, lineup, start);
    }

    std::unique_ptr<AnyEnv> make_env(const Lineup& lineup, unsigned learners, size_t size,
                                     int workers) const override {
        require(std::ssize(lineup.agents) == players(), "every seat needs one agent");
        return std::make_unique<VectorEnv<G>>(game_, lineup, learners, size, workers);
    }

  private:
    std::shared_ptr<const G> game_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
