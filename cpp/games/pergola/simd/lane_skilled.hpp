// The skilled agent in every lane, with exactly the choices of ../skilled.cpp.
//
// Lanes cannot stop in the middle of a turn to look ahead. So it plays the whole turn again for
// each way through it that some lane wants to try, and leaves the best ways in a script.
#pragma once

#include "games/pergola/simd/lane_evaluation.hpp"
#include "games/pergola/simd/lane_turn.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola::simd {

class LaneSkilled {
  public:
    LaneSkilled(const Pergola& game, const AgentSpec& spec, const LaneSetting& setting)
        : game_(game),
          rules_(game.rules()),
          setting_(setting),
          table_(setting.table),
          evaluator_(game, spec) {
        own_before_.clear();
        rival_before_.clear();
    }

    void begin(int lane, const Stream& stream) { streams_[lane] = stream; }

    // Returns the space, and has the player follow the best way through the turn.
    Bytes plan(int turn, const LaneRow& row, LanePlayer& player) {
        own_before_.copy(garden_at(turn));
        const Bytes space = choose_space(turn, row);
        write_script(turn, row, space);
        script_.rewind();
        player.follow(&script_);
        player.count_action(is_zero(Bytes{}));
        return space;
    }

  private:
    // Where one lane's search of its turn has come to.
    struct Search {
        int fork = 0;
        int rank = 0;
        int best_rank = 0;
        int best = INT_MIN;
        int forks = 0;                      // of the best way so far
        std::array<uint8_t, 256> widths{};  // likewise
    };

    Seat seat_at(int turn) const { return static_cast<Seat>(turn % rules_.players); }
    LaneGarden& garden_at(int turn) const { return table_.gardens[seat_at(turn)]; }
    LaneTurn steps_of(int turn) { return {setting_, turn, imagined_}; }

    // The other lanes take a tool that brings no choice, at no space.
    void imagine(int turn, Mask wanted, Bytes space, LaneTool tool) {
        for (Bytes& item : tool) item = select(wanted, item, all(kDropLantern));
        steps_of(turn).play(or_none(wanted, space), tool);
    }

    // With `next` as the next turn to be played.
    ByLane value_of(Seat seat, int next, Mask wanted) const {
        const int turns = rules_.turns - next / rules_.players - int{seat < seat_at(next)};
        ByLane values;
        evaluator_.value({rules_, setting_.tables, table_, table_.gardens[seat]}, *setting_.worths,
                         seat, turns, wanted, values);
        return values;
    }

    // Draws the leaves under the top ones again, and returns the next tool.
    LaneTool guess_hidden(int turn) {
        LaneTool next{};
        for (int lane = 0; lane < kLanes; ++lane) {
            Supply supply = table_.states[lane].supply;
            supply.next_tool = static_cast<uint8_t>(turn + kSpaces);
            for (int stack = 0; stack < kStacks; ++stack)
                supply.next_leaf[stack] += int{supply.hides_leaf(stack)};
            game_.resample(supply, guess(draw_key(streams_[lane]), 0));
            for (int stack = 0; stack < kStacks; ++stack)
                table_.supply.stacks[stack].second.note(rules_, supply, stack, 0, lane);
            const Tool& tool = rules_.tools[supply.tool_order[supply.next_tool]];
            next[0][lane] = tool[0];
            next[1][lane] = tool[1];
        }
        return next;
    }

    [[gnu::noinline]] Bytes choose_space(int turn, const LaneRow& row) {
        const LaneSupply truth = table_.supply;
        const LaneTool drawn = guess_hidden(turn);
        const LaneSupply guessed = table_.supply;
        std::array<Values, kSpaces> by_greedy;
        steps_of(turn).worth().rate_tools(row, by_greedy.data());
        imagined_.follow(nullptr);
        std::array<ByLane, kSpaces> leads;
        for (int space = 0; space < kSpaces; ++space) {
            LaneRow next_row = row;
            steps_of(turn).play(all(space), take_tool(next_row, all(space), drawn));
            leads[space] = lead_after_reply(turn, next_row);
            garden_at(turn).copy(own_before_);
            table_.supply = guessed;
        }
        table_.supply = truth;

        Bytes chosen{};
        for (int lane = 0; lane < kLanes; ++lane) {
            // Of equal leads, it takes greedy's favorite.
            const auto merit = [&](int space) {
                return int64_t{leads[space][lane]} * 65'536 + by_greedy[space][lane];
            };
            chosen[lane] = static_cast<uint8_t>(std::ranges::max({0, 1, 2, 3}, {}, merit));
        }
        return chosen;
    }

    ByLane lead_after_reply(int turn, const LaneRow& row) {
        const Mask everywhere = is_zero(Bytes{});
        const bool has_reply = rules_.players > 1 && turn + 1 < rules_.turns * rules_.players;
        ByLane rivals = has_reply ? value_of_reply(turn + 1, row) : ByLane{};
        const int next = turn + 1 + int{has_reply};
        for (int later = next; later < turn + rules_.players; ++later) {
            const ByLane own = value_of(seat_at(later), next, everywhere);
            for (int lane = 0; lane < kLanes; ++lane) rivals[lane] += own[lane];
        }
        ByLane leads = value_of(seat_at(turn), next, everywhere);
        for (int lane = 0; lane < kLanes; ++lane)
            leads[lane] -= rivals[lane] / std::max(1, rules_.players - 1);
        return leads;
    }

    // What the fitted evaluation sees of the supply is left as the best reply leaves it.
    ByLane value_of_reply(int turn, const LaneRow& row) {
        std::array<Values, kSpaces> by_greedy;
        steps_of(turn).worth().rate_tools(row, by_greedy.data());
        const LaneFavorites spaces(by_greedy, kReplies);
        rival_before_.copy(garden_at(turn));
        const LaneSupply before = table_.supply;
        LaneSupply best_end = before;
        ByLane best;
        best.fill(INT_MIN);
        for (int rank = 0; rank < kReplies.length; ++rank) {
            const Mask tries = is_less(all(rank), spaces.count);
            imagine(turn, tries, spaces.options[rank], tool_at(row, spaces.options[rank]));
            const ByLane values = value_of(seat_at(turn), turn + 1, tries);
            Bytes is_better{};
            for (const int lane : EachBit{lane_bits(tries)}) {
                is_better[lane] = values[lane] > best[lane];
                best[lane] = std::max(best[lane], values[lane]);
            }
            const auto keep = [&](auto& kept, const auto& now) {
                for (size_t i = 0; i < kept.size(); ++i)
                    kept[i] = select(some(is_better), now[i], kept[i]);
            };
            keep(best_end.stock, table_.supply.stock);
            keep(best_end.dragonflies_taken, table_.supply.dragonflies_taken);
            garden_at(turn).copy(rival_before_);
            table_.supply = before;
        }
        table_.supply = best_end;
        return best;
    }

    [[gnu::noinline]] void write_script(int turn, const LaneRow& row, Bytes space) {
        const LaneSupply before = table_.supply;
        std::fill_n(script_.ranks.begin(), script_.met, Bytes{});
        imagined_.follow(&script_);
        for (Search& search : searches_) {
            search.fork = search.rank = search.best_rank = 0;
            search.best = INT_MIN;
        }
        for (Bytes searching = all(1); any(some(searching));) {
            script_.rewind();
            imagine(turn, some(searching), space, tool_at(row, space));
            // A turn without a fork needs no value.
            const ByLane values =
                value_of(seat_at(turn), turn + 1, some(searching) & some(script_.passed));
            for (const int lane : EachBit{lane_bits(some(searching))})
                searching[lane] = go_on(lane, values[lane]);
            garden_at(turn).copy(own_before_);
            table_.supply = before;
        }
    }

    // Takes the value of the way that a lane has tried, and writes its next one if there is any.
    // The first favorite at a fork needs no try, as that is the best way so far.
    bool go_on(int lane, int value) {
        auto& [fork, rank, best_rank, best, forks, widths] = searches_[lane];
        if (value > best) {
            best = value;
            best_rank = rank;
            forks = script_.passed[lane];
            for (int each = fork; each < forks; ++each) widths[each] = script_.widths[each][lane];
        }
        if (forks == 0) return false;
        if (++rank == widths[fork]) {
            script_.ranks[fork++][lane] = static_cast<uint8_t>(std::exchange(best_rank, 0));
            rank = 1;
        }
        if (fork == forks) return false;
        script_.ranks[fork][lane] = static_cast<uint8_t>(rank);
        return true;
    }

    const Pergola& game_;
    const Rules& rules_;
    const LaneSetting setting_;
    LaneTable& table_;
    const LaneEvaluator evaluator_;
    std::array<Stream, kLanes> streams_{};
    std::array<Search, kLanes> searches_;
    LanePlayer imagined_;
    LaneScript script_;
    LaneGarden own_before_;
    LaneGarden rival_before_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola::simd
