// Presents a game's State as an AnyState.
#pragma once

#include <memory>
#include <utility>

#include "core/bits.hpp"
#include "core/game.hpp"
#include "engine/any_state.hpp"

namespace boardsim::BOARDSIM_LEVEL {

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

    int players() const override { return game_->players(); }
    Seat player() const override { return game_->player(state_); }
    int round() const override { return game_->round(state_); }
    bool is_over() const override { return game_->is_over(state_); }
    bool cut_short() const override { return game_->cut_short(state_); }

    std::vector<Seat> winners() const override {
        std::vector<Seat> seats;
        if (!is_over()) return seats;
        for (const Seat seat : EachBit<Seat>{outcome_of(*game_, state_).winners})
            seats.push_back(seat);
        return seats;
    }

    std::vector<double> rewards() const override {
        std::vector<double> rewards(players());
        if (!is_over()) return rewards;
        const Outcome outcome = outcome_of(*game_, state_);
        for (const Seat seat : Each<Seat>(players()))
            rewards[seat] = payoffs_of(*game_).reward(outcome, seat);
        return rewards;
    }

    std::vector<int32_t> score_parts(Seat seat) const override {
        require(seat >= 0 && seat < game_->players(), "there is no such seat");
        std::array<int32_t, G::kScoreParts> parts{};
        game_->score(state_, seat, parts);
        return {parts.begin(), parts.begin() + count_score_parts(*game_)};
    }

    int list_actions(std::span<int> room) const override {
        typename G::MoveList moves;
        game_->legal_moves(state_, moves);
        const int fitting = std::min(moves.size(), static_cast<int>(room.size()));
        for (int i = 0; i < fitting; ++i) room[i] = game_->number(moves[i]);
        return moves.size();
    }

    bool try_apply(int64_t action) override {
        const auto move = move_if_legal(*game_, state_, action);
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
    void redraw_future(Stream chance) override {
        BOARDSIM_LEVEL::redraw_future(*game_, state_, chance);
    }

    std::vector<int16_t> observation(Seat seat) const override {
        require(seat >= 0 && seat < players(), "there is no such seat");
        std::vector<int16_t> numbers(game_->observation_size());
        game_->observe(state_, seat, numbers.data());
        return numbers;
    }

    Fields position() const override { return game_->position(state_); }
    Numbers hidden() const override { return game_->hidden(state_); }
    void restore_hidden(const Numbers& hidden) override { game_->restore_hidden(state_, hidden); }

  private:
    std::shared_ptr<const G> game_;
    G::State state_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
