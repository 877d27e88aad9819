// Tiling and the floor (A13 to A16, A21, A22), in every lane at once.
#pragma once

#include "games/azul/simd/lane_state.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

// A3, A24. Per row, the columns that take each color.
using LaneWall = std::array<Lookup, kLines>;

inline LaneWall lane_wall(const Rules& rules) {
    const auto row = [&](int line) {
        std::array<uint8_t, 16> columns{};
        for (const Color color : kEachColor) {
            columns[color] = static_cast<uint8_t>(of_color(rules.columns_for[line], color));
        }
        return Lookup(columns);
    };
    return {row(0), row(1), row(2), row(3), row(4)};
}

// A14, for a tile that is not placed yet. `column` is a bit.
[[gnu::always_inline]] inline Bytes points_for(const Five& row_spaces, int row, Bytes column) {
    static constexpr Lookup kBitLength({0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4});
    static constexpr Lookup kLowestGap({5, 1, 2, 0, 3, 0, 0, 0, 4});
    const Bytes filled = row_spaces[row] | column;
    const Bytes begin = kBitLength[~filled & (column - 1) & 15];
    const Bytes end = kLowestGap[((filled + column) & ~filled) >> 1];  // the carry finds the gap
    const Bytes across = end - begin;

    Bytes down = all(1);
    for (const int step : {-1, 1}) {
        Bytes run = column;
#pragma GCC unroll 4
        for (int other = row + step; other >= 0 && other < kLines; other += step) {
            run &= row_spaces[other];
            down += min(run, all(1));
        }
    }
    return decrement_if(equal(min(across, down), all(1)), across + down);
}

// The rows that have this bit, of a column or a color.
inline Bytes count_rows_with(const Five& rows, Bytes bit) {
    Bytes count{};
    FOR_FIVE(row) count += min(rows[row] & bit, all(1));
    return count;
}

// What the end of the game counts on one wall.
struct Completed {
    Bytes rows;
    Bytes columns;
    Bytes colors;
};

inline Completed count_completed(const Five& row_spaces, const Five& row_colors) {
    Bytes rows{};
    Bytes columns = all(kFullSet);
    Bytes colors = all(kFullSet);
    FOR_FIVE(row) {
        rows = increment_if(equal(row_spaces[row], all(kFullSet)), rows);
        columns &= row_spaces[row];
        colors &= row_colors[row];
    }
    return {rows, count_five(columns), count_five(colors)};
}

// A21, A22. Returns a column as a bit, or 0 where there is none.
inline Bytes choose_gray_column(LaneBoard& board, int row, Bytes own, Bytes allowed) {
    Bytes barred = board.row_spaces[row];
    FOR_FIVE(color) { barred |= only(equal(own, all(color)), board.color_columns[color]); }
    Bytes choices = allowed & ~barred;
    const Bytes nth = board.stream.below(count_five(choices));
    for (int skipped = 1; skipped < kColors; ++skipped) {
        choices &= decrement_if(at_most(all(skipped), nth), choices);
    }
    const Bytes column = choices & -choices;
    FOR_FIVE(color) { board.color_columns[color] |= only(equal(own, all(color)), column); }
    return column;
}

// Returns the number of actions taken. Each seat chooses from its own stream, so the order of the
// seats (A23) makes no difference.
template <bool kGray>
Bytes tile_wall(const LaneWall& wall, LaneBoard& board) {
    Bytes actions{};
    FOR_FIVE(row) {
        const Mask full = pattern::is_full(board.lines[row]);
        const Bytes color = pattern::color(board.lines[row]);
        const Bytes allowed = only(full, wall[row][color]);
        const Bytes column = kGray ? choose_gray_column(board, row, color, allowed) : allowed;
        const Mask placed = kGray ? ~is_zero(column) : full;
        board.points.wall =
            add_if(placed, board.points.wall, points_for(board.row_spaces, row, column));
        board.row_spaces[row] |= column;
        board.row_colors[row] |= only(placed, kBitOf[color]);
        const Bytes emptied = pattern::empty(row + 1, board.row_colors[row] ^ kFullSet);
        board.lines[row] = select(full, emptied, board.lines[row]);
        if constexpr (kGray) {
            board.floor = add_if(full & ~placed, board.floor, all(row + 1));
            actions = increment_if(placed, actions);
        }
    }
    return actions;
}

inline void count_destinations(LaneBoard& board) {
    ColorCounts counts;
    FOR_FIVE(each) counts.add(board.lines[each] & kFullSet);
    const Five lines = counts.unpack();
    FOR_FIVE(color) board.width[color] = lines[color] + 1;
}

// Per color, on the wall and on the unfinished lines, once the wall is tiled.
inline Five tiles_kept(const LaneBoard& board) {
    static constexpr Lookup kDoubled({0x00, 0x11, 0x22, 0x33, 0x44});
    ColorCounts counts;
    FOR_FIVE(row) {
        counts.add(board.row_colors[row]);
        const Bytes own = board.lines[row];
        if (row > 0) counts.add(own & kFullSet, kDoubled[(all(row + 1) - pattern::room(own)) & 15]);
    }
    return counts.unpack();
}

// A15, A16. A cost can pass 255, so it is looked up a byte at a time.
class FloorCharge {
  public:
    explicit FloorCharge(const Rules& rules)
        : low_(byte_of_costs(rules, 0)),
          high_(byte_of_costs(rules, 8)),
          spaces_(rules.floor_spaces),
          clamp_(rules.clamp_score) {}

    void operator()(LaneBoard& board) const {
        const Bytes filled = min(board.floor, all(spaces_));
        if (clamp_) [[likely]] {
            const Bytes cost = select(is_zero(high_[filled]), low_[filled], all(255));
            board.points.clamped_loss += min(cost, board.points.wall - board.points.clamped_loss);
        } else {
            board.points.unclamped_loss.add(low_[filled]);
            board.points.unclamped_loss.add(high_[filled], 8);
        }
        board.floor = Bytes{};
    }

  private:
    static Lookup byte_of_costs(const Rules& rules, int shift) {
        std::array<uint8_t, 16> bytes{};
        for (int filled = 0; filled <= rules.floor_spaces; ++filled) {
            bytes[filled] = static_cast<uint8_t>(rules.floor_cost[filled] >> shift);
        }
        return Lookup(bytes);
    }

    Lookup low_;
    Lookup high_;
    int spaces_;
    bool clamp_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
