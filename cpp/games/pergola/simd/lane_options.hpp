// The table in every lane, and what the rules allow there. The twin of options.hpp.
#pragma once

#include <tuple>

#include "games/pergola/simd/lane_tables.hpp"
#include "games/pergola/state.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola::simd {

using LaneTool = std::array<Bytes, 2>;
using LaneRow = std::array<LaneTool, kSpaces>;

inline Mask are_insects(Bytes item) { return at_most(all(kFirstInsect), item); }
inline Mask are_magnolias(Bytes item) {
    return is(item, kSingleMagnolia) | is(item, kDoubleMagnolia);
}

inline LaneTool tool_at(const LaneRow& row, Bytes space) {
    LaneTool tool = row[0];
    for (int each = 1; each < kSpaces; ++each) {
        for (int side = 0; side < 2; ++side)
            tool[side] = select(is(space, each), row[each][side], tool[side]);
    }
    return tool;
}

// P5
inline LaneTool take_tool(LaneRow& row, Bytes space, const LaneTool& drawn) {
    const LaneTool taken = tool_at(row, space);
    for (int each = kSpaces - 1; each > 0; --each) {
        for (int side = 0; side < 2; ++side)
            row[each][side] =
                select(at_most(all(each), space), row[each - 1][side], row[each][side]);
    }
    row[0] = drawn;
    return taken;
}

struct LaneLeaf {
    // Becomes, in one lane, the leaf that lies so deep among a stack's hidden ones, if there is
    // one.
    void note(const Rules& rules, const Supply& supply, int stack, int depth, int lane) {
        const int place = supply.next_leaf[stack] + depth;
        if (place >= supply.stack_end[stack]) return;
        const Leaf leaf = rules.leaves[supply.leaf_order[place]];
        insect[lane] = leaf.insect;
        color[lane] = static_cast<uint8_t>(1 << leaf.color);
        flutter[lane] = leaf.flutter;
    }

    Bytes insect;
    Bytes color;  // as a bit
    Bytes flutter;
};

struct LaneStack {
    Bytes left;
    LaneLeaf top;
    LaneLeaf second;
};

// The items on the tools that nobody has taken, as in ItemCounts.
using LaneStock = std::array<Bytes, ItemCounts::kKinds>;

struct LaneSupply {
    std::array<LaneStack, kStacks> stacks;
    Bytes taken_stack;  // in the latest turn, or kNone
    std::array<Bytes, kConditions> dragonflies_taken;
    LaneStock stock;
};

struct LaneTable {
    std::array<LaneGarden, kMostSeats> gardens;
    LaneSupply supply;
    // The order of each lane's leaves stays in its own state, where the top ones count as hidden.
    std::array<State, kLanes> states;
};

// All that one seat has before it.
struct LaneView {
    const Rules& rules;
    const LaneRules& tables;
    const LaneTable& table;
    const LaneGarden& garden;

    // P21, P32
    std::array<Bytes, kConditions> plants_lacking() const {
        auto counts = garden.plant_counts();
        for (int pad = 0; pad < kConditions; ++pad)
            counts[pad] = excess(all(rules.pad_threshold[pad]), counts[pad]);
        if (rules.needs_both_clematis) {
            const Bytes sizes = excess(all(1), garden.owned[kSmallClematis]) +
                                excess(all(1), garden.owned[kLargeClematis]);
            counts[kClematisPad] = max(counts[kClematisPad], sizes);
        }
        return counts;
    }

    // P20
    LaneSet frog_options() const {
        LaneSet open;
        for (int i = 0; i < tables.neighbors.bytes(); ++i) {
            open[i] = tables.neighbors.byte_of(i, garden.frog);
            for (int seat = 0; rules.frogs_block && seat < rules.players; ++seat) {
                open[i] &= ~tables.own_pad.byte_of(i, table.gardens[seat].frog);
            }
        }
        const auto lacking = plants_lacking();
        for (int condition = 0; condition < kConditions; ++condition) {
            for (const int own : EachBit{rules.pond.pad_of[condition]})
                open[own / 8] &= ~unless(is_zero(lacking[condition]), all(1 << own % 8));
        }
        return open;
    }

    // P22
    Mask has_dragonfly_due(int condition) const {
        const int stock = rules.large_dragonflies + rules.medium_dragonflies;
        return lacks(garden.dragonfly_pads, condition) &
               ~at_most(all(stock), table.supply.dragonflies_taken[condition]);
    }

    Mask gives_medium(int condition) const {
        return at_most(all(rules.large_dragonflies), table.supply.dragonflies_taken[condition]);
    }

    // P23
    LaneSet drop_options() const {
        const auto [one, other] = garden.drops;
        const auto& [leaving, blocked_by] = std::tie(tables.leaving, tables.blocked_by);
        LaneSet open;
        for (int i = 0; i < leaving.bytes(); ++i) {
            open[i] = (leaving.byte_of(i, one) | leaving.byte_of(i, other)) &
                      ~(blocked_by.byte_of(i, one) | blocked_by.byte_of(i, other));
        }
        return open;
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola::simd
