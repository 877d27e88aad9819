// One turn (A7 to A11), in every lane that is `moving`.
#pragma once

#include <utility>

#include "games/azul/simd/lane_state.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

// Per color, the number of legal moves in that color and those before it.
[[gnu::always_inline]] inline Five count_moves(const LaneTable& table, const LaneBoard& board) {
    Five up_to;
    Bytes sum{};
    FOR_FIVE(color) {
        const Bytes sources = table.holder_count[color] + min(table.center[color], all(1));
        sum += multiply(sources, board.width[color]);
        up_to[color] = sum;
    }
    return up_to;
}

// A lane without moves gets the color kColors, which takes nothing.
[[gnu::always_inline]] inline LaneMove choose_at_random(const Five& up_to, LaneStream& stream) {
    const Bytes chosen = stream.below(up_to[4]);
    // A difference below zero wraps around, so the least one is the place within the color.
    Bytes color = increment_if(is_zero(up_to[4]), Bytes{});
    Bytes nth = chosen;
    for (int earlier = 0; earlier < 4; ++earlier) {
        const Bytes beyond = chosen - up_to[earlier];
        nth = min(nth, beyond);
        color = increment_if(equal(nth, beyond), color);
    }
    return {color, nth};
}

struct Hand {
    Bytes color;
    Bytes count;
    Bytes nth_destination;
    Mask from_center;
};

// Both `take` and `put` count a move's place down through a list. The entry at which the count
// passes below zero is the chosen one.
[[gnu::always_inline]] inline Hand take(int factories, LaneTable& table, const LaneBoard& board,
                                        const LaneMove& move) {
    const Bytes color = move.color;
    const Bytes bit = kBitOf[color];
    Bytes width = board.width[0];
    for (int each = 1; each < kColors; ++each)
        width = select(equal(color, all(each)), board.width[each], width);

    // Each source passed uses up `width` moves. As an unsigned number a negative count is large,
    // so the least one seen is the place among the destinations.
    Bytes left = move.nth;
    Bytes least = left;
    LaneFactory chosen{};
#pragma GCC unroll 9
    for (int index = 0; index < factories; ++index) {
        LaneFactory& factory = table.factories[index];
        const Bytes after = subtract_if_has(factory.head, bit, left, width);
        const Crossing here(std::exchange(left, after), after);
        chosen = {here.select(factory.head, chosen.head), here.select(factory.cool, chosen.cool),
                  here.select(factory.dark, chosen.dark)};
        factory.head = here.select(Bytes{}, factory.head);
        least = min(least, left);
    }

    const Mask from_center = is_less(all(-1), left);
    const Five tiles = chosen.unpack();
    Bytes count{};
    FOR_FIVE(each) {
        const Bytes merged = table.center[each] + tiles[each];
        table.center[each] =
            select(equal(color, all(each)), unless(from_center, table.center[each]), merged);
        count |= merged - table.center[each];
        table.holder_count[each] -= min(tiles[each], all(1));
    }
    return {color, count, least, from_center};
}

[[gnu::always_inline]] inline void put(const Hand& hand, LaneBoard& board) {
    const Bytes bit = kBitOf[hand.color];
    Bytes left = hand.nth_destination;
    std::array<Crossing, kLines> here;
    Bytes before{};  // It stays 0 for the floor.
    FOR_FIVE(each) {
        const Bytes after = subtract_if_has(board.lines[each], bit, left, all(1));
        here[each] = {std::exchange(left, after), after};
        before = here[each].select(board.lines[each], before);
    }
    const Bytes room = excess(before & pattern::kClosed, pattern::on_top(min(hand.count, all(7))));
    const Bytes after = select(is_zero(room), pattern::on_top(hand.color), room | bit);
    FOR_FIVE(each) board.lines[each] = here[each].select(after, board.lines[each]);
    board.floor += excess(hand.count, pattern::room(before));
    // The colors that lose a destination pass through the sign, one by one.
    Bytes closed = shifted((before ^ after) & kFullSet, 3);
    FOR_FIVE(i) {
        board.width[4 - i] = decrement_if(is_less(closed, Bytes{}), board.width[4 - i]);
        closed += closed;
    }
}

// `spaces` is what it fills of the floor.
[[gnu::always_inline]] inline void take_marker(Mask from_center, Seat seat, Bytes spaces,
                                               LaneBoard& board, LaneMarker& marker) {
    const Mask takes = marker.is_in_center & from_center;
    marker.is_in_center = marker.is_in_center & ~takes;
    marker.starter = select(takes, all(seat), marker.starter);
    board.floor = add_if(takes, board.floor, spaces);
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
