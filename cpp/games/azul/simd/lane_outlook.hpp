// What the boards and the table will come to once the round is scored, in every lane. The twin of
// ../outlook.hpp, for a wall without blanks.
#pragma once

#include <span>

#include "games/azul/simd/tiling.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

struct LanePosition {
    const LaneTable& table;
    std::span<const LaneBoard> boards;
    LaneMarker marker;
    Bytes later_rounds;  // that max_rounds allows, up to kLines
};

// The fewest rounds in which so many rows can be complete.
[[gnu::noinline]] inline Bytes rounds_to(const Five& row_spaces, int rows) {
    Five filled;
    FOR_FIVE(row) filled[row] = count_five(row_spaces[row]);
    Bytes rounds{};
    FOR_FIVE(fewer) {
        Bytes near{};
        FOR_FIVE(row) near = increment_if(is_less(all(fewer), filled[row]), near);
        rounds = increment_if(is_less(near, all(rows)), rounds);
    }
    return rounds;
}

struct LaneOutlook {
    LaneOutlook() = default;

    [[gnu::always_inline]] LaneOutlook(const Rules& rules, const LaneWall& wall,
                                       const LaneBoard& board)
        : row_spaces(board.row_spaces),
          row_colors(board.row_colors),
          most_room{},
          started_room{},
          track(board.points.wall - board.points.clamped_loss),
          floor_used(min(board.floor, all(rules.floor_spaces))),
          wall_tiles{} {
        FOR_FIVE(row) {
            const Bytes line = board.lines[row];
            const Mask is_full = pattern::is_full(line);
            const Bytes column = only(is_full, wall[row][pattern::color(line)]);
            track = add_if(is_full, track, points_for(row_spaces, row, column));
            row_spaces[row] |= column;
            row_colors[row] |= only(is_full, kBitOf[pattern::color(line)]);
            wall_tiles += count_five(row_spaces[row]);

            // A closed line counts as an empty one that accepts nothing.
            room[row] = unless(is_full, min(pattern::room(line), all(row + 1)));
            started[row] = only(is_less(room[row], all(row + 1)), line & kFullSet);
            FOR_FIVE(color) {
                const Bytes bit = all(1 << color);
                most_room[color] = max(most_room[color], only(has(line, bit), room[row]));
                started_room[color] =
                    max(started_room[color], only(has(started[row], bit), room[row]));
            }
        }
    }

    Five row_spaces;  // with the full lines tiled, as is the next
    Five row_colors;
    Five room;
    Five started;       // the color of each line that has tiles and room, as a bit
    Five most_room;     // by color, in any line that accepts it
    Five started_room;  // the same among the started lines alone
    Bytes track;        // the score after the tiling, before the floor is charged
    Bytes floor_used;
    Bytes wall_tiles;
};

// All about the table that is the same for every board.
struct LaneOffer {
    LaneOffer(const Rules& rules, const LaneTable& table) : tiles(table.center) {
        for (int factory = 0; factory < rules.factories; ++factory) {
            const Five own = table.factories[factory].tiles();
            FOR_FIVE(color) tiles[color] += own[color];
        }
        FOR_FIVE(color) {
            sources[color] = table.holder_count[color] + min(table.center[color], all(1));
            piles += sources[color];
        }
    }

    Five tiles;
    Five sources;
    Bytes piles{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
