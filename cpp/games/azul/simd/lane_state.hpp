// Many games of Azul, one per byte of each vector. A set of colors or of columns is five bits.
#pragma once

#include <array>

#include "core/lane_stream.hpp"
#include "core/lanes.hpp"
#include "games/azul/rules.hpp"

// Loops over colors and lines must unroll, for their vectors to stay in registers.
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to declare.
#define FOR_FIVE(index) _Pragma("GCC unroll 5") for (int index = 0; (index) < 5; ++(index))

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

using namespace lanes;
using Five = std::array<Bytes, 5>;

inline constexpr int kFullSet = 0b11111;
inline constexpr int kColorShift = 5;
inline constexpr Lookup kBitOf({1, 2, 4, 8, 16});

// A factory's tile counts, packed so that choosing among factories moves three bytes:
//
//   bit      7 6 5   4   3 2 1 0
//   head     white | set of colors
//   cool     yellow    |  blue
//   dark     black     |  red
struct LaneFactory {
    Bytes head;
    Bytes cool;
    Bytes dark;

    static LaneFactory pack(const Five& counts) {
        // No count overflows its field, so shifting 16 bits at a time is safe.
        const auto shifted = [](Bytes count, int bits) { return Bytes(Halves(count) << bits); };
        Bytes head = shifted(counts[4], 5);
        FOR_FIVE(color) head |= unless(is_zero(counts[color]), all(1 << color));
        return {head, counts[0] | shifted(counts[1], 4), counts[2] | shifted(counts[3], 4)};
    }

    Five unpack() const { return {cool & 15, cool >> 4, dark & 15, dark >> 4, head >> 5}; }
};

struct LaneTable {
    std::array<LaneFactory, kMaxFactories> factories;  // an empty one has a head of 0
    Five holder_count;                                 // per color, the factories that hold it
    Five center;
};

struct LaneBoard {
    Bytes line_color(int line) const { return accepts[line] >> kColorShift; }

    Five accepts;  // per line, a set of colors (A10), and above that the color that it holds
    Five room;     // per line
    Five width;    // per color, the number of destinations, the floor included
    Bytes floor;   // tiles and marker, however many

    Five row_colors;
    Five row_spaces;
    Five color_columns;  // on the gray wall only
    Bytes wall_points;   // 25 tiles score at most 250
    Words floor_loss;

    LaneStream stream;
};

struct LaneSupply {
    Five bag;  // running totals over the colors
    Five lid;
    LaneStream chance;
};

// A move, as a color and a place among that color's legal moves.
struct LaneMove {
    Bytes color;
    Bytes nth;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
