#include "games/pergola/evaluation.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "games/pergola/options.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

using ByHead = std::array<int, NetworkShape::kHeads>;

// In 1/16 points. A unit is about a point under the standard rules.
ByHead head_worth(const Points& points) {
    const auto rate = [](Rate each, int things) { return 16 * things * each.points / each.per; };
    const auto& [holly, fly, tree, bug] =
        std::tie(points.hollyhocks, points.butterfly, points.magnolia, points.ladybug);
    return {16 * (holly[1] + holly[2] + 2 * holly[3]) / 16,
            16 * (fly[1] + 2 * fly[2] + 2 * fly[3] + fly[4] + fly[5]) / 15,
            16 * (tree[1] + tree[2] + 2 * tree[3] + 2 * tree[4] + tree[5] + tree[6]) / 14,
            16 * (bug[1] + 2 * bug[2] + 3 * bug[3]) / 14,
            16 * points.clematis_pair / 3,
            16 * points.bee_plant[kSmall1] / 2,
            16 * points.bee_plant[kLarge2] / 4,
            16 * points.bee_plant[kFlower3] / 8,
            16 * points.lavender_leaf / 2,
            16 * points.dragonfly[kSmall],
            16 * points.dragonfly[kMedium] / 3,
            16 * points.dragonfly[kLarge] / 5,
            rate(points.jar[kButterflyJar], 1),
            rate(points.jar[kLadybugJar], 1),
            rate(points.jar[kLeafJar], 2),
            rate(points.jar[kLanternJar], 1),
            rate(points.bonus[kSetBonus], 1),
            rate(points.bonus[kDragonflyBonus], 1),
            rate(points.bonus[kJarBonus], 1) / 2,
            16 * points.leaf_color};
}

ByHead head_points(const Points& points, const Garden& garden) {
    std::array<int32_t, kLines> lines{};
    score_garden(points, garden, lines);
    ByHead heads{};
    auto* next = std::copy_n(lines.begin(), kBeeLine, heads.begin());
    for (const int full : {kSmall1, kLarge2, kFlower3}) {
        *next++ = garden.perches[kBee].held.at[full] * points.bee_plant[full];
    }
    *next++ = lines[kLavenderLine];
    for (int size = 0; size < kDragonflies; ++size)
        *next++ = garden.dragonflies[size] * points.dragonfly[size];
    for (int jar = 0; jar < kJars; ++jar)
        *next++ = has_bit(garden.jars, jar) ? jar_scores(points, garden)[jar] : 0;
    for (int i = 0; i < kBonuses; ++i)
        *next++ = has_bit(garden.bonuses, i) ? bonus_scores(points, garden)[i] : 0;
    *next = lines[kLeafLine];
    return heads;
}

int turns_left(const Rules& rules, const State& state, Seat seat) {
    if (Pergola::is_over(state)) return 0;
    return rules.turns - state.round + int{seat >= state.player};
}

int bucket_of(int turns) {
    constexpr std::array kBucket{0, 0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7};
    return kBucket[std::min(turns, 12)];
}

int above(const Counts& counts, int level) {
    int sum = 0;
    for (const int higher : EachBit{counts.present >> (level + 1) << (level + 1)})
        sum += counts.at[higher];
    return sum;
}

[[gnu::always_inline]] inline void ask_of_hollyhocks(auto& features, const Garden& garden) {
    const auto& [held, free] = garden.perches[kButterfly];
    const auto& height = garden.owned;
    const int shortest = std::min(std::min(height[0], height[1]), height[2]);
    const int tallest = std::max(std::max(height[0], height[1]), height[2]);
    const int middle = height[0] + height[1] + height[2] - shortest - tallest;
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
    const auto plants = garden.plant_counts();
    for (int pad = 0; pad < kConditions; ++pad) {
        const Dragonfly size =
            pond.pad_of[pad] == 0 ? kDragonflies : dragonfly_due(rules, state.supply, garden, pad);
        const int lacking = std::clamp(rules.pad_threshold[pad] - plants[pad], 0, 3);
        const int jumps =
            garden.frog == kNone ? 5 : std::min<int>(pond.jumps_to[pad][garden.frog], 4);
        features.exactly(size == kDragonflies ? 48 : 24 * int{size == kLarge} + 6 * lacking + jumps,
                         pad == kConditions - 1 ? 49 : 0);
    }
    features.answer(garden.frog == kNone ? 8 : pond.insects_near[garden.frog], 9);
}

// What the tools in the row and those still hidden offer, which differs from edition to edition.
[[gnu::always_inline]] inline void ask_of_tools(auto& features, const Rules& rules,
                                                const Supply& supply, const Garden& garden) {
    // Six bits count each plant, then the lanterns, then the insects.
    static constexpr auto kUnit = [] {
        std::array<uint64_t, kItems> units{};
        for (const Item item : Each<Item>(kItems)) {
            units[item] = bit(6 * (std::min<int>(item, kDropLantern) + int{is_insect(item)}));
        }
        return units;
    }();
    uint64_t counts = 0;
    const auto count = [&](int tool) {
        counts += kUnit[rules.tools[tool][0]] + kUnit[rules.tools[tool][1]];
    };
    for (const int tool : supply.row) {
        if (tool != kNone) count(tool);
    }
    for (size_t i = supply.next_tool; i < rules.deck.size(); ++i) count(supply.tool_order[i]);
    // As many as would be left for two players.
    const int scale = 512 / rules.players;
    const auto left = [&](int kind) {
        return (static_cast<int>((counts >> (6 * kind)) & 63) * scale + 128) >> 8;
    };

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
    int lanterns = garden.used_lanterns;
    for (int lantern = kDropLantern; lantern <= kSwapLantern; ++lantern) {
        features.answer(garden.owned[lantern], 3);
        lanterns += garden.owned[lantern];
    }
    features.answer(lanterns, 7);
    features.answer(std::popcount(garden.leaves), 9);
    features.answer(std::popcount(garden.leaf_colors), 6);
    features.answer(garden.bonuses, 8);
    features.answer(
        garden.dragonflies[kSmall] + garden.dragonflies[kMedium] + garden.dragonflies[kLarge], 8);
    features.answer(std::ranges::min(garden.insects), 8);
    const auto [near, far] = std::minmax(
        {rules.waterfall.steps_left[garden.drops[0]], rules.waterfall.steps_left[garden.drops[1]]});
    features.answer(6 * std::min<int>(near, 5) + std::min<int>(far, 5), 36);
    features.answer(rules.waterfall.insects_near[garden.drops[0]] |
                        rules.waterfall.insects_near[garden.drops[1]],
                    8);
    assert(features.size() == NetworkShape::kFeatures);
}

}  // namespace

Evaluator::Evaluator(const Pergola& valued, const AgentSpec& spec)
    : network_(spec.weights, head_worth(valued.rules().points)) {}

int Evaluator::value(const Rules& valued, const State& state, Seat seat) const {
    std::array<int32_t, kLines> lines;
    const int certain = kPoint * (score_garden(valued.points, state.gardens[seat], lines) +
                                  valued.seat_bonus[seat]);
    const int turns = turns_left(valued, state, seat);
    if (turns == 0) return certain;
    Network<NetworkShape>::Adder adder(network_, {}, 0);
    ask(adder, valued, state, seat, turns);
    return certain + network_.value(adder.sums, bucket_of(turns));
}

TrainingView<NetworkShape> Evaluator::training_view(const Pergola& game, const State& state,
                                                    Seat seat) {
    const Rules& rules = game.rules();
    // The network is asked only between turns, and only of players with turns to come.
    if (state.taken != kNone || Pergola::awaits_chance(state)) return {{}, -1, {}, {}};
    const int turns = turns_left(rules, state, seat);
    FeatureList features;
    ask(features, rules, state, seat, turns);
    return {features.active, turns == 0 ? -1 : bucket_of(turns),
            head_points(rules.points, state.gardens[seat]), head_worth(rules.points)};
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
