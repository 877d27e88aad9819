// The questions that only the large network is asked: what is on offer, and who else wants it.
//
// The tool on space 0 has just been drawn, and counts as one of those to come. So the value of a
// turn does not depend on the luck of the draw that ends it.
#pragma once

#include "games/pergola/inputs.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

// What each item would do for a garden. Items are asked about in these terms, which mean the same
// in every edition.
class Uses {
  public:
    static constexpr int kHollyhockUses = 6;
    static constexpr int kCount = 24;

    [[gnu::always_inline]] Uses(const Rules& rules, const Garden& garden) {
        const auto& owned = garden.owned;
        int first = kHollyhockUses;
        const auto either = [&](int item, bool is_wanted) {
            uses_[item] = static_cast<uint8_t>(first + int{is_wanted});
            first += 2;
        };
        for (const Item color : {kBlueHollyhock, kYellowHollyhock, kRedHollyhock}) {
            const int height = owned[color];
            const int taller =
                int{owned[0] > height} + int{owned[1] > height} + int{owned[2] > height};
            uses_[color] = static_cast<uint8_t>(2 * taller + int{height >= 2});
        }
        either(kSmallClematis, owned[kSmallClematis] < owned[kLargeClematis]);
        either(kLargeClematis, owned[kLargeClematis] < owned[kSmallClematis]);
        either(kLavenderLeaf, has_bit(rules.gift_at, owned[kLavenderLeaf] + 1));
        for (const Insect insect : kEachInsect) {
            either(kFirstInsect + int{insect}, garden.perches[insect].free.present > bit(kFlying));
        }
        for (const Item item : {kSingleMagnolia, kDoubleMagnolia, kDropLantern, kFrogLantern,
                                kInsectLantern, kSwapLantern}) {
            uses_[item] = static_cast<uint8_t>(first++);
        }
    }

    int of(Item item) const { return uses_[item]; }
    // Whether a clematis would make a pair, or a lavender leaf bring a gift.
    int completes(Item item) const { return uses_[item] % 2; }
    int taller_columns(Item color) const { return uses_[color] / 2; }

  private:
    std::array<uint8_t, kItems> uses_;
};

inline constexpr int kNoDragonfly = 7;

// Roughly, in turns that are spent on it.
inline int way_to_dragonfly(const Rules& rules, const Garden& garden, int pad) {
    const int lacking = std::clamp(plants_lacking(rules, garden)[pad], 0, 3);
    const int jumps =
        garden.frog == kNone ? 1 : std::min<int>(rules.pond.jumps_to[pad][garden.frog], 4);
    const int way = std::min(lacking * 3 / 2 + (jumps == 0 ? 1 : jumps - 1), kNoDragonfly - 1);
    return has_bit(garden.dragonfly_pads, pad) ? kNoDragonfly : way;
}

[[gnu::always_inline]] inline void ask_of_races(auto& features, const Rules& rules,
                                                const State& state, Seat seat) {
    for (int pad = 0; pad < kConditions; ++pad) {
        int nearest_rival = kNoDragonfly;
        for (Seat rival = next_seat(seat, rules.players); rival != seat;
             rival = next_seat(rival, rules.players)) {
            nearest_rival =
                std::min(nearest_rival, way_to_dragonfly(rules, state.gardens[rival], pad));
        }
        const int is_large_gone = int{state.supply.dragonflies_taken[pad] > 0};
        const int own = way_to_dragonfly(rules, state.gardens[seat], pad);
        features.exactly(64 * is_large_gone + 8 * own + nearest_rival,
                         pad == kConditions - 1 ? 128 : 0);
    }
}

// The player before has the last pick of each row, and takes what both need.
[[gnu::always_inline]] inline void ask_of_player_before(auto& features, const Uses& own,
                                                        const Uses& before) {
    for (const Item color : {kBlueHollyhock, kYellowHollyhock, kRedHollyhock}) {
        features.exactly(3 * own.of(color) + before.taller_columns(color),
                         color == kRedHollyhock ? 3 * Uses::kHollyhockUses : 0);
    }
    const auto lacks = [](const Uses& uses) {
        return uses.completes(kSmallClematis) + 2 * uses.completes(kLargeClematis);
    };
    features.exactly(3 * lacks(own) + lacks(before), 9);
}

[[gnu::always_inline]] inline void ask_of_leaves(auto& features, const Rules& rules,
                                                 const Supply& supply, const Garden& garden) {
    for (int stack = 0; stack < kStacks; ++stack) {
        int kind = 12;
        if (supply.tops[stack] != kNone) {
            const Leaf& leaf = rules.leaves[supply.tops[stack]];
            kind = 4 * leaf.insect + 2 * int{leaf.flutter} +
                   int{has_bit(garden.leaf_colors, leaf.color)};
        }
        features.exactly(kind, stack == kStacks - 1 ? 13 : 0);
    }
}

[[gnu::always_inline]] inline void ask_of_row(auto& features, const Rules& rules,
                                              const Supply& supply, const Uses& uses, bool waits) {
    for (int space = 1; space < kSpaces; ++space) {
        // The last turn leaves a gap, but then nothing depends on the answer.
        const Tool& tool = rules.tools[supply.row[space] % kMaxTools];
        features.exactly(Uses::kCount * int{waits} + uses.of(tool[0]), 0);
        features.exactly(Uses::kCount * int{waits} + uses.of(tool[1]), 2 * Uses::kCount);
    }
}

// Those of the type that is being drawn.
[[gnu::always_inline]] inline void ask_of_next_tools(auto& features, const Rules& rules,
                                                     const Supply& supply, const Uses& uses) {
    const int newest = supply.row[0] % kMaxTools;
    ItemCounts counts;
    counts.add(rules.tool_counts[newest]);
    for (size_t i = supply.next_tool;
         i < rules.deck.size() && rules.tool_type[supply.tool_order[i]] == rules.tool_type[newest];
         ++i) {
        counts.add(rules.tool_counts[supply.tool_order[i]]);
    }
    for (const Item color : {kBlueHollyhock, kYellowHollyhock, kRedHollyhock}) {
        features.exactly(4 * uses.of(color) + std::min<int>(counts.of[color], 3),
                         color == kRedHollyhock ? 4 * Uses::kHollyhockUses : 0);
    }
    for (const Item item : {kSmallClematis, kLargeClematis, kLavenderLeaf}) {
        features.exactly(5 * uses.completes(item) + std::min<int>(counts.of[item], 4), 10);
    }
    features.answer(counts.of[kSingleMagnolia] + counts.of[kDoubleMagnolia], 8);
}

[[gnu::always_inline]] inline void ask_more(auto& features, const Rules& rules, const State& state,
                                            Seat seat, int turns) {
    const Garden& garden = state.gardens[seat];
    const Uses uses(rules, garden);
    const int wait = seat - state.player + (seat < state.player ? rules.players : 0);
    const int seat_before = (seat == kFirstSeat ? rules.players : int{seat}) - 1;
    features.exactly(16 * wait + std::min(turns, 15), 16 * kMostSeats);
    ask_of_races(features, rules, state, seat);
    ask_of_player_before(features, uses, Uses(rules, state.gardens[seat_before]));
    ask_of_leaves(features, rules, state.supply, garden);
    ask_of_row(features, rules, state.supply, uses, wait > 0);
    ask_of_next_tools(features, rules, state.supply, uses);
    assert(features.size() == ShallowShape::kFeatures);
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
