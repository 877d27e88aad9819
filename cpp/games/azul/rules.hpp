// The rules of Azul that can be changed. docs/azul-protocol.md has their ranges.
#pragma once

#include <algorithm>
#include <array>
#include <climits>

#include "core/fields.hpp"
#include "core/outcome.hpp"
#include "games/azul/per_color.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

struct Rules {
    explicit Rules(const Fields& fields);

    // A15, A16
    int floor_loss(int filled, int score) const {
        return std::min(floor_cost[filled], clamp_score ? score : INT_MAX);
    }

    int players;
    bool gray_wall;
    int factories;
    int tiles_per_factory;
    int tiles_per_color;
    int floor_spaces;
    std::array<int, kMaxFloorSpaces + 1> floor_cost{};  // of so many filled spaces together
    bool marker_penalty;
    bool clamp_score;
    int rows_to_end;
    int max_rounds;
    int row_bonus;
    int column_bonus;
    int color_bonus;
    std::array<int, kMostSeats> seat_bonus{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
