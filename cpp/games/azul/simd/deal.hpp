// The deal (A4 to A6), in every lane at once.
#pragma once

#include <utility>

#include "games/azul/simd/lane_state.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

using Draws = std::array<Bytes, size_t{kMaxFactories} * kMaxTilesPerFactory>;

// Each tile's place in the bag. That needs only the number of tiles, and not their colors.
inline void draw_places(const Rules& rules, LaneSupply& supply, Draws& places) {
    Bytes in_bag = supply.bag[4];
    Bytes in_both = supply.bag[4] + supply.lid[4];
    Bytes* next = places.data();
    const auto draw = [&](const LaneHalves& half) __attribute__((always_inline)) {
        *next++ = supply.chance.below_from_half(select(is_zero(in_bag), in_both, in_bag), half);
        in_bag = excess(in_bag, all(1));
        in_both = excess(in_both, all(1));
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
    // The last color's total is the number of tiles, which need not be followed draw by draw.
    Five bag = supply.bag;
    Five left;  // in the bag and the lid together
    FOR_FIVE(color) left[color] = supply.bag[color] + supply.lid[color];
    // It passes 0 only once, since a deal has fewer than 256 tiles.
    Bytes until_poured = supply.bag[4];
    Mask is_poured = ~is_zero(Bytes{});
    Five holder_count{};
    for (int factory = 0; factory < rules.factories; ++factory) {
        for (int slot = 0; slot < rules.tiles_per_factory; ++slot) {
            const Mask pours = is_zero(until_poured);
            until_poured -= 1;
            is_poured = is_poured | pours;
            const Bytes tile = *next++;
#pragma GCC unroll 4
            for (int color = 0; color < 4; ++color) {
                const Bytes total = add_if(pours, bag[color], supply.lid[color]);
                // One less if the tile is among them. A comparison would take longer.
                bag[color] = max(excess(total, all(1)), min(total, tile));
            }
        }
        Five counts;
        Bytes lower_colors{};
        FOR_FIVE(color) {
            const Bytes after = color < 4 ? bag[color] + unless(is_poured, supply.lid[color])
                                          : excess(left[4], all(rules.tiles_per_factory));
            const Bytes dealt = std::exchange(left[color], after) - after;
            counts[color] = dealt - std::exchange(lower_colors, dealt);
            holder_count[color] += min(counts[color], all(1));
        }
        table.factories[factory] = LaneFactory::pack(counts);
    }
    bag[4] = select(is_poured, left[4], until_poured);
    supply.bag = bag;
    table.holder_count = holder_count;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
