// Heuristic::worth for every space of a wall without blanks, in every lane.
#pragma once

#include "games/azul/heuristic.hpp"
#include "games/azul/simd/tiling.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

class TileWorths {
  public:
    using ByColorAndRow = std::array<Five, kColors>;

    TileWorths(const Rules& rules, const Heuristic& values)
        : placing_(values.placing),
          in_row_(values.in_row),
          in_column_(values.in_column),
          in_color_(values.in_color),
          printed_column_(rules.printed_column) {}

    [[gnu::noinline]] void appraise(const Five& row_spaces, const Five& row_colors,
                                    ByColorAndRow& worths) const {
        Five column_shares;
        Five color_shares;
        for (int i = 0; i < kColors; ++i) {
            column_shares[i] = in_column_[count_rows_with(row_spaces, all(1 << i))];
            color_shares[i] = in_color_[count_rows_with(row_colors, all(1 << i))];
        }
        FOR_FIVE(row) {
            const Bytes row_share = in_row_[count_five(row_spaces[row])];
            for (int color = 0; color < kColors; ++color) {
                const int column = printed_column_[row][color];
                worths[color][row] = placing_[points_for(row_spaces, row, all(1 << column))] +
                                     row_share + column_shares[column] + color_shares[color];
            }
        }
    }

  private:
    Lookup placing_, in_row_, in_column_, in_color_;
    decltype(Rules::printed_column) printed_column_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
