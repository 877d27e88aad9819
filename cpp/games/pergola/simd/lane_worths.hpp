// The tables of worths.hpp, in which all lanes look something up at once.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "core/lane_values.hpp"
#include "games/pergola/worths.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola::simd {

using namespace lanes;

// Each of a turn's two items, and its action, brings at most one of any thing.
inline constexpr int kMostThingsInTurn = 3;

struct LaneWorths : Worths {
    struct HopedTables {
        ValueTable ladybug_seats;
        ValueTable hollyhock;  // by three times the level below, plus the others on the level
        std::array<ValueTable, 2> clematis;
        ValueTable flower;  // by the empty ones
    };

    explicit LaneWorths(const Rules& rules)
        : Worths(rules),
          butterfly_levels(table_of(by_hope[0].seats[kButterfly])),
          magnolia_spots(kMaxLevel + 1,
                         [&](int beside) { return magnolia_spot(rules.points, beside); }),
          jar_shares(table_of(jar_share)),
          jar_thresholds(thresholds_of(rules)) {
        for (const Hoped& own : by_hope) {
            hoped_tables.push_back(
                {table_of(own.seats[kLadybug]),
                 {3 * (kMaxLevel + 1), [&](int i) { return own.hollyhock[1 + i / 3][i % 3]; }},
                 {table_of(own.clematis[0]), table_of(own.clematis[1])},
                 {kMaxLevel + 1, [&](int empty) { return own.flower >> std::min(empty, 16); }}});
        }
        for (int place = 0; place < kRates; ++place) {
            const Rate rate = rules.points.rate(place);
            scores.emplace_back(kMostThingsInTurn * rules.turns + 1,
                                [&](int things) { return 16 * rate(things); });
            for (const Thing thing : Each<Thing>(kThings))
                rates_for[thing] |= bit_if(earnings[bit(place)][thing].sure != 0, place);
        }
    }

    // Whether every value is sure to fit in 16 bits. The largest is that of a tool at the bird's
    // space: 4 terms for each item, and 13 for the leaf. At the drop's, it has 12 and a bonus.
    static bool fit(const Rules& rules) {
        constexpr int kMostTerm = 1400;
        constexpr int kMostBonus = 12'000;
        const Points& points = rules.points;
        const Worths worths(rules);
        int earned = 0;
        for (int place = 0; place < kRates; ++place) {
            const Rate rate = points.rate(place);
            const int now = 16 * rate(kMostThingsInTurn * rules.turns);
            if (now + still_to_add(rate, rules.turns) > kMostBonus) return false;
            earned += for_one(rate);
        }
        const int most_points =
            std::max({std::ranges::max(points.magnolia), std::ranges::max(points.ladybug),
                      std::ranges::max(points.dragonfly), points.lavender_leaf, points.leaf_color});
        int term = std::max({earned, worths.usual_jar, worths.usual_bonus,
                             kKeptLantern * worths.usual_insect / 16,
                             (3 * kMagnoliaSpot + kMagnoliaHeight) * most_points});
        const auto cover = [&](const auto& rows) {
            for (const auto& row : rows) {
                for (const int value : row) term = std::max(term, std::abs(value));
            }
        };
        for (const Hoped& own : worths.by_hope) {
            cover(own.seats);
            cover(own.hollyhock);
            cover(own.clematis);
        }
        return term <= kMostTerm;
    }

    ValueTable butterfly_levels;
    ValueTable magnolia_spots;
    ValueTable jar_shares;
    Lookup jar_thresholds;                     // by the set of jars
    std::vector<HopedTables> hoped_tables;     // by hope
    std::vector<ValueTable> scores;            // by jar or bonus, and by what it counts
    std::array<uint8_t, kThings> rates_for{};  // the jars and bonuses that pay for a thing

  private:
    static ValueTable table_of(const auto& values) {
        return {static_cast<int>(values.size()), [&](int index) { return values[index]; }};
    }

    static Lookup thresholds_of(const Rules& rules) {
        std::array<uint8_t, 16> by_set{};
        for (unsigned set = 0; set < by_set.size(); ++set) {
            by_set[set] =
                static_cast<uint8_t>(std::min(rules.jar_threshold[std::popcount(set)], 255));
        }
        return Lookup(by_set);
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola::simd
