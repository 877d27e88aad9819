// What the boards and the table will come to once the round is scored.
#pragma once

#include <algorithm>
#include <array>

#include "games/azul/heuristic.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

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
    uint8_t closing_lines;                // whose rows lack one tile
    std::array<PerColor, kLines> grades;  // of each color that a line has room for
    PerColor supply;                      // that the next deal should bring
    PerColor hopes;                       // the best grades that it would be enough for
    PerColor kept;                        // on the wall and in the lines, after the tiling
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

// Beyond the last few, only whether their number is odd matters.
inline int few_piles(int piles) { return std::min(piles, 6 + (piles & 1)); }

// Tiles the full lines onto a copy of the wall.
[[gnu::always_inline]] inline void tile_early(const Rules& rules, const Heuristic& heuristic,
                                              const Board& board, Wall& wall, Outlook& outlook) {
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

}  // namespace boardsim::BOARDSIM_LEVEL::azul
