// The greedy agent on a wall without blanks, with exactly the values of ../heuristic.cpp. Each is
// raised by the most that a move can lose, so that it fits in a byte and 0 can mean "not legal".
#pragma once

#include <span>

#include "games/azul/simd/tile_worths.hpp"
#include "games/azul/simd/turn.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

class LaneGreedy {
  public:
    explicit LaneGreedy(const Azul& game) : LaneGreedy(game.rules(), Heuristic(game)) {}

    // The walls stand still during a round, so this is needed once for each board.
    void appraise_wall(const LaneBoard& board, Seat seat) {
        tile_worths_.appraise(board.row_spaces, board.row_colors, worth_[seat]);
    }

    [[gnu::noinline]] LaneMove choose(const LaneTable& table, LaneBoard& board, Seat seat,
                                      Mask moving, Mask marker_in_center, Mask slips) {
        Bytes wanted = rate_offers(table, board, seat, marker_in_center);
        if (any(slips)) {
            const Bytes second = highest_below(wanted);
            wanted = select(slips & ~is_zero(second), second, wanted);
        }
        return pick(board, wanted, moving);
    }

  private:
    static constexpr int kLargestPile = kMaxTilesPerFactory;

    // A pile is the tiles of one color in one source. The factories' piles of one color and size
    // are worth the same, and so make one offer. Each of the center's makes another.
    struct Offer {
        std::array<Bytes, kDestinations> values;
        Bytes piles;
        Bytes destinations;  // the set of those with the wanted value
        int color;
        int size;  // or 0 for the center
    };

    // What comes of some tiles in each destination, whatever their color.
    struct Landing {
        std::array<Bytes, kDestinations> values;
        std::array<Mask, kLines> fills;
    };

    // What a color adds to that in each line.
    struct Gains {
        Five unfinished;
        Five finished;
        std::array<Mask, kLines> accepts;
    };

    LaneGreedy(const Rules& rules, const Heuristic& values)
        : tile_worths_(rules, values),
          fitting_(values.fitting),
          hole_(values.hole),
          floor_(values.floor),
          marker_(values.marker),
          raise_(1 + values.floor.back() + values.hole[kLines - 1]),
          marker_spaces_(rules.marker_penalty ? 1 : 0),
          factories_(rules.factories),
          largest_pile_(rules.tiles_per_factory) {}

    // This and the next are as in Heuristic::rate.
    [[gnu::always_inline]] Landing land(const LaneBoard& board, Bytes tiles,
                                        Mask takes_marker) const {
        const Bytes used = min(board.floor, all(15));
        const Bytes start = add_if(takes_marker, all(raise_) + floor_[used], all(marker_));
        const Bytes all_dropped = add_if(takes_marker, used + tiles, all(marker_spaces_));
        Landing landing;
        FOR_FIVE(line) {
            const Bytes fits = min(tiles, rooms_[line]);
            const Bytes left = rooms_[line] - fits;
            landing.values[line] =
                start + fitting_[fits] - hole_[left] - floor_[min(all_dropped - fits, all(15))];
            landing.fills[line] = is_zero(left);
        }
        landing.values[kFloor] = start - floor_[min(all_dropped, all(15))];
        return landing;
    }

    [[gnu::always_inline]] Gains gains_of(const LaneBoard& board, Seat seat, int color) const {
        Gains gains;
        FOR_FIVE(line) {
            const Bytes worth = worth_[seat][color][line];
            const Bytes quarter = worth >> 2;
            gains.unfinished[line] =
                select(is_less(rooms_[line], all(line + 1)), hole_[rooms_[line]], quarter);
            gains.finished[line] = gains.unfinished[line] + worth - quarter;
            gains.accepts[line] = has(board.lines[line], all(1 << color));
        }
        return gains;
    }

    // Lists the offers that some lane has, and returns the highest value.
    Bytes rate_offers(const LaneTable& table, const LaneBoard& board, Seat seat,
                      Mask marker_in_center) {
        for (int factory = 0; factory < factories_; ++factory) {
            sizes_[factory] = table.factories[factory].tiles();
        }
        FOR_FIVE(each) rooms_[each] = pattern::room(board.lines[each]);
        std::array<Landing, kLargestPile + 1> by_size;
        for (int size = 1; size <= largest_pile_; ++size)
            by_size[size] = land(board, all(size), ~is_zero(Bytes{}));

        Bytes highest{};
        Offer* next = offers_.data();
        for (int color = 0; color < kColors; ++color) {
            const Gains gains = gains_of(board, seat, color);
            const auto add = [&](int size, Bytes piles,
                                 const Landing& landing) __attribute__((always_inline)) {
                Offer& offer = *next++;
                Bytes best = offer.values[kFloor] = landing.values[kFloor];
                FOR_FIVE(line) {
                    const Bytes gain =
                        select(landing.fills[line], gains.finished[line], gains.unfinished[line]);
                    offer.values[line] = only(gains.accepts[line], landing.values[line] + gain);
                    best = max(best, offer.values[line]);
                }
                offer.piles = piles;
                offer.color = color;
                offer.size = size;
                highest = max(highest, unless(is_zero(piles), best));
            };
            Bytes uncounted = table.holder_count[color];
            for (int size = 1; any(is_less(Bytes{}, uncounted)); ++size) {
                Bytes piles{};
                for (int factory = 0; factory < factories_; ++factory) {
                    piles = increment_if(equal(sizes_[factory][color], all(size)), piles);
                }
                add(size, piles, by_size[size]);
                uncounted -= piles;
            }
            add(0, min(table.center[color], all(1)),
                land(board, table.center[color], marker_in_center));
        }
        listed_ = {offers_.data(), next};
        return highest;
    }

    Bytes highest_below(Bytes ceiling) const {
        Bytes highest{};
        for (const Offer& offer : listed_) {
            for (const Bytes value : offer.values) {
                highest =
                    max(highest, unless(is_zero(offer.piles) | at_most(ceiling, value), value));
            }
        }
        return highest;
    }

    static Bytes count_six(Bytes set) { return increment_if(has(set, all(32)), count_five(set)); }

    // Per color, the moves with the wanted value in that color and those before it.
    Five count_ties(Bytes wanted) {
        Five up_to;
        Bytes ties{};
        for (Offer& offer : listed_) {
            Bytes destinations{};
#pragma GCC unroll 6
            for (int place = kDestinations - 1; place >= 0; --place) {
                destinations =
                    increment_if(equal(offer.values[place], wanted), destinations + destinations);
            }
            offer.destinations = destinations;
            up_to[offer.color] = ties += multiply(count_six(destinations), offer.piles);
        }
        return up_to;
    }

    // One of the moves with the wanted value, each as likely as the others.
    LaneMove pick(LaneBoard& board, Bytes wanted, Mask moving) {
        Five ties = count_ties(wanted);
        FOR_FIVE(each) ties[each] = only(moving, ties[each]);
        const LaneMove tie = choose_at_random(ties, board.stream);
        const Bytes color = tie.color;
        const auto of_color = [&](const Five& values) {
            Bytes own = values[0];
            for (int each = 1; each < kColors; ++each)
                own = select(equal(color, all(each)), values[each], own);
            return own;
        };
        std::array<Bytes, kLargestPile + 1> by_size{};
        for (const Offer& offer : listed_) {
            by_size[offer.size] |= only(equal(color, all(offer.color)), offer.destinations);
        }

        // The last source that starts at or before the chosen tie is the one that holds it.
        const Bytes width = of_color(board.width);
        LaneMove move{color, Bytes{}};
        Bytes destinations{};
        Bytes skipped_ties{};
        Bytes left = tie.nth;
        Bytes nth{};
        const auto pass = [&](Bytes own) {
            destinations = select_if_negative(left, destinations, own);
            skipped_ties = select_if_negative(left, skipped_ties, left);
            move.nth = select_if_negative(left, move.nth, nth);
            left -= count_six(own);
        };
        for (int factory = 0; factory < factories_; ++factory) {
            const Bytes tiles = of_color(sizes_[factory]);
            Bytes own{};
            for (int size = 1; size <= largest_pile_; ++size)
                own = select(equal(tiles, all(size)), by_size[size], own);
            pass(own);
            nth += unless(is_zero(tiles), width);
        }
        pass(by_size[0]);

        for (int skipped = 1; skipped < kDestinations; ++skipped) {
            destinations &= decrement_if(at_most(all(skipped), skipped_ties), destinations);
        }
        const Bytes earlier = (destinations & -destinations) - 1;
        FOR_FIVE(line) {
            move.nth = increment_if(
                has(earlier, all(1 << line)) & has(board.lines[line], kBitOf[move.color]),
                move.nth);
        }
        return move;
    }

    TileWorths tile_worths_;
    Lookup fitting_, hole_, floor_;
    int marker_;
    int raise_;
    int marker_spaces_;
    int factories_;
    int largest_pile_;
    std::array<TileWorths::ByColorAndRow, kMostSeats> worth_{};
    Five rooms_{};
    std::array<Five, kMaxFactories> sizes_{};  // of the factories' piles
    std::array<Offer, kColors*(kLargestPile + 1)> offers_{};
    std::span<Offer> listed_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
