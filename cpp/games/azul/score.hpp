// The score sheet (A18), which the scalar engine and the SIMD kernel both fill in.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "games/azul/rules.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

enum ScorePart : uint8_t { kWallPart, kFloorPart, kRows, kColumns, kColorSets, kSeatBonus, kParts };
inline constexpr std::array<const char*, kParts> kScorePartNames{"wall",    "floor",  "rows",
                                                                 "columns", "colors", "seat_bonus"};

struct Achievements {
    int32_t track;
    int32_t floor_loss;
    int rows = 0;
    int columns = 0;
    int colors = 0;
    int seat_bonus = 0;
};

inline int32_t fill_score_sheet(const Rules& rules, const Achievements& done,
                                std::span<int32_t, kParts> parts) {
    const int rows = done.rows * rules.row_bonus;
    const int columns = done.columns * rules.column_bonus;
    const int colors = done.colors * rules.color_bonus;
    parts[kWallPart] = done.track + done.floor_loss;
    parts[kFloorPart] = -done.floor_loss;
    parts[kRows] = rows;
    parts[kColumns] = columns;
    parts[kColorSets] = colors;
    parts[kSeatBonus] = done.seat_bonus;
    return done.track + rows + columns + colors + done.seat_bonus;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
