// The rules of Azul that can be changed. docs/spec/azul-protocol.md has their ranges.
#pragma once

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <vector>

#include "core/fields.hpp"
#include "core/outcome.hpp"
#include "games/azul/per_color.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

enum class Starter : uint8_t { kMarker, kRotate, kLowestScore };
enum class TieBreak : uint8_t { kRows, kNone, kLaterSeat };

// Spaces are bits, as in Wall::by_row.
struct Shape {
    uint32_t spaces;
    int points;
};

struct PrintedSpace {
    Line row;
    Column column;
    Color color;
};

struct Rules {
    explicit Rules(const Fields& fields);

    // A15, A16
    int floor_loss(int filled, int score) const {
        return std::min(floor_cost[filled], clamp_score ? score : INT_MAX);
    }

    // Whether no space differs from another, but in its color.
    bool has_plain_wall() const {
        return doubled_spaces == 0 && shapes.empty() && among_blanks.empty();
    }

    // A25, as a shift.
    int doubling(Line row, Column column) const {
        return static_cast<int>(doubled_spaces >> (kColors * row + column)) & 1;
    }

    // A26
    int shape_points(uint32_t filled) const {
        int sum = 0;
        for (const auto [spaces, points] : shapes) sum += (spaces & ~filled) == 0 ? points : 0;
        return sum;
    }

    // A8, A12, A23, A27
    Seat first_to_tile(Seat last_starter, Seat marker) const {
        return marker == kNobody || starter != Starter::kMarker ? last_starter : marker;
    }

    // A27
    Seat next_starter(Seat last_starter, Seat marker, auto score_of) const {
        if (starter == Starter::kMarker) return first_to_tile(last_starter, marker);
        Seat chosen = next_seat(last_starter, players);
        for (Seat seat = chosen; starter == Starter::kLowestScore && seat != last_starter;) {
            seat = next_seat(seat, players);
            if (score_of(seat) < score_of(chosen)) chosen = seat;
        }
        return chosen;
    }

    // A19, A28
    int rank_in_tie(Seat seat, int complete_rows) const {
        if (tie_break == TieBreak::kRows) return complete_rows;
        return tie_break == TieBreak::kLaterSeat ? int{seat} : 0;
    }

    int players;
    // A3, A24. A wall with any blank is played as the gray one is.
    bool has_blanks = false;
    std::array<PerColor, kLines> columns_for{};  // per row and color, the spaces that take it
    std::array<std::array<Column, 8>, kLines> printed_column{};  // by row and color
    std::vector<PrintedSpace> among_blanks;
    uint32_t doubled_spaces;
    Starter starter;
    TieBreak tie_break;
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
    std::vector<Shape> shapes;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
