#include "games/pergola/heuristic.hpp"

#include <algorithm>
#include <climits>
#include <optional>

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

// In place of branches on the garden, which could not be predicted.
constexpr int only_if(bool condition, int value) { return value & -int{condition}; }
constexpr int either(bool condition, int value, int otherwise) {
    return otherwise + only_if(condition, value - otherwise);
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
    bee_share_[kLarge1] = kPartlyFull * points.bee_plant[kLarge2] / 2;
    bee_share_[kFlower1] = kPartlyFull * points.bee_plant[kFlower3] / 4;
    bee_share_[kFlower2] = kPartlyFull * points.bee_plant[kFlower3] * 5 / 8;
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
    using ByInsect = std::array<int, kInsects>;

    Appraisal(const Heuristic& tables, const Rules& rules, const State& state)
        : tables_(tables),
          rules_(rules),
          points_(rules.points),
          state_(state),
          garden_(state.gardens[state.player]),
          earnings_(tables.earnings_[garden_.jars | garden_.bonuses << kJars]),
          turns_left_(rules.turns - state.round),
          hope_(std::min(turns_left_, 8)),
          toward_jar_(toward_jar()) {}

    // Points that are still to be made fade over the last eight turns.
    int hoped(int value) const { return (value * hope_) >> 3; }

    // Of one insect on a perch. `others` are on the same level.
    int seated(Insect insect, int perch, int others, int spots) const {
        if (perch == kFlying) return 0;
        if (insect == kButterfly) return 16 * points_.butterfly[perch];
        if (insect == kLadybug) {
            const auto& each = points_.ladybug;
            const int partner =
                only_if(spots > others + 1,
                        hoped(kLadybugPartner * each[std::min(others + 2, kMaxLevel + 1)]));
            return 16 * ((others + 1) * each[others + 1] - others * each[others]) + partner;
        }
        return 16 * points_.bee_plant[perch] + hoped(tables_.bee_share_[perch]) -
               hoped(only_if(has_bit(kFollowsBee, perch), tables_.bee_share_[perch - 1])) +
               only_if(perch <= kLarge2, toward_jar_);
    }

    int landing(Insect insect, int perch) const {
        const auto& [held, free] = garden_.perches[insect];
        return seated(insect, perch, held.at[perch], held.at[perch] + free.at[perch]);
    }

    int leaving(Insect insect, int perch) const {
        const auto& [held, free] = garden_.perches[insect];
        return seated(insect, perch, held.at[perch] - 1, held.at[perch] + free.at[perch]);
    }

    int best_landing(Insect insect, uint64_t perches) const {
        int best = 0;
        for (const int perch : EachBit{perches & ~bit(kFlying)})
            best = std::max(best, landing(insect, perch));
        return best;
    }

    ByInsect best_landings() const {
        return {best_landing(kButterfly, garden_.perches[kButterfly].free.present),
                best_landing(kLadybug, garden_.perches[kLadybug].free.present),
                best_landing(kBee, garden_.perches[kBee].free.present)};
    }

    int lift(Insect insect, int perch) const {
        return best_landing(insect, garden_.destinations(insect, perch)) - leaving(insect, perch) -
               1;
    }

    int insect(Insect kind, const ByInsect& landings) const {
        const bool makes_set = garden_.insects[kind] == std::ranges::min(garden_.insects);
        if (rules_.limited_supply && insects_left(rules_, state_, kind) <= 0) return 0;
        return landings[kind] + toward(static_cast<Thing>(kind)) +
               only_if(makes_set, toward(kSets));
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
        const Tool& items = rules_.tools[state_.supply.row[space]];
        int value = 0;
        for (const Item item : items) {
            const auto [worth, kind, spot] = plants[item];
            value += worth;
            for (int each = 0; each < kInsects; ++each)
                landings[each] = std::max(landings[each], only_if(kind == each, spot));
        }
        for (const Item item : items)
            value += is_insect(item) ? insect(insect_of(item), landings) : 0;
        return value + action(rules_.action_order[space], landings);
    }

    int action(SpaceAction kind, const ByInsect& landings) const {
        const auto best_of = [](uint64_t options, int otherwise, auto value_of) {
            int best = options == 0 ? otherwise : 0;
            for (const int option : EachBit{options}) best = std::max(best, value_of(option));
            return best;
        };
        if (kind == kFlutter) return flutter(rules_.flutter_moves, landings);
        const ByInsect insects = gains(landings);
        const int any = std::ranges::max(insects);
        if (kind == kBird) {
            return best_of(stack_options(state_.supply), any,
                           [&](int stack) { return leaf(stack, insects, landings); });
        }
        if (kind == kFrog) {
            const uint64_t near = near_dragonflies();
            return best_of(frog_options(rules_, state_, garden_), 0,
                           [&](int to) { return pad(to, insects, near); });
        }
        return best_of(drop_options(rules_.waterfall, garden_), any,
                       [&](int down) { return stream(down, insects); });
    }

    ByInsect gains(const ByInsect& landings) const {
        return {insect(kButterfly, landings), insect(kLadybug, landings), insect(kBee, landings)};
    }

    int leaf(int stack, const ByInsect& insects, const ByInsect& landings) const {
        const int top = state_.supply.tops[stack];
        const int new_color = 16 * points_.leaf_color + toward(kLeafColors);
        if (top == kNone)
            return toward(kLeaves) + new_color / 2 + (insects[0] + insects[1] + insects[2]) / 3;
        const Leaf& face = rules_.leaves[top];
        ByInsect left = landings;
        left[face.insect] = 0;
        return toward(kLeaves) + insects[face.insect] +
               only_if(!has_bit(garden_.leaf_colors, face.color), new_color) +
               (face.flutter ? flutter(rules_.leaf_flutter_moves, left) : 0);
    }

    // The pads from which a dragonfly is one jump away.
    uint64_t near_dragonflies() const {
        uint64_t pads = 0;
        for (int condition = 0; condition < kConditions; ++condition) {
            const uint32_t own = rules_.pond.pad_of[condition];
            if (own != 0 &&
                dragonfly_due(rules_, state_.supply, garden_, condition) != kDragonflies) {
                pads |= rules_.pond.neighbors[std::countr_zero(own)];
            }
        }
        return pads;
    }

    int pad(int to, const ByInsect& insects, uint64_t near) const {
        const int kind = rules_.pond.kind[to];
        const int next =
            only_if(has_bit(near, to), hoped(kNearDragonfly * points_.dragonfly[kLarge]));
        if (kind < kInsects) return next + insects[kind];
        const Dragonfly size = dragonfly_due(rules_, state_.supply, garden_, kind - kInsects);
        return next + (size == kDragonflies ? 0 : dragonfly(size));
    }

    int stream(int down, const ByInsect& insects) const {
        const Waterfall& waterfall = rules_.waterfall;
        const int target = waterfall.target[down];
        const int steps = waterfall.steps_left[target];
        if (steps > 0) {
            const int progress = only_if(steps <= turns_left_, tables_.bonus_share_[steps]);
            return insects[waterfall.insect[target]] + progress;
        }
        int best = 0;
        for (const int each : EachBit{0b111U & ~garden_.bonuses})
            best = std::max(best, end_points(points_.bonus[each]));
        return std::ranges::max(insects) + best;
    }

    // Of a jar or a bonus: what it scores now, and what it will usually add.
    int end_points(Rate rate) const {
        return 16 * rate(garden_.count(rate.counts)) +
               for_one(rate) * kUsualCount[rate.counts] * turns_left_ / 16;
    }

  private:
    // Of one more thing to the jars and bonuses. One that the player lacks counts in part.
    int toward(Thing thing) const { return earnings_[thing].sure + hoped(earnings_[thing].hoped); }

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
        int level = 0;
        int best = INT_MIN;
        for (const int other : EachBit{garden_.buds.present}) {
            const int value = magnolia(other);
            level = either(value > best, other, level);
            best = std::max(best, value);
        }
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
    int flutter(int moves, const ByInsect& landings) const {
        const ByInsect& worst = worst_perches();
        int best = 0;
        int second = 0;
        for (int kind = 0; kind < kInsects; ++kind) {
            const int gain = std::max(0, landings[kind] - worst[kind] - kSpentMover);
            second = std::max(second, std::min(best, gain));
            best = std::max(best, gain);
        }
        return (moves > 0 ? best : 0) + (moves > 1 ? second : 0);
    }

    // Several options may bring a flutter, so this is worked out once.
    const ByInsect& worst_perches() const {
        if (!worst_) worst_ = {worst_perch(kButterfly), worst_perch(kLadybug), worst_perch(kBee)};
        return *worst_;
    }

    int worst_perch(Insect kind) const {
        const uint64_t held = garden_.perches[kind].held.present;
        int worst = only_if(!has_bit(held, kFlying), kOutOfReach);
        for (const int perch : EachBit{held & ~bit(kFlying)})
            worst = std::min(worst, leaving(kind, perch));
        return worst;
    }

    const Heuristic& tables_;
    const Rules& rules_;
    const Points& points_;
    const State& state_;
    const Garden& garden_;
    const Earnings& earnings_;
    int turns_left_;
    int hope_;
    int toward_jar_;
    mutable std::optional<ByInsect> worst_;
};

void Heuristic::rate(const Pergola& game, const State& state, const Pergola::MoveList& moves,
                     int* values) const {
    const Rules& rules = game.rules();
    const Numbering& actions = rules.actions;
    const Appraisal worth(*this, rules, state);
    const int step = state.agenda.front();
    // Gives the function each action's place among those of its kind.
    const auto rate_from = [&](int first, auto value_of) {
        for (const int action : moves) *values++ = value_of(action - first);
    };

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

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
