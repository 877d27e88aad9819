// All that one player owns.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/bits.hpp"
#include "games/pergola/types.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

// A count for each perch or level, with the set of those that are not zero.
struct Counts {
    uint64_t present = 0;
    std::array<uint8_t, kMaxLevel + 4> at{};

    void add(int index, int count = 1) {
        at[index] += count;
        present |= bit_if(count > 0, index);
    }

    void remove(int index) { present ^= bit_if(--at[index] == 0, index); }

    void remove_if(bool wanted, int index) {
        at[index] -= wanted;
        present ^= bit_if(wanted & (at[index] == 0), index);
    }

    int highest() const { return static_cast<int>(std::bit_width(present | 1)) - 1; }
};

// Where the insects of one kind are, and where more can land. For bees these count plants:
// held.at[kLarge2] have two bees, and free.at[kLarge2] have one and so could take a second.
struct Perches {
    Counts held;
    Counts free{bit(kFlying), {255}};  // The air has room for more than a game can give.
};

// The bee perches that share a plant with the one before them, and with the one after.
inline constexpr uint64_t kFollowsBee = bit(kLarge2) | bit(kFlower2) | bit(kFlower3);
inline constexpr uint64_t kLeavesRoom = kFollowsBee >> 1;
inline constexpr uint64_t kOnClematis = bit(kSmall1) | bit(kLarge1) | bit(kLarge2);

struct Garden {
    std::array<Perches, kInsects> perches;
    Counts buds{bit(1), {0, 1}};  // by the level that a magnolia would reach; the ground is one
    uint64_t leaves = 0;
    // Hollyhock heights, plants of each kind, and unused lanterns. All magnolias count as single.
    std::array<uint8_t, kFirstInsect> owned{};
    std::array<uint8_t, kInsects> insects{};
    std::array<uint8_t, kDragonflies> dragonflies{};
    uint8_t used_lanterns = 0;
    uint8_t leaf_colors = 0;     // a set
    uint8_t jars = 0;            // a set
    uint8_t bonuses = 0;         // a set
    uint8_t dragonfly_pads = 0;  // the set of those that have given one
    uint8_t frog = kNone;
    std::array<uint8_t, 2> drops{};

    int magnolias_on(int level) const {
        return perches[kLadybug].held.at[level] + perches[kLadybug].free.at[level];
    }

    // From the shortest column to the tallest.
    std::array<int, 3> hollyhock_heights() const {
        const int blue = owned[kBlueHollyhock];
        const int yellow = owned[kYellowHollyhock];
        const int red = owned[kRedHollyhock];
        const int shortest = std::min(std::min(blue, yellow), red);
        const int tallest = std::max(std::max(blue, yellow), red);
        return {shortest, blue + yellow + red - shortest - tallest, tallest};
    }

    int bees_on_clematis() const {
        const auto& plants = perches[kBee].held.at;
        return plants[kSmall1] + plants[kLarge1] + 2 * plants[kLarge2];
    }

    int hollyhocks() const {
        return owned[kBlueHollyhock] + owned[kYellowHollyhock] + owned[kRedHollyhock];
    }
    int clematis() const { return owned[kSmallClematis] + owned[kLargeClematis]; }
    int unused_lanterns() const {
        return owned[kDropLantern] + owned[kFrogLantern] + owned[kInsectLantern] +
               owned[kSwapLantern];
    }

    // P24, P29, P31
    int count(Thing thing) const {
        const auto& [held, free] = perches[kBee];
        switch (thing) {
                // clang-format off
            case kAllInsects: return insects[kButterfly] + insects[kLadybug] + insects[kBee];
            case kSets: return std::ranges::min(insects);
            case kAllDragonflies:
                return dragonflies[kSmall] + dragonflies[kMedium] + dragonflies[kLarge];
            case kLeaves: return std::popcount(leaves);
            case kLeafColors: return std::popcount(leaf_colors);
            case kLanterns: return unused_lanterns() + used_lanterns;
            case kFilledJars: return std::popcount(jars);
            case kHollyhocks: return hollyhocks();
            case kMagnolias: return owned[kSingleMagnolia];
            case kAllClematis: return clematis();
            case kSmallOnes: return owned[kSmallClematis];
            case kLargeOnes: return owned[kLargeClematis];
            case kLavenderLeaves: return owned[kLavenderLeaf];
            case kLavenderFlowers:
                return free.at[kFlower1] + held.at[kFlower1] + held.at[kFlower2] + held.at[kFlower3];
            default: return insects[thing];
                // clang-format on
        }
    }

    // P8, P9, P13. Takes any item but a magnolia or an insect, and returns how many there now are.
    // A table stands in for branches on the item, which could not be predicted.
    int gain_without_choice(Item item) {
        struct Spot {
            uint8_t insect, perch, rises, count;
        };
        constexpr Spot kHollyhock{kButterfly, 0, 1, 1};
        static constexpr std::array<Spot, kFirstInsect> kNewSpot{
            kHollyhock,           kHollyhock, kHollyhock, {}, {}, {kBee, kSmall1, 0, 1},
            {kBee, kLarge1, 0, 1}};
        const Spot spot = kNewSpot[item];
        const int count = ++owned[item];
        perches[spot.insect].free.add(spot.perch + spot.rises * count, spot.count);
        return count;
    }

    // P10, P12
    void grow_magnolia(Item item, int level) {
        ++owned[kSingleMagnolia];
        buds.remove(level);
        buds.add(level + 1, item == kDoubleMagnolia ? 2 : 1);
        perches[kLadybug].free.add(level);
    }

    void grow_flowers(int count) { perches[kBee].free.add(kFlower1, count); }

    void use_lantern(Item lantern) {
        --owned[lantern];
        ++used_lanterns;
    }

    // P6. The perch is free, or kFlying.
    void land(Insect insect, int perch) {
        auto& [held, free] = perches[insect];
        ++insects[insect];
        held.add(perch);
        free.remove(perch);
        // A bee changes which perches its plant offers. A branch on that could not be predicted.
        const bool follows = has_bit(kFollowsBee & all_if(insect == kBee), perch);
        held.remove_if(follows, perch - int{follows});
        free.add(perch + 1, has_bit(kLeavesRoom & all_if(insect == kBee), perch));
    }

    void lift(Insect insect, int perch) {
        auto& [held, free] = perches[insect];
        --insects[insect];
        held.remove(perch);
        free.add(perch);
        const bool follows = has_bit(kFollowsBee & all_if(insect == kBee), perch);
        held.add(perch - int{follows}, follows);
        free.remove_if(has_bit(kLeavesRoom & all_if(insect == kBee), perch), perch + 1);
    }

    // P17. Where an insect on this perch could move.
    uint64_t destinations(Insect insect, int perch) const {
        const auto& [held, free] = perches[insect];
        // A bee cannot take the spot beside its own, unless another plant offers the same.
        const bool only_own_plant =
            (insect == kBee) & has_bit(kLeavesRoom, perch) & (held.at[perch] == 1);
        return free.present & ~bit(kFlying) & ~bit(perch) & ~bit_if(only_own_plant, perch + 1);
    }

    // The perches that hold an insect and have a destination.
    uint64_t movable(Insect insect) const {
        const auto& [held, all_free] = perches[insect];
        const uint64_t free = all_free.present & ~bit(kFlying);
        const uint64_t lowest = free & -free;
        uint64_t stuck = lowest & all_if(free == lowest);
        if (insect == kBee) {
            // A plant that is the only one of its kind to hold so many.
            const uint64_t only = bit_if(held.at[kLarge1] == 1, kLarge1) |
                                  bit_if(held.at[kFlower1] == 1, kFlower1) |
                                  bit_if(held.at[kFlower2] == 1, kFlower2);
            stuck |= only & ((stuck >> 1) | (lowest & all_if(free == 3 * lowest)));
        }
        return held.present & ~stuck & all_if(free != 0);
    }

    bool is_alone(Insect insect, int perch) const {
        return perches[insect].held.at[perch] == 1 &&
               !(insect == kBee && has_bit(kFollowsBee, perch));
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
