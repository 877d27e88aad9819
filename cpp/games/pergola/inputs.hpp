// The questions that both networks are asked about one seat's garden.
#pragma once

#include <algorithm>
#include <cassert>
#include <tuple>

#include "games/pergola/evaluation.hpp"
#include "games/pergola/options.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

inline int above(const Counts& counts, int level) {
    int sum = 0;
    for (const int higher : EachBit{counts.present >> (level + 1) << (level + 1)})
        sum += counts.at[higher];
    return sum;
}

[[gnu::always_inline]] inline void ask_of_hollyhocks(auto& features, const Garden& garden) {
    const auto& [held, free] = garden.perches[kButterfly];
    const auto [shortest, middle, tallest] = garden.hollyhock_heights();
    features.answer(4 * std::min(middle - shortest, 3) + std::min(tallest - middle, 3), 16);
    features.answer(shortest, 5);
    features.answer(tallest, 7);
    features.answer(free.at[1], 4);
    features.answer(free.at[2] + free.at[3], 5);
    features.answer(above(free, 3), 4);
    features.answer(held.at[1], 4);
    features.answer(held.at[2] + held.at[3], 5);
    features.answer(held.at[kFlying], 4);
    features.answer(garden.insects[kButterfly], 10);
}

[[gnu::always_inline]] inline void ask_of_magnolias(auto& features, const Garden& garden) {
    const auto& [held, free] = garden.perches[kLadybug];
    const int top = garden.buds.highest();
    features.answer(3 * (std::min(top, 6) - 1) + std::min<int>(garden.buds.at[top], 3) - 1, 18);
    // From the top down: the level's width, its ladybugs, and whether it can still grow wider.
    for (int depth = 1; depth <= 6; ++depth) {
        const int level = std::max(top - depth, 0);
        const int width = level == 0 ? 0 : std::min(garden.magnolias_on(level), 4);
        const int seated = std::min<int>(held.at[level], width);
        const int buds = std::min<int>(garden.buds.at[level], 2);
        features.exactly(int{width > 0} * (3 * (width * (width + 1) / 2 + seated) + buds),
                         depth == 6 ? 45 : 0);
    }
    features.answer(held.at[kFlying], 4);
    features.answer(garden.insects[kLadybug], 10);
}

[[gnu::always_inline]] inline void ask_of_bees(auto& features, const Rules& rules,
                                               const Garden& garden) {
    const auto& [held, free] = garden.perches[kBee];
    const int small = garden.owned[kSmallClematis];
    const int large = garden.owned[kLargeClematis];
    const int jars = std::popcount(garden.jars);
    const int threshold = rules.jar_threshold[jars];
    features.answer(std::clamp(small - large, -3, 3) + 3, 7);
    features.answer(free.at[kSmall1], 4);
    features.answer(free.at[kLarge1], 4);
    for (const int perch : {kLarge2, kFlower1, kFlower2, kFlower3})
        features.answer(free.at[perch], 3);
    features.answer(held.at[kFlower3], 3);
    features.answer(held.at[kFlying], 4);
    // Bees and spots that the next jar lacks.
    const int lacks_bees = std::clamp(threshold - garden.bees_on_clematis(), 0, 5);
    features.answer(6 * lacks_bees + std::clamp(threshold - small - 2 * large, 0, 5), 36);
    features.answer(garden.insects[kBee], 12);
    features.answer(garden.jars, 16);
    features.answer(rules.leaves_per_gift - 1 - garden.owned[kLavenderLeaf] % rules.leaves_per_gift,
                    3);
}

[[gnu::always_inline]] inline void ask_of_pond(auto& features, const Rules& rules,
                                               const State& state, const Garden& garden) {
    const Pond& pond = rules.pond;
    const auto plants = plants_lacking(rules, garden);
    for (int pad = 0; pad < kConditions; ++pad) {
        const Dragonfly size =
            pond.pad_of[pad] == 0 ? kDragonflies : dragonfly_due(rules, state.supply, garden, pad);
        const int lacking = std::clamp(plants[pad], 0, 3);
        const int jumps =
            garden.frog == kNone ? 5 : std::min<int>(pond.jumps_to[pad][garden.frog], 4);
        features.exactly(size == kDragonflies ? 48 : 24 * int{size == kLarge} + 6 * lacking + jumps,
                         pad == kConditions - 1 ? 49 : 0);
    }
    features.answer(garden.frog == kNone ? 8 : pond.insects_near[garden.frog], 9);
}

// What the tools in the row and those still hidden offer, which differs from edition to edition.
[[gnu::always_inline]] inline ItemCounts stock_of(const Rules& rules, const Supply& supply) {
    ItemCounts counts;
    for (const int tool : supply.row) {
        if (tool != kNone) counts.add(rules.tool_counts[tool]);
    }
    for (size_t i = supply.next_tool; i < rules.deck.size(); ++i) {
        counts.add(rules.tool_counts[supply.tool_order[i]]);
    }
    return counts;
}

[[gnu::always_inline]] inline void ask_of_tools(auto& features, const Rules& rules,
                                                const Supply& supply, const Garden& garden) {
    const ItemCounts counts = stock_of(rules, supply);
    const auto left = [&](int kind) { return for_two_players(rules, counts.of[kind]); };

    const auto& owned = garden.owned;
    std::array by_height{4 * owned[0], 4 * owned[1] + 1, 4 * owned[2] + 2};
    for (const int i : {0, 1, 0}) {
        std::tie(by_height[i], by_height[i + 1]) = std::minmax({by_height[i], by_height[i + 1]});
    }
    for (const int column : by_height) {
        features.answer(
            3 * std::min(left(column % 4), 6) + std::min(by_height[2] / 4 - column / 4, 2), 21);
    }
    const int lead = owned[kSmallClematis] - owned[kLargeClematis];
    features.answer(3 * std::min(left(kSmallClematis), 7) + std::clamp(-lead, 0, 2), 24);
    features.answer(3 * std::min(left(kLargeClematis), 7) + std::clamp(lead, 0, 2), 24);
    for (int kind :
         {+kSingleMagnolia, +kDoubleMagnolia, +kLavenderLeaf, +kDropLantern, kDropLantern + 1}) {
        features.answer(left(kind), 12);
    }
}

[[gnu::always_inline]] inline void ask(auto& features, const Rules& rules, const State& state,
                                       Seat seat, int turns) {
    const Garden& garden = state.gardens[seat];
    features.answer(turns, 16);
    features.answer(rules.players - 1, 4);
    ask_of_hollyhocks(features, garden);
    ask_of_magnolias(features, garden);
    ask_of_bees(features, rules, garden);
    ask_of_pond(features, rules, state, garden);
    ask_of_tools(features, rules, state.supply, garden);
    for (int lantern = kDropLantern; lantern <= kSwapLantern; ++lantern) {
        features.answer(garden.owned[lantern], 3);
    }
    features.answer(garden.count(kLanterns), 7);
    features.answer(std::popcount(garden.leaves), 9);
    features.answer(std::popcount(garden.leaf_colors), 6);
    features.answer(garden.bonuses, 8);
    features.answer(garden.count(kAllDragonflies), 8);
    features.answer(std::ranges::min(garden.insects), 8);
    const auto [near, far] = std::minmax(
        {rules.waterfall.steps_left[garden.drops[0]], rules.waterfall.steps_left[garden.drops[1]]});
    features.answer(6 * std::min<int>(near, 5) + std::min<int>(far, 5), 36);
    features.answer(rules.waterfall.insects_near[garden.drops[0]] |
                        rules.waterfall.insects_near[garden.drops[1]],
                    8);
    assert(features.size() == SmallShape::kFeatures);
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
