// The questions that both of Azul's networks ask about one seat. Changing one needs a new name for
// the design, in agents/weights.py.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>

#include "agents/network.hpp"
#include "games/azul/outlook.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

struct SmallShape {
    static constexpr int kBoardFeatures = 160 + 160 + 32 + 175 + 125 + 3 + 2;
    static constexpr int kTableFeatures = 130 + 96 + 64 + 8 + 3 + 12 + 16;
    static constexpr int kFeatures = kBoardFeatures + kTableFeatures;
    static constexpr int kHidden = 32;
    static constexpr int kSecond = 0;
    static constexpr ArrayNames kNames = kValue1;
    static constexpr int kBuckets = 12;
    static constexpr int kHeads = 5;  // the score parts but the seat's bonus; shapes count as wall
};

// It also sees the bag, where each line leads, and what the next player wants. Only files of
// version 0.2 have it.
struct ShallowShape : SmallShape {
    using Older = SmallShape;
    static constexpr int kMoreBoardFeatures = 105 + 105 + 33 + 144 + 144 + 48;
    static constexpr int kMoreTableFeatures = 384 + 336 + 288 + 128 + 72 + 36 + 36 + 36 + 9;
    static constexpr int kFeatures =
        SmallShape::kFeatures + kMoreBoardFeatures + kMoreTableFeatures;
    static constexpr int kHidden = 64;
    static constexpr ArrayNames kNames = kValue2;
};

struct LargeShape : ShallowShape {
    using Smaller = SmallShape;
    using Older = ShallowShape;
    static constexpr int kGradeFeatures = 5 * 98 + 5 * 49 + 288 + 1152 + 288 + 336;
    static constexpr int kReachFeatures = 392 + 5 * 60 + 392 + 98 + 576 + 81;
    static constexpr int kDuelFeatures = ShallowShape::kFeatures + kGradeFeatures + kReachFeatures;
    static constexpr int kCrowdFeatures = 960 + 192 + 336 + 800 + 1120 + 512 + 5 * 240 + 480;
    static constexpr int kFeatures = kDuelFeatures + kCrowdFeatures;
    static constexpr int kSecond = 16;
    static constexpr ArrayNames kNames = kValue3;
};

inline std::array<int, SmallShape::kHeads> head_worth(const Rules& rules) {
    // A unit of floor loss is a point under the standard penalties, whose first four cost 6.
    const int floor = 16 * rules.floor_cost[std::min(4, rules.floor_spaces)] / 6;
    return {16, floor, 16 * rules.row_bonus, 16 * rules.column_bonus, 16 * rules.color_bonus};
}

// All colors are alike, so their answers share one group of inputs.
[[gnu::always_inline]] inline void ask_of_colors(auto& features, PerColor answers, int size) {
#pragma GCC unroll 5
    for (const Color color : kEachColor) {
        features.exactly(static_cast<int>(of_color(answers, color)), color == kWhite ? size : 0);
    }
}

[[gnu::always_inline]] inline void ask_of_wall(auto& features, const Wall& wall) {
    for (const Line row : kEachLine) features.exactly(static_cast<int>(wall.row_spaces(row)), 32);
    for (const Column column : kEachColumn) {
        features.exactly(static_cast<int>(wall.column_spaces(column)), 32);
    }
    ask_of_colors(features, wall.rows_with, 32);
}

// Each line twice: by what its tile would score, and by the bonuses that it would advance.
[[gnu::always_inline]] inline void ask_of_lines(auto& features, const Rules& rules,
                                                const Heuristic& heuristic, const Board& board,
                                                const Wall& wall, Outlook& outlook) {
    for (const Line line : kEachLine) {
        outlook.line_state[line] = uint8_t{board.room[line] == 0};
        outlook.line_shift[line] = kFieldBits * kColors;
    }
    std::array<uint8_t, kLines> scores{};
    std::array<uint8_t, kLines> prospects{};
    for (const Line line : EachBit<Line>{board.started_lines()}) {
        const int room = board.room[line];
        const Color color = board.line_color[line];
        outlook.line_state[line] = static_cast<uint8_t>(2 + 6 * (room - 1));
        outlook.line_shift[line] = static_cast<uint8_t>(kFieldBits * color);
        const Column column = heuristic.column_for(rules, wall, line, color);
        if (column == kNoColumn) {
            scores[line] = 1;
            continue;
        }
        scores[line] =
            static_cast<uint8_t>(7 * room + std::min(wall.points_for(line, column), 7) - 1);
        prospects[line] = static_cast<uint8_t>(5 * std::popcount(wall.column_spaces(column)) +
                                               std::popcount(of_color(wall.rows_with, color)));
    }
    for (const int score : scores) features.exactly(score, 35);
    for (const int prospect : prospects) features.exactly(prospect, 25);
}

// Fills in a blank outlook, and returns the wall after the tiling.
[[gnu::always_inline]] inline Wall ask_of_board(auto& features, const Rules& rules,
                                                const Heuristic& heuristic, const Board& board,
                                                Outlook& outlook) {
    Wall wall = board.wall;
    tile_early(rules, heuristic, board, wall, outlook);
    note_progress(rules, wall, outlook);
    outlook.most_room = board.most_room();
    ask_of_wall(features, wall);
    ask_of_lines(features, rules, heuristic, board, wall, outlook);
    features.exactly(rules.players - 2, 3);
    features.exactly(int{rules.has_blanks}, 2);
    assert(features.size() == SmallShape::kBoardFeatures);
    return wall;
}

// What is left to take, and whether the board has room for it. Once the table is empty, the answers
// must not tell whether the tiling has been done. Masks stand in for unpredictable branches.
[[gnu::always_inline]] inline void ask_of_table(auto& features, const Rules& rules,
                                                const State& state, Seat seat,
                                                const Outlook& outlook, const Offer& offer) {
    const int if_open = -int{offer.piles > 0};
#pragma GCC unroll 5
    for (const Line line : kEachLine) {
        const int offered = static_cast<int>(offer.for_line >> outlook.line_shift[line]) & 7;
        features.exactly((if_open & outlook.line_state[line]) + offered, 26);
    }
    ask_of_colors(features, 16 * (outlook.most_room & offer.colors) + offer.for_room, 96);
    const int turns_to_wait = seat - state.player + int{seat < state.player} * rules.players;
    features.exactly(if_open & (4 * offer.piles + turns_to_wait), 64);
    features.answer(if_open & state.boards[seat].floor_used, 8);
    features.exactly(int{offer.starter != kNobody} + int{offer.starter == seat}, 3);
    features.exactly(offer.bucket, SmallShape::kBuckets);
    features.answer(offer.most_wall_tiles, 16);
    assert(features.size() == SmallShape::kFeatures);
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
