// Plays one game of Pergola per lane. All games have the same turns, so the lanes begin and
// end together. The scalar engine's code sets each game up and scores it.
#include <algorithm>
#include <span>

#include "agents/greedy.hpp"
#include "games/pergola/pergola.hpp"
#include "games/pergola/prospects.hpp"
#include "games/pergola/simd/lane_skilled.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace simd {
namespace {

class Kernel final : public Engine {
  public:
    Kernel(const Pergola& game, const Arrangement& arrangement)
        : game_(game), rules_(game_.rules()), tables_(rules_) {
        for (const Seat seat : Each<Seat>(rules_.players)) {
            const AgentSpec& spec = arrangement.agents[seat];
            if (spec.name == "random") continue;
            if (!worths_) worths_ = std::make_unique<LaneWorths>(rules_);
            if (spec.name == "greedy") {
                players_[seat].make_greedy(read_number(spec.options, "noise", {0, 100}));
            } else {
                skilled_[seat] = std::make_unique<LaneSkilled>(game_, spec, setting());
            }
        }
    }

    void play(uint64_t seed, const Block& block, const Stop& stop) override {
        const size_t parts_per_game = static_cast<size_t>(rules_.players) * Pergola::kScoreParts;
        for (size_t first = 0; first < block.size && !stop.is_requested(); first += kLanes) {
            // Past the end of the block, lanes play games that are not handed in.
            const int games = static_cast<int>(std::min<size_t>(kLanes, block.size - first));
            for (int lane = 0; lane < kLanes; ++lane) {
                set_up(lane, DealKey(seed, block.first_deal + first + lane));
            }
            play_turns();
            for (int lane = 0; lane < games; ++lane) {
                block.outcomes[first + lane] =
                    hand_in(lane, block.parts + (first + lane) * parts_per_game);
                if (const auto& rows = block.measurements.features; rows.items != nullptr) {
                    count_features(lane, {rows[first + lane], rows.width});
                }
            }
        }
    }

    uint64_t width() const override { return kLanes; }

  private:
    int turns() const { return rules_.turns * rules_.players; }

    LaneSetting setting() { return {rules_, tables_, worths_.get(), table_}; }

    void set_up(int lane, const DealKey& key) {
        const Supply& supply = (table_.states[lane] = game_.start(key.chance())).supply;
        for (int i = 0, end = turns() + kSpaces - 1; i < end; ++i) {
            const Tool tool = rules_.tools[supply.tool_order[i]];
            deck_[i][0][lane] = tool[0];
            deck_[i][1][lane] = tool[1];
        }
        for (int stack = 0; stack < kStacks; ++stack) {
            auto& [left, top, second] = table_.supply.stacks[stack];
            left[lane] = supply.stack_end[stack] - supply.next_leaf[stack];
            top.note(rules_, supply, stack, 0, lane);
            second.note(rules_, supply, stack, 1, lane);
        }
        for (const Seat seat : Each<Seat>(rules_.players)) {
            players_[seat].begin(lane, key.seat(seat));
            if (skilled_[seat]) skilled_[seat]->begin(lane, key.seat(seat));
        }
    }

    // P1
    void play_turns() {
        for (const Seat seat : Each<Seat>(rules_.players)) table_.gardens[seat].clear();
        table_.supply.dragonflies_taken = {};
        ItemCounts stock;
        for (const int tool : rules_.deck) stock.add(rules_.tool_counts[tool]);
        for (int kind = 0; kind < ItemCounts::kKinds; ++kind)
            table_.supply.stock[kind] = all(stock.of[kind]);
        LaneRow row{deck_[3], deck_[2], deck_[1], deck_[0]};
        for (int turn = 0; turn < turns(); ++turn) {
            const Seat seat{turn % rules_.players};
            LaneTurn steps(setting(), turn, players_[seat]);
            const Bytes space = spaces_[turn] =
                skilled_[seat] ? skilled_[seat]->plan(turn, row, players_[seat])
                               : steps.choose_space(row);
            steps.play(space, take_tool(row, space, deck_[turn + kSpaces]));
            hand_out_leaves(seat);
        }
    }

    void hand_out_leaves(Seat seat) {
        const Bytes taken = table_.supply.taken_stack;
        for (const int lane : EachBit{lane_bits(~is(taken, kNone))}) {
            Supply& supply = table_.states[lane].supply;
            const int stack = taken[lane];
            table_.states[lane].gardens[seat].leaves |=
                bit(supply.leaf_order[supply.next_leaf[stack]++]);
            table_.supply.stacks[stack].second.note(rules_, supply, stack, 1, lane);
        }
    }

    Outcome hand_in(int lane, int32_t* parts) {
        State& state = table_.states[lane];
        state.agenda = {};
        state.round = rules_.turns;
        uint32_t actions = 0;
        for (const Seat seat : Each<Seat>(rules_.players)) {
            table_.gardens[seat].hand_in(lane, state.gardens[seat]);
            actions += players_[seat].actions(lane);
        }
        return outcome_of(game_, state, actions, parts);
    }

    // Goes through the game's rows of tools again, once it has been handed in.
    void count_features(int lane, std::span<int32_t> features) {
        State& state = table_.states[lane];
        const size_t per_seat = features.size() / rules_.players;
        const auto of = [&](int seat) { return features.subspan(seat * per_seat, per_seat); };
        const auto& order = state.supply.tool_order;
        state.supply.row = {order[3], order[2], order[1], order[0]};
        state.supply.next_tool = kSpaces;
        state.agenda.push(kTool);
        for (int turn = 0, seat = 0; turn < turns();
             ++turn, seat = next_seat(Seat{seat}, rules_.players)) {
            const int space = spaces_[turn][lane];
            game_.count_move(state, Action{rules_.actions.take + space}, turn == 0, of(seat));
            state.supply.row[space] = kNone;
            state.supply.refill_row();
        }
        for (const Seat seat : Each<Seat>(rules_.players))
            Pergola::count_end(state, seat, of(seat));
    }

    LaneTable table_{};
    std::array<LanePlayer, kMostSeats> players_;
    std::array<LaneTool, kMaxTools> deck_{};
    std::array<Bytes, kMaxTools> spaces_{};  // taken, by turn
    const Pergola game_;
    const Rules& rules_;
    const LaneRules tables_;
    std::unique_ptr<LaneWorths> worths_;
    std::array<std::unique_ptr<LaneSkilled>, kMostSeats> skilled_;
};

}  // namespace
}  // namespace simd

std::string Pergola::simd_obstacle(const Arrangement& arrangement) const {
    if (rules_.limited_supply) return "it has no limited_supply";
    for (const AgentSpec& spec : arrangement.agents) {
        if (spec.name == "random") continue;
        if (spec.name != "greedy" && spec.name != "skilled")
            return "it plays only the random, greedy and skilled agents";
        const std::string only = "it plays " + spec.name + " only ";
        if (has_style<Pergola>(spec)) return "it has no avoid or prefer";
        if (!simd::LaneWorths::fit(rules_)) return only + "for smaller point values";
        if (spec.name == "greedy") continue;
        if (read_number(spec.options, "noise", {0, 100}) > 0) return only + "without noise";
        if (!rules_.leaves_face_up) return only + "with the leaves face up";
        if (has_unusual_rates(rules_.points))
            return only + "where jars and bonuses count the usual things";
        if (rules_.turns > simd::LaneScript::kMostTurns) return only + "for fewer turns";
    }
    return "";
}

std::unique_ptr<Engine> Pergola::simd_engine(const Arrangement& arrangement) const {
    return std::make_unique<simd::Kernel>(*this, arrangement);
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
