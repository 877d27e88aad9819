// One turn of random play in every lane. The twin of steps.hpp: each step is played once, for the
// lanes that have come to it, in an order that keeps every lane's own.
#pragma once

#include <tuple>

#include "games/pergola/rules.hpp"
#include "games/pergola/simd/random_player.hpp"
#include "games/pergola/state.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola::simd {

using LaneTool = std::array<Bytes, 2>;

struct LaneTable {
    std::array<LaneGarden, kMostSeats> gardens;
    std::array<Bytes, kStacks> leaves_left;
    std::array<Bytes, kConditions> dragonflies_taken;
    // Each lane's leaves stay in its own state. A random player takes them alike face up or down.
    std::array<State, kLanes> states;
};

class LaneTurn {
  public:
    LaneTurn(const Rules& rules, const LaneRules& tables, LaneTable& table, Seat seat,
             RandomPlayer& player)
        : rules_(rules),
          tables_(tables),
          table_(table),
          seat_(seat),
          garden_(table.gardens[seat]),
          player_(player) {}

    // P4
    void play(Bytes space, const LaneTool& tool) {
        const auto [one, other] = tool;
        const Mask order_matters =
            ~equal(one, other) &
            (are_insects(one) | are_insects(other) | (are_magnolias(one) & are_magnolias(other)));
        const Mask reversed = player_.takes_second(order_matters);
        gain(select(reversed, other, one));
        gain(select(reversed, one, other));
        act(swapped(tables_.action_of[space], tool));
        if (!rules_.jars_on_every_move) fill_jars(is_zero(Bytes{}));
    }

  private:
    // Stands for an insect that the player is still to choose.
    static constexpr int kAny = kInsects;

    static Mask are_insects(Bytes item) { return at_most(all(kFirstInsect), item); }
    static Mask are_magnolias(Bytes item) {
        return is(item, kSingleMagnolia) | is(item, kDoubleMagnolia);
    }
    static Mask lacks(Bytes set, int member) { return ~has(set, all(1 << member)); }

    // Adds one member that is missing, out of four at most.
    void add_missing(Mask asked, int size, Bytes& set) {
        const Bytes added = player_.pick(asked, size, [&](int i) { return lacks(set, i); });
        for (int i = 0; i < size; ++i) set = add_if(is(added, i), set, all(1 << i));
    }

    // P10, P14
    void gain(Bytes item) {
        garden_.gain_without_choice(item);
        const Bytes level = player_.pick(are_magnolias(item), garden_.perches[kLadybug].size + 1,
                                         [&](int each) { return some(garden_.buds[each]); });
        garden_.grow_magnolia(item, level);

        const Bytes leaves = increment_if(is(item, kLavenderLeaf), garden_.leaves_since_gift);
        const Mask has_gift = is(leaves, rules_.leaves_per_gift);
        garden_.leaves_since_gift = unless(has_gift, leaves);
        const Mask dragonfly = player_.takes_second(has_gift);
        garden_.dragonflies[kSmall] = increment_if(dragonfly, garden_.dragonflies[kSmall]);
        Bytes& flowers = garden_.perches[kBee].free[kFlower1];
        flowers = increment_if(has_gift & ~dragonfly, flowers);

        gain_insect(or_none(are_insects(item), item - int{kFirstInsect}));
    }

    // P6, P26
    void gain_insect(Bytes insect) {
        for (Mask going = ~is(insect, kNone); any(going); insect = or_none(going, insect)) {
            const Bytes perch = player_.pick(going, garden_.most_perches(), [&](int each) {
                return each == kFlying ? going : garden_.is_free(insect, each);
            });
            land(insect, perch);
            going = uses_lantern(going, kInsectLantern);
        }
    }

    void land(Bytes insect, Bytes perch) {
        garden_.seat(insect, perch, 1);
        if (rules_.jars_on_every_move) fill_jars(is(insect, kBee));
    }

    Mask uses_lantern(Mask offered, int lantern) {
        const Mask uses = player_.takes_second(offered & some(garden_.owned[lantern]));
        garden_.use_lantern(uses, lantern);
        return uses;
    }

    // P28
    void fill_jars(Mask checked) {
        const Bytes bees = garden_.bees_on_clematis();
        for (int filled = 0; filled < kJars && rules_.jar_threshold[filled] < kNone; ++filled) {
            const Mask reached = checked & at_most(all(rules_.jar_threshold[filled]), bees);
            if (!any(reached)) return;
            const Mask due = reached & is(count_five(garden_.jars), filled);
            if (any(due)) add_missing(due, kJars, garden_.jars);
        }
    }

    // P27
    Bytes swapped(Bytes action, const LaneTool& tool) {
        Bytes barred{};
        for (const Bytes item : tool) barred = increment_if(is(item, kSwapLantern), barred);
        const Mask can_swap =
            ~at_most(garden_.owned[kSwapLantern], rules_.swap_on_own_tool ? Bytes{} : barred);
        const Bytes answer = player_.below(only(can_swap, all(kSpaces)));
        garden_.use_lantern(some(answer), kSwapLantern);
        return select(some(answer), decrement_if(at_most(answer, action), answer), action);
    }

    void act(Bytes action) {
        Bytes moves = only(is(action, kFlutter), all(rules_.flutter_moves));
        Bytes insect = take_leaf(is(action, kBird), moves);
        Mask jumps = is(action, kFrog);
        Mask drops = is(action, kDrop);
        do {
            if (any(jumps)) insect = min(insect, jump(jumps));
            Mask at_bottom = some(Bytes{});
            if (any(drops)) insect = min(insect, drop(drops, at_bottom));
            const Mask is_open = is(insect, kAny);
            gain_insect(select(is_open, player_.below(only(is_open, all(kInsects))), insect));
            if (any(at_bottom)) add_missing(at_bottom, kBonuses, garden_.bonuses);
            insect = all(kNone);
            jumps = uses_lantern(jumps, kFrogLantern);
            drops = uses_lantern(drops, kDropLantern);
        } while (any(jumps | drops));
        flutter(moves);
    }

    // P18. This and the next two return the insect that is due.
    Bytes take_leaf(Mask birds, Bytes& flutter_moves) {
        auto& left = table_.leaves_left;
        const Bytes stack =
            player_.pick(birds, kStacks, [&](int each) { return some(left[each]); });
        for (int each = 0; each < kStacks; ++each)
            left[each] = decrement_if(is(stack, each), left[each]);
        Bytes insect = or_none(birds, all(kAny));
        for (const int lane : EachBit{lane_bits(~is(stack, kNone))}) {
            State& state = table_.states[lane];
            const int number = state.supply.leaf_order[state.supply.next_leaf[stack[lane]]++];
            const Leaf leaf = rules_.leaves[number];
            state.gardens[seat_].leaves |= bit(number);
            state.gardens[seat_].leaf_colors |= 1 << leaf.color;
            insect[lane] = leaf.insect;
            flutter_moves[lane] =
                static_cast<uint8_t>(rules_.leaf_flutter_moves * int{leaf.flutter});
        }
        return insect;
    }

    // P20 to P22, P32
    Bytes jump(Mask jumps) {
        const Pond& pond = rules_.pond;
        const Bytes frog = garden_.frog;
        LaneSet open;
        for (int i = 0; i < tables_.neighbors.bytes(); ++i) {
            open[i] = tables_.neighbors.byte_of(i, frog);
            for (int seat = 0; rules_.frogs_block && seat < rules_.players; ++seat) {
                open[i] &= ~tables_.own_pad.byte_of(i, table_.gardens[seat].frog);
            }
        }
        const auto plants = garden_.plant_counts();
        for (int condition = 0; condition < kConditions; ++condition) {
            Mask is_open = at_most(all(rules_.pad_threshold[condition]), plants[condition]);
            if (condition == kClematisPad && rules_.needs_both_clematis) {
                is_open = is_open & some(garden_.owned[kSmallClematis]) &
                          some(garden_.owned[kLargeClematis]);
            }
            for (const int own : EachBit{pond.pad_of[condition]})
                open[own / 8] &= ~unless(is_open, all(1 << own % 8));
        }
        const Bytes pad = player_.pick_from(jumps, open, tables_.neighbors.bytes());
        garden_.frog = select(is(pad, kNone), frog, pad);
        const Bytes kind = tables_.pad_kind[pad];
        const bool has_dragonfly = any(is_less(all(kBee), kind));
        for (int condition = 0; has_dragonfly && condition < kConditions; ++condition) {
            give_dragonfly(is(kind, kInsects + condition), condition);
        }
        return or_none(at_most(kind, all(kBee)), kind);
    }

    void give_dragonfly(Mask arrives, int condition) {
        Bytes& taken = table_.dragonflies_taken[condition];
        const int stock = rules_.large_dragonflies + rules_.medium_dragonflies;
        const Mask gets =
            arrives & lacks(garden_.dragonfly_pads, condition) & ~at_most(all(stock), taken);
        const Mask is_medium = at_most(all(rules_.large_dragonflies), taken);
        garden_.dragonflies[kLarge] = increment_if(gets & ~is_medium, garden_.dragonflies[kLarge]);
        garden_.dragonflies[kMedium] = increment_if(gets & is_medium, garden_.dragonflies[kMedium]);
        garden_.dragonfly_pads = add_if(gets, garden_.dragonfly_pads, all(1 << condition));
        taken = increment_if(gets, taken);
    }

    // P23 to P25
    Bytes drop(Mask drops, Mask& at_bottom) {
        const Bytes one = garden_.drops[0];
        const Bytes other = garden_.drops[1];
        const auto& [leaving, blocked_by] = std::tie(tables_.leaving, tables_.blocked_by);
        LaneSet open;
        for (int i = 0; i < leaving.bytes(); ++i) {
            open[i] = (leaving.byte_of(i, one) | leaving.byte_of(i, other)) &
                      ~(blocked_by.byte_of(i, one) | blocked_by.byte_of(i, other));
        }
        const Bytes stream = player_.pick_from(drops, open, leaving.bytes());
        const Bytes target = tables_.target[stream];
        const Mask first_moves = equal(one, tables_.source[stream]);
        garden_.drops = {select(first_moves, target, one),
                         select(first_moves | is(stream, kNone), other, target)};
        at_bottom = is(target, rules_.waterfall.bottom);
        // The bottom has no entry, and neither has a lane whose drops cannot move.
        return or_none(drops, min(all(kAny), tables_.insect_at[target]));
    }

    // P17
    void flutter(Bytes moves) {
        Bytes moved_insect = all(kNone);
        Bytes moved_perch = all(kNone);
        while (any(some(moves))) {
            player_.begin_list();
            player_.list(some(moves));
            for (int kind = 0; kind < kInsects; ++kind)
                list_lifts(kind, or_none(is(moved_insect, kind), moved_perch));
            const Bytes answer = player_.pick_listed(some(moves));
            const Mask lifts = some(answer) & some(moves);
            if (!any(lifts)) return;

            Bytes from = answer - 1;
            Bytes insect{};
            for (int kind = 0; kind < kBee; ++kind) {
                const Bytes size = all(garden_.perches[kind].size);
                const Mask is_past = is(insect, kind) & at_most(size, from);
                from = subtract_if(is_past, from, size);
                insect = increment_if(is_past, insect);
            }
            moved_insect = or_none(lifts, insect);
            moved_perch = destination(moved_insect, from);
            garden_.seat(moved_insect, from, -1);
            land(moved_insect, moved_perch);
            moves = only(lifts, moves - 1);
        }
    }

    void list_lifts(int kind, Bytes just_moved) {
        const auto& [held, free, size] = garden_.perches[kind];
        const int perches = size;
        Bytes places{};
        for (int perch = 1; perch < perches; ++perch)
            places = increment_if(some(free[perch]), places);
        for (int perch = 0; perch < perches; ++perch) {
            Bytes others = decrement_if(some(free[perch]), places);
            if (kind == kBee && has_bit(kLeavesRoom, perch))
                others = decrement_if(garden_.has_only_own_plant(perch), others);
            Mask can_lift = some(held[perch]) & some(others);
            if (kind != kBee || !has_bit(kFollowsBee, perch))
                can_lift = can_lift & ~(is(just_moved, perch) & is(held[perch], 1));
            player_.list(can_lift);
        }
    }

    Bytes destination(Bytes insect, Bytes from) {
        return player_.pick(~is(insect, kNone), garden_.most_perches(), [&](int to) {
            const Mask is_open = garden_.is_free(insect, to) & ~is(from, to);
            if (!has_bit(kFollowsBee, to)) return is_open;
            return is_open &
                   ~(is(insect, kBee) & is(from, to - 1) & garden_.has_only_own_plant(to - 1));
        });
    }

    const Rules& rules_;
    const LaneRules& tables_;
    LaneTable& table_;
    Seat seat_;
    LaneGarden& garden_;
    RandomPlayer& player_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola::simd
