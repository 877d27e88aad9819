// One player's pattern lines, wall, floor and score. Methods return the tiles that go to the lid.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "games/azul/rules.hpp"
#include "games/azul/score.hpp"
#include "games/azul/wall.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

struct Board {
    PerColor open = 0b111111 * kOneEach;  // per color, the destinations that accept it (A10)
    PerColor floor_tiles = 0;
    Wall wall;
    int32_t score = 0;
    int32_t floor_loss = 0;
    std::array<uint8_t, kDestinations> room{1, 2, 3, 4, 5, 0};
    std::array<Color, kDestinations> line_color{};
    uint8_t floor_used = 0;

    unsigned full_lines() const { return ~lines_with_room(0) & kAllFive; }
    // Those that hold tiles, and have room for more.
    unsigned started_lines() const {
        return lines_with_room(0) & ~lines_with_room(0x04'03'02'01'00);
    }

    // For each color, the most room in any line that accepts it.
    PerColor most_room() const {
        // Room is written as that many bits, so that the union of two is the larger.
        PerColor spaces = 0;
        for (const Line line : kEachLine)
            spaces |= ((open >> line) & kOneEach) * ((1U << room[line]) - 1);
        return set_sizes(spaces);
    }

    // The same among the started lines alone.
    PerColor started_room() const {
        PerColor spaces = 0;
        for (const Line line : kEachLine) {
            spaces |=
                in_color(((1U << room[line]) - 1) * unsigned{room[line] <= line}, line_color[line]);
        }
        return set_sizes(spaces);
    }

    // Tells the contents of the lines apart, within one round: an empty line keeps its last color.
    static constexpr int kLinesCodeBits = 8 * kLines;
    uint64_t lines_code() const {
        uint64_t code = 0;
        for (const Line line : kEachLine) code |= uint64_t{room[line]} << (8 * line);
        uint64_t colors = 0;
        for (const Line line : kEachLine) colors |= uint64_t{line_color[line]} << (8 * line);
        return code | (colors << 3);
    }

    Achievements achievements(int seat_bonus) const {
        return {score,
                floor_loss,
                wall.complete_rows(),
                wall.complete_columns(),
                wall.complete_colors(),
                wall.by_row,
                seat_bonus};
    }

    // A9, A10
    PerColor receive(const Rules& rules, Line destination, Color color, int count) {
        const int fitting = std::min<int>(count, room[destination]);
        const int left = room[destination] - fitting;
        room[destination] = static_cast<uint8_t>(left);
        line_color[destination] = color;
        const unsigned line = (1U << destination) & kAllFive;
        open &= ~(line * kOneEach) | in_color(uint64_t{left > 0} << destination, color);
        return drop(rules, color, count - fitting);
    }

    // A11
    PerColor drop(const Rules& rules, Color color, int count) {
        const int landing = std::min(count, rules.floor_spaces - floor_used);
        floor_used += landing;
        floor_tiles += in_color(landing, color);
        return in_color(count - landing, color);
    }

    // A8. The flag saves a branch that could not be predicted.
    void take_marker(const Rules& rules, bool takes = true) {
        floor_used += takes & rules.marker_penalty & (floor_used < rules.floor_spaces);
    }

    // A13, A14
    PerColor tile(const Rules& rules, Line line, Column column) {
        const Color color = line_color[line];
        score += wall.score_for(rules, line, column);
        wall.place(line, column, color);
        empty_line(line);
        return in_color(line, color);
    }

    // A22
    PerColor spill(const Rules& rules, Line line) {
        empty_line(line);
        return drop(rules, line_color[line], line + 1);
    }

    // A15, A16
    PerColor charge_floor(const Rules& rules) {
        const int loss = rules.floor_loss(floor_used, score);
        score -= loss;
        floor_loss += loss;
        floor_used = 0;
        const PerColor tiles = floor_tiles;
        floor_tiles = 0;
        return tiles;
    }

    void empty_line(Line line) {
        room[line] = static_cast<uint8_t>(line + 1);
        open = (open | (kOneEach << line)) & ~wall.rows_with;
    }

    // The lines that have more room than their byte of `limits`, all compared at once. The product
    // gathers the top bits of the five bytes.
    unsigned lines_with_room(uint64_t limits) const {
        uint64_t rooms = 0;
        for (const Line line : kEachLine) rooms |= uint64_t{room[line]} << (8 * line);
        const uint64_t above = (rooms + 0x7F'7F'7F'7F'7F - limits) & 0x80'80'80'80'80;
        return ((above * 0x1020'4081) >> 35) & kAllFive;
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
