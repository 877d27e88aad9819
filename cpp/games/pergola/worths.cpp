#include "games/pergola/worths.hpp"

#include "games/pergola/garden.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

bool is_among(Thing thing, Thing kind) {
    return thing == kind || (kind == kAllInsects && thing <= kBees) ||
           (kind == kAllClematis && (thing == kSmallOnes || thing == kLargeOnes));
}

}  // namespace

Worths::Worths(const Rules& rules) {
    const Points& points = rules.points;
    for (int jar = 0; jar < kJars; ++jar) {
        const Rate rate = points.jar[jar];
        add_earnings(rate, jar);
        usual_jar = std::max(usual_jar, for_one(rate) * kUsualCount[rate.counts]);
    }
    for (int bonus = 0; bonus < kBonuses; ++bonus) {
        const Rate rate = points.bonus[bonus];
        add_earnings(rate, kJars + bonus);
        usual_bonus = std::max(usual_bonus, for_one(rate) * kUsualCount[rate.counts]);
    }
    for (int steps = 1; steps <= kMaxTurns; ++steps) {
        jar_share[steps] = steps == 1 ? usual_jar : kJarProgress * usual_jar / (16 * steps);
        bonus_share[steps] = kDropProgress * usual_bonus / (16 * (steps + 1));
    }
    usual_insect = 16 * (points.butterfly[3] + points.ladybug[2] + points.bee_plant[kSmall1]) / 3;
    for (int hope = 0; hope <= kFullHope; ++hope) by_hope[hope] = Hoped(*this, points, hope);
    butterfly_seats = LowLevels(by_hope[0].seats[kButterfly]);
    const Pond& pond = rules.pond;
    for (const int pad : EachBit{pond.insect_pads}) pads_of[pond.kind[pad]] |= 1U << pad;
    for (unsigned set = 0; set < near.size(); ++set) {
        for (const int condition : EachBit{set}) {
            for (const int pad : EachBit{pond.pad_of[condition]}) near[set] |= pond.neighbors[pad];
        }
    }
}

Worths::Hoped::Hoped(const Worths& usual, const Points& points, int hope)
    : seats(value_seats(points, hope)),
      clematis_seats(seats[kBee]),
      flower_seats(seats[kBee]),
      hollyhock{},
      clematis{},
      second_bud(faded(kSecondBud * points.ladybug[2], hope)),
      lantern(only_if(hope > 0, kLantern * usual.usual_insect / 16)),
      swap_lantern(faded(lantern / 2, hope)),
      flower(faded(kFlowerSpot * points.bee_plant[kFlower3], hope)) {
    const auto& by_width = points.hollyhocks;
    for (int level = 1; level <= kMaxLevel + 1; ++level) {
        for (int beside = 0; beside < 3; ++beside) {
            hollyhock[level][beside] =
                16 * (by_width[beside + 1] - by_width[beside]) +
                faded(kHollyhockSpot * points.butterfly[level] +
                          kHollyhockPartner * (by_width[3] - by_width[beside + 1]),
                      hope);
        }
    }
    for (const int is_large : {0, 1}) {
        const int full = points.bee_plant[is_large ? kLarge2 : kSmall1];
        const int spot = faded(kClematisSpot * (full + usual.usual_jar / 64), hope);
        clematis[is_large][0] = spot + 16 * points.clematis_pair;
        for (int ahead = 0; ahead <= kMaxLevel; ++ahead) {
            clematis[is_large][1 + ahead] =
                spot + faded(kClematisPartner * points.clematis_pair / (1 + ahead), hope);
        }
    }
}

Worths::Seats Worths::value_seats(const Points& points, int hope) {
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

void Worths::add_earnings(Rate rate, int place) {
    pays_for_plants |= rate.counts >= kHollyhocks;
    for (const Thing thing : Each<Thing>(kThings)) {
        if (!is_among(thing, rate.counts)) continue;
        for (unsigned owned = 0; owned < earnings.size(); ++owned) {
            Earning& earning = earnings[owned][thing];
            int16_t& part = has_bit(owned, place) ? earning.sure : earning.hoped;
            part = static_cast<int16_t>(part + for_one(rate) / (has_bit(owned, place) ? 1 : 2));
        }
    }
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
