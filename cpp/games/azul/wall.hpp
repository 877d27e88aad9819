// One player's wall. Bit 5 * row + column of `by_row` is a space, and `by_column` is its mirror:
//
//    by_row            by_column
//    0  1  2  3  4     0  5 10 15 20
//    5  6  7  8  9     1  6 11 16 21
//   10 11 12 13 14     2  7 12 17 22
//   15 16 17 18 19     3  8 13 18 23
//   20 21 22 23 24     4  9 14 19 24
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/bits.hpp"
#include "games/azul/rules.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

inline constexpr unsigned kAllFive = 0b11111;

// The length of the run through a space, whether or not that space is filled yet.
inline constexpr auto kRunLength = [] {
    std::array<std::array<uint8_t, 8>, 32> lengths{};
    for (unsigned filled = 0; filled < 32; ++filled) {
        for (int space = 0; space < kLines; ++space) {
            const int after = std::countr_one(filled >> (space + 1));
            const int before = std::countl_one(static_cast<uint8_t>(filled << (8 - space)));
            lengths[filled][space] = static_cast<uint8_t>(before + 1 + after);
        }
    }
    return lengths;
}();

struct Wall {
    PerColor rows_with = 0;     // per color, the rows that hold it
    PerColor columns_with = 0;  // and the columns
    uint32_t by_row = 0;
    uint32_t by_column = 0;
    std::array<uint16_t, kLines> colors{};  // three bits per space

    unsigned row_spaces(Line row) const { return (by_row >> (5 * row)) & kAllFive; }
    unsigned column_spaces(Column column) const { return (by_column >> (5 * column)) & kAllFive; }
    Color color_at(Line row, Column column) const {
        return static_cast<Color>((colors[row] >> (3 * column)) & 7);
    }

    // A21, A24. The columns in which a tile may go.
    unsigned choices(const Rules& rules, Line row, Color color) const {
        return of_color(rules.columns_for[row] & ~columns_with, color) & ~row_spaces(row);
    }

    // A24. Whether a tile elsewhere has barred an empty printed space for good.
    bool has_spoiled(PrintedSpace space) const {
        return !has_bit(row_spaces(space.row), space.column) &&
               (has_bit(of_color(rows_with, space.color), space.row) ||
                has_bit(of_color(columns_with, space.color), space.column));
    }

    // A14
    int points_for(Line row, Column column) const {
        const int across = kRunLength[row_spaces(row)][column];
        const int down = kRunLength[column_spaces(column)][row];
        return across + down - static_cast<int>((across == 1) | (down == 1));
    }

    // A25
    int score_for(const Rules& rules, Line row, Column column) const {
        return points_for(row, column) << rules.doubling(row, column);
    }

    void place(Line row, Column column, Color color) {
        by_row |= 1U << (5 * row + column);
        by_column |= 1U << (5 * column + row);
        rows_with |= in_color(1U << row, color);
        columns_with |= in_color(1U << column, color);
        colors[row] |= color << (3 * column);
    }

    int complete_rows() const { return complete_fives(by_row); }
    int complete_columns() const { return complete_fives(by_column); }
    int complete_colors() const { return static_cast<int>(total(exceeding(rows_with, 30))); }

    // The fewest rounds in which so many rows can be complete.
    int rounds_to(int rows) const {
        // Field n counts the rows that lack at most n tiles.
        PerColor near = 0;
        for (const Line row : kEachLine) {
            near += kOneEach << (kFieldBits * (kColors - std::popcount(row_spaces(row))));
        }
        return kColors - std::popcount(exceeding(near, rows - 1));
    }

  private:
    static int complete_fives(uint32_t spaces) {
        constexpr uint32_t kFirstOfEach = 0b00001'00001'00001'00001'00001;
        const uint32_t pairs = spaces & (spaces >> 1);
        return std::popcount(pairs & (pairs >> 2) & (spaces >> 4) & kFirstOfEach);
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
