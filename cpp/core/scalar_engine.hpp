// Plays one game after another. It serves every game, rule set and native agent.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "agents/agent.hpp"
#include "core/game.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class ScalarEngine final : public Engine {
  public:
    using State = G::State;

    ScalarEngine(const G& game, const Lineup& lineup, const State* start)
        : game_(game), replicate_(lineup.replicate) {
        for (const AgentSpec& spec : lineup.agents) agents_.emplace_back(game_, spec);
        if (start != nullptr) start_ = *start;
    }

    void play(uint64_t seed, const Block& block, const StopFlag& stop) override {
        if (std::ranges::all_of(agents_, &Agent<G>::is_random)) {
            // Without a call per move, the whole game compiles into one loop.
            play_block(seed, block, stop, [this](const State& state, Stream& stream) {
                return game_.random_move(state, stream);
            });
        } else {
            play_block(seed, block, stop, [this, &stop](const State& state, Stream& stream) {
                return agents_[game_.player(state)].choose(game_, state, stream, stop);
            });
        }
    }

  private:
    template <class Choose>
    void play_block(uint64_t seed, const Block& block, const StopFlag& stop, Choose choose) {
        const size_t parts_per_game = static_cast<size_t>(game_.players()) * G::kScoreParts;
        for (size_t i = 0; i < block.size && !stop.load(std::memory_order_relaxed); ++i) {
            const DealKey key(seed, block.first_deal + i);
            std::array<Stream, kMaxPlayers> streams;
            for (int seat = 0; seat < game_.players(); ++seat) {
                streams[seat] = key.seat(seat, replicate_);
            }
            State state = first_state(key.chance());
            uint32_t actions = 0;
            for (; !game_.is_over(state); ++actions) {
                advance(game_, state, choose(state, streams[game_.player(state)]));
            }
            block.outcomes[i] = outcome_of(game_, state, actions, block.parts + i * parts_per_game);
        }
    }

    State first_state(Stream chance) const {
        State state = start_ ? *start_ : game_.start(chance);
        if (start_) game_.resample(state, chance);
        settle_chance(game_, state);
        return state;
    }

    const G game_;
    uint64_t replicate_;
    std::vector<Agent<G>> agents_;
    std::optional<State> start_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
