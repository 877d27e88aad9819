// Many games that a learner steps together. Slot i plays the deals i, i + size, i + 2 * size, ...
#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>
#include <vector>

#include "core/bits.hpp"
#include "core/seats.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class VectorEnv final : public AnyEnv {
  public:
    VectorEnv(std::shared_ptr<const G> game, const Lineup& lineup, unsigned learners, size_t size,
              int workers)
        : game_(std::move(game)), learners_(learners), slots_(size) {
        seats_.reserve(workers);
        for (int worker = 0; worker < workers; ++worker) seats_.emplace_back(game_, lineup);
    }

    int64_t first_illegal(const int64_t* actions) const override {
        for (size_t slot = 0; slot < slots_.size(); ++slot) {
            const int64_t action = actions[slot];
            if (action < 0 || action >= game_->num_actions() ||
                !game_->legal_move(slots_[slot].state, static_cast<int>(action))) {
                return static_cast<int64_t>(slot);
            }
        }
        return -1;
    }

    void step(uint64_t seed, const int64_t* actions, size_t begin, size_t end, int worker,
              const Views& views, const StopFlag& stop) override {
        const G& game = *game_;
        Seats<G>& seats = seats_[worker];
        const size_t players = game.players();
        std::fill(views.rewards + begin * players, views.rewards + end * players, 0.0F);
        std::fill(views.scores + begin * players, views.scores + end * players, 0);
        for (size_t slot = begin; slot < end && !stop.load(std::memory_order_relaxed); ++slot) {
            Sitting<G>& sitting = slots_[slot];
            views.dones[slot] = false;
            if (actions == nullptr) {
                start(seats, sitting, seed, slot, stop);
            } else {
                const auto move = game.legal_move(sitting.state, static_cast<int>(actions[slot]));
                if (move) advance(game, sitting.state, *move);
                ++sitting.actions;
                await_learner(seats, sitting, stop);
                if (game.is_over(sitting.state)) [[unlikely]] {
                    reward(sitting.state, slot, views);
                    start(seats, sitting, seed, sitting.deal + slots_.size(), stop);
                }
            }
            show(sitting, slot, views);
        }
    }

    std::unique_ptr<AnyState> state(size_t slot) const override {
        return std::make_unique<StateAdapter<G>>(game_, slots_.at(slot).state);
    }

  private:
    static constexpr int kMostIdleGames = 1000;

    // Tiny rules can end a game before a learner's first turn. Such a game is passed over.
    void start(Seats<G>& seats, Sitting<G>& sitting, uint64_t seed, uint64_t deal,
               const StopFlag& stop) const {
        for (int idle = 0; idle < kMostIdleGames; ++idle, deal += slots_.size()) {
            const DealKey key(seed, deal);
            sitting = {game_->start(key.chance()), {}, deal};
            seats.deal_streams(sitting, key, 0);
            settle_chance(*game_, sitting.state);
            await_learner(seats, sitting, stop);
            if (!game_->is_over(sitting.state)) return;
        }
        require(false, "by these rules, the games end before a learner has a turn");
    }

    void await_learner(Seats<G>& seats, Sitting<G>& sitting, const StopFlag& stop) const {
        while (!has_bit(learners_, game_->player(sitting.state)) &&
               !game_->is_over(sitting.state) && !stop.load(std::memory_order_relaxed)) {
            advance(*game_, sitting.state, seats.choose(sitting, stop));
        }
    }

    void reward(const G::State& state, size_t slot, const Views& views) const {
        const Outcome outcome = outcome_of(*game_, state);
        const int players = game_->players();
        views.dones[slot] = true;
        for (int seat = 0; seat < players; ++seat) {
            views.scores[slot * players + seat] = outcome.scores[seat];
            views.rewards[slot * players + seat] =
                static_cast<float>(reward_of(outcome, players, seat));
        }
    }

    void show(const Sitting<G>& sitting, size_t slot, const Views& views) const {
        const G& game = *game_;
        const int seat = game.player(sitting.state);
        views.players[slot] = seat;
        views.indices[slot] = static_cast<int64_t>(sitting.deal);

        const size_t width = game.observation_size();
        int16_t* const observation = views.observations + slot * width;
        std::fill_n(observation, width, 0);
        game.observe(sitting.state, seat, observation);

        bool* const mask = views.masks + slot * game.num_actions();
        std::fill_n(mask, game.num_actions(), false);
        if constexpr (requires { game.mark_legal(sitting.state, mask); }) {
            game.mark_legal(sitting.state, mask);
        } else {
            typename G::MoveList moves;
            game.legal_moves(sitting.state, moves);
            for (const auto move : moves) mask[game.number(move)] = true;
        }
    }

    std::shared_ptr<const G> game_;
    unsigned learners_;
    std::vector<Sitting<G>> slots_;
    std::vector<Seats<G>> seats_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
