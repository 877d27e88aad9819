// The greedy agent on a wall without blanks, with exactly the values of ../heuristic.cpp. Each is
// raised by the most that a move can lose, so that it fits in a byte and 0 can mean "not legal".
#pragma once

#include "games/azul/heuristic.hpp"
#include "games/azul/simd/tiling.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

class LaneGreedy {
  public:
    explicit LaneGreedy(const Azul& game) : LaneGreedy(game.rules(), Heuristic(game)) {}

    // The walls stand still during a round, so this is needed once for each board.
    void appraise_wall(const LaneBoard& board, Seat seat) {
        Five column_tiles{};
        Five color_tiles{};
        FOR_FIVE(row) FOR_FIVE(i) {
            column_tiles[i] =
                increment_if(has(board.row_spaces[row], all(1 << i)), column_tiles[i]);
            color_tiles[i] = increment_if(has(board.row_colors[row], all(1 << i)), color_tiles[i]);
        }
        FOR_FIVE(row) {
            const Bytes row_share = in_row_[count_five(board.row_spaces[row])];
            FOR_FIVE(color) {
                const int column = printed_column_[row][color];
                const Bytes worth = placing_[points_for(board.row_spaces, row, all(1 << column))] +
                                    row_share + in_column_[column_tiles[column]] +
                                    in_color_[color_tiles[color]];
                worth_[seat][color][row] = worth;
            }
        }
    }

    [[gnu::noinline]] LaneMove choose(const LaneTable& table, LaneBoard& board, Seat seat,
                                      Mask moving, Mask marker_in_center, int noise) {
        Bytes wanted = rate_piles(table, board, seat, marker_in_center, all(255));
        if (noise > 0) {
            const Mask slips =
                moving & at_most(board.stream.below(only(moving, all(100))), all(noise - 1));
            if (any(slips)) {
                const Bytes second = rate_piles(table, board, seat, marker_in_center, wanted - 1);
                const Bytes ceiling = select(slips & ~is_zero(second), second, wanted);
                wanted = rate_piles(table, board, seat, marker_in_center, ceiling);
            }
        }
        return pick(board, wanted, moving);
    }

  private:
    // The tiles of one color in one source.
    struct Pile {
        Bytes best;          // the highest value among its destinations
        Bytes destinations;  // the set of those that have it
        Bytes is_there;      // 1 or 0
    };

    LaneGreedy(const Rules& rules, const Heuristic& values)
        : placing_(values.placing),
          in_row_(values.in_row),
          in_column_(values.in_column),
          in_color_(values.in_color),
          fitting_(values.fitting),
          hole_(values.hole),
          floor_(values.floor),
          marker_(values.marker),
          raise_(1 + values.floor.back() + values.hole[kLines - 1]),
          marker_spaces_(rules.marker_penalty ? 1 : 0),
          factories_(rules.factories),
          printed_column_(rules.printed_column) {}

    // Returns the highest value that is not above `ceiling`.
    Bytes rate_piles(const LaneTable& table, const LaneBoard& board, Seat seat,
                     Mask marker_in_center, Bytes ceiling) {
        std::array<Five, kMaxFactories + 1> counts;
        for (int factory = 0; factory < factories_; ++factory) {
            const LaneFactory& packed = table.factories[factory];
            counts[factory] = packed.unpack();
            FOR_FIVE(color)
            counts[factory][color] = unless(is_zero(packed.head), counts[factory][color]);
        }
        counts[factories_] = table.center;
        const Bytes used = min(board.floor, all(15));
        const Bytes base = all(raise_) + floor_[used];

        Bytes highest{};
        Pile* pile = piles_.data();
        for (int color = 0; color < kColors; ++color) {
            // As in Heuristic::rate. A line that does not accept the color has a limit of 0.
            Five unfinished;
            Five finishing;
            Five limit;
            FOR_FIVE(line) {
                const Bytes worth = worth_[seat][color][line];
                unfinished[line] = select(at_most(board.room[line], all(line)),
                                          hole_[board.room[line]], worth >> 2);
                finishing[line] = worth - (worth >> 2);
                limit[line] = only(has(board.accepts[line], all(1 << color)), ceiling);
            }
            for (int source = 0; source <= factories_; ++source, ++pile) {
                const Bytes count = counts[source][color];
                const Mask takes_marker = marker_in_center & equal(all(source), all(factories_));
                const Bytes start = add_if(takes_marker, base, all(marker_));
                const Bytes all_dropped = add_if(takes_marker, used + count, all(marker_spaces_));
                const auto legal = [](Bytes value, Bytes most) {
                    return only(at_most(value, most), value);
                };
                const Bytes on_floor = legal(start - floor_[min(all_dropped, all(15))], ceiling);
                Five values;
                Bytes best = on_floor;
                FOR_FIVE(line) {
                    const Bytes fits = min(count, board.room[line]);
                    const Bytes left = board.room[line] - fits;
                    const Bytes value = start + unfinished[line] + fitting_[fits] - hole_[left] -
                                        floor_[min(all_dropped - fits, all(15))];
                    values[line] =
                        legal(add_if(is_zero(left), value, finishing[line]), limit[line]);
                    best = max(best, values[line]);
                }
                Bytes destinations = only(equal(on_floor, best), all(1 << kLines));
                FOR_FIVE(line)
                destinations = add_if(equal(values[line], best), destinations, all(1 << line));
                *pile = {unless(is_zero(count), best), destinations, min(count, all(1))};
                highest = max(highest, pile->best);
            }
        }
        return highest;
    }

    static Bytes count_six(Bytes set) { return increment_if(has(set, all(32)), count_five(set)); }

    // One of the moves with the wanted value, each as likely as the others.
    LaneMove pick(LaneBoard& board, Bytes wanted, Mask moving) {
        const int pile_count = kColors * (factories_ + 1);
        Bytes ties{};
        for (int i = 0; i < pile_count; ++i) {
            ties = add_if(equal(piles_[i].best, wanted), ties, count_six(piles_[i].destinations));
            ties_up_to_[i] = ties;
        }
        const Bytes chosen = board.stream.below(only(moving, ties));

        // The last pile that starts at or before the chosen tie is the one that holds it.
        LaneMove move{};
        Bytes destinations{};
        Bytes passed{};
        for (int color = 0, i = 0; color < kColors; ++color) {
            Bytes nth{};
            for (int source = 0; source <= factories_; ++source, ++i) {
                const Bytes before = i == 0 ? Bytes{} : ties_up_to_[i - 1];
                const Mask reached = at_most(before, chosen);
                move = {select(reached, all(color), move.color), select(reached, nth, move.nth)};
                destinations = select(reached, piles_[i].destinations, destinations);
                passed = select(reached, before, passed);
                nth += -piles_[i].is_there & board.width[color];
            }
        }
        for (int skipped = 1; skipped < kDestinations; ++skipped) {
            destinations &= decrement_if(at_most(all(skipped), chosen - passed), destinations);
        }
        const Bytes earlier = (destinations & -destinations) - 1;
        FOR_FIVE(line) {
            move.nth = increment_if(
                has(earlier, all(1 << line)) & has(board.accepts[line], kBitOf[move.color]),
                move.nth);
        }
        return move;
    }

    Lookup placing_, in_row_, in_column_, in_color_, fitting_, hole_, floor_;
    int marker_;
    int raise_;
    int marker_spaces_;
    int factories_;
    decltype(Rules::printed_column) printed_column_;
    std::array<std::array<Five, kColors>, kMostSeats> worth_{};
    std::array<Pile, kColors*(kMaxFactories + 1)> piles_{};
    std::array<Bytes, kColors*(kMaxFactories + 1)> ties_up_to_{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
