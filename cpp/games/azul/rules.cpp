#include "games/azul/rules.hpp"

#include <algorithm>
#include <numeric>

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

constexpr int kSpaces = kLines * kColors;
constexpr Range kSpaceSets{0, (1 << kSpaces) - 1};
constexpr int kBlank = -1;

}  // namespace

Rules::Rules(const Fields& fields)
    : players(read_number(fields, "players", {2, kMostSeats})),
      doubled_spaces(read_number(fields, "doubled_spaces", kSpaceSets)),
      starter(static_cast<Starter>(read_number(fields, "starter", {0, 2}))),
      tie_break(static_cast<TieBreak>(read_number(fields, "tie_break", {0, 2}))),
      factories(read_number(fields, "factories", {1, kMaxFactories})),
      tiles_per_factory(read_number(fields, "tiles_per_factory", {1, kMaxTilesPerFactory})),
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

    const auto wall = read_list(fields, "wall", {kSpaces, kSpaces}, {kBlank, kWhite});
    for (const Line row : kEachLine) {
        for (const Column column : kEachColumn) {
            const int printed = wall[kColors * row + column];
            has_blanks |= printed == kBlank;
            const PerColor colors =
                printed == kBlank ? kOneEach : in_color(1, static_cast<Color>(printed));
            columns_for[row] |= colors << column;
            if (printed == kBlank) continue;
            printed_column[row][printed] = column;
            among_blanks.push_back({row, column, static_cast<Color>(printed)});
        }
    }
    if (!has_blanks) among_blanks.clear();
    const auto spaces = read_list(fields, "shape_spaces", {0, kMaxShapes}, kSpaceSets);
    const auto count = std::ssize(spaces);
    const auto points = read_list(fields, "shape_points", {count, count}, {0, 100});
    for (int i = 0; i < count; ++i) shapes.push_back({static_cast<uint32_t>(spaces[i]), points[i]});
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
