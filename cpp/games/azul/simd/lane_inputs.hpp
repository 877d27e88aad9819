// The small network's questions in every lane. The twin of ../inputs.hpp.
#pragma once

#include "agents/lane_network.hpp"
#include "games/azul/inputs.hpp"
#include "games/azul/simd/lane_outlook.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

using BoardAnswers = LaneAnswers<27>;
using TableAnswers = LaneAnswers<15>;

// The rows that have this bit, as a set.
inline Bytes rows_with(const Five& rows, int bit) {
    Bytes set{};
    FOR_FIVE(row) set |= only(has(rows[row], all(1 << bit)), all(1 << row));
    return set;
}

[[gnu::noinline]] inline void ask_of_board(const Rules& rules, const LaneWall& wall,
                                           const LaneOutlook& outlook,
                                           BoardAnswers& __restrict answers) {
    static constexpr Lookup kColorOfHalfBit({0, 1, 2, 0, 3, 0, 0, 0, 4});
    static constexpr Lookup kTimesSeven({0, 7, 14, 21, 28, 35});
    LaneQuestions features{answers.data(), 0};
    FOR_FIVE(row) features.exactly(outlook.row_spaces[row], 32);
    FOR_FIVE(column) features.exactly(rows_with(outlook.row_spaces, column), 32);
    FOR_FIVE(color)
    features.exactly(rows_with(outlook.row_colors, color), color == kWhite ? 32 : 0);
    Five prospects;
    FOR_FIVE(line) {
        const Bytes color = outlook.started[line];
        const Bytes column = unless(is_zero(color), wall[line][kColorOfHalfBit[color >> 1]]);
        const Bytes points = min(points_for(outlook.row_spaces, line, column), all(7));
        features.exactly(unless(is_zero(color), kTimesSeven[outlook.room[line]] + points - 1), 35);
        const Bytes in_column = count_rows_with(outlook.row_spaces, column);
        prospects[line] =
            shifted(in_column, 2) + in_column + count_rows_with(outlook.row_colors, color);
    }
    FOR_FIVE(line) features.exactly(prospects[line], 25);
    features.exactly(all(rules.players - 2), 3);
    features.exactly(Bytes{}, 2);
    assert(features.first == SmallShape::kBoardFeatures &&
           features.next == answers.data() + answers.size());
}

// What the table has in store, beside its tiles.
struct LaneProgress {
    Mask knows_starter;
    Bytes starter;
    Bytes bucket;
    Bytes most_wall_tiles;
};

[[gnu::noinline]] inline void ask_of_table(const LaneOutlook& outlook, const LaneOffer& offer,
                                           const LaneProgress& progress, Seat seat,
                                           int turns_to_wait, TableAnswers& __restrict answers) {
    static constexpr Lookup kStateOfRoom({1, 2, 8, 14, 20});
    LaneQuestions features{answers.data(), SmallShape::kBoardFeatures};
    const Mask is_open = ~is_zero(offer.piles);
    FOR_FIVE(line) {
        Bytes offered{};
        FOR_FIVE(color)
        offered |= only(equal(outlook.started[line], all(1 << color)), offer.tiles[color]);
        const Mask has_tiles = is_less(outlook.room[line], all(line + 1));
        features.exactly(
            add_if(is_open & has_tiles, min(offered, all(5)), kStateOfRoom[outlook.room[line]]),
            26);
    }
    FOR_FIVE(color) {
        const Bytes tiles = min(offer.tiles[color], all(7));
        const Bytes room = unless(is_zero(tiles), outlook.most_room[color]);
        const Mask is_spread = is_less(all(1), offer.sources[color]);
        features.exactly(increment_if(is_spread, shifted(room, 4) + tiles + tiles),
                         color == kWhite ? 96 : 0);
    }
    features.exactly(only(is_open, shifted(min(offer.piles, all(15)), 2) + all(turns_to_wait)), 64);
    features.answer(only(is_open, outlook.floor_used), 8);
    features.exactly(
        only(progress.knows_starter, increment_if(equal(progress.starter, all(seat)), all(1))), 3);
    features.exactly(progress.bucket, SmallShape::kBuckets);
    features.answer(progress.most_wall_tiles, 16);
    assert(features.first == SmallShape::kFeatures &&
           features.next == answers.data() + answers.size());
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
