// The agents at one table, on one thread, and the one loop in which they play a game.
#pragma once

#include <array>
#include <memory>
#include <utility>

#include "engine/seated_agent.hpp"
#include "engine/setup.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// A game in progress, with what its agents need.
template <Game G>
struct Sitting {
    G::State state;
    SeatStreams streams;
    uint64_t deal;
    uint32_t actions = 0;
};

// Follows a game as it is played. This one does nothing, and costs nothing. Others derive from it,
// and replace the hooks that they need.
struct Watcher {
    // If true, the watcher has `settle(sitting)`, which must settle all waiting chance events. It
    // is called at the start and after each move.
    static constexpr bool kSettlesChance = false;

    // Whether to leave the game where it is, before the next choice.
    static bool pauses(const auto& /*sitting*/) { return false; }
    static void before_move(const auto& /*sitting*/, auto /*move*/) {}
    // Called once the chance events that follow the move are settled too.
    static void after_move(const auto& /*sitting*/) {}
    static void at_end(const auto& /*sitting*/) {}
};

template <Game G>
class Seats {
  public:
    Seats(std::shared_ptr<const G> game, const Setup& setup) : game_(std::move(game)) {
        for (const Seat seat : Each<Seat>(game_->players())) {
            const AnyAgentSpec& spec = setup.agents[seat];
            agents_[seat] = {game_, spec};
            all_random_ &= spec.name == "random";
        }
    }

    const G& game() const { return *game_; }

    void deal_streams(Sitting<G>& sitting, const DealKey& key) const {
        for (const Seat seat : Each<Seat>(game_->players())) sitting.streams[seat] = key.seat(seat);
    }

    // Plays until the game is over, the watcher pauses it, or a stop is requested.
    template <class AnyWatcher>
    void play(Sitting<G>& sitting, AnyWatcher watcher, const Stop& stop) {
        const G& game = *game_;
        auto& state = sitting.state;
        if constexpr (AnyWatcher::kSettlesChance) {
            watcher.settle(sitting);
        } else {
            settle_chance(game, state);
        }
        while (!game.is_over(state)) {
            if (watcher.pauses(sitting) || stop.is_requested()) return;
            const Seat seat = game.player(state);
            const auto move = agents_[seat].choose(state, sitting.deal, sitting.actions,
                                                   {sitting.streams[seat], stop});
            watcher.before_move(sitting, move);
            ++sitting.actions;
            if constexpr (AnyWatcher::kSettlesChance) {
                game.apply(state, move);
                watcher.settle(sitting);
            } else {
                advance(game, state, move);
            }
            watcher.after_move(sitting);
        }
        watcher.at_end(sitting);
    }

    // The same with nobody watching, which lets random agents take the game's fast path.
    void play(Sitting<G>& sitting, const Stop& stop) {
        if (all_random_) {
            sitting.actions += play_at_random(*game_, sitting.state, sitting.streams);
        } else {
            play(sitting, Watcher{}, stop);
        }
    }

  private:
    std::shared_ptr<const G> game_;
    std::array<SeatedAgent<G>, kMaxPlayers> agents_;
    bool all_random_ = true;
};

}  // namespace boardsim::BOARDSIM_LEVEL
