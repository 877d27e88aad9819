// What `greedy` makes of one player's options in one position.
#pragma once

#include <algorithm>
#include <utility>

#include "games/pergola/options.hpp"
#include "games/pergola/worths.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

[[gnu::always_inline]] inline int most_over(uint64_t set, int floor, const auto& value_of) {
    for (const int member : EachBit{set}) floor = std::max(floor, value_of(member));
    return floor;
}

class Appraisal {
  public:
    // The fourth entry makes it one register.
    using ByInsect = int __attribute__((vector_size(16)));

    static int best_of(ByInsect values) {
        const ByInsect second = __builtin_shufflevector(values, values, 1, 1, 1, 1);
        const ByInsect third = __builtin_shufflevector(values, values, 2, 2, 2, 2);
        values = values > second ? values : second;
        return (values > third ? values : third)[0];
    }

    Appraisal(const Worths& tables, const Rules& rules, const State& state)
        : tables_(tables),
          rules_(rules),
          points_(rules.points),
          state_(state),
          garden_(state.gardens[state.player]),
          earnings_(tables.earnings[garden_.jars | garden_.bonuses << kJars]),
          turns_left_(rules.turns - state.round),
          hope_(std::min(turns_left_, Worths::kFullHope)),
          hoped_(tables.by_hope[hope_]),
          toward_jar_(toward_jar()) {}

    int hoped(int value) const { return faded(value, hope_); }

    // Of one insect on a perch. `others` are on the same level.
    [[gnu::always_inline]] int seated(Insect insect, int perch, int others, int spots) const {
        const bool is_on_clematis = has_bit(kOnClematis & all_if(insect == kBee), perch);
        return hoped_.seats[insect][seat_place(insect, perch, others, spots)] +
               only_if(is_on_clematis, toward_jar_);
    }

    [[gnu::always_inline]] int landing(Insect insect, int perch) const {
        const auto& [held, free] = garden_.perches[insect];
        return seated(insect, perch, held.at[perch], held.at[perch] + free.at[perch]);
    }

    [[gnu::always_inline]] int leaving(Insect insect, int perch) const {
        const auto& [held, free] = garden_.perches[insect];
        return seated(insect, perch, held.at[perch] - 1, held.at[perch] + free.at[perch]);
    }

    [[gnu::always_inline]] int best_landing(Insect insect, uint64_t perches) const {
        const auto value_of = [&](int perch) { return landing(insect, perch); };
        if (insect == kLadybug) return most_over(perches & ~bit(kFlying), 0, value_of);
        if (insect == kBee) {
            return std::max(std::max(0, hoped_.clematis_seats.best(perches) + toward_jar_),
                            hoped_.flower_seats.best(perches));
        }
        return most_over(perches & kHighLevels, std::max(0, tables_.butterfly_seats.best(perches)),
                         value_of);
    }

    ByInsect best_landings() const {
        return ByInsect{best_landing(kButterfly, garden_.perches[kButterfly].free.present),
                        best_landing(kLadybug, garden_.perches[kLadybug].free.present),
                        best_landing(kBee, garden_.perches[kBee].free.present)};
    }

    int lift(Insect insect, int perch) const {
        return best_landing(insect, garden_.destinations(insect, perch)) - leaving(insect, perch) -
               1;
    }

    // What one more insect of each kind brings beside its seat. One that has run out brings
    // nothing.
    void appraise_insects() {
        const auto& owned = garden_.insects;
        const ByInsect makes_set =
            ByInsect{owned[0], owned[1], owned[2]} == std::ranges::min(owned);
        beside_seat_ = ByInsect{toward(kButterflies), toward(kLadybugs), toward(kBees)} +
                       (makes_set & toward(kSets));
        const int kinds = static_cast<int>(insects_on_offer(rules_, state_));
        is_left_ = (ByInsect{1, 2, 4} & kinds) != 0;
    }

    int magnolia(int level) const {
        return 16 * points_.magnolia[level] +
               hoped(magnolia_spot(points_, garden_.magnolias_on(level)) +
                     magnolia_height(points_, level));
    }

    int flower() const {
        const int empty = std::min<int>(garden_.perches[kBee].free.at[kFlower1], 16);
        return (hoped_.flower >> empty) + toward(kLavenderFlowers);
    }
    int dragonfly(Dragonfly size) const {
        return 16 * points_.dragonfly[size] + toward(kAllDragonflies);
    }
    int kept_lantern() const { return hoped(kKeptLantern * tables_.usual_insect / 16); }

    // What an item is worth, and the best spot that it brings. An insect's entry stays empty.
    struct Plant {
        int value = 0;
        Insect insect = kButterfly;
        int spot = 0;
    };
    using Plants = std::array<Plant, kItems>;

    // Rating them all costs less than branching on the eight in the row.
    Plants plants() const {
        const Plant single = best_magnolia();
        const int lantern = toward(kLanterns);
        Plants plants{{hollyhock(kBlueHollyhock),
                       hollyhock(kYellowHollyhock),
                       hollyhock(kRedHollyhock),
                       single,
                       {single.value + hoped_.second_bud, kLadybug, single.spot},
                       clematis(kSmallClematis),
                       clematis(kLargeClematis),
                       {lavender()},
                       {lantern + hoped_.lantern},
                       {lantern + hoped_.lantern},
                       {lantern + hoped_.lantern},
                       {lantern + hoped_.swap_lantern}}};
        for (size_t item = 0; tables_.pays_for_plants && item < kThingOfPlant.size(); ++item) {
            plants[item].value += toward(kThingOfPlant[item]);
        }
        return plants;
    }

    // Both items, and then the action with the spots that they add.
    int tool(int space, ByInsect landings, const Plants& plants) const {
        constexpr ByInsect kInsectItems{kFirstInsect, kFirstInsect + 1, kFirstInsect + 2, kItems};
        const Tool& items = rules_.tools[state_.supply.row[space]];
        int value = 0;
        for (const Item item : items) {
            const auto [worth, kind, spot] = plants[item];
            const ByInsect spots = (ByInsect{kButterfly, kLadybug, kBee} == int{kind}) & spot;
            value += worth;
            landings = landings > spots ? landings : spots;
        }
        const ByInsect counts = -(kInsectItems == int{items[0]}) - (kInsectItems == int{items[1]});
        const ByInsect insects = gains(landings) * counts;
        value += insects[0] + insects[1] + insects[2];
        return value + action(rules_.action_order[space], landings);
    }

    int action(SpaceAction kind, ByInsect landings) const {
        if (kind == kFlutter) return flutter(rules_.flutter_moves, landings);
        const ByInsect insects = gains(landings);
        const int any = best_of(insects);
        if (kind == kFrog) return best_pad(insects);
        if (kind == kBird) {
            const uint64_t stacks = stack_options(state_.supply);
            return most_over(stacks, only_if(stacks == 0, any),
                             [&](int stack) { return leaf(stack, insects, landings); });
        }
        const uint64_t streams = drop_options(rules_.waterfall, garden_);
        return most_over(streams, only_if(streams == 0, any),
                         [&](int down) { return stream(down, insects); });
    }

    ByInsect gains(ByInsect landings) const { return (landings + beside_seat_) & is_left_; }

    [[gnu::always_inline]] int leaf(int stack, ByInsect insects, ByInsect landings) const {
        const int top = state_.supply.tops[stack];
        const int new_color = 16 * points_.leaf_color + toward(kLeafColors);
        if (top == kNone)
            return toward(kLeaves) + new_color / 2 + (insects[0] + insects[1] + insects[2]) / 3;
        const Leaf& face = rules_.leaves[top];
        const ByInsect left = landings & (ByInsect{kButterfly, kLadybug, kBee} != int{face.insect});
        return toward(kLeaves) + insects[face.insect] +
               only_if(!has_bit(garden_.leaf_colors, face.color), new_color) +
               only_if(face.flutter, flutter(rules_.leaf_flutter_moves, left));
    }

    // The pads from which a dragonfly is one jump away.
    uint64_t near_dragonflies() const {
        unsigned due = 0;
        for (int condition = 0; condition < kConditions; ++condition) {
            due |= bit_if(dragonfly_due(rules_, state_.supply, garden_, condition) != kDragonflies,
                          condition);
        }
        return tables_.near[due];
    }

    int pad(int to, ByInsect insects, uint64_t near) const {
        const int kind = rules_.pond.kind[to];
        const int next = only_if(has_bit(near, to), next_to_dragonfly());
        if (kind < kInsects) return next + insects[kind];
        const Dragonfly size = dragonfly_due(rules_, state_.supply, garden_, kind - kInsects);
        return next + (size == kDragonflies ? 0 : dragonfly(size));
    }

    [[gnu::always_inline]] int stream(int down, ByInsect insects) const {
        const Waterfall& waterfall = rules_.waterfall;
        const int target = waterfall.target[down];
        const int steps = waterfall.steps_left[target];
        if (steps == 0) [[unlikely]]
            return best_of(insects) + best_bonus();
        return insects[waterfall.insect[target]] +
               only_if(steps <= turns_left_, tables_.bonus_share[steps]);
    }

    // Of a jar or a bonus: what it scores now, and what it will usually add.
    int end_points(Rate rate) const {
        return 16 * rate(garden_.count(rate.counts)) + still_to_add(rate, turns_left_);
    }

  private:
    static constexpr uint64_t kHighLevels = ~(Worths::LowLevels::kPerches | bit(kFlying));

    // Of one more thing to the jars and bonuses. One that the player lacks counts in part.
    int toward(Thing thing) const { return earnings_[thing].sure + hoped(earnings_[thing].hoped); }

    [[gnu::noinline]] int best_bonus() const {
        return most_over(0b111U & ~garden_.bonuses, 0,
                         [&](int each) { return end_points(points_.bonus[each]); });
    }

    int next_to_dragonfly() const { return hoped(kNearDragonfly * points_.dragonfly[kLarge]); }

    // The most that `pad` gives. The insects' pads are taken by kind, which needs no loop.
    int best_pad(ByInsect insects) const {
        const uint64_t open = frog_options(rules_, state_, garden_);
        const uint64_t near = near_dragonflies();
        int best = 0;
        for (const Insect kind : kEachInsect) {
            const uint64_t own = open & tables_.pads_of[kind];
            best = std::max(best, only_if(own != 0, insects[kind]) +
                                      only_if((own & near) != 0, next_to_dragonfly()));
        }
        return most_over(open & ~uint64_t{rules_.pond.insect_pads}, best,
                         [&](int to) { return pad(to, insects, near); });
    }

    int toward_jar() const {
        const int needed =
            rules_.jar_threshold[std::popcount(garden_.jars)] - garden_.bees_on_clematis();
        return only_if(needed <= turns_left_ + 1,
                       tables_.jar_share[std::clamp(needed, 1, kMaxTurns)]);
    }

    Plant hollyhock(Item color) const {
        const auto& owned = garden_.owned;
        const int level = owned[color] + 1;
        const int beside = int{owned[0] >= level} + int{owned[1] >= level} + int{owned[2] >= level};
        return {hoped_.hollyhock[level][beside], kButterfly, hoped_.seats[kButterfly][level]};
    }

    Plant best_magnolia() const {
        // The low bits name the level, so that of equal values the lowest is the most.
        const int packed = most_over(garden_.buds.present, 0, [&](int level) {
            return magnolia(level) << 6 | (63 - level);
        });
        const int best = packed >> 6;
        const int level = 63 - (packed & 63);
        return {best, kLadybug,
                seated(kLadybug, level, garden_.perches[kLadybug].held.at[level],
                       garden_.magnolias_on(level) + 1)};
    }

    Plant clematis(Item item) const {
        const bool is_small = item == kSmallClematis;
        const int ahead =
            garden_.owned[item] - garden_.owned[is_small ? kLargeClematis : kSmallClematis];
        return {hoped_.clematis[int{!is_small}][1 + std::max(ahead, -1)], kBee,
                seated(kBee, is_small ? kSmall1 : kLarge1, 0, 1)};
    }

    int lavender() const {
        const int gift = std::max(flower(), dragonfly(kSmall));
        const bool brings_gift = has_bit(rules_.gift_at, garden_.owned[kLavenderLeaf] + 1);
        return 16 * points_.lavender_leaf +
               either(brings_gift, gift, hoped(gift / rules_.leaves_per_gift));
    }

    // Roughly: each kind of insect can make one move, from its worst perch to its best.
    int flutter(int moves, ByInsect landings) const {
        const ByInsect raw = landings - worst_perches() - kSpentMover;
        const ByInsect gain = raw > 0 ? raw : 0;
        if (moves < 2) return only_if(moves > 0, best_of(gain));
        // The best two are the best of the three pairs.
        return best_of(gain + __builtin_shufflevector(gain, gain, 1, 2, 0, 3));
    }

    // Several options may bring a flutter, so this is worked out once.
    ByInsect worst_perches() const {
        if (!std::exchange(knows_worst_, true))
            worst_ = ByInsect{worst_perch(kButterfly), worst_perch(kLadybug), worst_perch(kBee)};
        return worst_;
    }

    [[gnu::always_inline]] int worst_perch(Insect kind) const {
        const uint64_t held = garden_.perches[kind].held.present;
        const auto kept = [&](int perch) { return -leaving(kind, perch); };
        const int in_air = only_if(!has_bit(held, kFlying), kOutOfReach);
        if (kind == kLadybug) return -most_over(held & ~bit(kFlying), -in_air, kept);
        if (kind == kBee) {
            return std::min(std::min(in_air, hoped_.clematis_seats.worst(held) + toward_jar_),
                            hoped_.flower_seats.worst(held));
        }
        return -most_over(held & kHighLevels,
                          -std::min(in_air, tables_.butterfly_seats.worst(held)), kept);
    }

    const Worths& tables_;
    const Rules& rules_;
    const Points& points_;
    const State& state_;
    const Garden& garden_;
    const Worths::Earnings& earnings_;
    int turns_left_;
    int hope_;
    const Worths::Hoped& hoped_;
    int toward_jar_;
    ByInsect beside_seat_{};
    ByInsect is_left_{};
    mutable bool knows_worst_ = false;
    mutable ByInsect worst_{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
