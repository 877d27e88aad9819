// One turn in every lane. The twin of steps.hpp: each step is played once, for the
// lanes that have come to it, in an order that keeps every lane's own.
#pragma once

#include "games/pergola/simd/lane_appraisal.hpp"
#include "games/pergola/simd/lane_player.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola::simd {

struct LaneSetting {
    const Rules& rules;
    const LaneRules& tables;
    const LaneWorths* worths;  // or none, if all play at random
    LaneTable& table;
};

class LaneTurn {
  public:
    LaneTurn(const LaneSetting& setting, int turn, LanePlayer& player)
        : rules_(setting.rules),
          tables_(setting.tables),
          worths_(setting.worths),
          supply_(setting.table.supply),
          turns_left_(rules_.turns - 1 - turn / rules_.players),
          garden_(setting.table.gardens[turn % rules_.players]),
          view_{rules_, tables_, setting.table, garden_},
          player_(player) {}

    LaneAppraisal worth() const { return {*worths_, view_, turns_left_}; }

    Bytes choose_space(const LaneRow& row) {
        return player_.pick_any(is_zero(Bytes{}), kSpaces,
                                [&](Values* out) { worth().rate_tools(row, out); });
    }

    // P4
    [[gnu::noinline]] void play(Bytes space, const LaneTool& tool) {
        const auto [one, other] = tool;
        const Mask order_matters =
            ~equal(one, other) &
            (are_insects(one) | are_insects(other) | (are_magnolias(one) & are_magnolias(other)));
        const Mask reversed = player_.takes_second(
            order_matters, [&](Values* out) { LaneAppraisal::rate_order(tool, out); });
        gain(select(reversed, other, one));
        gain(select(reversed, one, other));
        act(swapped(tables_.action_of[space], tool));
        if (!rules_.jars_on_every_move) fill_jars(is_zero(Bytes{}));
    }

  private:
    // Stands for an insect that the player is still to choose.
    static constexpr int kAny = kInsects;

    // Adds a jar or a bonus that is missing. `first` is the first one's place among them all.
    void add_missing(Mask asked, int first, int size, Bytes& set) {
        const Bytes added = player_.pick(
            asked, size, [&](int i) { return lacks(set, i); },
            [&](Values* out) { worth().rate_ends(first, size, out); });
        for (int i = 0; i < size; ++i) set = add_if(is(added, i), set, all(1 << i));
    }

    // P10, P14
    void gain(Bytes item) {
        const Bytes kind = increment_if(are_insects(item), min(item, all(kDropLantern)));
        for (int each = 0; worths_ != nullptr && each < ItemCounts::kKinds; ++each)
            supply_.stock[each] = decrement_if(is(kind, each), supply_.stock[each]);
        garden_.gain_without_choice(item);
        const Bytes level = player_.pick(
            are_magnolias(item), garden_.perches[kLadybug].size + 1,
            [&](int each) { return some(garden_.buds[each]); },
            [&](Values* out) { worth().rate_buds(out); });
        garden_.grow_magnolia(item, level);

        const Bytes leaves = increment_if(is(item, kLavenderLeaf), garden_.leaves_since_gift);
        const Mask has_gift = is(leaves, rules_.leaves_per_gift);
        garden_.leaves_since_gift = unless(has_gift, leaves);
        const Mask dragonfly =
            player_.takes_second(has_gift, [&](Values* out) { worth().rate_gifts(out); });
        garden_.dragonflies[kSmall] = increment_if(dragonfly, garden_.dragonflies[kSmall]);
        Bytes& flowers = garden_.perches[kBee].free[kFlower1];
        flowers = increment_if(has_gift & ~dragonfly, flowers);

        gain_insect(or_none(are_insects(item), item - int{kFirstInsect}));
    }

    // P6, P26
    void gain_insect(Bytes insect) {
        for (Mask going = ~is(insect, kNone); any(going); insect = or_none(going, insect)) {
            const auto is_open = [&](int each) {
                return each == kFlying ? going : garden_.is_free(insect, each);
            };
            land(insect, pick_perch(going, insect, is_open));
            going = uses_lantern(going, kInsectLantern,
                                 [&](Values* out) { worth().rate_doubling(insect, out); });
        }
    }

    Bytes pick_perch(Mask asked, Bytes insect, const auto& is_open) {
        return player_.pick(
            asked, garden_.most_perches(), is_open,
            [&](Values* out) { worth().rate_landings(insect, out); }, kLandings);
    }

    void land(Bytes insect, Bytes perch) {
        garden_.seat(insect, perch, 1);
        if (rules_.jars_on_every_move) fill_jars(is(insect, kBee));
    }

    Mask uses_lantern(Mask offered, int lantern, const auto& rate) {
        const Mask uses = player_.takes_second(offered & some(garden_.owned[lantern]), rate);
        garden_.use_lantern(uses, lantern);
        return uses;
    }

    Mask repeats(Mask offered, int lantern, SpaceAction kind) {
        return uses_lantern(offered, lantern, [&](Values* out) { worth().rate_repeat(kind, out); });
    }

    auto targets_of(SpaceAction kind) const {
        return [this, kind](Values* out) { worth().rate_targets(kind, out); };
    }

    // P28
    void fill_jars(Mask checked) {
        const Bytes bees = garden_.bees_on_clematis();
        for (int filled = 0; filled < kJars && rules_.jar_threshold[filled] < kNone; ++filled) {
            const Mask reached = checked & at_most(all(rules_.jar_threshold[filled]), bees);
            if (!any(reached)) return;
            const Mask due = reached & is(count_five(garden_.jars), filled);
            if (any(due)) add_missing(due, 0, kJars, garden_.jars);
        }
    }

    // P27
    Bytes swapped(Bytes action, const LaneTool& tool) {
        Bytes barred{};
        for (const Bytes item : tool) barred = increment_if(is(item, kSwapLantern), barred);
        const Mask can_swap =
            ~at_most(garden_.owned[kSwapLantern], rules_.swap_on_own_tool ? Bytes{} : barred);
        const Bytes answer = player_.pick_any(
            can_swap, kSpaces, [&](Values* out) { worth().rate_swaps(action, out); });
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
            const Bytes chosen = player_.pick_any(is_open, kInsects,
                                                  [&](Values* out) { worth().rate_insects(out); });
            gain_insect(select(is_open, chosen, insect));
            if (any(at_bottom)) add_missing(at_bottom, kJars, kBonuses, garden_.bonuses);
            insect = all(kNone);
            jumps = repeats(jumps, kFrogLantern, kFrog);
            drops = repeats(drops, kDropLantern, kDrop);
        } while (any(jumps | drops));
        flutter(moves);
    }

    // P18. This and the next two return the insect that is due.
    Bytes take_leaf(Mask birds, Bytes& flutter_moves) {
        const auto has_leaf = [&](int each) { return some(supply_.stacks[each].left); };
        supply_.taken_stack = player_.pick(birds, kStacks, has_leaf, targets_of(kBird));
        Bytes insect = or_none(birds, all(kAny));
        for (int each = 0; each < kStacks; ++each) {
            const Mask takes = is(supply_.taken_stack, each);
            auto& [left, top, second] = supply_.stacks[each];
            left = decrement_if(takes, left);
            insect = select(takes, top.insect, insect);
            flutter_moves =
                select(takes & some(top.flutter), all(rules_.leaf_flutter_moves), flutter_moves);
            garden_.leaves = increment_if(takes, garden_.leaves);
            garden_.leaf_colors |= only(takes, top.color);
            top = {select(takes, second.insect, top.insect), select(takes, second.color, top.color),
                   select(takes, second.flutter, top.flutter)};
        }
        return insect;
    }

    // P20 to P22
    Bytes jump(Mask jumps) {
        const Bytes pad =
            player_.pick_from(jumps, view_.frog_options(), rules_.pond.pads, targets_of(kFrog));
        garden_.frog = select(is(pad, kNone), garden_.frog, pad);
        const Bytes kind = tables_.pad_kind[pad];
        const bool has_dragonfly = any(is_less(all(kBee), kind));
        for (int condition = 0; has_dragonfly && condition < kConditions; ++condition) {
            give_dragonfly(is(kind, kInsects + condition), condition);
        }
        return or_none(at_most(kind, all(kBee)), kind);
    }

    void give_dragonfly(Mask arrives, int condition) {
        Bytes& taken = supply_.dragonflies_taken[condition];
        const Mask gets = arrives & view_.has_dragonfly_due(condition);
        const Mask is_medium = view_.gives_medium(condition);
        garden_.dragonflies[kLarge] = increment_if(gets & ~is_medium, garden_.dragonflies[kLarge]);
        garden_.dragonflies[kMedium] = increment_if(gets & is_medium, garden_.dragonflies[kMedium]);
        garden_.dragonfly_pads = add_if(gets, garden_.dragonfly_pads, all(1 << condition));
        taken = increment_if(gets, taken);
    }

    // P23 to P25
    Bytes drop(Mask drops, Mask& at_bottom) {
        const Bytes one = garden_.drops[0];
        const Bytes other = garden_.drops[1];
        const Bytes stream = player_.pick_from(drops, view_.drop_options(),
                                               rules_.waterfall.streams, targets_of(kDrop));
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
            const Bytes answer =
                player_.pick_listed(some(moves), [&](Values* out) { worth().rate_lifts(out); });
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
        return pick_perch(~is(insect, kNone), insect, [&](int to) {
            const Mask is_open = garden_.is_free(insect, to) & ~is(from, to);
            if (!has_bit(kFollowsBee, to)) return is_open;
            return is_open &
                   ~(is(insect, kBee) & is(from, to - 1) & garden_.has_only_own_plant(to - 1));
        });
    }

    const Rules& rules_;
    const LaneRules& tables_;
    const LaneWorths* worths_;
    LaneSupply& supply_;
    int turns_left_;
    LaneGarden& garden_;
    LaneView view_;
    LanePlayer& player_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola::simd
