// Presents a Game as an AnyGame.
#pragma once

#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/game.hpp"
#include "engine/any_game.hpp"
#include "engine/scalar_engine.hpp"
#include "engine/self_play.hpp"
#include "engine/state_adapter.hpp"
#include "engine/vector_env.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <class G>
concept HasSimd = requires(const G game, Arrangement arrangement) {
    { game.simd_obstacle(arrangement) } -> std::same_as<std::string>;
    { game.simd_engine(arrangement) } -> std::same_as<std::unique_ptr<Engine>>;
};

template <Game G>
class AgentAdapter final : public AnyAgent {
  public:
    AgentAdapter(std::shared_ptr<const G> game, const AnyAgentSpec& spec)
        : game_(std::move(game)), agent_(game_, spec) {}

    Action choose(const AnyState& state, uint32_t actions, const Context& context) override {
        return game_->number(agent_.choose(awaiting_choice(state), 0, actions, context));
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
    SeatedAgent<G> agent_;
};

template <Game G>
class GameAdapter final : public AnyGame {
  public:
    explicit GameAdapter(const auto&... rules)
        : game_(std::make_shared<const G>(rules...)), payoffs_(payoffs_of(*game_)) {
        require(std::ssize(score_parts()) == parts_per_seat() &&
                    std::ssize(features()) == game_->num_features() &&
                    std::ssize(filters()) == count_filters(*game_),
                "every score part, feature and filter needs one name");
    }

    const std::shared_ptr<const G>& game() const { return game_; }

    int players() const override { return game_->players(); }
    const Payoffs& payoffs() const override { return payoffs_; }
    int num_actions() const override { return game_->num_actions(); }
    int parts_per_seat() const override { return count_score_parts(*game_); }
    int observation_size() const override { return game_->observation_size(); }

    bool runs_python() const override {
        if constexpr (requires { game_->runs_python(); }) return game_->runs_python();
        return false;
    }

    Names score_parts() const override { return game_->score_part_names(); }
    Names features() const override { return game_->feature_names(); }
    Names filters() const override { return game_->filter_names(); }
    ObservationParts observation_parts() const override { return game_->observation_parts(); }

    std::unique_ptr<AnyState> new_state(Stream chance) const override {
        return std::make_unique<StateAdapter<G>>(game_, game_->start(chance));
    }

    std::unique_ptr<AnyState> load_state(const Fields& position, Stream chance) const override {
        return std::make_unique<StateAdapter<G>>(game_, game_->load(position, chance));
    }

    std::unique_ptr<AnyAgent> make_agent(const AnyAgentSpec& spec) const override {
        return std::make_unique<AgentAdapter<G>>(game_, spec);
    }

    learning::Examples self_play(const SelfPlay& order, const Stop& stop) const override {
        return play_for_fitting(*game_, order, stop);
    }

    std::unique_ptr<learning::Trainer> make_trainer(const Weights& start, uint64_t seed,
                                                    bool for_policy) const override {
        return trainer_for<G>(start, seed, for_policy);
    }

    std::vector<int32_t> score_sheet([[maybe_unused]] const Fields& side) const override {
        if constexpr (requires { game_->score_sheet(side); }) {
            return game_->score_sheet(side);
        } else {
            throw std::invalid_argument("this game has no score sheet");
        }
    }

    std::string simd_obstacle(const Arrangement& arrangement) const override {
        if constexpr (HasSimd<G>) {
            if (arrangement.probe > Probe::kFeatures) return "it keeps no records";
            return arrangement.start ? "it plays new games only"
                                     : game_->simd_obstacle(arrangement);
        } else {
            return "this game has no SIMD kernel";
        }
    }

    std::unique_ptr<Engine> make_engine(const Arrangement& arrangement) const override {
        if constexpr (HasSimd<G>) {
            if (arrangement.simd) return game_->simd_engine(arrangement);
        }
        return std::make_unique<ScalarEngine<G>>(game_, arrangement);
    }

    std::unique_ptr<AnyEnv> make_env(const Arrangement& arrangement, Learners learners, size_t size,
                                     int shares) const override {
        return std::make_unique<VectorEnv<G>>(game_, arrangement, learners, size, shares);
    }

  private:
    std::shared_ptr<const G> game_;
    Payoffs payoffs_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
