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
        const bool all_random = std::ranges::all_of(agents_, &Agent<G>::is_random);
        const size_t parts_per_game = static_cast<size_t>(game_.players()) * G::kScoreParts;
        for (size_t i = 0; i < block.size && !stop.load(std::memory_order_relaxed); ++i) {
            const DealKey key(seed, block.first_deal + i);
            SeatStreams streams;
            for (int seat = 0; seat < game_.players(); ++seat) {
                streams[seat] = key.seat(seat, replicate_);
            }
            State state = first_state(key.chance());
            const uint32_t actions = all_random ? play_at_random(game_, state, streams)
                                                : play_with_agents(state, streams, stop);
            block.outcomes[i] = outcome_of(game_, state, actions, block.parts + i * parts_per_game);
        }
    }

  private:
    uint32_t play_with_agents(State& state, SeatStreams& streams, const StopFlag& stop) {
        uint32_t actions = 0;
        settle_chance(game_, state);
        for (; !game_.is_over(state) && !stop.load(std::memory_order_relaxed); ++actions) {
            const int seat = game_.player(state);
            advance(game_, state, agents_[seat].choose(game_, state, streams[seat], stop));
        }
        return actions;
    }

    State first_state(Stream chance) const {
        State state = start_ ? *start_ : game_.start(chance);
        if (start_) game_.resample(state, chance);
        return state;
    }

    const G game_;
    uint64_t replicate_;
    std::vector<Agent<G>> agents_;
    std::optional<State> start_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
