// Five small numbers or sets, one per color, in one word, so that one operation serves them all.
//
//   bit 59      48 47      36 35      24 23      12 11       0
//      [  white   ][  black   ][   red    ][  yellow  ][   blue   ]
#pragma once

#include <cstdint>

#include "games/azul/types.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

inline constexpr int kFieldBits = 12;

using PerColor = uint64_t;

inline constexpr PerColor kField = 0xFFF;
inline constexpr PerColor kOneEach = 0x001'001'001'001'001;
inline constexpr PerColor kTopBits = kOneEach << (kFieldBits - 1);

constexpr unsigned of_color(PerColor fields, Color color) {
    return (fields >> (kFieldBits * color)) & kField;
}

constexpr PerColor in_color(uint64_t value, Color color) { return value << (kFieldBits * color); }

// Each field becomes the sum of itself and those below it.
constexpr PerColor running_totals(PerColor counts) {
    return (counts * kOneEach) & (kField * kOneEach);
}

constexpr unsigned total(PerColor counts) { return of_color(counts * kOneEach, kWhite); }

// 1 in each field that holds more than `limit`.
constexpr PerColor exceeding(PerColor counts, unsigned limit) {
    return ((counts + (kTopBits - kOneEach) - limit * kOneEach) & kTopBits) >> (kFieldBits - 1);
}

// Each field, or `limit` if that is less.
constexpr PerColor capped(PerColor counts, unsigned limit) {
    const PerColor over = exceeding(counts, limit);
    return (counts & ~(over * kField)) | (over * limit);
}

// By how much each field of `counts` exceeds that of `limits`, or 0.
constexpr PerColor excess(PerColor counts, PerColor limits) {
    const PerColor gaps = (counts | kTopBits) - limits;
    const PerColor kept = gaps & kTopBits;
    return gaps & (kept - (kept >> (kFieldBits - 1)));
}

// The size of each set, for sets of up to six bits.
constexpr PerColor set_sizes(PerColor sets) {
    const PerColor pairs = sets - ((sets >> 1) & (0x15 * kOneEach));
    constexpr PerColor kLowPair = 3 * kOneEach;
    return (pairs & kLowPair) + ((pairs >> 2) & kLowPair) + ((pairs >> 4) & kLowPair);
}

// Multiplies field by field. The factors must be below 8.
constexpr PerColor multiply_each(PerColor counts, PerColor factors) {
    PerColor product = 0;
    for (int bit = 0; bit < 3; ++bit) {
        product += (counts & (((factors >> bit) & kOneEach) * kField)) << bit;
    }
    return product;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
