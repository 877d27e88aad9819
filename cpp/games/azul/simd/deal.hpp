// The deal (A4 to A6), in every lane at once.
#pragma once

#include "games/azul/simd/lane_state.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

using Draws = std::array<Bytes, size_t{kMaxFactories} * kMaxTilesPerFactory>;

// Each tile's place in the bag. That needs only the number of tiles, and not their colors.
inline void draw_places(const Rules& rules, LaneSupply& supply, Draws& places) {
    Bytes in_bag = supply.bag[4];
    Bytes in_lid = supply.lid[4];
    Bytes* next = places.data();
    const auto draw = [&](const LaneHalves& half) __attribute__((always_inline)) {
        const Bytes poured = only(is_zero(in_bag), in_lid);
        in_lid -= poured;
        in_bag += poured;
        *next++ = supply.chance.below_from_half(in_bag, half);
        in_bag -= min(in_bag, all(1));
    };
    for (int factory = 0; factory < rules.factories; ++factory) {
        for (int slot = 0; slot < rules.tiles_per_factory; slot += 2) {
            const Words word = supply.chance.word();
            draw(LaneHalves::high(word));
            if (slot + 1 < rules.tiles_per_factory) draw(LaneHalves::low(word));
        }
    }
}

inline void deal(const Rules& rules, LaneSupply& supply, LaneTable& table) {
    Draws places;
    draw_places(rules, supply, places);
    const Bytes* next = places.data();
    // The totals have their top bits flipped here, so that one instruction compares them.
    const Bytes flip = all(128);
    Five bag;
    FOR_FIVE(color) bag[color] = supply.bag[color] ^ flip;
    Five holder_count{};
    for (int factory = 0; factory < rules.factories; ++factory) {
        Five before = bag;
        for (int slot = 0; slot < rules.tiles_per_factory; ++slot) {
            if (const Mask empty = equal(bag[4], flip); any(empty)) [[unlikely]] {
                FOR_FIVE(color) {
                    const Bytes poured = only(empty, supply.lid[color]);
                    supply.lid[color] -= poured;
                    bag[color] += poured;
                    before[color] += poured;
                }
            }
            const Bytes tile = *next++ ^ flip;
            FOR_FIVE(color) bag[color] = decrement_if(is_less(tile, bag[color]), bag[color]);
        }
        Five counts;
        Bytes lower_colors{};
        FOR_FIVE(color) {
            counts[color] = before[color] - bag[color] - lower_colors;
            lower_colors = before[color] - bag[color];
            holder_count[color] += min(counts[color], all(1));
        }
        table.factories[factory] = LaneFactory::pack(counts);
    }
    FOR_FIVE(color) supply.bag[color] = bag[color] ^ flip;
    table.holder_count = holder_count;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
