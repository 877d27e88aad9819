#include "games/azul/rules.hpp"

#include <algorithm>
#include <numeric>

namespace boardsim::BOARDSIM_LEVEL::azul {

Rules::Rules(const Fields& fields)
    : players(read_number(fields, "players", {2, kMostSeats})),
      gray_wall(read_number(fields, "gray_wall", {0, 1}) != 0),
      factories(read_number(fields, "factories", {1, kMaxFactories})),
      tiles_per_factory(read_number(fields, "tiles_per_factory", {1, 6})),
      tiles_per_color(read_number(fields, "tiles_per_color", {5, 40})),
      marker_penalty(read_number(fields, "marker_penalty", {0, 1}) != 0),
      clamp_score(read_number(fields, "clamp_score", {0, 1}) != 0),
      rows_to_end(read_number(fields, "rows_to_end", {1, kLines})),
      max_rounds(read_number(fields, "max_rounds", {1, 1000})),
      row_bonus(read_number(fields, "row_bonus", {0, 100})),
      column_bonus(read_number(fields, "column_bonus", {0, 100})),
      color_bonus(read_number(fields, "color_bonus", {0, 100})) {
    const auto penalties = read_list(fields, "floor_penalties", {0, kMaxFloorSpaces}, {0, 100});
    floor_spaces = static_cast<int>(penalties.size());
    std::partial_sum(penalties.begin(), penalties.end(), floor_cost.begin() + 1);
    std::ranges::copy(read_list(fields, "seat_bonus", {0, players}, {-100, 100}),
                      seat_bonus.begin());
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
