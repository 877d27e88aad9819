// The skilled agent in every lane, with exactly the values of ../skilled.cpp. All lanes play their
// favorites and answer the network's questions together. Each lane then adds up its own answers.
#pragma once

#include "games/azul/simd/lane_inputs.hpp"
#include "games/azul/simd/lane_policy.hpp"
#include "games/azul/simd/turn.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

class LaneSkilled {
  public:
    LaneSkilled(const Azul& game, const AgentSpec& spec)
        : policy_(game, spec),
          network_(spec.weights, head_worth(game.rules())),
          wall_(lane_wall(game.rules())),
          rules_(game.rules()),
          floor_costs_(rules_.floor_spaces + 1, [&](int used) { return rules_.floor_cost[used]; }) {
    }

    [[gnu::noinline]] LaneMove choose(const LanePosition& now, Seat seat, Mask moving, Mask slips) {
        for (const Seat each : Each<Seat>(rules_.players)) look_at(each, now.boards[each]);
        const LaneOutlook& rival = surveys_[next_seat(seat, rules_.players)].outlook;
        policy_.list_favorites(now, seat, surveys_[seat].outlook, rival, moving, slips, favorites_);
        std::array<LaneMove, policy::kFavorites> moves;
        for (size_t i = 0; i < moves.size(); ++i)
            moves[i] = as_move(now.table, now.boards[seat], favorites_[i]);

        // A single favorite needs no value.
        const Mask weighs = is_less(favorites_[1].color, all(kColors));
        if (!any(weighs)) return moves[0];
        for (const Seat each : Each<Seat>(rules_.players)) {
            if (each != seat) survey(each, weighs);
        }
        for (size_t i = 0; i < moves.size(); ++i) {
            values_[i].fill(INT_MIN);
            weigh(now, seat, moves[i], weighs & is_less(moves[i].color, all(kColors)),
                  favorites_[i], values_[i]);
        }
        const Bytes place = best_places(weighs, slips);
        LaneMove move = moves[0];
        for (int i = 1; i < policy::kFavorites; ++i) {
            const Mask is_it = equal(place, all(i));
            move = {select(is_it, moves[i].color, move.color),
                    select(is_it, moves[i].nth, move.nth)};
        }
        return move;
    }

  private:
    using SmallNetwork = Network<SmallShape>;
    using ByLane = std::array<int, kLanes>;

    struct Survey {
        LaneOutlook outlook;
        Bytes rounds_needed;
        Values certain;  // the points if the game ended with this round
        std::array<SmallNetwork::Sums, kLanes> sums;
    };

    LaneMove as_move(const LaneTable& table, const LaneBoard& board,
                     const LaneFavorite& favorite) const {
        const Bytes bit = kBitOf[favorite.color];
        Bytes width = all(1);
        Bytes nth{};
        FOR_FIVE(line) {
            const Bytes accepts = min(board.lines[line] & bit, all(1));
            width += accepts;
            nth = add_if(is_less(all(line), favorite.line), nth, accepts);
        }
        for (int factory = 0; factory < rules_.factories; ++factory) {
            const Mask holds = ~is_zero(table.factories[factory].head & bit);
            nth = add_if(holds & is_less(all(factory), favorite.source), nth, width);
        }
        return {favorite.color, nth};
    }

    [[gnu::noinline]] void look_at(Seat seat, const LaneBoard& board) {
        surveys_[seat].outlook = LaneOutlook(rules_, wall_, board);
    }

    // From the seat's outlook.
    [[gnu::noinline]] void survey(Seat seat, Mask wanted) {
        auto& [outlook, rounds_needed, certain, sums] = surveys_[seat];
        const auto [rows, columns, colors] =
            count_completed(outlook.row_spaces, outlook.row_colors);
        rounds_needed = rounds_to(outlook.row_spaces, rules_.rows_to_end);
        certain = max(Values::widen(outlook.track) - floor_costs_[outlook.floor_used], 0) +
                  Values::widen(rows) * rules_.row_bonus +
                  Values::widen(columns) * rules_.column_bonus +
                  Values::widen(colors) * rules_.color_bonus + rules_.seat_bonus[seat];
        BoardAnswers answers;
        ask_of_board(rules_, wall_, outlook, answers);
        for (const int lane : EachBit{lane_bits(wanted)})
            sums[lane] = add_answers(network_, {}, answers, lane);
    }

    // The rating of a favorite, and the lead over the others together after it.
    [[gnu::noinline]] void weigh(const LanePosition& now, Seat seat, const LaneMove& move,
                                 Mask wanted, const LaneFavorite& favorite, ByLane& values) {
        if (!any(wanted)) return;
        LaneTable table = now.table;
        LaneBoard board = now.boards[seat];
        LaneMarker marker = now.marker;
        const Hand hand = take(rules_.factories, table, board, move);
        put(hand, board);
        take_marker(hand.from_center, seat, all(int{rules_.marker_penalty}), board, marker);
        look_at(seat, board);
        survey(seat, wanted);

        const LaneOffer offer(rules_, table);
        const LaneProgress progress = progress_of(offer, marker, now.later_rounds);
        for (const int lane : EachBit{lane_bits(wanted)})
            values[lane] = Policy::in_points(favorite.rating[lane]);
        Seat each = seat;
        for (int turns_to_wait = 0; turns_to_wait < rules_.players; ++turns_to_wait) {
            each = next_seat(each, rules_.players);
            const Survey& own = surveys_[each];
            const int share = each == seat ? rules_.players - 1 : -1;
            TableAnswers answers;
            ask_of_table(own.outlook, offer, progress, each, turns_to_wait, answers);
            for (const int lane : EachBit{lane_bits(wanted)}) {
                const int bucket = progress.bucket[lane];
                const int hoped =
                    network_.value(add_answers(network_, own.sums[lane], answers, lane), bucket);
                values[lane] += share * (kPoint * own.certain[lane] + (hoped & -int{bucket > 0}));
            }
        }
    }

    LaneProgress progress_of(const LaneOffer& offer, const LaneMarker& marker, Bytes rounds) const {
        Bytes wall_tiles{};
        for (const Seat seat : Each<Seat>(rules_.players)) {
            rounds = min(rounds, surveys_[seat].rounds_needed);
            wall_tiles = max(wall_tiles, surveys_[seat].outlook.wall_tiles);
        }
        return {~marker.is_in_center | is_zero(offer.piles), marker.starter,
                rounds + rounds + min(offer.piles, all(1)), wall_tiles};
    }

    // The first favorite with the best value, or where a lane slips with the next best.
    Bytes best_places(Mask weighs, Mask slips) const {
        Bytes places{};
        const uint64_t slipping = lane_bits(slips);
        for (const int lane : EachBit{lane_bits(weighs)}) {
            const auto best_below = [&](int ceiling) {
                int best = INT_MIN;
                for (const ByLane& own : values_)
                    best = std::max(best, own[lane] < ceiling ? own[lane] : INT_MIN);
                return best;
            };
            int wanted = best_below(INT_MAX);
            if (has_bit(slipping, lane) && best_below(wanted) != INT_MIN)
                wanted = best_below(wanted);
            for (int i = policy::kFavorites - 1; i >= 0; --i)
                places[lane] = values_[i][lane] == wanted ? i : places[lane];
        }
        return places;
    }

    LanePolicy policy_;
    const SmallNetwork network_;
    const LaneWall wall_;
    const Rules rules_;
    const ValueTable floor_costs_;
    std::array<Survey, kMostSeats> surveys_{};
    LaneFavorites favorites_{};
    std::array<ByLane, policy::kFavorites> values_{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
