// The questions that Azul's networks ask about one seat. Changing one needs a new name for the
// design, in agents/weights.py.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>

#include "agents/network.hpp"
#include "games/azul/heuristic.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

struct SmallShape {
    static constexpr int kBoardFeatures = 160 + 160 + 32 + 175 + 125 + 3 + 2;
    static constexpr int kTableFeatures = 130 + 96 + 64 + 8 + 3 + 12 + 16;
    static constexpr int kFeatures = kBoardFeatures + kTableFeatures;
    static constexpr int kHidden = 32;
    static constexpr int kBuckets = 12;
    static constexpr int kHeads = 5;  // the score parts but the seat's bonus; shapes count as wall
};

// It also sees the bag, where each line leads, and what the next player wants.
struct LargeShape : SmallShape {
    using Smaller = SmallShape;
    static constexpr int kMoreBoardFeatures = 105 + 105 + 33 + 144 + 144 + 48;
    static constexpr int kMoreTableFeatures = 384 + 336 + 288 + 128 + 72 + 36 + 36 + 36 + 9;
    static constexpr int kFeatures =
        SmallShape::kFeatures + kMoreBoardFeatures + kMoreTableFeatures;
    static constexpr int kHidden = 64;
};

// All about a board that depends on its lines and wall alone.
struct Outlook {
    int32_t wall_points;  // that this round's tiling will score
    int32_t bonus_points;
    uint8_t spilled;        // tiles that the gray wall has no space for
    uint8_t rounds_needed;  // at least, after this one, before the board ends the game
    uint8_t rows;
    uint8_t wall_tiles;
    std::array<uint8_t, kLines> line_state;  // the first feature for the line's room
    std::array<uint8_t, kLines> line_shift;  // to a started line's color in a PerColor, or past all
    PerColor most_room;                      // in any line that accepts the color

    // Only the large network needs these.
    PerColor started_room;
    // The fewest tiles that complete a row, less one, or kLines if no line can: in this round, and
    // in the next.
    uint8_t closing_now;
    uint8_t closing_next;
};

using Outlooks = std::array<const Outlook*, kMostSeats>;

// The floor as it will be charged.
inline int32_t floor_loss(const Rules& rules, const Board& board, const Outlook& outlook) {
    return rules.floor_loss(std::min(rules.floor_spaces, board.floor_used + outlook.spilled),
                            board.score + outlook.wall_points);
}

// The score track once the round is scored.
inline int32_t next_score(const Rules& rules, const Board& board, const Outlook& outlook) {
    return board.score + outlook.wall_points - floor_loss(rules, board, outlook);
}

// Of the next round, or kNobody while that is open.
[[gnu::always_inline]] inline Seat known_starter(const Rules& rules, const State& state,
                                                 const Outlooks& outlooks, bool is_open) {
    if (rules.starter == Starter::kMarker) [[likely]] {
        return is_open ? state.marker : rules.first_to_tile(state.starter, state.marker);
    }
    if (state.phase == Phase::kDeal || state.phase == Phase::kOver) return state.starter;
    if (is_open && rules.starter == Starter::kLowestScore) return kNobody;
    return rules.next_starter(state.starter, state.marker, [&](Seat seat) {
        return next_score(rules, state.boards[seat], *outlooks[seat]);
    });
}

// All about the table that is the same for every board.
struct Offer {
    [[gnu::always_inline]] Offer(const Rules& rules, const State& state, const Outlooks& outlooks) {
        for (const PerColor source : state.table.tiles) tiles += source;
        const PerColor sources = state.table.source_counts();
        colors = exceeding(tiles, 0) * kField;
        is_spread = exceeding(sources, 1);
        for_line = capped(tiles, 5);
        for_room = 2 * capped(tiles, 7) + is_spread;
        piles = std::min<int>(static_cast<int>(total(sources)), 15);
        starter = known_starter(rules, state, outlooks, piles > 0);
        // A state that awaits the deal has the number of the next round already.
        int rounds_needed = rules.max_rounds - state.round + int{state.phase == Phase::kDeal};
        for (const Seat seat : Each<Seat>(rules.players)) {
            rounds_needed = std::min<int>(rounds_needed, outlooks[seat]->rounds_needed);
            most_wall_tiles = std::max<int>(most_wall_tiles, outlooks[seat]->wall_tiles);
        }
        bucket = 2 * rounds_needed + int{piles > 0};
    }

    PerColor tiles = 0;
    PerColor colors;     // all bits, for each color that is on the table
    PerColor is_spread;  // over more than one source
    PerColor for_line;   // the tiles of each color, as the features count them
    PerColor for_room;
    int piles;
    Seat starter;  // of the next round, if that is known
    // How far the game has come. Without it, a board that falls behind looks like an earlier round.
    int most_wall_tiles = 0;
    int bucket;
};

inline std::array<int, SmallShape::kHeads> head_worth(const Rules& rules) {
    // A unit of floor loss is a point under the standard penalties, whose first four cost 6.
    const int floor = 16 * rules.floor_cost[std::min(4, rules.floor_spaces)] / 6;
    return {16, floor, 16 * rules.row_bonus, 16 * rules.column_bonus, 16 * rules.color_bonus};
}

// The wall as it will be once the full lines are tiled.
[[gnu::always_inline]] inline Wall tile_early(const Rules& rules, const Heuristic& heuristic,
                                              const Board& board, Outlook& outlook) {
    Wall wall = board.wall;
    for (const Line line : EachBit<Line>{board.full_lines()}) {
        const Color color = board.line_color[line];
        const Column column = heuristic.column_for(rules, wall, line, color);
        if (column != kNoColumn) {
            outlook.wall_points += wall.score_for(rules, line, column);
            wall.place(line, column, color);
        } else {
            outlook.spilled += line + 1;
        }
    }
    return wall;
}

[[gnu::always_inline]] inline void note_progress(const Rules& rules, const Wall& wall,
                                                 Outlook& outlook) {
    std::array<int32_t, kParts> parts{};
    outlook.rows = static_cast<uint8_t>(wall.complete_rows());
    outlook.wall_tiles = static_cast<uint8_t>(std::popcount(wall.by_row));
    outlook.bonus_points = fill_score_sheet(
        rules, {0, 0, outlook.rows, wall.complete_columns(), wall.complete_colors(), wall.by_row},
        parts);
    outlook.rounds_needed = static_cast<uint8_t>(wall.rounds_to(rules.rows_to_end));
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
    const Wall wall = tile_early(rules, heuristic, board, outlook);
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

// The tiles of each color that the next deal should bring, where 4 is an even share. What the bag
// cannot give counts as evenly mixed, since the lid is still filling.
inline PerColor next_supply(const Rules& rules, const State& state) {
    const unsigned wanted = rules.factories * rules.tiles_per_factory;
    const unsigned whole = std::max(wanted, total(state.bag));
    const unsigned mixed = whole - total(state.bag);
    PerColor supply = 0;
    for (const Color color : kEachColor) {
        const unsigned fifths = kColors * of_color(state.bag, color) + mixed;
        supply |= in_color(std::min((4 * fifths + whole / 2) / whole, 7U), color);
    }
    return supply;
}

// The tiles that a column or a color has, and the started lines that would add to it.
struct Pursuit {
    int lines = 0;
    int room = 0;

    int feature(unsigned spaces) const {
        return 24 * std::popcount(spaces) + 6 * std::min(lines, 3) + std::min(room, 5);
    }
};

// For the large network. `wall` is the one after the tiling.
[[gnu::always_inline]] inline void ask_more_of_board(auto& features, const Rules& rules,
                                                     const Heuristic& heuristic, const State& state,
                                                     const Board& board, const Wall& wall,
                                                     Outlook& outlook) {
    const PerColor supply = next_supply(rules, state);
    std::array<Pursuit, kColors + 1> columns{};
    std::array<Pursuit, kColors> colors{};
    std::array<uint8_t, kLines> aims{};
    std::array<uint8_t, kLines> rows{};
    std::array<uint8_t, kLines> hopes{};
    for (const Line line : EachBit<Line>{board.started_lines()}) {
        const int room = board.room[line];
        const Color color = board.line_color[line];
        const Column column = heuristic.column_for(rules, wall, line, color);
        aims[line] = static_cast<uint8_t>(column == kNoColumn ? 0 : 4 * column + room);
        rows[line] = static_cast<uint8_t>(4 * std::popcount(wall.row_spaces(line)) + room);
        hopes[line] = static_cast<uint8_t>(4 * of_color(supply, color) + room);
        for (Pursuit* const pursuit : {&columns[column], &colors[color]}) {
            ++pursuit->lines;
            pursuit->room += room;
        }
    }
    for (const int aim : aims) features.exactly(aim, 21);
    for (const int row : rows) features.answer(row, 21);
    for (const Line line : kEachLine) features.exactly(hopes[line], line == kLines - 1 ? 33 : 0);
    for (const Column column : kEachColumn) {
        features.exactly(columns[column].feature(wall.column_spaces(column)),
                         column == kColors - 1 ? 144 : 0);
    }
    for (const Color color : kEachColor) {
        features.exactly(colors[color].feature(of_color(wall.rows_with, color)),
                         color == kWhite ? 144 : 0);
    }
    ask_of_colors(features, 8 * set_sizes(wall.rows_with) + supply, 48);

    outlook.started_room = board.started_room();
    outlook.closing_now = outlook.closing_next = kLines;
    for (const Line line : kEachLine) {
        if (std::popcount(wall.row_spaces(line)) != kColors - 1) continue;
        const int room = board.room[line];
        const auto lacking = static_cast<uint8_t>(room > 0 ? room - 1 : int{line});
        outlook.closing_next = std::min(outlook.closing_next, lacking);
        if (room > 0) outlook.closing_now = std::min(outlook.closing_now, lacking);
    }
}

// For the large network: how the seat and the next one compete for each color, and for the end.
[[gnu::always_inline]] inline void ask_more_of_table(auto& features, const Rules& rules,
                                                     const State& state, Seat seat,
                                                     const Outlooks& outlooks, const Offer& offer) {
    const Outlook& own = *outlooks[seat];
    const Outlook& rival = *outlooks[next_seat(seat, rules.players)];
    const int if_open = -int{offer.piles > 0};
    const int moves_next = if_open & int{state.player == seat};
    const PerColor turn = moves_next * kOneEach;
    const PerColor center = state.table.tiles[kCenter];
    const PerColor room = own.most_room & offer.colors;

    const PerColor needs = 4 * capped(own.started_room, 3) + capped(rival.started_room, 3);
    ask_of_colors(features, 24 * needs + 4 * offer.for_line + 2 * offer.is_spread + turn, 384);
    const PerColor rooms = 4 * room + capped(rival.most_room & offer.colors, 3);
    ask_of_colors(features, 14 * rooms + 2 * capped(offer.tiles, 6) + turn, 336);
    const PerColor places = 4 * capped(center, 5) + capped(state.table.holder_count, 3);
    ask_of_colors(features, 12 * places + 2 * room + turn, 288);

    const int unwanted = std::min<int>(static_cast<int>(total(excess(offer.tiles, room))), 7);
    const int few_piles = std::min(offer.piles, 6 + (offer.piles & 1));
    features.exactly(16 * unwanted + 2 * few_piles + moves_next, 128);
    const int factories = std::min(std::popcount(state.table.stocked_factories()), 5);
    const int colors = std::popcount(exceeding(offer.tiles, 0));
    features.exactly(12 * factories + 2 * colors + moves_next, 72);

    Outlook nearest = rival;
    for (Seat other = next_seat(seat, rules.players); other != seat;
         other = next_seat(other, rules.players)) {
        nearest.rounds_needed = std::min(nearest.rounds_needed, outlooks[other]->rounds_needed);
        nearest.closing_now = std::min(nearest.closing_now, outlooks[other]->closing_now);
        nearest.closing_next = std::min(nearest.closing_next, outlooks[other]->closing_next);
    }
    features.exactly(6 * own.rounds_needed + nearest.rounds_needed, 36);
    features.exactly(6 * own.closing_next + nearest.closing_next, 36);
    features.exactly((6 * own.closing_now + nearest.closing_now) & if_open, 36);
    // A score cannot fall below 0, so a player without points does not fear the floor.
    const int score = next_score(rules, state.boards[seat], own);
    features.exactly(rules.clamp_score ? std::clamp(score, 0, 7) : 8, 9);
    assert(features.size() == LargeShape::kFeatures);
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
