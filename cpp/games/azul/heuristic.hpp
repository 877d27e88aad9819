// What `greedy` makes of an Azul move. The reference engine has its twin in Python.
#pragma once

#include <algorithm>
#include <array>

#include "games/azul/azul.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

// The values are scaled so that any move's fits in a byte, for the SIMD kernel. What doubled spaces
// and shapes add may not fit.
class Heuristic {
  public:
    using Table = std::array<uint8_t, 16>;

    explicit Heuristic(const Azul& game);

    // The value of 256 points.
    int point() const { return point_; }
    void rate(const Azul& game, const State& state, const Azul::MoveList& moves, int* values) const;

    int worth(const Rules& rules, const Wall& wall, Line row, Column column, Color color) const {
        const int points = placing[wall.points_for(row, column)];
        const int plain = points + in_row[std::popcount(wall.row_spaces(row))] +
                          in_column[std::popcount(wall.column_spaces(column))] +
                          in_color[std::popcount(of_color(wall.rows_with, color))];
        if (has_plain_wall_) [[likely]]
            return plain;
        const int more =
            points * rules.doubling(row, column) + for_shapes(rules, wall, row, column);
        return std::max(0, plain + more - for_spoiling(rules, wall, {row, column, color}));
    }

    // The column that a line's tile goes to, or would best go to. The gray wall may have none.
    Column column_for(const Rules& rules, const Wall& wall, Line row, Color color) const {
        if (!rules.has_blanks) return rules.printed_column[row][color];
        Column best = kNoColumn;
        int most = -1;
        for (const Column column : EachBit<Column>{wall.choices(rules, row, color)}) {
            if (const int value = worth(rules, wall, row, column, color); value > most) {
                best = column;
                most = value;
            }
        }
        return best;
    }

    Table placing{};    // by the points that the tile scores
    Table in_row{};     // by the tiles that are there already
    Table in_column{};  // likewise
    Table in_color{};   // likewise
    Table fitting{};    // by the tiles that go into the line
    Table hole{};       // by the room that a started line has left
    Table floor{};      // by the spaces filled
    int marker;

  private:
    int scaled(int sixteenths) const { return sixteenths * 254 / span_; }
    int for_shapes(const Rules& rules, const Wall& wall, Line row, Column column) const;
    int for_spoiling(const Rules& rules, const Wall& wall, PrintedSpace tile) const;

    bool has_plain_wall_;
    int span_;
    int point_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
