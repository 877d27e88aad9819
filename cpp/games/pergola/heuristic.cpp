#include "games/pergola/heuristic.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "games/pergola/options.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

// Sixteenths of the points that something may lead to.
constexpr int kHollyhockSpot = 12;
constexpr int kHollyhockPartner = 4;
constexpr int kMagnoliaSpot = 10;
constexpr int kMagnoliaHeight = 12;
constexpr int kSecondBud = 4;
constexpr int kLadybugPartner = 8;
constexpr int kClematisPartner = 15;
constexpr int kClematisSpot = 18;
constexpr int kFlowerSpot = 2;
constexpr int kPartlyFull = 19;
constexpr int kLantern = 8;
constexpr int kKeptLantern = 27;
constexpr int kNearDragonfly = 2;
constexpr int kJarProgress = 12;
constexpr int kDropProgress = 27;
// What a move in a flutter must gain, in sixteenths of a point, to count at all.
constexpr int kSpentMover = 4;
constexpr int kOutOfReach = 1 << 28;
constexpr uint64_t kOnClematis = bit(kSmall1) | bit(kLarge1) | bit(kLarge2);

// In place of branches on the garden, which could not be predicted.
constexpr int only_if(bool condition, int value) { return value & -int{condition}; }
constexpr int either(bool condition, int value, int otherwise) {
    return otherwise + only_if(condition, value - otherwise);
}

[[gnu::always_inline]] inline int most_over(uint64_t set, int floor, const auto& value_of) {
    for (const int member : EachBit{set}) floor = std::max(floor, value_of(member));
    return floor;
}

// Points that are still to be made fade over the last eight turns.
constexpr int faded(int value, int hope) { return (value * hope) >> 3; }

// A ladybug's value depends on the `others` on its level, and on whether one more could join them.
constexpr int seat_place(Insect insect, int perch, int others, int spots) {
    const int by_company = only_if(perch != kFlying, 2 + 2 * others + int{spots > others + 1});
    return either(insect == kLadybug, by_company, perch);
}

int for_one(Rate rate) { return 16 * rate.points / rate.per; }

bool is_among(Thing thing, Thing kind) {
    return thing == kind || (kind == kAllInsects && thing <= kBees) ||
           (kind == kAllClematis && (thing == kSmallOnes || thing == kLargeOnes));
}

}  // namespace

Heuristic::Heuristic(const Pergola& game) {
    const Points& points = game.rules().points;
    for (int jar = 0; jar < kJars; ++jar) {
        const Rate rate = points.jar[jar];
        add_earnings(rate, jar);
        usual_jar_ = std::max(usual_jar_, for_one(rate) * kUsualCount[rate.counts]);
    }
    for (int bonus = 0; bonus < kBonuses; ++bonus) {
        const Rate rate = points.bonus[bonus];
        add_earnings(rate, kJars + bonus);
        usual_bonus_ = std::max(usual_bonus_, for_one(rate) * kUsualCount[rate.counts]);
    }
    for (int steps = 1; steps <= kMaxTurns; ++steps) {
        jar_share_[steps] = steps == 1 ? usual_jar_ : kJarProgress * usual_jar_ / (16 * steps);
        bonus_share_[steps] = kDropProgress * usual_bonus_ / (16 * (steps + 1));
    }
    usual_insect_ = 16 * (points.butterfly[3] + points.ladybug[2] + points.bee_plant[kSmall1]) / 3;
    for (int hope = 0; hope <= kFullHope; ++hope) seats_[hope] = value_seats(points, hope);
    const Pond& pond = game.rules().pond;
    for (const int pad : EachBit{pond.insect_pads}) pads_of_[pond.kind[pad]] |= 1U << pad;
}

Heuristic::Seats Heuristic::value_seats(const Points& points, int hope) {
    Seats seats{};
    for (int level = 1; level <= kMaxLevel + 1; ++level)
        seats[kButterfly][level] = 16 * points.butterfly[level];
    const auto& each = points.ladybug;
    for (int others = 0; others <= kMaxLevel; ++others) {
        const int added = 16 * ((others + 1) * each[others + 1] - others * each[others]);
        const int partner =
            faded(kLadybugPartner * each[std::min(others + 2, kMaxLevel + 1)], hope);
        seats[kLadybug][seat_place(kLadybug, 1, others, 0)] = added;
        seats[kLadybug][seat_place(kLadybug, 1, others, others + 2)] = added + partner;
    }
    // Of a plant's points, while it is not full.
    std::array<int, kBeePerches> share{};
    share[kLarge1] = faded(kPartlyFull * points.bee_plant[kLarge2] / 2, hope);
    share[kFlower1] = faded(kPartlyFull * points.bee_plant[kFlower3] / 4, hope);
    share[kFlower2] = faded(kPartlyFull * points.bee_plant[kFlower3] * 5 / 8, hope);
    for (int perch = 1; perch < kBeePerches; ++perch) {
        seats[kBee][perch] = 16 * points.bee_plant[perch] + share[perch] -
                             only_if(has_bit(kFollowsBee, perch), share[perch - 1]);
    }
    return seats;
}

void Heuristic::add_earnings(Rate rate, int place) {
    pays_for_plants_ |= rate.counts >= kHollyhocks;
    for (const Thing thing : Each<Thing>(kThings)) {
        if (!is_among(thing, rate.counts)) continue;
        for (unsigned owned = 0; owned < earnings_.size(); ++owned) {
            Earning& earning = earnings_[owned][thing];
            int16_t& part = has_bit(owned, place) ? earning.sure : earning.hoped;
            part = static_cast<int16_t>(part + for_one(rate) / (has_bit(owned, place) ? 1 : 2));
        }
    }
}

// The values of one player's options in one position.
class Heuristic::Appraisal {
  public:
    // The fourth entry makes it one register.
    using ByInsect = int __attribute__((vector_size(16)));

    static int best_of(ByInsect values) { return std::max({values[0], values[1], values[2]}); }

    Appraisal(const Heuristic& tables, const Rules& rules, const State& state)
        : tables_(tables),
          rules_(rules),
          points_(rules.points),
          state_(state),
          garden_(state.gardens[state.player]),
          earnings_(tables.earnings_[garden_.jars | garden_.bonuses << kJars]),
          turns_left_(rules.turns - state.round),
          hope_(std::min(turns_left_, kFullHope)),
          seats_(tables.seats_[hope_]),
          toward_jar_(toward_jar()) {}

    int hoped(int value) const { return faded(value, hope_); }

    // Of one insect on a perch. `others` are on the same level.
    [[gnu::always_inline]] int seated(Insect insect, int perch, int others, int spots) const {
        const bool is_on_clematis = has_bit(kOnClematis & all_if(insect == kBee), perch);
        return seats_[insect][seat_place(insect, perch, others, spots)] +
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
        return most_over(perches & ~bit(kFlying), 0,
                         [&](int perch) { return landing(insect, perch); });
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
        const int beside = garden_.magnolias_on(level);
        return 16 * points_.magnolia[level] +
               hoped(kMagnoliaSpot * points_.ladybug[beside + 1] *
                         either(beside < 3, beside + 1, 2) +
                     kMagnoliaHeight * points_.magnolia[std::min(level + 2, kMaxLevel)]);
    }

    int flower() const {
        const int empty = std::min<int>(garden_.perches[kBee].free.at[kFlower1], 16);
        return (hoped(kFlowerSpot * points_.bee_plant[kFlower3]) >> empty) +
               toward(kLavenderFlowers);
    }
    int dragonfly(Dragonfly size) const {
        return 16 * points_.dragonfly[size] + toward(kAllDragonflies);
    }
    int kept_lantern() const { return hoped(kKeptLantern * tables_.usual_insect_ / 16); }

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
        const int second_bud = hoped(kSecondBud * points_.ladybug[2]);
        const int use = only_if(turns_left_ > 0, kLantern * tables_.usual_insect_ / 16);
        const int lantern = toward(kLanterns);
        Plants plants{{hollyhock(kBlueHollyhock),
                       hollyhock(kYellowHollyhock),
                       hollyhock(kRedHollyhock),
                       single,
                       {single.value + second_bud, kLadybug, single.spot},
                       clematis(kSmallClematis),
                       clematis(kLargeClematis),
                       {lavender()},
                       {lantern + use},
                       {lantern + use},
                       {lantern + use},
                       {lantern + hoped(use / 2)}}};
        static constexpr std::array kThingOf{kHollyhocks, kHollyhocks,    kHollyhocks,
                                             kMagnolias,  kMagnolias,     kSmallOnes,
                                             kLargeOnes,  kLavenderLeaves};
        for (size_t item = 0; tables_.pays_for_plants_ && item < kThingOf.size(); ++item) {
            plants[item].value += toward(kThingOf[item]);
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
               (face.flutter ? flutter(rules_.leaf_flutter_moves, left) : 0);
    }

    // The pads from which a dragonfly is one jump away.
    uint64_t near_dragonflies() const {
        uint64_t pads = 0;
        for (int condition = 0; condition < kConditions; ++condition) {
            const uint32_t own = rules_.pond.pad_of[condition];
            const bool is_due =
                dragonfly_due(rules_, state_.supply, garden_, condition) != kDragonflies;
            pads |= rules_.pond.neighbors[std::countr_zero(own) % kMaxPads] &
                    all_if(is_due & (own != 0));
        }
        return pads;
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
               only_if(steps <= turns_left_, tables_.bonus_share_[steps]);
    }

    // Of a jar or a bonus: what it scores now, and what it will usually add.
    int end_points(Rate rate) const {
        return 16 * rate(garden_.count(rate.counts)) +
               for_one(rate) * kUsualCount[rate.counts] * turns_left_ / 16;
    }

  private:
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
            const uint64_t own = open & tables_.pads_of_[kind];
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
                       tables_.jar_share_[std::clamp(needed, 1, kMaxTurns)]);
    }

    Plant hollyhock(Item color) const {
        const auto& owned = garden_.owned;
        const int level = owned[color] + 1;
        const int beside = int{owned[0] >= level} + int{owned[1] >= level} + int{owned[2] >= level};
        const auto& by_width = points_.hollyhocks;
        return {16 * (by_width[beside + 1] - by_width[beside]) +
                    hoped(kHollyhockSpot * points_.butterfly[level] +
                          kHollyhockPartner * (by_width[3] - by_width[beside + 1])),
                kButterfly, 16 * points_.butterfly[level]};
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
        const int pair =
            either(ahead < 0, 16 * points_.clematis_pair,
                   hoped(kClematisPartner * points_.clematis_pair / (1 + std::max(ahead, 0))));
        const int full = points_.bee_plant[is_small ? kSmall1 : kLarge2];
        return {pair + hoped(kClematisSpot * (full + tables_.usual_jar_ / 64)), kBee,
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
        const int all_but_least =
            gain[0] + gain[1] + gain[2] - std::min({gain[0], gain[1], gain[2]});
        return moves > 1 ? all_but_least : only_if(moves > 0, best_of(gain));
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
        return -most_over(held & ~bit(kFlying), only_if(!has_bit(held, kFlying), -kOutOfReach),
                          kept);
    }

    const Heuristic& tables_;
    const Rules& rules_;
    const Points& points_;
    const State& state_;
    const Garden& garden_;
    const Earnings& earnings_;
    int turns_left_;
    int hope_;
    const Seats& seats_;
    int toward_jar_;
    ByInsect beside_seat_{};
    ByInsect is_left_{};
    mutable bool knows_worst_ = false;
    mutable ByInsect worst_{};
};

[[gnu::always_inline]] inline void Heuristic::appraise(const Rules& rules, const State& state,
                                                       const auto& rate_from) const {
    const Numbering& actions = rules.actions;
    Appraisal worth(*this, rules, state);
    const int step = state.agenda.front();
    if (step == kSettle || step >= kGainInsect) {
        const Insect insect =
            step == kSettle ? state.lifted.insect : static_cast<Insect>(step - kGainInsect);
        return rate_from(actions.land[insect],
                         [&](int perch) { return worth.landing(insect, perch); });
    }
    if (step >= kGain)
        return rate_from(actions.magnolia - 1, [&](int level) { return worth.magnolia(level); });
    if (step >= kFlutterStep && step < kDouble) {
        return rate_from(0, [&](int action) {
            const Insect insect = actions.lifted_by(action);
            return action == actions.stop ? 0 : worth.lift(insect, action - actions.lift[insect]);
        });
    }
    if (step == kOrder) {
        // Plants come before the insects that may sit on them, and more buds before fewer.
        const Tool& tool = rules.tools[state.supply.row[state.taken]];
        return rate_from(actions.first_item, [&](int i) {
            return int{!is_insect(tool[i])} + int{tool[i] == kDoubleMagnolia};
        });
    }
    if (step == kGift)
        return rate_from(actions.gift,
                         [&](int i) { return i == 0 ? worth.flower() : worth.dragonfly(kSmall); });
    if (step == kJarStep)
        return rate_from(actions.jar,
                         [&](int jar) { return worth.end_points(rules.points.jar[jar]); });
    if (step == kBonusStep)
        return rate_from(actions.bonus,
                         [&](int bonus) { return worth.end_points(rules.points.bonus[bonus]); });

    worth.appraise_insects();
    const auto landings = worth.best_landings();
    if (step == kTool) {
        const auto plants = worth.plants();
        return rate_from(actions.take,
                         [&](int space) { return worth.tool(space, landings, plants); });
    }
    const auto insects = worth.gains(landings);
    if (step == kBirdStep)
        return rate_from(actions.stack,
                         [&](int stack) { return worth.leaf(stack, insects, landings); });
    if (step == kFrogStep) {
        const uint64_t near = worth.near_dragonflies();
        return rate_from(actions.frog, [&](int pad) { return worth.pad(pad, insects, near); });
    }
    if (step == kDropStep)
        return rate_from(actions.drop, [&](int stream) { return worth.stream(stream, insects); });
    if (step == kAnyInsect)
        return rate_from(actions.choose, [&](int insect) { return insects[insect]; });

    rate_from(actions.keep, [&](int use) {
        if (step == kSwap) {
            return use == kKeepLantern
                       ? worth.action(rules.action_order[state.taken], landings) +
                             worth.kept_lantern()
                       : worth.action(static_cast<SpaceAction>(use - kFirstSwap), landings);
        }
        if (use == kKeepLantern) return worth.kept_lantern();
        return step >= kDouble ? insects[step - kDouble]
                               : worth.action(step == kRepeatFrog ? kFrog : kDrop, landings);
    });
}

void Heuristic::rate(const Pergola& game, const State& state, const Pergola::MoveList& moves,
                     int* values) const {
    appraise(game.rules(), state, [&](int first, const auto& value_of) {
        for (const int action : moves) *values++ = value_of(action - first);
    });
}

void Heuristic::list_best(const Pergola& game, const State& state, Pergola::MoveList& best) const {
    appraise(game.rules(), state, [&](int first, const auto& value_of) {
        int most = INT_MIN;
        int ties = 0;
        for (const auto& [start, options] : state.waiting) {
            for (const int offset : EachBit{options}) {
                const int value = value_of(start + offset - first);
                ties = only_if(value <= most, ties);
                most = std::max(most, value);
                best[ties] = Action{start + offset};
                ties += int{value == most};
            }
        }
        best.resize(ties);
    });
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
