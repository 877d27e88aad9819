#include "games/pergola/evaluation.hpp"

#include <algorithm>
#include <tuple>

#include "games/pergola/more_inputs.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

using ByHead = std::array<int, SmallShape::kHeads>;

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

template <class Shape>
[[gnu::always_inline]] inline void ask_all(auto& features, const Rules& rules, const State& state,
                                           Seat seat, int turns) {
    ask(features, rules, state, seat, turns);
    if constexpr (Large<Shape>) ask_more(features, rules, state, seat, turns);
}

}  // namespace

template <class Shape>
Evaluator<Shape>::Evaluator(const Pergola& valued, const AgentSpec& spec)
    : network_(spec.weights, head_worth(valued.rules().points)) {}

template <class Shape>
int Evaluator<Shape>::value(const Rules& valued, const State& state, Seat seat) const {
    std::array<int32_t, kLines> lines;
    const int certain = kPoint * (score_garden(valued.points, state.gardens[seat], lines) +
                                  valued.seat_bonus[seat]);
    const int turns = turns_left(valued, state, seat);
    if (turns == 0) return certain;
    typename Network<Shape>::Adder adder(network_, {}, 0);
    ask_all<Shape>(adder, valued, state, seat, turns);
    return certain + network_.value(adder.sums, bucket_of(turns));
}

template class Evaluator<SmallShape>;
template class Evaluator<LargeShape>;

TrainingView<LargeShape> training_view(const Pergola& game, const State& state, Seat seat) {
    const Rules& rules = game.rules();
    // The network is asked only between turns, and only of players with turns to come.
    if (state.taken != kNone || Pergola::awaits_chance(state)) return {{}, -1, {}, {}};
    const int turns = turns_left(rules, state, seat);
    FeatureList features;
    ask_all<LargeShape>(features, rules, state, seat, turns);
    return {features.active, turns == 0 ? -1 : bucket_of(turns),
            head_points(rules.points, state.gardens[seat]), head_worth(rules.points)};
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
