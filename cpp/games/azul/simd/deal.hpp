// The deal (A4 to A6), in every lane at once.
#pragma once

#include "games/azul/simd/lane_state.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

inline void deal(const Rules& rules, LaneSupply& supply, LaneTable& table) {
    Five bag = supply.bag;
    Five holder_count{};
    for (int factory = 0; factory < rules.factories; ++factory) {
        Five before = bag;
        const auto draw_tile = [&](const LaneHalves& half) __attribute__((always_inline)) {
            if (const Mask empty = is_zero(bag[4]); any(empty)) [[unlikely]] {
                Bytes poured{};
                FOR_FIVE(color) {
                    poured = add_if(empty, poured, supply.lid[color]);
                    supply.lid[color] = unless(empty, supply.lid[color]);
                    bag[color] += poured;
                    before[color] += poured;
                }
            }
            const Bytes tile = supply.chance.below_from_half(bag[4], half) + 1;
            FOR_FIVE(color) bag[color] = decrement_if(at_most(tile, bag[color]), bag[color]);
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
    supply.bag = bag;
    table.holder_count = holder_count;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
