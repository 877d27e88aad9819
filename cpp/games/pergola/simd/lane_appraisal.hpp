// What `greedy` makes of one seat's options in every lane. The twin of appraisal.hpp.
//
// Each `rate_` method writes a value for every option of one step, whether or not it is open.
#pragma once

#include "games/pergola/simd/lane_options.hpp"
#include "games/pergola/simd/lane_worths.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola::simd {

class LaneAppraisal {
  public:
    [[gnu::noinline]] LaneAppraisal(const LaneWorths& worths, const LaneView& view, int turns_left)
        : worths_(worths),
          view_(view),
          rules_(view.rules),
          points_(rules_.points),
          garden_(view.garden),
          turns_left_(turns_left),
          hope_(std::min(turns_left, Worths::kFullHope)),
          hoped_(worths.by_hope[hope_]),
          tables_(worths.hoped_tables[hope_]),
          toward_jar_(toward_jar()) {}

    [[gnu::noinline]] void rate_tools(const LaneRow& row, Values* values) {
        appraise_insects();
        const ByInsect landings = best_landings();
        const Plants all_plants = plants();
        for (int space = 0; space < kSpaces; ++space)
            values[space] = tool(row[space], rules_.action_order[space], landings, all_plants);
    }

    static void rate_order(const LaneTool& tool, Values* values) {
        for (const Bytes item : tool) {
            const Bytes is_plant = unless(are_insects(item), all(1));
            *values++ = Values::widen(increment_if(is(item, kDoubleMagnolia), is_plant));
        }
    }

    [[gnu::noinline]] void rate_buds(Values* values) const {
        for (int level = 1; level <= garden_.perches[kLadybug].size; ++level)
            values[level] = magnolia(level);
    }

    [[gnu::noinline]] void rate_gifts(Values* values) const {
        values[0] = flower();
        values[1] = dragonfly(kSmall);
    }

    [[gnu::noinline]] void rate_landings(Bytes insect, Values* values) const {
        std::fill_n(values, garden_.most_perches(), 0);
        for (const Insect kind : kEachInsect) {
            if (!any(is(insect, kind))) continue;
            const Values is_kind = Values::spread(is(insect, kind));
            for (int perch = 1; perch < garden_.perches[kind].size; ++perch)
                values[perch] = values[perch] + (is_kind & landing(kind, perch));
        }
    }

    // Stopping, and then each perch of each kind.
    [[gnu::noinline]] void rate_lifts(Values* values) const {
        *values++ = 0;
        for (const Insect kind : kEachInsect) {
            const int size = garden_.perches[kind].size;
            std::array<Values, kMaxLevel + 4> from;  // the best landing from this perch on
            from[size] = from[size + 1] = 0;
            for (int perch = size - 1; perch > 0; --perch) {
                values[perch] = open_landing(kind, perch);
                from[perch] = max(from[perch + 1], values[perch]);
            }
            values[kFlying] = from[1] - 1;
            Values before = 0;
            for (int perch = 1; perch < size; ++perch) {
                Values after = from[perch + 1];
                if (kind == kBee && has_bit(kLeavesRoom, perch))
                    after = select(garden_.has_only_own_plant(perch), from[perch + 2], after);
                const Values elsewhere = max(before, after);
                before = max(before, values[perch]);
                values[perch] = elsewhere - leaving(kind, perch) - 1;
            }
            values += size;
        }
    }

    // Of `count` jars or bonuses from the place `first` on.
    [[gnu::noinline]] void rate_ends(int first, int count, Values* values) const {
        for (int i = 0; i < count; ++i) values[i] = end_points(first + i);
    }

    [[gnu::noinline]] void rate_insects(Values* values) {
        appraise_insects();
        std::ranges::copy(gains(best_landings()), values);
    }

    // Of the stacks, the pads or the streams.
    [[gnu::noinline]] void rate_targets(SpaceAction kind, Values* values) {
        appraise_insects();
        each_target(kind, best_landings(),
                    [&](int target, Values value) { values[target] = value; });
    }

    // The next three rate keeping a lantern, and then its uses.
    [[gnu::noinline]] void rate_doubling(Bytes insect, Values* values) {
        appraise_insects();
        values[0] = kept_lantern();
        values[1] = of_kind(gains(best_landings()), insect);
    }

    [[gnu::noinline]] void rate_repeat(SpaceAction kind, Values* values) {
        appraise_insects();
        values[0] = kept_lantern();
        values[1] = action(kind, best_landings());
    }

    [[gnu::noinline]] void rate_swaps(Bytes own, Values* values) {
        appraise_insects();
        const ByInsect landings = best_landings();
        std::fill_n(values, kSpaces, 0);
        values[0] = kept_lantern();
        for (const SpaceAction kind : Each<SpaceAction>(kSpaces)) {
            const Values value = action(kind, landings);
            // The other actions keep their order.
            const Bytes place =
                unless(is(own, kind), increment_if(is_less(all(kind), own), all(kind)));
            for (int i = 0; i < kSpaces; ++i) values[i] = values[i] + only(is(place, i), value);
        }
    }

  private:
    using ByInsect = std::array<Values, kInsects>;

    // What each item is worth, and the best spot that each plant brings.
    struct Plants {
        std::array<Values, kFirstInsect> values;
        std::array<Values, kLavenderLeaf> spots;
    };

    // No perch is worth this much.
    static constexpr int kNoPerch = 16'000;

    static Values best_of(const ByInsect& values) {
        return max(max(values[0], values[1]), values[2]);
    }

    static Values of_kind(const ByInsect& values, Bytes insect) {
        return select(is(insect, kButterfly), values[kButterfly],
                      select(is(insect, kLadybug), values[kLadybug], values[kBee]));
    }

    Values hoped(Values value) const { return (value * hope_) >> 3; }

    Values toward(Thing thing) const {
        Values sure = 0;
        Values unsure = worths_.earnings[0][thing].hoped;
        for (const int place : EachBit{worths_.rates_for[thing]}) {
            const int earned = worths_.earnings[bit(place)][thing].sure;
            const Values owns = Values::spread(garden_.owns_rate(place));
            sure = sure + (owns & earned);
            unsure = unsure - (owns & (earned / 2));
        }
        return sure + hoped(unsure);
    }

    Values toward_jar() const {
        const Bytes bees = garden_.bees_on_clematis();
        const Bytes needed = max(worths_.jar_thresholds[garden_.jars], bees + 1) - bees;
        return worths_.jar_shares[only(at_most(needed, all(turns_left_ + 1)), needed)];
    }

    Values end_points(int place) const {
        const Rate rate = points_.rate(place);
        return worths_.scores[place][garden_.count(rate.counts)] + still_to_add(rate, turns_left_);
    }

    // `place` is as `seat_place` gives it, and matters only for a ladybug.
    [[gnu::always_inline]] Values seated(Insect insect, int perch, Bytes place) const {
        if (insect == kLadybug) return tables_.ladybug_seats[place];
        const Values seat = hoped_.seats[insect][perch];
        return insect == kBee && has_bit(kOnClematis, perch) ? seat + toward_jar_ : seat;
    }

    // The place in the ladybugs' table of the last one that sits on this level.
    Bytes last_place(int level) const {
        const auto& [held, free, size] = garden_.perches[kLadybug];
        return held[level] + held[level] + min(free[level], all(1));
    }

    [[gnu::always_inline]] Values landing(Insect insect, int perch) const {
        const auto& [held, free, size] = garden_.perches[insect];
        return seated(insect, perch,
                      increment_if(is_less(all(1), free[perch]), held[perch] + held[perch] + 2));
    }

    [[gnu::always_inline]] Values leaving(Insect insect, int perch) const {
        return seated(insect, perch, last_place(perch));
    }

    [[gnu::always_inline]] Values open_landing(Insect insect, int perch) const {
        return only(some(garden_.perches[insect].free[perch]), landing(insect, perch));
    }

    [[gnu::noinline]] ByInsect best_landings() const {
        ByInsect best{};
#pragma GCC unroll 3
        for (const Insect kind : kEachInsect) {
            for (int perch = 1; perch < garden_.perches[kind].size; ++perch)
                best[kind] = max(best[kind], open_landing(kind, perch));
        }
        return best;
    }

    [[gnu::noinline]] void appraise_insects() {
        const Values for_set = toward(kSets);
        const Bytes sets = garden_.count(kSets);
        for (const Insect kind : kEachInsect) {
            beside_seat_[kind] = toward(static_cast<Thing>(kind)) +
                                 only(equal(garden_.insects[kind], sets), for_set);
        }
    }

    ByInsect gains(const ByInsect& landings) const {
        return {landings[0] + beside_seat_[0], landings[1] + beside_seat_[1],
                landings[2] + beside_seat_[2]};
    }

    Values magnolia(int level) const {
        const auto& [held, free, size] = garden_.perches[kLadybug];
        return 16 * points_.magnolia[level] +
               hoped(worths_.magnolia_spots[held[level] + free[level]] +
                     magnolia_height(points_, level));
    }

    Values flower() const {
        return tables_.flower[garden_.perches[kBee].free[kFlower1]] + toward(kLavenderFlowers);
    }
    Values dragonfly(Dragonfly size) const {
        return 16 * points_.dragonfly[size] + toward(kAllDragonflies);
    }
    int kept_lantern() const { return faded(kKeptLantern * worths_.usual_insect / 16, hope_); }

    Plants plants() const {
        Plants plants;
        auto& [values, spots] = plants;
        const auto& owned = garden_.owned;
        for (int color = 0; color <= kRedHollyhock; ++color) {
            Bytes place = owned[color] * 3;
            for (int other = 0; other <= kRedHollyhock; ++other)
                place = increment_if(is_less(owned[color], owned[other]), place);
            values[color] = tables_.hollyhock[place];
            spots[color] = worths_.butterfly_levels[owned[color] + 1];
        }
        std::tie(values[kSingleMagnolia], spots[kSingleMagnolia]) = best_magnolia();
        values[kDoubleMagnolia] = values[kSingleMagnolia] + hoped_.second_bud;
        spots[kDoubleMagnolia] = spots[kSingleMagnolia];
        for (const int is_large : {0, 1}) {
            const int item = kSmallClematis + is_large;
            const Bytes other = owned[kLargeClematis - is_large];
            values[item] = tables_.clematis[is_large][excess(owned[item] + 1, other)];
            spots[item] = seated(kBee, kSmall1 + is_large, Bytes{});
        }
        values[kLavenderLeaf] = lavender();
        const Values lantern = toward(kLanterns);
        std::fill_n(&values[kDropLantern], 3, lantern + hoped_.lantern);
        values[kSwapLantern] = lantern + hoped_.swap_lantern;
        for (size_t item = 0; worths_.pays_for_plants && item < kThingOfPlant.size(); ++item)
            values[item] = values[item] + toward(kThingOfPlant[item]);
        return plants;
    }

    // Its value and its spot. Of equal levels, the lowest counts.
    std::pair<Values, Values> best_magnolia() const {
        Values best = -1;
        Bytes place{};
        for (int level = 1; level <= garden_.perches[kLadybug].size; ++level) {
            const Values before = best;
            best = max(best, select(some(garden_.buds[level]), magnolia(level), -1));
            place = select(equal(best, before), place, last_place(level) + 2);
        }
        return {best, tables_.ladybug_seats[place]};
    }

    Values lavender() const {
        const Values gift = max(flower(), dragonfly(kSmall));
        const Mask brings_gift = is(garden_.leaves_since_gift + 1, rules_.leaves_per_gift);
        return 16 * points_.lavender_leaf +
               select(brings_gift, gift, hoped(gift / rules_.leaves_per_gift));
    }

    Values tool(const LaneTool& items, SpaceAction kind, ByInsect landings, const Plants& plants) {
        static constexpr std::array kInsectOn{kButterfly, kButterfly, kButterfly, kLadybug,
                                              kLadybug,   kBee,       kBee};
        const auto count_of = [&](int item) {
            return Values::widen(
                increment_if(is(items[0], item), only(is(items[1], item), all(1))));
        };
        Values value = 0;
#pragma GCC unroll 12
        for (size_t item = 0; item < kFirstInsect; ++item) {
            const Values count = count_of(static_cast<int>(item));
            value = value + count * plants.values[item];
            if (item >= kInsectOn.size()) continue;
            Values& landing = landings[kInsectOn[item]];
            landing = max(landing, min(count, 1) * plants.spots[item]);
        }
        const ByInsect insects = gains(landings);
        for (const Insect each : kEachInsect)
            value = value + count_of(+kFirstInsect + each) * insects[each];
        return value + action(kind, landings);
    }

    [[gnu::noinline]] Values action(SpaceAction kind, const ByInsect& landings) {
        if (kind == kFlutter) return flutter(rules_.flutter_moves, landings);
        LaneSet open{};
        if (kind == kFrog) open = view_.frog_options();
        if (kind == kDrop) open = view_.drop_options();
        for (int stack = 0; kind == kBird && stack < kStacks; ++stack)
            open[0] |= only(some(view_.table.supply.stacks[stack].left), all(1 << stack));
        Values best = 0;
        Mask has_none = is_zero(Bytes{});
        each_target(kind, landings, [&](int target, Values value) {
            best = max(best, only(contains(open, target), value));
            has_none = has_none & ~contains(open, target);
        });
        return kind == kFrog ? best : select(has_none, best_of(gains(landings)), best);
    }

    [[gnu::always_inline]] void each_target(SpaceAction kind, const ByInsect& landings,
                                            const auto& take) {
        const ByInsect insects = gains(landings);
        if (kind == kFrog) return each_pad(insects, take);
        if (kind == kDrop) return each_stream(insects, take);
        for (int stack = 0; stack < kStacks; ++stack)
            take(stack, leaf(view_.table.supply.stacks[stack].top, insects, landings));
    }

    Values leaf(const LaneLeaf& top, const ByInsect& insects, ByInsect landings) {
        const Values new_color = 16 * points_.leaf_color + toward(kLeafColors);
        if (!rules_.leaves_face_up)
            return toward(kLeaves) + new_color / 2 + (insects[0] + insects[1] + insects[2]) / 3;
        for (const Insect kind : kEachInsect)
            landings[kind] = only(~is(top.insect, kind), landings[kind]);
        return toward(kLeaves) + of_kind(insects, top.insect) +
               only(is_zero(garden_.leaf_colors & top.color), new_color) +
               only(some(top.flutter), flutter(rules_.leaf_flutter_moves, landings));
    }

    [[gnu::always_inline]] void each_pad(const ByInsect& insects, const auto& take) const {
        const Pond& pond = rules_.pond;
        std::array<Values, +kInsects + kConditions> by_kind{insects[0], insects[1], insects[2]};
        const Values large = dragonfly(kLarge);
        const Values medium = dragonfly(kMedium);
        LaneSet near{};
        for (int condition = 0; condition < kConditions; ++condition) {
            const Mask is_due = view_.has_dragonfly_due(condition);
            by_kind[kInsects + condition] =
                only(is_due, select(view_.gives_medium(condition), medium, large));
            for (int i = 0; 8 * i < pond.pads; ++i)
                near[i] |=
                    only(is_due, all(static_cast<int>(worths_.near[bit(condition)] >> 8 * i)));
        }
        const Values next = faded(kNearDragonfly * points_.dragonfly[kLarge], hope_);
        for (int pad = 0; pad < pond.pads; ++pad)
            take(pad, by_kind[pond.kind[pad]] + only(contains(near, pad), next));
    }

    [[gnu::always_inline]] void each_stream(const ByInsect& insects, const auto& take) const {
        const Waterfall& waterfall = rules_.waterfall;
        Values bonus = 0;
        for (int place = kJars; place < kRates; ++place)
            bonus = max(bonus, only(~garden_.owns_rate(place), end_points(place)));
        const Values at_bottom = best_of(insects) + bonus;
        for (int stream = 0; stream < waterfall.streams; ++stream) {
            const int target = waterfall.target[stream];
            const int steps = waterfall.steps_left[target];
            take(stream, steps == 0
                             ? at_bottom
                             : insects[waterfall.insect[target]] +
                                   only_if(steps <= turns_left_, worths_.bonus_share[steps]));
        }
    }

    Values flutter(int moves, const ByInsect& landings) {
        if (!std::exchange(knows_worst_, true)) find_worst_perches();
        ByInsect gain;
        for (const Insect kind : kEachInsect)
            gain[kind] = max(landings[kind] - worst_[kind] - kSpentMover, 0);
        if (moves < 2) return moves > 0 ? best_of(gain) : 0;
        return gain[0] + gain[1] + gain[2] - min(min(gain[0], gain[1]), gain[2]);
    }

    [[gnu::noinline]] void find_worst_perches() {
#pragma GCC unroll 3
        for (const Insect kind : kEachInsect) {
            const auto& [held, free, size] = garden_.perches[kind];
            Values worst = only(is_zero(held[kFlying]), kNoPerch);
            for (int perch = 1; perch < size; ++perch)
                worst = min(worst, select(some(held[perch]), leaving(kind, perch), kNoPerch));
            worst_[kind] = worst;
        }
    }

    const LaneWorths& worths_;
    const LaneView& view_;
    const Rules& rules_;
    const Points& points_;
    const LaneGarden& garden_;
    int turns_left_;
    int hope_;
    const Worths::Hoped& hoped_;
    const LaneWorths::HopedTables& tables_;
    Values toward_jar_;
    ByInsect beside_seat_{};
    ByInsect worst_{};
    bool knows_worst_ = false;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola::simd
