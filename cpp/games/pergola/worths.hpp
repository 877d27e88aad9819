// What `greedy` thinks things are worth under some rules, as tables, in sixteenths of a point.
#pragma once

#include <algorithm>

#include "core/bits.hpp"
#include "games/pergola/rules.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

// How many of each thing a garden usually has at the end, and gains in 16 turns.
inline constexpr std::array<int, kThings> kUsualCount{6, 6, 8, 20, 5, 4, 4, 3, 3,
                                                      2, 8, 6, 5,  2, 2, 4, 1};

// Sixteenths of the points that something may lead to.
inline constexpr int kHollyhockSpot = 12;
inline constexpr int kHollyhockPartner = 4;
inline constexpr int kMagnoliaSpot = 10;
inline constexpr int kMagnoliaHeight = 12;
inline constexpr int kSecondBud = 4;
inline constexpr int kLadybugPartner = 8;
inline constexpr int kClematisPartner = 15;
inline constexpr int kClematisSpot = 18;
inline constexpr int kFlowerSpot = 2;
inline constexpr int kPartlyFull = 19;
inline constexpr int kLantern = 8;
inline constexpr int kKeptLantern = 27;
inline constexpr int kNearDragonfly = 2;
inline constexpr int kJarProgress = 12;
inline constexpr int kDropProgress = 27;
// What a move in a flutter must gain, in sixteenths of a point, to count at all.
inline constexpr int kSpentMover = 4;
inline constexpr int kOutOfReach = 1 << 28;

// In place of branches on the garden, which could not be predicted.
constexpr int only_if(bool condition, int value) { return value & -int{condition}; }
constexpr int either(bool condition, int value, int otherwise) {
    return otherwise + only_if(condition, value - otherwise);
}

// Points that are still to be made fade over the last eight turns.
constexpr int faded(int value, int hope) { return (value * hope) >> 3; }

// A ladybug's value depends on the `others` on its level, and on whether one more could join them.
constexpr int seat_place(Insect insect, int perch, int others, int spots) {
    const int by_company = only_if(perch != kFlying, 2 + 2 * others + int{spots > others + 1});
    return either(insect == kLadybug, by_company, perch);
}

inline int for_one(Rate rate) { return 16 * rate.points / rate.per; }

// What a jar or a bonus usually gains in so many turns.
inline int still_to_add(Rate rate, int turns) {
    return for_one(rate) * kUsualCount[rate.counts] * turns / 16;
}

// What a new magnolia may lead to: a ladybug's spot, with some others `beside` it, and higher ones.
inline int magnolia_spot(const Points& points, int beside) {
    return kMagnoliaSpot * points.ladybug[beside + 1] * either(beside < 3, beside + 1, 2);
}
inline int magnolia_height(const Points& points, int level) {
    return kMagnoliaHeight * points.magnolia[std::min(level + 2, kMaxLevel)];
}

inline constexpr std::array kThingOfPlant{kHollyhocks, kHollyhocks, kHollyhocks, kMagnolias,
                                          kMagnolias,  kSmallOnes,  kLargeOnes,  kLavenderLeaves};

struct Worths {
    explicit Worths(const Rules& rules);

    // What one more of a thing earns from the jars and bonuses that a player has, and half of what
    // it would from the others.
    struct Earning {
        int16_t sure;
        int16_t hoped;
    };
    using Earnings = std::array<Earning, kThings>;

    // By kind: the value of an insect on a perch, at the place that `seat_place` gives.
    using Seats = std::array<std::array<int, 2 * kMaxLevel + 4>, kInsects>;
    // Hope is the number of turns that are left, up to this.
    static constexpr int kFullHope = 8;

    // The values of the best and the worst seat in each set of some perches in a row.
    template <int kFirst, int kCount>
    class Extremes {
      public:
        static constexpr uint64_t kPerches = (bit(kCount) - 1) << kFirst;

        Extremes() = default;
        explicit Extremes(const Seats::value_type& values) {
            by_set_[0] = {-kOutOfReach, kOutOfReach};
            for (unsigned set = 1; set < by_set_.size(); ++set) {
                const int value = values[kFirst + std::countr_zero(set)];
                const auto [best, worst] = by_set_[set & (set - 1)];
                by_set_[set] = {std::max(best, value), std::min(worst, value)};
            }
        }

        int best(uint64_t perches) const { return by_set_[(perches & kPerches) >> kFirst][0]; }
        int worst(uint64_t perches) const { return by_set_[(perches & kPerches) >> kFirst][1]; }

      private:
        std::array<std::array<int, 2>, 1 << kCount> by_set_{};
    };
    using LowLevels = Extremes<1, 8>;

    // The values that depend on how much hope there is, and on one or two counts.
    struct Hoped {
        Hoped() = default;
        Hoped(const Worths& usual, const Points& points, int hope);

        Seats seats;
        Extremes<kSmall1, 3> clematis_seats;
        Extremes<kFlower1, 3> flower_seats;
        std::array<std::array<int, 3>, kMaxLevel + 2> hollyhock;  // by level, and the others on it
        // By size, and by 1 more than how many it is ahead of the other size.
        std::array<std::array<int, kMaxLevel + 2>, 2> clematis;
        int second_bud;
        int lantern;
        int swap_lantern;
        int flower;
    };

    std::array<Earnings, 1 << kRates> earnings{};  // by the set of both
    bool pays_for_plants = false;
    int usual_jar = 0;
    int usual_bonus = 0;
    int usual_insect;
    std::array<int, kMaxTurns + 1> jar_share{};    // of a usual jar, by the bees still needed
    std::array<int, kMaxTurns + 1> bonus_share{};  // of a usual bonus, by the steps left
    std::array<Hoped, kFullHope + 1> by_hope{};
    LowLevels butterfly_seats;
    std::array<uint32_t, 1 << kConditions> near{};  // the pads beside these dragonfly pads
    std::array<uint32_t, kInsects> pads_of{};

  private:
    void add_earnings(Rate rate, int place);
    static Seats value_seats(const Points& points, int hope);
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
