#include "games/pergola/evaluation.hpp"

#include <algorithm>
#include <tuple>

#include "games/pergola/prospects.hpp"
#include "games/pergola/want_inputs.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

using ByHead = std::array<int, SmallShape::kHeads>;

// A jar or a bonus that counts something new has no head of its own, and shares this one.
constexpr int kSpareHead = 0;

// In 1/16 points. A unit is about a point under the standard rules.
ByHead head_worth(const Points& points) {
    const auto rate = [&](int place, int things) {
        const Rate each = points.rate(place);
        return is_usual(points, place) ? 16 * things * each.points / each.per : 0;
    };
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
            rate(kButterflyJar, 1),
            rate(kLadybugJar, 1),
            rate(kLeafJar, 2),
            rate(kLanternJar, 1),
            rate(+kJars + kSetBonus, 1),
            rate(+kJars + kDragonflyBonus, 1),
            rate(+kJars + kJarBonus, 1) / 2,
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
    for (int place = 0; place < kRates; ++place, ++next) {
        const Rate rate = points.rate(place);
        if (!owns_rate(garden, place)) continue;
        (is_usual(points, place) ? *next : heads[kSpareHead]) += rate(garden.count(rate.counts));
    }
    *next = lines[kLeafLine];
    return heads;
}

int turns_left(const Rules& rules, const State& state, Seat seat) {
    if (Pergola::is_over(state)) return 0;
    return rules.turns - state.round + int{seat >= state.player};
}

template <class Shape>
[[gnu::always_inline]] inline void ask_all(auto& features, const Rules& rules, const State& state,
                                           Seat seat, int turns) {
    ask(features, rules, state, seat, turns);
    if constexpr (Large<Shape>) {
        ask_more(features, rules, state, seat, turns);
        ask_of_wants(features, rules, state, seat, turns);
    }
}

}  // namespace

template <class Shape>
Evaluator<Shape>::Evaluator(const Pergola& valued, const AgentSpec& spec)
    : network_(spec.weights, head_worth(valued.rules().points)),
      has_unusual_rates_(has_unusual_rates(valued.rules().points)) {}

template <class Shape>
int Evaluator<Shape>::value(const Rules& valued, const State& state, Seat seat) const {
    std::array<int32_t, kLines> lines;
    const int certain = kPoint * (score_garden(valued.points, state.gardens[seat], lines) +
                                  valued.seat_bonus[seat]);
    const int turns = turns_left(valued, state, seat);
    if (turns == 0) return certain;
    typename Network<Shape>::Adder adder(network_, {}, 0);
    ask_all<Shape>(adder, valued, state, seat, turns);
    const int hoped = has_unusual_rates_ ? prospects(valued, state.gardens[seat], turns) : 0;
    return certain + hoped + network_.value(adder.sums, bucket_of(turns));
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
    ByHead points = head_points(rules.points, state.gardens[seat]);
    // The network is to learn only what the prospects leave out.
    points[kSpareHead] += (prospects(rules, state.gardens[seat], turns) + kPoint / 2) / kPoint;
    return {features.active, turns == 0 ? -1 : bucket_of(turns), points, head_worth(rules.points)};
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
