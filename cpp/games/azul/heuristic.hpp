// What `greedy` makes of an Azul move. The reference engine has its twin in Python.
#pragma once

#include <array>

#include "games/azul/azul.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

// The values are scaled so that any move's fits in a byte, for the SIMD kernel.
class Heuristic {
  public:
    using Table = std::array<uint8_t, 16>;

    explicit Heuristic(const Azul& game);

    // The value of 256 points.
    int point() const { return point_; }
    void rate(const Azul& game, const State& state, const Azul::MoveList& moves, int* values) const;

    int worth(const Wall& wall, Line row, Column column, Color color) const {
        return placing[wall.points_for(row, column)] + in_row[std::popcount(wall.row_spaces(row))] +
               in_column[std::popcount(wall.column_spaces(column))] +
               in_color[std::popcount(of_color(wall.rows_with, color))];
    }

    // The column that a line's tile goes to, or would best go to. The gray wall may have none.
    Column column_for(const Rules& rules, const Wall& wall, Line row, Color color) const {
        if (!rules.gray_wall) return colored_column(row, color);
        Column best = kNoColumn;
        for (const Column column : EachBit<Column>{wall.gray_choices(row, color)}) {
            if (best == kNoColumn ||
                worth(wall, row, column, color) > worth(wall, row, best, color))
                best = column;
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
    int point_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
