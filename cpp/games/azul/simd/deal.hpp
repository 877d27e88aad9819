// The deal (A4 to A6), in every lane at once.
#pragma once

#include "games/azul/simd/lane_state.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

inline void deal(const Rules& rules, LaneSupply& supply, LaneTable& table) {
    // The totals have their top bits flipped here, so that one instruction compares them.
    const Bytes flip = all(128);
    Five bag;
    FOR_FIVE(color) bag[color] = supply.bag[color] ^ flip;
    Five holder_count{};
    for (int factory = 0; factory < rules.factories; ++factory) {
        Five before = bag;
        const auto draw_tile = [&](const LaneHalves& half) __attribute__((always_inline)) {
            if (const Mask empty = equal(bag[4], flip); any(empty)) [[unlikely]] {
                Bytes poured{};
                FOR_FIVE(color) {
                    poured = add_if(empty, poured, supply.lid[color]);
                    supply.lid[color] = unless(empty, supply.lid[color]);
                    bag[color] += poured;
                    before[color] += poured;
                }
            }
            const Bytes tile = supply.chance.below_from_half(bag[4] ^ flip, half) ^ flip;
            for (int color = 0; color < 4; ++color)
                bag[color] = decrement_if(is_less(tile, bag[color]), bag[color]);
            // The last total does not wait for the draw, and so neither does the next draw.
            bag[4] = decrement_if(is_less(flip, bag[4]), bag[4]);
        };
        for (int slot = 0; slot < rules.tiles_per_factory; slot += 2) {
            const Words word = supply.chance.word();
            draw_tile(LaneHalves::high(word));
            if (slot + 1 < rules.tiles_per_factory) draw_tile(LaneHalves::low(word));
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
