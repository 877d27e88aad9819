// The factories and the center.
#pragma once

#include <array>

#include "games/azul/rules.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

struct Table {
    std::array<PerColor, kCenter + 1> tiles{};
    PerColor holders = 0;       // per color, the factories that hold it
    PerColor holder_count = 0;  // and their number

    bool is_empty() const { return (holders | tiles[kCenter]) == 0; }

    PerColor source_counts() const { return holder_count + exceeding(tiles[kCenter], 0); }

    unsigned stocked_factories() const {
        const PerColor pairs = holders | (holders >> kFieldBits);
        return (pairs | (pairs >> (2 * kFieldBits)) | (holders >> (4 * kFieldBits))) & kField;
    }

    unsigned sources_of(Color color) const {
        return of_color(holders, color) |
               (unsigned{of_color(tiles[kCenter], color) > 0} << kCenter);
    }

    void stock(Source factory, PerColor added) {
        const PerColor new_colors = exceeding(added, 0) & ~(holders >> factory);
        tiles[factory] += added;
        holders |= new_colors << factory;
        holder_count += new_colors;
    }

    // A7. Returns the number of tiles taken.
    int take(Source source, Color color) {
        const PerColor pile = tiles[source];
        const PerColor center = source == kCenter ? 0 : tiles[kCenter];
        tiles[source] = 0;
        tiles[kCenter] = center + (pile & ~in_color(kField, color));
        const PerColor emptied = holders & (((1U << source) & kField) * kOneEach);
        holders ^= emptied;
        holder_count -= emptied >> source;
        return static_cast<int>(of_color(pile, color));
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
