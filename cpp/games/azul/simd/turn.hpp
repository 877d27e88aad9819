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

// Both `take` and `put` count a move's place down through a list. The entry at which the count
// turns negative is the chosen one. The sign of this tells whether it has just done so.
inline Bytes has_turned(Bytes before, Bytes after) { return after & ~before; }

[[gnu::always_inline]] inline Hand take(int factories, LaneTable& table, const LaneBoard& board,
                                        const LaneMove& move, Mask moving) {
    const Bytes color = select(moving, move.color, all(kColors));
    const Bytes bit = kBitOf[color];
    Bytes width = board.width[0];
    for (int each = 1; each < kColors; ++each)
        width = select(equal(color, all(each)), board.width[each], width);

    // Each source passed uses up `width` moves. As an unsigned number a negative count is large,
    // so the least one seen is the place among the destinations.
    Bytes left = select(moving, move.nth, all(-1));
    Bytes least = left;
    LaneFactory chosen{};
    for (int index = 0; index < factories; ++index) {
        LaneFactory& factory = table.factories[index];
        const Bytes after = subtract_if_has(factory.head, bit, left, width);
        const Bytes here = has_turned(std::exchange(left, after), after);
        chosen = {select_if_negative(here, factory.head, chosen.head),
                  select_if_negative(here, factory.cool, chosen.cool),
                  select_if_negative(here, factory.dark, chosen.dark)};
        factory.head = select_if_negative(here, Bytes{}, factory.head);
        least = min(least, left);
    }

    const Mask from_center = is_less(all(-1), left);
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
    static constexpr Lookup kHolding(
        {0, 1 << kColorShift, 2 << kColorShift, 3 << kColorShift, 4 << kColorShift});
    const Bytes bit = kBitOf[hand.color];
    Bytes left = hand.nth_destination;
    Five here;
    Bytes room{};  // These two stay 0 for the floor.
    Bytes accepted{};
    FOR_FIVE(line) {
        const Bytes after = subtract_if_has(board.accepts[line], bit, left, all(1));
        here[line] = has_turned(std::exchange(left, after), after);
        room = select_if_negative(here[line], board.room[line], room);
        accepted = select_if_negative(here[line], board.accepts[line], accepted);
    }
    const Bytes fitted = min(hand.count, room);
    room -= fitted;
    const Bytes still_accepted = unless(is_zero(room), bit);
    const Bytes accepts = still_accepted | kHolding[hand.color];
    FOR_FIVE(line) {
        board.room[line] = select_if_negative(here[line], room, board.room[line]);
        board.accepts[line] = select_if_negative(here[line], accepts, board.accepts[line]);
    }
    const Bytes closed = accepted ^ still_accepted;  // colors that lose a destination
    const Bytes dropped = hand.count - fitted;
    board.floor += dropped;
    FOR_FIVE(color) {
        board.width[color] = decrement_if(has(closed, all(1 << color)), board.width[color]);
        lid[color] = add_if(equal(hand.color, all(color)), lid[color], dropped);
    }
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
