// What `skilled` makes of one seat's garden in every lane. The twin of ../inputs.hpp and
// ../score.cpp.
#pragma once

#include "agents/lane_network.hpp"
#include "games/pergola/evaluation.hpp"
#include "games/pergola/simd/lane_options.hpp"
#include "games/pergola/simd/lane_worths.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola::simd {

using ByLane = std::array<int, kLanes>;

class LaneEvaluator {
  public:
    LaneEvaluator(const Pergola& game, const AgentSpec& spec)
        : rules_(game.rules()),
          scalar_(game, spec),
          ladybug_points_(kMaxLevel + 1,
                          [&](int count) { return count * rules_.points.ladybug[count]; }),
          for_two_players_(kMostStock + 1, 0,
                           [&](int count) { return for_two_players(rules_, count); }),
          near_frog_(rules_.pond.pads, 8, [&](int pad) { return rules_.pond.insects_near[pad]; }),
          steps_left_(
              kMaxPlaces, 0,
              [&](int place) { return std::min<int>(rules_.waterfall.steps_left[place], 5); }),
          near_drop_(kMaxPlaces, 0,
                     [&](int place) { return rules_.waterfall.insects_near[place]; }) {
        for (const auto& jumps : rules_.pond.jumps_to)
            jumps_to_.emplace_back(rules_.pond.pads, 5,
                                   [&](int pad) { return std::min<int>(jumps[pad], 4); });
    }

    // In 1/kPoint, for the wanted lanes. The seat has so many turns to come.
    [[gnu::noinline]] void value(const LaneView& view, const LaneWorths& worths, Seat seat,
                                 int turns, Mask wanted, ByLane& values) const {
        const Values certain = score(view.garden, worths) + rules_.seat_bonus[seat];
        for (int lane = 0; lane < kLanes; ++lane) values[lane] = kPoint * certain[lane];
        if (turns == 0) return;
        Answers answers;
        ask(view, worths, turns, answers);
        const auto& network = scalar_.network();
        for (const int lane : EachBit{lane_bits(wanted)})
            values[lane] +=
                network.value(add_answers(network, {}, answers, lane), bucket_of(turns));
    }

  private:
    using Answers = LaneAnswers<61>;

    // Larger stocks all get the last answer.
    static constexpr int kMostStock = 31;

    static Bytes up_to(int most, Bytes count) { return min(count, all(most)); }

    static std::array<Bytes, 3> sorted(std::array<Bytes, 3> three) {
        for (const int i : {0, 1, 0}) {
            const Bytes lower = min(three[i], three[i + 1]);
            three[i + 1] = max(three[i], three[i + 1]);
            three[i] = lower;
        }
        return three;
    }

    static std::array<Bytes, 3> hollyhock_heights(const LaneGarden& garden) {
        return sorted({garden.owned[0], garden.owned[1], garden.owned[2]});
    }

    [[gnu::noinline]] Values score(const LaneGarden& garden, const LaneWorths& worths) const {
        const Points& points = rules_.points;
        Values sum = 0;
        const auto add = [&](Bytes count, int each) { sum = sum + Values::widen(count) * each; };
        const auto [shortest, middle, tallest] = hollyhock_heights(garden);
        add(shortest, points.hollyhocks[3]);  // P8
        add(middle - shortest, points.hollyhocks[2]);
        add(tallest - middle, points.hollyhocks[1]);
        const auto& [butterflies, tree, bees] = garden.perches;
        for (int level = 1; level < butterflies.size; ++level)
            add(butterflies.held[level], points.butterfly[level]);  // P9
        for (int level = 1; level < tree.size; ++level) {
            add(tree.held[level] + tree.free[level], points.magnolia[level]);  // P11
            sum = sum + ladybug_points_[tree.held[level]];                     // P12
        }
        add(min(garden.owned[kSmallClematis], garden.owned[kLargeClematis]),
            points.clematis_pair);  // P13
        for (const int full : {kSmall1, kLarge2, kFlower3})
            add(bees.held[full], points.bee_plant[full]);        // P15
        add(garden.owned[kLavenderLeaf], points.lavender_leaf);  // P14
        for (int size = 0; size < kDragonflies; ++size)
            add(garden.dragonflies[size], points.dragonfly[size]);  // P16
        add(garden.count(kLeafColors), points.leaf_color);          // P19
        for (int place = 0; place < kRates; ++place) {              // P24, P29
            const Values sixteenths = worths.scores[place][garden.count(points.rate(place).counts)];
            sum = sum + only(garden.owns_rate(place), sixteenths >> 4);
        }
        return sum;
    }

    [[gnu::noinline]] void ask(const LaneView& view, const LaneWorths& worths, int turns,
                               Answers& __restrict answers) const {
        const LaneGarden& garden = view.garden;
        LaneQuestions features{answers.data(), 0};
        features.answer(all(turns), 16);
        features.answer(all(rules_.players - 1), 4);
        ask_of_hollyhocks(features, garden);
        ask_of_magnolias(features, garden);
        ask_of_bees(features, garden, worths.jar_thresholds[garden.jars]);
        ask_of_pond(features, view);
        ask_of_tools(features, view.table.supply.stock, garden);
        for (int lantern = kDropLantern; lantern <= kSwapLantern; ++lantern)
            features.answer(garden.owned[lantern], 3);
        features.answer(garden.count(kLanterns), 7);
        features.answer(garden.leaves, 9);
        features.answer(garden.count(kLeafColors), 6);
        features.answer(garden.bonuses, 8);
        features.answer(garden.count(kAllDragonflies), 8);
        features.answer(garden.count(kSets), 8);
        const Bytes one = steps_left_[garden.drops[0]];
        const Bytes other = steps_left_[garden.drops[1]];
        features.answer(times(6, min(one, other)) + max(one, other), 36);
        features.answer(near_drop_[garden.drops[0]] | near_drop_[garden.drops[1]], 8);
        assert(features.first == SmallShape::kFeatures &&
               features.next == answers.data() + answers.size());
    }

    static void ask_of_hollyhocks(LaneQuestions& features, const LaneGarden& garden) {
        const auto& [held, free, size] = garden.perches[kButterfly];
        const auto [shortest, middle, tallest] = hollyhock_heights(garden);
        Bytes high_spots{};
        for (int level = 4; level < size; ++level) high_spots += free[level];
        features.answer(times(4, up_to(3, middle - shortest)) + up_to(3, tallest - middle), 16);
        features.answer(shortest, 5);
        features.answer(tallest, 7);
        features.answer(free[1], 4);
        features.answer(free[2] + free[3], 5);
        features.answer(high_spots, 4);
        features.answer(held[1], 4);
        features.answer(held[2] + held[3], 5);
        features.answer(held[kFlying], 4);
        features.answer(garden.insects[kButterfly], 10);
    }

    static void ask_of_magnolias(LaneQuestions& features, const LaneGarden& garden) {
        static constexpr Lookup kNarrower({0, 1, 3, 6, 10});
        const auto& [held, free, size] = garden.perches[kLadybug];
        Bytes top{};
        Bytes top_buds{};
        for (int level = 1; level <= size; ++level) {
            top = select(some(garden.buds[level]), all(level), top);
            top_buds = select(some(garden.buds[level]), garden.buds[level], top_buds);
        }
        features.answer(times(3, up_to(6, top)) + up_to(3, top_buds) - 4, 18);
        std::array<Bytes, 6> by_depth{};
        for (int level = 1; level < size; ++level) {
            const Bytes width = up_to(4, held[level] + free[level]);
            const Bytes seated = kNarrower[width] + min(held[level], width);
            const Bytes answer = only(some(width), times(3, seated) + up_to(2, garden.buds[level]));
            for (int i = 0; i < 6; ++i) by_depth[i] |= only(is(top, level + 1 + i), answer);
        }
        for (int i = 0; i < 6; ++i) features.exactly(by_depth[i], i == 5 ? 45 : 0);
        features.answer(held[kFlying], 4);
        features.answer(garden.insects[kLadybug], 10);
    }

    void ask_of_bees(LaneQuestions& features, const LaneGarden& garden, Bytes threshold) const {
        const auto& [held, free, size] = garden.perches[kBee];
        const Bytes small = garden.owned[kSmallClematis];
        const Bytes large = garden.owned[kLargeClematis];
        features.answer(excess(small + 3, large), 7);
        features.answer(free[kSmall1], 4);
        features.answer(free[kLarge1], 4);
        for (const int perch : {kLarge2, kFlower1, kFlower2, kFlower3})
            features.answer(free[perch], 3);
        features.answer(held[kFlower3], 3);
        features.answer(held[kFlying], 4);
        const Bytes lacks_bees = up_to(5, excess(threshold, garden.bees_on_clematis()));
        features.answer(times(6, lacks_bees) + up_to(5, excess(threshold, small + large + large)),
                        36);
        features.answer(garden.insects[kBee], 12);
        features.answer(garden.jars, 16);
        features.answer(all(rules_.leaves_per_gift - 1) - garden.leaves_since_gift, 3);
    }

    void ask_of_pond(LaneQuestions& features, const LaneView& view) const {
        const auto lacking = view.plants_lacking();
        for (int pad = 0; pad < kConditions; ++pad) {
            const Bytes way = unless(view.gives_medium(pad), all(24)) +
                              times(6, up_to(3, lacking[pad])) + jumps_to_[pad][view.garden.frog];
            features.exactly(rules_.pond.pad_of[pad] == 0
                                 ? all(48)
                                 : select(view.has_dragonfly_due(pad), way, all(48)),
                             pad == kConditions - 1 ? 49 : 0);
        }
        features.answer(near_frog_[view.garden.frog], 9);
    }

    void ask_of_tools(LaneQuestions& features, const LaneStock& stock,
                      const LaneGarden& garden) const {
        const auto left = [&](Bytes count) { return for_two_players_[up_to(kMostStock, count)]; };
        const auto& owned = garden.owned;
        const auto by_height =
            sorted({times(4, owned[0]), times(4, owned[1]) + 1, times(4, owned[2]) + 2});
        for (const Bytes column : by_height) {
            const Bytes color = column & 3;
            const Bytes count =
                select(is_zero(color), stock[0], select(is(color, 1), stock[1], stock[2]));
            features.answer(
                times(3, up_to(6, left(count))) + up_to(2, (by_height[2] >> 2) - (column >> 2)),
                21);
        }
        for (const int size : {kSmallClematis, kLargeClematis}) {
            const Bytes behind =
                excess(owned[+kSmallClematis + kLargeClematis - size], owned[size]);
            features.answer(times(3, up_to(7, left(stock[size]))) + up_to(2, behind), 24);
        }
        for (const int kind :
             {+kSingleMagnolia, +kDoubleMagnolia, +kLavenderLeaf, +kDropLantern, kDropLantern + 1})
            features.answer(left(stock[kind]), 12);
    }

    const Rules& rules_;
    Evaluator<SmallShape> scalar_;
    ValueTable ladybug_points_;  // by their number on a level
    ByteTable for_two_players_;
    ByteTable near_frog_;
    ByteTable steps_left_;
    ByteTable near_drop_;
    std::vector<ByteTable> jumps_to_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola::simd
