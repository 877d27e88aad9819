// Many games that a learner steps together. Slot i plays the deals i, i + size, i + 2 * size, ...
#pragma once

#include <algorithm>
#include <bit>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

#include "core/bits.hpp"
#include "core/failure.hpp"
#include "engine/any_env.hpp"
#include "engine/seats.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class VectorEnv final : public AnyEnv {
  public:
    VectorEnv(std::shared_ptr<const G> game, const Arrangement& arrangement, Learners learners,
              size_t size, int shares)
        : game_(std::move(game)), learners_(learners), slots_(size) {
        seats_.reserve(shares);
        for (int share = 0; share < shares; ++share)
            seats_.emplace_back(game_, arrangement, learners.seats);
    }

    int64_t first_illegal(const int64_t* actions) const override {
        for (size_t slot = 0; slot < slots_.size(); ++slot) {
            const bool is_order = actions[slot] == kNoAction || actions[slot] == kNextGame;
            if (learners_.keeps_ended && is_order) continue;
            const bool is_legal =
                game_->is_over(slots_[slot].state)
                    ? actions[slot] >= 0 && actions[slot] < game_->num_actions()
                    : move_if_legal(*game_, slots_[slot].state, actions[slot]).has_value();
            if (!is_legal) return static_cast<int64_t>(slot);
        }
        return -1;
    }

    void step(uint64_t seed, const int64_t* actions, int share, const Views& views,
              const Stop& stop) override {
        const G& game = *game_;
        Seats<G>& seats = seats_[share];
        const size_t begin = slots_.size() * share / seats_.size();
        const size_t end = slots_.size() * (share + 1) / seats_.size();
        const size_t players = game.players();
        std::fill(views.rewards + begin * players, views.rewards + end * players, 0.0F);
        std::fill(views.scores + begin * players, views.scores + end * players, 0);
        for (size_t slot = begin; slot < end && !stop.is_requested(); ++slot) {
            Sitting<G>& sitting = slots_[slot];
            const uint64_t next_deal = sitting.deal + slots_.size();
            views.dones[slot] = false;
            if (actions == nullptr) {
                start(seats, sitting, seed, slot, stop);
            } else if (actions[slot] >= 0) {
                on_deal(sitting.deal, [&] {
                    if (game.is_over(sitting.state)) return;
                    const auto move =
                        game.legal_move(sitting.state, static_cast<Action>(actions[slot]));
                    seats.play(sitting, Watcher{}, stop, move ? &*move : nullptr);
                });
                if (game.is_over(sitting.state)) [[unlikely]] {
                    reward(sitting.state, slot, views);
                    if (!learners_.keeps_ended) start(seats, sitting, seed, next_deal, stop);
                }
            } else if (actions[slot] == kNextGame) {
                start(seats, sitting, seed, next_deal, stop);
            }
            on_deal(sitting.deal, [&] { show(sitting, slot, views); });
        }
    }

    std::unique_ptr<AnyState> state(size_t slot) const override {
        return std::make_unique<StateAdapter<G>>(game_, slots_.at(slot).state);
    }

    SavedSlot save(size_t slot) const override {
        const auto& [state, streams, deal, actions] = slots_.at(slot);
        SavedSlot saved{game_->position(state), game_->hidden(state), {}, deal, actions};
        for (const Seat seat : Each<Seat>(game_->players())) {
            saved.streams.push_back(streams[seat].state);
        }
        return saved;
    }

    void restore(const std::vector<SavedSlot>& saved) override {
        require(saved.size() == slots_.size(), "another number of games was saved");
        std::vector<Sitting<G>> slots;
        slots.reserve(saved.size());
        for (const SavedSlot& slot : saved) slots.push_back(load(slot));
        slots_ = std::move(slots);
    }

  private:
    Sitting<G> load(const SavedSlot& saved) const {
        const G& game = *game_;
        const Stream any_chance = DealKey(0, 0).chance();
        Fields position = saved.position;
        if constexpr (requires { game.migrate(position); }) game.migrate(position);
        Sitting<G> sitting{game.load(position, any_chance), {}, saved.deal, saved.actions};
        game.restore_hidden(sitting.state, saved.hidden);
        require(
            game.position(sitting.state) == position && std::ssize(saved.streams) == game.players(),
            "a game was saved under other rules");
        require(
            game.is_over(sitting.state) || (!game.awaits_chance(sitting.state) &&
                                            has_bit(learners_.seats, game.player(sitting.state))),
            "a saved game does not wait for a learner");
        for (const Seat seat : Each<Seat>(game.players())) {
            sitting.streams[seat] = {saved.streams[seat]};
        }
        return sitting;
    }

    // A game may end before a learner's first turn. It is then shown as it has ended, with every
    // action allowed, and the next step gives its reward.
    void start(Seats<G>& seats, Sitting<G>& sitting, uint64_t seed, uint64_t deal,
               const Stop& stop) const {
        const DealKey key(seed, deal);
        on_deal(deal, [&] {
            sitting = {game_->start(key.chance()), {}, deal};
            seats.deal_streams(sitting, key);
            seats.play(sitting, Watcher{}, stop);
        });
    }

    void reward(const G::State& state, size_t slot, const Views& views) const {
        const Outcome outcome = outcome_of(*game_, state);
        const int players = game_->players();
        const Payoffs payoffs = payoffs_of(*game_);
        views.dones[slot] = true;
        for (const Seat seat : Each<Seat>(players)) {
            views.scores[slot * players + seat] = outcome.scores[seat];
            views.rewards[slot * players + seat] =
                static_cast<float>(payoffs.reward(outcome, seat));
        }
    }

    void show(const Sitting<G>& sitting, size_t slot, const Views& views) const {
        const G& game = *game_;
        const bool is_over = game.is_over(sitting.state);
        bool* const mask = views.masks + slot * game.num_actions();
        const Seat seat = is_over ? static_cast<Seat>(std::countr_zero(learners_.seats))
                                  : game.player(sitting.state);
        views.players[slot] = seat;
        views.indices[slot] = static_cast<int64_t>(sitting.deal);
        write_view(game, sitting.state, seat, views.observations + slot * game.observation_size(),
                   mask);
        if (is_over) std::fill_n(mask, game.num_actions(), true);
    }

    std::shared_ptr<const G> game_;
    Learners learners_;
    std::vector<Sitting<G>> slots_;
    std::vector<Seats<G>> seats_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
