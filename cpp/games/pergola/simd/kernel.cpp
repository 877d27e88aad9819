// Plays one random game of Pergola per lane. All games have the same turns, so the lanes begin and
// end together. The scalar engine's code sets each game up and scores it.
#include <algorithm>
#include <span>

#include "games/pergola/pergola.hpp"
#include "games/pergola/simd/lane_turn.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace simd {
namespace {

class Kernel final : public Engine {
  public:
    explicit Kernel(const Pergola& game) : game_(game), rules_(game_.rules()), tables_(rules_) {}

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

  private:
    int turns() const { return rules_.turns * rules_.players; }

    void set_up(int lane, const DealKey& key) {
        const Supply& supply = (table_.states[lane] = game_.start(key.chance())).supply;
        for (int i = 0, end = turns() + kSpaces - 1; i < end; ++i) {
            const Tool tool = rules_.tools[supply.tool_order[i]];
            deck_[i][0][lane] = tool[0];
            deck_[i][1][lane] = tool[1];
        }
        for (int stack = 0; stack < kStacks; ++stack) {
            table_.leaves_left[stack][lane] = supply.stack_end[stack] - supply.next_leaf[stack];
        }
        for (const Seat seat : Each<Seat>(rules_.players))
            players_[seat].begin(lane, key.seat(seat));
    }

    // P1, P5
    void play_turns() {
        for (const Seat seat : Each<Seat>(rules_.players)) table_.gardens[seat].clear();
        table_.dragonflies_taken = {};
        std::array<LaneTool, kSpaces> row{deck_[3], deck_[2], deck_[1], deck_[0]};
        for (int turn = 0; turn < turns(); ++turn) {
            const Seat seat{turn % rules_.players};
            const Bytes space = spaces_[turn] = players_[seat].below(all(kSpaces));
            LaneTool taken = row[0];
            for (int side = 0; side < 2; ++side) {
                for (int each = kSpaces - 1; each > 0; --each) {
                    taken[side] = select(is(space, each), row[each][side], taken[side]);
                    row[each][side] =
                        select(at_most(all(each), space), row[each - 1][side], row[each][side]);
                }
            }
            row[0] = deck_[turn + kSpaces];
            LaneTurn(rules_, tables_, table_, seat, players_[seat]).play(space, taken);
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

    LaneTable table_;
    std::array<RandomPlayer, kMostSeats> players_;
    std::array<LaneTool, kMaxTools> deck_{};
    std::array<Bytes, kMaxTools> spaces_{};  // taken, by turn
    const Pergola game_;
    const Rules& rules_;
    const LaneRules tables_;
};

}  // namespace
}  // namespace simd

std::string Pergola::simd_obstacle(const Arrangement& arrangement) const {
    if (rules_.limited_supply) return "it has no limited_supply";
    const auto is_random = [](const AgentSpec& spec) { return spec.name == "random"; };
    return std::ranges::all_of(arrangement.agents, is_random) ? ""
                                                              : "it plays only the random agent";
}

std::unique_ptr<Engine> Pergola::simd_engine(const Arrangement&) const {
    return std::make_unique<simd::Kernel>(*this);
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
