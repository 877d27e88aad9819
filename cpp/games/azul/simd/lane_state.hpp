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
using lanes::excess;  // The one for a PerColor would hide it.
using Five = std::array<Bytes, 5>;

inline constexpr int kFullSet = 0b11111;
inline constexpr Lookup kBitOf({1, 2, 4, 8, 16});

// No bit may leave its byte, as this shifts 16 at a time.
inline Bytes shifted(Bytes number, int bits) { return Bytes(Halves(number) << bits); }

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
        Bytes head = shifted(counts[4], 5);
        FOR_FIVE(color) head |= unless(is_zero(counts[color]), all(1 << color));
        return {head, counts[0] | shifted(counts[1], 4), counts[2] | shifted(counts[3], 4)};
    }

    Five unpack() const { return {cool & 15, cool >> 4, dark & 15, dark >> 4, head >> 5}; }

    // The same for one that may be empty.
    Five tiles() const {
        return LaneFactory{head, unless(is_zero(head), cool), unless(is_zero(head), dark)}.unpack();
    }
};

struct LaneTable {
    std::array<LaneFactory, kMaxFactories> factories;  // an empty one has a head of 0
    Five holder_count;                                 // per color, the factories that hold it
    Five center;
};

// A pattern line in one byte:
//
//   bit           7 6 5   4 3 2 1 0
//   with room     room  | the colors that it accepts (A10)
//   full          color | none
//   closed        7     | none, as its row of the wall is complete
namespace pattern {

inline constexpr int kClosed = 7 << 5;

inline Bytes on_top(Bytes number) { return shifted(number, 5); }
inline Bytes room(Bytes line) { return line >> 5; }
inline Bytes color(Bytes full_line) { return full_line >> 5; }
inline Mask is_full(Bytes line) { return is_zero(line & kFullSet) & ~equal(line, all(kClosed)); }

inline Bytes empty(int length, Bytes accepted) {
    return select(is_zero(accepted), all(kClosed), accepted | all(length << 5));
}

}  // namespace pattern

// Counts the colors in some sets, up to 15 of each. They lie two to a byte, as in a factory.
class ColorCounts {
  public:
    void add(Bytes set) {
        cool_ += kCool[set];
        dark_ += kDark[set];
        white_ = increment_if(is_less(all(15), set), white_);
    }

    // `doubled` has the count in both of its halves.
    void add(Bytes set, Bytes doubled) {
        cool_ += kAllCool[set] & doubled;
        dark_ += kAllDark[set] & doubled;
        white_ = add_if(is_less(all(15), set), white_, doubled);
    }

    Five unpack() const { return {cool_ & 15, cool_ >> 4, dark_ & 15, dark_ >> 4, white_ & 15}; }

  private:
    static constexpr auto kHalves = [](int first, int each) {
        std::array<uint8_t, 16> entries{};
        for (int set = 0; set < 16; ++set)
            entries[set] = each * (has_bit(set, first) + 16 * has_bit(set, first + 1));
        return Lookup(entries);
    };
    static constexpr Lookup kCool = kHalves(0, 1), kAllCool = kHalves(0, 15);
    static constexpr Lookup kDark = kHalves(2, 1), kAllDark = kHalves(2, 15);

    Bytes cool_{};
    Bytes dark_{};
    Bytes white_{};
};

struct LanePoints {
    Bytes wall;          // 25 tiles score at most 250
    Bytes clamped_loss;  // to the floor, which then cannot pass the wall's points
    Words unclamped_loss;
};

struct LaneBoard {
    Five lines;
    Five width;   // per color, the number of destinations, the floor included
    Bytes floor;  // tiles and marker, however many

    Five row_colors;
    Five row_spaces;
    Five color_columns;  // on the gray wall only
    LanePoints points;

    LaneStream stream;
};

struct LaneSupply {
    Five bag;  // Both are running totals over the colors.
    Five lid;  // It is worked out from the boards before each deal.
    LaneStream chance;
};

// A8
struct LaneMarker {
    Mask is_in_center;
    Bytes starter;  // of the next round, or of this one until it is taken
};

// A move, as a color and a place among that color's legal moves.
struct LaneMove {
    Bytes color;
    Bytes nth;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
