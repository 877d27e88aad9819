// The score sheet (A18, A26), which the scalar engine and the SIMD kernel both fill in.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "games/azul/rules.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

// Rules without shapes have no part for them, and the seat's bonus moves up into its place.
enum ScorePart : uint8_t {
    kWallPart,
    kFloorPart,
    kRows,
    kColumns,
    kColorSets,
    kShapes,
    kSeatBonus,
    kParts
};
inline constexpr std::array<const char*, kParts> kScorePartNames{
    "wall", "floor", "rows", "columns", "colors", "shapes", "seat_bonus"};

inline int count_parts(const Rules& rules) { return kParts - int{rules.shapes.empty()}; }

struct Achievements {
    int32_t track;
    int32_t floor_loss;
    int rows = 0;
    int columns = 0;
    int colors = 0;
    uint32_t spaces = 0;  // needed only for shapes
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
    const int total = done.track + rows + columns + colors + done.seat_bonus;
    if (rules.shapes.empty()) [[likely]] {
        parts[kSeatBonus - 1] = done.seat_bonus;
        return total;
    }
    parts[kShapes] = rules.shape_points(done.spaces);
    parts[kSeatBonus] = done.seat_bonus;
    return total + parts[kShapes];
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
