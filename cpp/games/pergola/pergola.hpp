// Pergola as a Game. The rules of a turn are in steps.hpp.
#pragma once

#include <climits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/fixed_list.hpp"
#include "core/game.hpp"
#include "core/observation.hpp"
#include "engine/arrangement.hpp"
#include "engine/engine.hpp"
#include "games/pergola/rules.hpp"
#include "games/pergola/score.hpp"
#include "games/pergola/state.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

class Heuristic;
class Skilled;
class Expert;

class Pergola {
  public:
    using Heuristic = pergola::Heuristic;
    using Skilled = pergola::Skilled;
    using Expert = pergola::Expert;
    using State = pergola::State;
    using Move = Action;
    using MoveList = FixedList<Move, 1 + 2 * (kMaxLevel + 1) + kBeePerches>;
    static constexpr int kScoreParts = kLines + 1;
    static constexpr int kFilters = 21;

    explicit Pergola(const Fields& fields) : rules_(fields) {
        observation_size_ = size_of(observation_parts());
    }

    // Its tools, for engine/card_probe.hpp.
    struct Cards {
        static constexpr bool kAreDrawn = false;

        Cards(const Pergola& game, const Fields& /*fields*/, int count)
            : first_action(game.rules_.actions.take) {
            require(count == game.rules_.tool_count, "it has another number of tools");
        }

        int card_of(const State& state, Move move) const {
            return state.agenda.front() == kTool ? state.supply.row[move - first_action] : -1;
        }
        static bool takes(Move /*move*/) { return true; }
        static bool holds(const State& /*state*/, Seat /*seat*/, int /*tool*/) { return false; }

        int first_action;
    };

    const Rules& rules() const { return rules_; }
    int players() const { return rules_.players; }
    int num_actions() const { return rules_.actions.count; }
    State start(Stream chance) const;

    static Seat player(const State& state) { return state.player; }
    static int round(const State& state) { return state.round; }
    static bool is_over(const State& state) { return state.agenda.front() == kDone; }
    static bool cut_short(const State&) { return false; }

    static void legal_moves(const State& state, MoveList& moves);
    static Move random_move(const State& state, Stream& stream);
    static Action number(Move move) { return move; }
    static std::optional<Move> legal_move(const State& state, Action number);
    void apply(State& state, Move move) const;
    void advance(State& state, Move move) const { resume(state, move, INT_MAX); }
    uint32_t play_at_random(State& state, SeatStreams& streams) const;

    static bool awaits_chance(const State& state) {
        const int step = state.agenda.front();
        return step == kDrawTool || (step >= kTurnUp && step < kTakeLeaf);
    }
    void draw(State& state, std::vector<int>* outcomes) const;
    ChanceWeights chance_weights(const State& state) const;
    void apply_chance(State& state, int outcome) const;
    void resample(State& state, Stream chance) const { resample(state.supply, chance); }
    void resample(Supply& supply, Stream chance) const;

    static Names score_part_names() { return {kScorePartNames.begin(), kScorePartNames.end()}; }
    int32_t score(const State& state, Seat seat, std::span<int32_t, kScoreParts> parts) const {
        parts[kLines] = is_over(state) ? rules_.seat_bonus[seat] : 0;
        return parts[kLines] +
               score_garden(rules_.points, state.gardens[seat], parts.first<kLines>());
    }
    static int tie_break(const State&, int) { return 0; }
    std::vector<int32_t> score_sheet(const Fields& garden) const;

    static Names filter_names();
    bool matches(const State& state, Move move, int filter) const;
    Pergola reweighed(const std::vector<int>& weights) const;

    int32_t standing(const State& state, Seat seat) const;
    int num_features() const;
    Names feature_names() const;
    void count_move(const State& state, Move move, bool is_first,
                    std::span<int32_t> features) const;
    static void count_end(const State& state, Seat seat, std::span<int32_t> features);

    int observation_size() const { return observation_size_; }
    ObservationParts observation_parts() const;
    void observe(const State& state, Seat seat, int16_t* observation) const;

    Fields position(const State& state) const;
    State load(const Fields& position, Stream chance) const;
    Numbers hidden(const State& state) const;
    void restore_hidden(State& state, const Numbers& hidden) const;

    std::string simd_obstacle(const Arrangement& arrangement) const;
    std::unique_ptr<Engine> simd_engine(const Arrangement& arrangement) const;

  private:
    // Goes on to the next choice or chance event, after one action if given, and up to so many
    // draws.
    void resume(State& state, int action, int draws) const;
    void shuffle_hidden(Supply& supply, Stream chance) const;
    int end_of_tool_type(const Supply& supply, int begin) const;

    Rules rules_;
    int observation_size_ = 0;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
