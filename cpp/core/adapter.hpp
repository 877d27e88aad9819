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

namespace boardsim::BOARDSIM_LEVEL {

template <class G>
concept HasSimd = requires(const G game, Lineup lineup) {
    { game.simd_obstacle(lineup) } -> std::same_as<std::string>;
    { game.simd_engine(lineup) } -> std::same_as<std::unique_ptr<Engine>>;
};

template <Game G>
class StateAdapter final : public AnyState {
  public:
    StateAdapter(std::shared_ptr<const G> game, const G::State& state)
        : game_(std::move(game)), state_(state) {}

    static const G::State& unwrap(const AnyState& any, const G& game) {
        const auto* adapter = dynamic_cast<const StateAdapter*>(&any);
        require(adapter != nullptr && adapter->game_.get() == &game,
                "the state belongs to another game");
        return adapter->state_;
    }

    std::unique_ptr<AnyState> copy() const override {
        return std::make_unique<StateAdapter>(*this);
    }

    int player() const override { return game_->player(state_); }
    int round() const override { return game_->round(state_); }
    bool is_over() const override { return game_->is_over(state_); }
    bool cut_short() const override { return game_->cut_short(state_); }
    unsigned winners() const override { return is_over() ? outcome_of(*game_, state_).winners : 0; }

    std::vector<int32_t> score_parts(int seat) const override {
        require(seat >= 0 && seat < game_->players(), "there is no such seat");
        std::array<int32_t, G::kScoreParts> parts{};
        game_->score(state_, seat, parts);
        return {parts.begin(), parts.end()};
    }

    void legal_actions(std::vector<int>& actions) const override {
        typename G::MoveList moves;
        game_->legal_moves(state_, moves);
        actions.resize(moves.size());
        for (int i = 0; i < moves.size(); ++i) actions[i] = game_->number(moves[i]);
    }

    bool try_apply(int64_t action) override {
        if (action < 0 || action >= game_->num_actions()) return false;
        const auto move = game_->legal_move(state_, static_cast<int>(action));
        if (move) game_->apply(state_, *move);
        return move.has_value();
    }

    bool awaits_chance() const override { return game_->awaits_chance(state_); }
    void settle_chance() override { BOARDSIM_LEVEL::settle_chance(*game_, state_); }

    std::vector<int> draw() override {
        require(awaits_chance(), "nothing is to be drawn");
        std::vector<int> outcomes;
        game_->draw(state_, &outcomes);
        return outcomes;
    }

    ChanceWeights chance_weights() const override {
        return awaits_chance() ? game_->chance_weights(state_) : ChanceWeights{};
    }

    void apply_chance(int outcome) override {
        require(chance_weights().contains(outcome), "chance cannot give this outcome");
        game_->apply_chance(state_, outcome);
    }

    void resample(Stream chance) override { game_->resample(state_, chance); }
    Fields position() const override { return game_->position(state_); }
    Numbers hidden() const override { return game_->hidden(state_); }
    void restore_hidden(const Numbers& hidden) override { game_->restore_hidden(state_, hidden); }

  private:
    std::shared_ptr<const G> game_;
    G::State state_;
};

template <Game G>
class AgentAdapter final : public AnyAgent {
  public:
    AgentAdapter(std::shared_ptr<const G> game, const AgentSpec& spec)
        : game_(std::move(game)), agent_(*game_, spec) {}

    int choose(const AnyState& state, Stream& stream) override {
        require(!state.is_over() && !state.awaits_chance(), "there is nothing to choose");
        const StopFlag never = false;
        const auto& seen = StateAdapter<G>::unwrap(state, *game_);
        return game_->number(agent_.choose(*game_, seen, stream, never));
    }

  private:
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
        return std::make_unique<ScalarEngine<G>>(*game_, lineup, start);
    }

  private:
    std::shared_ptr<const G> game_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
