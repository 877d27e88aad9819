// One turn (A7 to A11), in every lane that is `moving`.
#pragma once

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

[[gnu::always_inline]] inline LaneMove choose_at_random(const Five& up_to, Mask moving,
                                                        LaneStream& stream) {
    const Bytes chosen = stream.below(only(moving, up_to[4]));
    Bytes color{};
    Bytes passed{};
    for (int earlier = 0; earlier < 4; ++earlier) {
        const Mask is_past = at_most(up_to[earlier], chosen);
        color = increment_if(is_past, color);
        passed = max(passed, only(is_past, up_to[earlier]));
    }
    return {color, chosen - passed};
}

struct Hand {
    Bytes color;
    Bytes count;
    Bytes nth_destination;
    Mask from_center;
};

// Above every place in a list, and still so after counting down through all of it.
inline constexpr int kNoPlace = 255;

[[gnu::always_inline]] inline Hand take(int factories, LaneTable& table, const LaneBoard& board,
                                        const LaneMove& move, Mask moving) {
    const Bytes color = select(moving, move.color, all(kColors));
    const Bytes bit = kBitOf[move.color];
    Bytes width{};
    FOR_FIVE(each) width |= only(equal(color, all(each)), board.width[each]);

    // Each source passed uses up `width` moves. Past the chosen one the count wraps to a large
    // number, so the least value seen is the place among the destinations.
    Bytes left = select(moving, move.nth, all(kNoPlace));
    Bytes least = left;
    const Bytes last = width - all(1);
    LaneFactory chosen{};
    for (int index = 0; index < factories; ++index) {
        LaneFactory& factory = table.factories[index];
        const Mask holds = has(factory.head, bit) & moving;
        const Mask here = holds & at_most(left, last);
        chosen.head |= only(here, factory.head);
        chosen.cool |= only(here, factory.cool);
        chosen.dark |= only(here, factory.dark);
        factory.head = unless(here, factory.head);
        left = subtract_if(holds, left, width);
        least = min(least, left);
    }

    const Mask from_center = is_zero(chosen.head) & moving;
    const Five tiles = chosen.unpack();
    Bytes count{};
    FOR_FIVE(each) {
        const Bytes pile = add_if(from_center, tiles[each], table.center[each]);
        const Bytes taken = only(equal(color, all(each)), pile);
        count |= taken;
        table.center[each] += tiles[each] - taken;
        table.holder_count[each] -= min(tiles[each], all(1));
    }
    return {color, count, least, from_center};
}

// Tiles on the floor go to the lid at once, as nothing is dealt before the round ends.
[[gnu::always_inline]] inline void put(const Hand& hand, LaneBoard& board, Five& lid) {
    const Bytes bit = kBitOf[min(hand.color, all(kColors - 1))];
    Bytes left = hand.nth_destination;
    Bytes fitted{};
    Bytes closed{};  // colors that lose a destination
    FOR_FIVE(line) {
        const Mask accepts = has(board.accepts[line], bit);
        const Mask here = accepts & is_zero(left);
        left = decrement_if(accepts, left);
        const Bytes fitting = only(here, min(hand.count, board.room[line]));
        const Bytes room = board.room[line] - fitting;
        const Bytes lost = only(here, board.accepts[line] ^ unless(is_zero(room), bit));
        board.room[line] = room;
        board.accepts[line] ^= lost;
        board.line_color[line] = select(here, hand.color, board.line_color[line]);
        fitted |= fitting;
        closed |= lost;
    }
    const Bytes dropped = hand.count - fitted;
    board.floor += dropped;
    FOR_FIVE(color) {
        board.width[color] = decrement_if(has(closed, all(1 << color)), board.width[color]);
        lid[color] = add_if(equal(hand.color, all(color)), lid[color], dropped);
    }
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
