// All that one player owns.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/bits.hpp"
#include "pergola/types.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

// A count for each perch or level, with the set of those that are not zero.
struct Counts {
    uint64_t present = 0;
    std::array<uint8_t, kMaxLevel + 4> at{};

    void add(int index, int count = 1) {
        at[index] += count;
        present |= bit_if(count > 0, index);
    }

    void remove(int index) { present &= ~bit_if(--at[index] == 0, index); }

    int highest() const { return static_cast<int>(std::bit_width(present | 1)) - 1; }
};

// Where the insects of one kind are, and where more can land. For bees these count plants:
// held.at[kLarge2] have two bees, and free.at[kLarge2] have one and so could take a second.
struct Perches {
    Counts held;
    Counts free;
};

// The bee perches that share a plant with the one before them, and with the one after.
inline constexpr uint64_t kFollowsBee = bit(kLarge2) | bit(kFlower2) | bit(kFlower3);
inline constexpr uint64_t kLeavesRoom = kFollowsBee >> 1;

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

    int bees_on_clematis() const {
        const auto& plants = perches[kBee].held.at;
        return plants[kSmall1] + plants[kLarge1] + 2 * plants[kLarge2];
    }

    // P21
    std::array<int, kConditions> plant_counts() const {
        return {owned[kSingleMagnolia], owned[kSmallClematis] + owned[kLargeClematis],
                owned[kBlueHollyhock] + owned[kYellowHollyhock] + owned[kRedHollyhock],
                owned[kLavenderLeaf]};
    }

    // P8, P9
    void grow_hollyhock(int color) { perches[kButterfly].free.add(++owned[color]); }

    // P10, P12
    void grow_magnolia(int item, int level) {
        ++owned[kSingleMagnolia];
        buds.remove(level);
        buds.add(level + 1, item == kDoubleMagnolia ? 2 : 1);
        perches[kLadybug].free.add(level);
    }

    // P13
    void grow_clematis(int item) {
        ++owned[item];
        perches[kBee].free.add(item == kSmallClematis ? kSmall1 : kLarge1);
    }

    void grow_flower() { perches[kBee].free.add(kFlower1); }

    void use_lantern(int lantern) {
        --owned[lantern];
        ++used_lanterns;
    }

    // P6. The perch is free, or kFlying.
    void land(int insect, int perch) {
        auto& [held, free] = perches[insect];
        ++insects[insect];
        held.add(perch);
        if (perch == kFlying) return;
        free.remove(perch);
        if (insect != kBee) return;
        if (has_bit(kFollowsBee, perch)) held.remove(perch - 1);
        if (has_bit(kLeavesRoom, perch)) free.add(perch + 1);
    }

    void lift(int insect, int perch) {
        auto& [held, free] = perches[insect];
        --insects[insect];
        held.remove(perch);
        if (perch == kFlying) return;
        free.add(perch);
        if (insect != kBee) return;
        if (has_bit(kFollowsBee, perch)) held.add(perch - 1);
        if (has_bit(kLeavesRoom, perch)) free.remove(perch + 1);
    }

    // P17. Where an insect on this perch could move.
    uint64_t destinations(int insect, int perch) const {
        const auto& [held, free] = perches[insect];
        // A bee cannot take the spot beside its own, unless another plant offers the same.
        const bool only_own_plant =
            (insect == kBee) & has_bit(kLeavesRoom, perch) & (held.at[perch] == 1);
        return free.present & ~bit(perch) & ~bit_if(only_own_plant, perch + 1);
    }

    // The perches from which an insect could move.
    uint64_t movable(int insect) const {
        const uint64_t held = perches[insect].held.present;
        const uint64_t free = perches[insect].free.present;
        // Only the lowest free perch, or the one just below it, can rule out all the free ones.
        const int lowest = std::countr_zero(free | bit(kMaxLevel + 1));
        const uint64_t stuck = bit_if(destinations(insect, lowest) == 0, lowest) |
                               bit_if(destinations(insect, lowest - 1) == 0, lowest - 1);
        return free == 0 ? 0 : held & ~stuck;
    }

    bool is_alone(int insect, int perch) const {
        return perches[insect].held.at[perch] == 1 &&
               !(insect == kBee && has_bit(kFollowsBee, perch));
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
