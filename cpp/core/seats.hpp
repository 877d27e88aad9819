// The agents at one table, on one thread.
#pragma once

#include <array>
#include <memory>
#include <utility>

#include "agents/agent.hpp"
#include "core/state_adapter.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// A game in progress, with what its agents need.
template <Game G>
struct Sitting {
    G::State state;
    SeatStreams streams;
    uint64_t deal;
    uint32_t actions = 0;
};

template <Game G>
class Seats {
  public:
    Seats(std::shared_ptr<const G> game, const Lineup& lineup) : game_(std::move(game)) {
        for (int seat = 0; seat < game_->players(); ++seat) {
            const AgentSpec& spec = lineup.agents[seat];
            foreign_[seat] = spec.foreign;
            if (!spec.foreign) native_[seat] = std::make_unique<Agent<G>>(*game_, spec);
            all_random_ &= spec.name == "random";
        }
    }

    const G& game() const { return *game_; }

    void deal_streams(Sitting<G>& sitting, const DealKey& key, uint64_t replicate) const {
        for (int seat = 0; seat < game_->players(); ++seat)
            sitting.streams[seat] = key.seat(seat, replicate);
    }

    G::Move choose(Sitting<G>& sitting, const StopFlag& stop) {
        const int seat = game_->player(sitting.state);
        const Context context{sitting.streams[seat], sitting.actions++, stop};
        return native_[seat] ? native_[seat]->choose(sitting.state, context)
                             : ask_foreign(sitting, context);
    }

    void play_out(Sitting<G>& sitting, const StopFlag& stop) {
        if (all_random_) {
            sitting.actions += play_at_random(*game_, sitting.state, sitting.streams);
            return;
        }
        settle_chance(*game_, sitting.state);
        while (!game_->is_over(sitting.state) && !stop.load(std::memory_order_relaxed)) {
            advance(*game_, sitting.state, choose(sitting, stop));
        }
    }

  private:
    G::Move ask_foreign(const Sitting<G>& sitting, const Context& context) const {
        const auto& state = sitting.state;
        const int seat = game_->player(state);
        auto view = std::make_unique<StateAdapter<G>>(game_, state);
        view->resample(DealKey(context.stream.resample_key(context.actions), 0).chance());
        const int answer = (*foreign_[seat])(std::move(view), context.stream, sitting.deal);
        if (answer >= 0 && answer < game_->num_actions()) {
            if (const auto move = game_->legal_move(state, answer)) return *move;
        }
        throw AgentFailure(sitting.deal, seat, answer,
                           std::make_shared<StateAdapter<G>>(game_, state));
    }

    std::shared_ptr<const G> game_;
    std::array<std::unique_ptr<Agent<G>>, kMaxPlayers> native_;
    std::array<std::shared_ptr<const ForeignAgent>, kMaxPlayers> foreign_;
    bool all_random_ = true;
};

}  // namespace boardsim::BOARDSIM_LEVEL
