// The last questions of the large network: what a garden wants, and whom it must share that with.
#pragma once

#include "games/pergola/more_inputs.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

// How much a garden wants each item, from 0 to 4. That is about its points under the usual rules.
class Wants {
  public:
    [[gnu::always_inline]] Wants(const Garden& garden, const Uses& uses) {
        for (const Item color : {kBlueHollyhock, kYellowHollyhock, kRedHollyhock}) {
            wants_[color] = 1 + uses.taller_columns(color);
        }
        wants_[kSingleMagnolia] = std::clamp(garden.buds.highest() - 2, 1, 3);
        wants_[kDoubleMagnolia] = wants_[kSingleMagnolia] + 1;
        wants_[kSmallClematis] = 1 + 2 * uses.completes(kSmallClematis);
        wants_[kLargeClematis] = 2 + 2 * uses.completes(kLargeClematis);
        wants_[kLavenderLeaf] = 2 + uses.completes(kLavenderLeaf);
        for (int lantern = kDropLantern; lantern <= kSwapLantern; ++lantern) wants_[lantern] = 2;

        const int level = garden.perches[kButterfly].free.highest();
        wants_[+kFirstInsect + kButterfly] = std::min((level + 2) / 2, 3) * int{level > 0};
        const auto& [seated, levels] = garden.perches[kLadybug];
        const uint64_t free = levels.present & ~bit(kFlying);
        wants_[+kFirstInsect + kLadybug] = int{free != 0} + 2 * int{(free & seated.present) != 0};
        const uint64_t plants = garden.perches[kBee].free.present;
        wants_[+kFirstInsect + kBee] =
            (plants & kFollowsBee) != 0 ? 3 : 2 * int{plants > bit(kFlying)};
    }

    int of(Item item) const { return wants_[item]; }
    int of(const Tool& tool) const { return wants_[tool[0]] + wants_[tool[1]]; }
    int of_insect(int insect) const { return wants_[kFirstInsect + insect]; }

    int of_best_insect(unsigned kinds) const {
        int best = 0;
        for (const Insect kind : kEachInsect) {
            best = std::max(best, of_insect(kind) * int{has_bit(kinds, kind)});
        }
        return best;
    }

  private:
    std::array<int, kItems> wants_;
};

// Players do best to collect what their neighbors leave.
[[gnu::always_inline]] inline void ask_of_collections(auto& features, const Garden& own,
                                                      const Garden& rival) {
    const auto ask = [&](int mine, int theirs) {
        features.exactly(8 * std::min(mine, 7) + std::clamp(theirs - mine + 4, 0, 7), 64);
    };
    ask(own.owned[kSingleMagnolia], rival.owned[kSingleMagnolia]);
    ask(own.clematis(), rival.clematis());
    ask(own.hollyhocks(), rival.hollyhocks());
    ask(own.owned[kLavenderLeaf], rival.owned[kLavenderLeaf]);
}

// The turns that are left, in 4 and in 8 steps.
constexpr int in_four_steps(int turns) { return int{turns > 1} + int{turns > 3} + int{turns > 7}; }
constexpr int in_eight_steps(int turns) { return std::min(turns <= 4 ? turns : turns / 3 + 3, 7); }

// What the action of each space could bring.
[[gnu::always_inline]] inline void ask_of_actions(auto& features, const Rules& rules,
                                                  const Supply& supply, const Garden& garden,
                                                  const Wants& wants, int turns, bool waits) {
    int best_leaf = 0;
    for (const int top : supply.tops) {
        if (top == kNone) continue;
        const Leaf& leaf = rules.leaves[top];
        const int is_new = int{!has_bit(garden.leaf_colors, leaf.color)};
        best_leaf = std::max(best_leaf, wants.of_insect(leaf.insect) + is_new);
    }
    int could_land = 0;
    for (const Insect kind : kEachInsect) {
        could_land += garden.perches[kind].held.at[kFlying] * int{wants.of_insect(kind) > 0};
    }
    const int stage = in_four_steps(turns);
    features.exactly(8 * best_leaf + 2 * stage + int{waits}, 40);
    features.exactly(8 * std::min(could_land, 4) + 2 * stage + int{waits}, 40);
    const unsigned by_frog = garden.frog == kNone ? 0b111 : rules.pond.insects_near[garden.frog];
    const auto& near = rules.waterfall.insects_near;
    features.exactly(4 * wants.of_best_insect(by_frog) + stage, 16);
    features.exactly(
        4 * wants.of_best_insect(near[garden.drops[0]] | near[garden.drops[1]]) + stage, 16);
}

// The free spots on which an insect would score well.
[[gnu::always_inline]] inline void ask_of_room(auto& features, const Garden& garden, int turns) {
    const auto& plants = garden.perches[kBee].free.at;
    const int for_bees = plants[kSmall1] + 2 * plants[kLarge1] + plants[kLarge2] +
                         3 * plants[kFlower1] + 2 * plants[kFlower2] + plants[kFlower3];
    const int for_butterflies = above(garden.perches[kButterfly].free, 1);
    int for_ladybugs = 0;
    int their_points = 0;
    const auto& [held, free] = garden.perches[kLadybug];
    for (const int level : EachBit{free.present & ~bit(kFlying)}) {
        const int width = garden.magnolias_on(level);
        const int seated = held.at[level];
        if (width < 2) continue;
        for_ladybugs += width - seated;
        their_points += width * std::min(width, 3) - seated * std::min(seated, 3);
    }
    const int stage = in_eight_steps(turns);
    features.exactly(8 * std::min(for_bees, 11) + stage, 96);
    features.exactly(8 * std::min(for_butterflies, 7) + stage, 64);
    features.exactly(12 * std::min(for_ladybugs, 7) + std::min(their_points / 2, 11), 96);
    features.exactly(8 * std::min(for_bees + for_butterflies + for_ladybugs, 19) + stage, 160);
}

// What is still to be had of each plant, beside what the garden and the player before have of it.
[[gnu::always_inline]] inline void ask_of_stock(auto& features, const ItemCounts& stock,
                                                const Garden& garden, const Garden& before,
                                                const Wants& rival) {
    const auto capped = [](int count, int most) { return std::clamp(count, 0, most); };
    const auto& owned = garden.owned;
    const auto heights = garden.hollyhock_heights();
    for (const Item color : {kBlueHollyhock, kYellowHollyhock, kRedHollyhock}) {
        const int gaps =
            3 * capped(heights[2] - owned[color], 3) + capped(heights[1] - owned[color], 2);
        features.exactly(24 * gaps + 3 * capped(stock.of[color], 7) + rival.of(color) - 1,
                         color == kRedHollyhock ? 288 : 0);
    }
    const int magnolias = capped(stock.of[kSingleMagnolia] + stock.of[kDoubleMagnolia], 11);
    features.exactly(48 * capped(owned[kSingleMagnolia], 7) + 4 * magnolias +
                         capped(before.owned[kSingleMagnolia] / 2, 3),
                     384);
    features.exactly(16 * capped(owned[kLavenderLeaf], 7) + 2 * capped(stock.of[kLavenderLeaf], 7) +
                         rival.of(kLavenderLeaf) - 2,
                     128);
}

// How near the next bonus and the next jar are, and what the best of them would count.
[[gnu::always_inline]] inline void ask_of_goals(auto& features, const Rules& rules,
                                                const Garden& garden, int turns) {
    const auto unless_owned = [](unsigned owned, int which, int count) {
        return has_bit(owned, which) ? 0 : std::min(count, 7);
    };
    const auto& steps_left = rules.waterfall.steps_left;
    const auto [near, far] =
        std::minmax({steps_left[garden.drops[0]], steps_left[garden.drops[1]]});
    const int steps = std::clamp((near > 0 ? near : far) - garden.owned[kDropLantern], 0, 4);
    const int bonus =
        std::max({unless_owned(garden.bonuses, kSetBonus, garden.count(kSets)),
                  unless_owned(garden.bonuses, kDragonflyBonus, garden.count(kAllDragonflies)),
                  unless_owned(garden.bonuses, kJarBonus, 2 * garden.count(kFilledJars))});
    features.exactly(64 * steps + 8 * bonus + in_eight_steps(turns), 320);

    const int jar = std::max({unless_owned(garden.jars, kButterflyJar, garden.count(kButterflies)),
                              unless_owned(garden.jars, kLadybugJar, garden.count(kLadybugs)),
                              unless_owned(garden.jars, kLeafJar, garden.count(kLeaves) / 2),
                              unless_owned(garden.jars, kLanternJar, garden.count(kLanterns))});
    const int threshold = rules.jar_threshold[std::popcount(garden.jars)];
    const int spots = garden.owned[kSmallClematis] + 2 * garden.owned[kLargeClematis];
    const int lacking = 3 * std::clamp(threshold - garden.bees_on_clematis(), 0, 4) +
                        std::clamp(threshold - spots, 0, 2);
    features.exactly(32 * lacking + 4 * jar + in_four_steps(turns), 480);
}

[[gnu::always_inline]] inline void ask_of_wants(auto& features, const Rules& rules,
                                                const State& state, Seat seat, int turns) {
    const Garden& garden = state.gardens[seat];
    const Garden& before = state.gardens[(seat == kFirstSeat ? rules.players : int{seat}) - 1];
    ask_of_collections(features, garden, before);
    if (rules.players > 2) {
        ask_of_collections(features, garden, state.gardens[next_seat(seat, rules.players)]);
    } else {
        features.skip(4 * 64);
    }
    const Wants own(garden, Uses(rules, garden));
    const Wants rival(before, Uses(rules, before));
    const bool waits = seat != state.player;
    for (int space = 1; space < kSpaces; ++space) {
        const Tool& tool = rules.tools[state.supply.row[space] % kMaxTools];
        features.exactly(2 * (9 * own.of(tool) + rival.of(tool)) + int{waits}, 2 * 9 * 9);
    }
    ask_of_actions(features, rules, state.supply, garden, own, turns, waits);
    ask_of_room(features, garden, turns);
    ask_of_stock(features, stock_of(rules, state.supply), garden, before, rival);
    ask_of_goals(features, rules, garden, turns);
    assert(features.size() == LargeShape::kFeatures);
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
