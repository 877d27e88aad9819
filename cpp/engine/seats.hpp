// The agents at one table, on one thread, and the one loop in which they play a game.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/bits.hpp"
#include "core/failure.hpp"
#include "engine/arrangement.hpp"
#include "engine/seated_agent.hpp"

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
// and replace the hooks that they need. A game may go on under a new one at any choice.
struct Watcher {
    // If true, the watcher has `settle(sitting)`, which must settle all waiting chance events. It
    // is called at the start and after each move.
    static constexpr bool kSettlesChance = false;
    // If true, it has `choose(sitting, ask)`, which gives the move. `ask()` gives the agent's.
    static constexpr bool kReconsiders = false;

    static void before_move(const auto& /*sitting*/, auto /*move*/) {}
    // Called once the chance events that follow the move are settled too.
    static void after_move(const auto& /*sitting*/) {}
    static void at_end(const auto& /*sitting*/) {}
};

template <Game G>
class Seats {
  public:
    // Play pauses at each choice of a seat that has a bit in `pausing`.
    Seats(std::shared_ptr<const G> game, const Arrangement& arrangement, unsigned pausing)
        : game_(std::move(game)), pausing_(pausing), all_random_(pausing == 0) {
        for (const Seat seat : Each<Seat>(game_->players())) {
            AnyAgentSpec spec = arrangement.agents[seat];
            if (arrangement.probe == Probe::kCards) {
                barred_[seat].resize(game_->num_actions());
                spec.barred = &barred_[seat];
            }
            agents_[seat] = {game_, spec};
            all_random_ &= spec.name == "random";
        }
    }

    const G& game() const { return *game_; }
    // These two serve a test of cards.
    void bar(Seat seat, G::Move move, bool is_barred) {
        barred_[seat][game_->number(move)] = static_cast<uint8_t>(is_barred);
    }
    void bar_nothing() {
        for (auto& own : barred_) std::ranges::fill(own, 0);
    }
    bool pauses() const { return pausing_ != 0; }

    void deal_streams(Sitting<G>& sitting, const DealKey& key) const {
        for (const Seat seat : Each<Seat>(game_->players())) sitting.streams[seat] = key.seat(seat);
    }

    // Plays until the game is over or pauses, or a stop is requested. `given` is the next move, if
    // the caller makes that one.
    template <class AnyWatcher>
    void play(Sitting<G>& sitting, AnyWatcher watcher, const Stop& stop,
              const G::Move* given = nullptr) {
        const G& game = *game_;
        auto& state = sitting.state;
        if constexpr (AnyWatcher::kSettlesChance) {
            if (given == nullptr) watcher.settle(sitting);
        } else {
            settle_chance(game, state);
        }
        while (!game.is_over(state)) {
            const Seat seat = game.player(state);
            if (stop.is_requested() || (has_bit(pausing_, seat) && given == nullptr)) return;
            const auto ask = [&] {
                return agents_[seat].choose(state, sitting.deal, sitting.actions,
                                            {sitting.streams[seat], stop});
            };
            const auto choose = [&] {
                if constexpr (AnyWatcher::kReconsiders) {
                    return watcher.choose(sitting, ask);
                } else {
                    return ask();
                }
            };
            const auto move = given != nullptr ? *std::exchange(given, nullptr) : choose();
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
    void play(Sitting<G>& sitting, const Stop& stop, const G::Move* given = nullptr) {
        if (all_random_ && given == nullptr) {
            sitting.actions += play_at_random(*game_, sitting.state, sitting.streams);
        } else {
            play(sitting, Watcher{}, stop, given);
        }
    }

    // Finishes games that have paused for batched agents, asking each about many games at once.
    // `go_on(i, move)` must play game `i` with that move given.
    void finish_together(std::span<Sitting<G>> sittings, const auto& go_on, const Stop& stop) {
        std::vector<size_t> waiting;
        std::vector<Question<G>> questions;
        for (bool has_asked = pauses(); std::exchange(has_asked, false);) {
            for (const Seat seat : EachBit<Seat>{pausing_}) {
                waiting.clear();
                questions.clear();
                for (size_t i = 0; i < sittings.size(); ++i) {
                    const auto& state = sittings[i].state;
                    if (game_->is_over(state) || game_->player(state) != seat) continue;
                    waiting.push_back(i);
                    questions.push_back({&state, sittings[i].deal});
                }
                if (stop.is_requested()) return;
                if (waiting.empty()) continue;
                const auto moves = agents_[seat].choose_batch(questions, stop);
                for (size_t i = 0; i < moves.size(); ++i) {
                    on_deal(questions[i].deal, [&] { go_on(waiting[i], &moves[i]); });
                }
                has_asked = true;
            }
        }
    }

  private:
    std::shared_ptr<const G> game_;
    std::array<SeatedAgent<G>, kMaxPlayers> agents_;
    std::vector<std::vector<uint8_t>> barred_{kMaxPlayers};  // The agents point to these.
    unsigned pausing_;
    bool all_random_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
