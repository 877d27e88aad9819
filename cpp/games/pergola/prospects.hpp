// What a garden can still hope for from the jars and bonuses that count something new (P31). The
// networks know only the usual ones, so this guess is added to theirs. A refit learns what it gets
// wrong.
#pragma once

#include <algorithm>
#include <array>

#include "agents/network.hpp"
#include "games/pergola/heuristic.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

inline bool owns_rate(const Garden& garden, int place) {
    return has_bit(garden.jars | garden.bonuses << kJars, place);
}

inline bool is_usual(const Points& points, int place) {
    constexpr std::array kUsualParts{kButterflies, kLadybugs,       kLeaves,    kLanterns,
                                     kSets,        kAllDragonflies, kFilledJars};
    return points.rate(place).counts == kUsualParts[place];
}

inline bool has_unusual_rates(const Points& points) {
    bool found = false;
    for (int place = 0; place < kRates; ++place) found |= !is_usual(points, place);
    return found;
}

// Roughly, the turns that it takes to earn one more jar, or one more bonus.
inline int way_to_jar(const Rules& rules, const Garden& garden) {
    const int bees = std::min(rules.jar_threshold[std::popcount(garden.jars)], 1000);
    const int spots = garden.owned[kSmallClematis] + 2 * garden.owned[kLargeClematis];
    return std::max(bees - garden.bees_on_clematis(), 1) + std::max(bees - spots, 0);
}

inline int way_to_bonus(const Rules& rules, const Garden& garden) {
    int way = 1000;
    for (const int place : garden.drops) {
        if (const int steps = rules.waterfall.steps_left[place]; steps > 0) {
            way = std::min(way, 2 * steps);
        }
    }
    return way;
}

// In 1/kPoint, beyond what the garden scores now.
inline int prospects(const Rules& rules, const Garden& garden, int turns) {
    // What the network has counted already for a jar or a bonus that is still to be chosen.
    constexpr int kOtherChoice = 4 * kPoint;
    int sum = 0;
    for (int place = 0; place < kRates && turns > 0; ++place) {
        if (is_usual(rules.points, place)) continue;
        const Rate rate = rules.points.rate(place);
        const int count = garden.count(rate.counts);
        const int sixteenths = 16 * count + kUsualCount[rate.counts] * turns;
        const int at_end = kPoint / 16 * rate.points * sixteenths / rate.per;
        if (owns_rate(garden, place)) {
            sum += at_end - kPoint * rate(count);
            continue;
        }
        const int way = place < kJars ? way_to_jar(rules, garden) : way_to_bonus(rules, garden);
        const int gain = std::max(at_end - kOtherChoice, at_end / 4);
        sum += gain * std::max(2 * turns - way, 0) / (2 * turns);
    }
    return sum;
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
