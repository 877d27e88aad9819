// Writes down a designer's game for `boardsim fit`, in the form of the built-in games.
#pragma once

#include <optional>

#include "engine/self_play.hpp"
#include "kit/evaluation.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

// A seat's points are its final value, less the luck that it has had on the way. Luck is how much
// better a draw turned out than the evaluation expected. It is 0 on average, so taking it away
// leaves the same to be learned, with far less noise.
class LuckWriter {
  public:
    LuckWriter(const KitGame& game, const AgentSpec& agent, Examples& examples)
        : game_(game), examples_(examples) {
        if (agent.name == "skilled") evaluation_.emplace(game, agent.weights);
    }

    void before_move(const State& state, Action move, bool explores) {
        look(state, !explores);
        expected_ = {};
        const auto add = [&](const State& next, int64_t likelihood) {
            const Scores values = evaluation_->values(next);
            for (const Seat seat : Each<Seat>(game_.players())) {
                expected_[seat].add(values[seat], likelihood);
            }
        };
        has_drawn_ = evaluation_ && !game_.is_secret(move) &&
                     Futures(game_, key_of(state)).each_outcome(state, move, add);
    }

    static void before_chance(const State& /*state*/) {}

    void at_end(const State& state) {
        look(state, true);
        while (positions_ > 0) examples_["steps_to_end"].push_back(--positions_);
        luck_ = {};
        has_drawn_ = false;
    }

  private:
    static uint64_t key_of(const State& state) { return state.chance.resample_key(state.actions); }

    void look(const State& state, bool is_played_well) {
        ++positions_;
        examples_["seats"].push_back(game_.players());
        examples_["played_well"].push_back(int{is_played_well});
        examples_["awaits_chance"].push_back(0);
        const Scores values = has_drawn_ && evaluation_ ? evaluation_->values(state) : Scores{};
        for (const Seat seat : Each<Seat>(game_.players())) {
            if (has_drawn_) luck_[seat] += values[seat] - expected_[seat].value();
            // A score may tell of hidden cards, and in play the network only ever gets guesses.
            State seen = state;
            game_.guess(seen, seat, guess(mix(key_of(state)), seat));
            const Scores scores = standings_in(game_, seen);
            append(examples_, "features", Inputs(game_, seen, scores, seat));
            const int result = state.is_over ? final_value(game_, seen, seat) : 0;
            examples_["points"].push_back(static_cast<int32_t>(result - luck_[seat]));
            examples_["worth"].push_back(16);
            examples_["buckets"].push_back(state.is_over ? -1 : 0);
        }
    }

    const KitGame& game_;
    Examples& examples_;
    std::optional<Evaluation> evaluation_;
    std::array<Mean, kMaxPlayers> expected_{};
    std::array<int64_t, kMaxPlayers> luck_{};
    bool has_drawn_ = false;
    int positions_ = 0;
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
