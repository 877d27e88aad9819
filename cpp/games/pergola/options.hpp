// What the rules allow, where that takes more than a glance at the garden.
#pragma once

#include <algorithm>
#include <tuple>

#include "games/pergola/rules.hpp"
#include "games/pergola/state.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

// Offsets from the action `keep lantern`.
inline constexpr int kKeepLantern = 0;
inline constexpr int kFirstSwap = 4;
constexpr int use_of(Item lantern) { return 1 + lantern - kDropLantern; }

constexpr bool order_matters(const Tool& tool) {
    return (tool[0] != tool[1]) & (is_insect(tool[0]) | is_insect(tool[1]) |
                                   (is_magnolia(tool[0]) & is_magnolia(tool[1])));
}

// P26, P27
inline bool can_swap(const Rules& rules, const Garden& garden, const Tool& taken) {
    const int unused = garden.owned[kSwapLantern];
    return unused > 0 && (rules.swap_on_own_tool ||
                          unused > int{taken[0] == kSwapLantern} + int{taken[1] == kSwapLantern});
}

// P28
inline bool is_jar_due(const Rules& rules, const Garden& garden) {
    return garden.bees_on_clematis() >= rules.jar_threshold[std::popcount(garden.jars)];
}

// P17
inline std::array<uint64_t, kInsects> lift_options(const Garden& garden, Spot moved) {
    std::array lifts{garden.movable(kButterfly), garden.movable(kLadybug), garden.movable(kBee)};
    if (moved.insect != kNoInsect) {
        lifts[moved.insect] &= ~bit_if(garden.is_alone(moved.insect, moved.perch), moved.perch);
    }
    return lifts;
}

// P18
inline uint64_t stack_options(const Supply& supply) {
    uint64_t stacks = 0;
    for (int stack = 0; stack < kStacks; ++stack) {
        stacks |= bit_if((supply.tops[stack] != kNone) | supply.hides_leaf(stack), stack);
    }
    return stacks;
}

// P33. How many more of a kind the box would give.
inline int insects_left(const Rules& rules, const State& state, Insect insect) {
    int left = rules.insects_in_box[insect];
    for (const Garden& garden : state.gardens) left -= garden.insects[insect];
    return left;
}

inline unsigned insects_on_offer(const Rules& rules, const State& state) {
    if (!rules.limited_supply) [[likely]]
        return 0b111;
    unsigned kinds = 0;
    for (const Insect kind : kEachInsect)
        kinds |= bit_if(insects_left(rules, state, kind) > 0, kind);
    return kinds;
}

// P21, P32. How many more plants each dragonfly pad needs. It is open if that is not above 0.
inline std::array<int, kConditions> plants_lacking(const Rules& rules, const Garden& garden) {
    const auto& [needed, owned] = std::tie(rules.pad_threshold, garden.owned);
    int clematis = needed[kClematisPad] - garden.clematis();
    if (rules.needs_both_clematis) [[unlikely]] {
        const int sizes = int{owned[kSmallClematis] == 0} + int{owned[kLargeClematis] == 0};
        clematis = std::max(clematis, sizes);
    }
    return {needed[kMagnoliaPad] - owned[kSingleMagnolia], clematis,
            needed[kHollyhockPad] - garden.hollyhocks(),
            needed[kLavenderPad] - owned[kLavenderLeaf]};
}

// P20, P21
inline uint64_t frog_options(const Rules& rules, const State& state, const Garden& garden) {
    const auto lacking = plants_lacking(rules, garden);
    uint64_t pads = rules.pond.insect_pads;
    for (int pad = 0; pad < kConditions; ++pad) {
        pads |= rules.pond.pad_of[pad] & all_if(lacking[pad] <= 0);
    }
    if (rules.frogs_block) {
        for (const Garden& other : state.gardens) {
            if (other.frog != kNone) pads &= ~bit(other.frog);
        }
    }
    return pads & (rules.pond.neighbors[garden.frog % kMaxPads] | all_if(garden.frog == kNone));
}

// P22. Which dragonfly a pad would give, or kDragonflies for none.
inline Dragonfly dragonfly_due(const Rules& rules, const Supply& supply, const Garden& garden,
                               int pad) {
    const int taken = supply.dragonflies_taken[pad];
    const bool is_due = !has_bit(garden.dragonfly_pads, pad) &
                        (taken < rules.large_dragonflies + rules.medium_dragonflies);
    // Without a branch, which could not be predicted.
    return static_cast<Dragonfly>(kDragonflies -
                                  int{is_due} * (1 + int{taken >= rules.large_dragonflies}));
}

// P23
inline uint64_t drop_options(const Waterfall& waterfall, const Garden& garden) {
    const auto [one, other] = garden.drops;
    return (waterfall.leaving[one] | waterfall.leaving[other]) &
           ~(waterfall.blocked_by[one] | waterfall.blocked_by[other]);
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
