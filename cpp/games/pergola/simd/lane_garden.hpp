// One seat's garden in every lane. The twin of garden.hpp.
#pragma once

#include <algorithm>
#include <array>

#include "core/lanes.hpp"
#include "games/pergola/garden.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola::simd {

using namespace lanes;

// An argument that is kNone in a lane leaves that lane as it is.
inline Mask is(Bytes values, int value) { return equal(values, all(value)); }
inline Mask some(Bytes counts) { return ~is_zero(counts); }
inline Mask lacks(Bytes set, int member) { return ~has(set, all(1 << member)); }
inline Bytes or_none(Mask mask, Bytes values) { return select(mask, values, all(kNone)); }

using ByLevel = std::array<Bytes, kMaxLevel + 3>;

// Counts by perch. Loops stop at `size`, past which all lanes hold zeros.
struct LanePerches {
    ByLevel held;
    ByLevel free;
    int size;
};

// All of a garden that has no levels.
struct LaneBelongings {
    std::array<Bytes, kFirstInsect> owned;
    std::array<Bytes, kInsects> insects;
    std::array<Bytes, kDragonflies> dragonflies;
    Bytes used_lanterns;
    Bytes leaves_since_gift;
    Bytes leaves;
    Bytes leaf_colors;  // This and the next three are sets.
    Bytes jars;
    Bytes bonuses;
    Bytes dragonfly_pads;
    Bytes frog;
    std::array<Bytes, 2> drops;
};

struct LaneGarden : LaneBelongings {
    std::array<LanePerches, kInsects> perches;
    ByLevel buds;

    void clear() {
        *this = LaneGarden{};
        perches[kButterfly].size = perches[kLadybug].size = 1;
        perches[kBee].size = kBeePerches;
        buds[1] = all(1);
        frog = all(kNone);
    }

    // Far quicker than an assignment, as it leaves out the levels that neither has reached.
    [[gnu::noinline]] void copy(const LaneGarden& other) {
        for (int level = 0; level <= std::max(perches[kLadybug].size, other.perches[kLadybug].size);
             ++level)
            buds[level] = other.buds[level];
        for (int kind = 0; kind < kInsects; ++kind) {
            auto& [held, free, size] = perches[kind];
            const LanePerches& theirs = other.perches[kind];
            for (int perch = 0, end = std::max(size, theirs.size); perch < end; ++perch) {
                held[perch] = theirs.held[perch];
                free[perch] = theirs.free[perch];
            }
            size = theirs.size;
        }
        static_cast<LaneBelongings&>(*this) = other;
    }

    // Of the jars, and then the bonuses.
    Mask owns_rate(int place) const {
        return place < kJars ? has(jars, all(1 << place)) : has(bonuses, all(1 << (place - kJars)));
    }

    Bytes bees_on_clematis() const {
        const ByLevel& plants = perches[kBee].held;
        return plants[kSmall1] + plants[kLarge1] + plants[kLarge2] + plants[kLarge2];
    }

    // P24, P29, P31
    Bytes count(Thing thing) const {
        const auto& [held, free, size] = perches[kBee];
        switch (thing) {
                // clang-format off
            case kAllInsects: return insects[kButterfly] + insects[kLadybug] + insects[kBee];
            case kSets: return min(min(insects[kButterfly], insects[kLadybug]), insects[kBee]);
            case kAllDragonflies:
                return dragonflies[kSmall] + dragonflies[kMedium] + dragonflies[kLarge];
            case kLeaves: return leaves;
            case kLeafColors: return kSetSize[leaf_colors & 15] + kSetSize[leaf_colors >> 4];
            case kLanterns:
                return used_lanterns + owned[kDropLantern] + owned[kFrogLantern] +
                       owned[kInsectLantern] + owned[kSwapLantern];
            case kFilledJars: return kSetSize[jars];
            case kHollyhocks: return plant_counts()[kHollyhockPad];
            case kMagnolias: return owned[kSingleMagnolia];
            case kAllClematis: return plant_counts()[kClematisPad];
            case kSmallOnes: return owned[kSmallClematis];
            case kLargeOnes: return owned[kLargeClematis];
            case kLavenderLeaves: return owned[kLavenderLeaf];
            case kLavenderFlowers:
                return free[kFlower1] + held[kFlower1] + held[kFlower2] + held[kFlower3];
            default: return insects[thing];
                // clang-format on
        }
    }

    // P21
    std::array<Bytes, kConditions> plant_counts() const {
        return {owned[kSingleMagnolia], owned[kSmallClematis] + owned[kLargeClematis],
                owned[kBlueHollyhock] + owned[kYellowHollyhock] + owned[kRedHollyhock],
                owned[kLavenderLeaf]};
    }

    // P8, P9, P13. It passes over magnolias and insects.
    void gain_without_choice(Bytes item) {
        for (const Item kind : Each<Item>(kFirstInsect)) {
            if (!is_magnolia(kind)) owned[kind] = increment_if(is(item, kind), owned[kind]);
        }
        Bytes height = all(kNone);
        for (int color = 0; color <= kRedHollyhock; ++color) {
            height = select(is(item, color), owned[color], height);
        }
        add_spot(kButterfly, height);
        ByLevel& plants = perches[kBee].free;
        plants[kSmall1] = increment_if(is(item, kSmallClematis), plants[kSmall1]);
        plants[kLarge1] = increment_if(is(item, kLargeClematis), plants[kLarge1]);
    }

    // P10, P12
    void grow_magnolia(Bytes item, Bytes level) {
        owned[kSingleMagnolia] = increment_if(~is(level, kNone), owned[kSingleMagnolia]);
        add_spot(kLadybug, level);
        const Bytes new_buds = item - (kSingleMagnolia - 1);
        for (int each = 1; each < perches[kLadybug].size; ++each) {
            buds[each] = decrement_if(is(level, each), buds[each]);
            buds[each + 1] = add_if(is(level, each), buds[each + 1], new_buds);
        }
    }

    void use_lantern(Mask mask, int lantern) {
        owned[lantern] = decrement_if(mask, owned[lantern]);
        used_lanterns = increment_if(mask, used_lanterns);
    }

    // P6. A change of 1 lands an insect, and -1 lifts it.
    void seat(Bytes insect, Bytes perch, int change) {
        const Bytes step = all(change);
        for (int kind = 0; kind < kInsects; ++kind) {
            const Mask is_kind = is(insect, kind);
            if (!any(is_kind)) continue;
            auto& [held, free, size] = perches[kind];
            insects[kind] = add_if(is_kind, insects[kind], step);
            const Bytes own = or_none(is_kind, perch);
            held[kFlying] = add_if(is(own, kFlying), held[kFlying], step);
            for (int each = 1, end = size; each < end; ++each) {
                const Mask here = is(own, each);
                held[each] = add_if(here, held[each], step);
                free[each] = subtract_if(here, free[each], step);
            }
            if (kind != kBee) continue;
            for (const int later : EachBit{kFollowsBee}) {
                held[later - 1] = subtract_if(is(own, later), held[later - 1], step);
                free[later] = add_if(is(own, later - 1), free[later], step);
            }
        }
    }

    // Whether each lane's kind of insect has this perch free.
    Mask is_free(Bytes insect, int perch) const {
        return some(select(is(insect, kButterfly), perches[kButterfly].free[perch],
                           select(is(insect, kLadybug), perches[kLadybug].free[perch],
                                  perches[kBee].free[perch])));
    }

    int most_perches() const {
        return std::max({perches[kButterfly].size, perches[kLadybug].size, int{kBeePerches}});
    }

    // Whether the only plant that offers the next perch is that of the bee on this one.
    Mask has_only_own_plant(int perch) const { return is(perches[kBee].held[perch], 1); }

    // Writes all that is scored, but for the leaves.
    void hand_in(int lane, Garden& garden) const {
        for (int kind = 0; kind < kInsects; ++kind) {
            for (int perch = 1; perch < perches[kind].size; ++perch) {
                garden.perches[kind].held.add(perch, perches[kind].held[perch][lane]);
                garden.perches[kind].free.add(perch, perches[kind].free[perch][lane]);
            }
            garden.insects[kind] = insects[kind][lane];
        }
        for (const Item item : Each<Item>(kFirstInsect)) garden.owned[item] = owned[item][lane];
        for (int size = 0; size < kDragonflies; ++size)
            garden.dragonflies[size] = dragonflies[size][lane];
        garden.used_lanterns = used_lanterns[lane];
        garden.leaf_colors = leaf_colors[lane];
        garden.jars = jars[lane];
        garden.bonuses = bonuses[lane];
    }

  private:
    void add_spot(int insect, Bytes level) {
        auto& [held, free, size] = perches[insect];
        size += int{any(is(level, size))};
        for (int each = 1, end = size; each < end; ++each)
            free[each] = increment_if(is(level, each), free[each]);
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola::simd
