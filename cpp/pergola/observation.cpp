// What a learner sees, in the order of games/pergola/observation.py.
#include "core/observation.hpp"

#include <iterator>

#include "pergola/pergola.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

constexpr int kSeenSteps = 8;
constexpr int kSeenColors = 8;

void write_spot(ObservationWriter& out, Spot spot) {
    out.number(spot.insect == kNone ? 0 : spot.insect + 1);
    out.number(spot.insect == kNone ? 0 : spot.perch);
}

void write_supply(ObservationWriter& out, const Rules& rules, const Supply& supply) {
    for (const int tool : supply.row) {
        for (int side = 0; side < 2; ++side)
            out.number(tool == kNone ? 0 : rules.tools[tool][side] + 1);
    }
    int16_t* const to_come = out.room(kItems);
    for (int i = supply.next_tool; i < std::ssize(rules.deck); ++i) {
        for (const int item : rules.tools[supply.tool_order[i]]) ++to_come[item];
    }
    for (int stack = 0; stack < kStacks; ++stack) {
        if (supply.tops[stack] == kNone) {
            out.room(3);
        } else {
            const Leaf& leaf = rules.leaves[supply.tops[stack]];
            for (const int face : {leaf.color + 1, leaf.insect + 1, +leaf.flutter})
                out.number(face);
        }
        out.number(supply.stack_end[stack] - supply.next_leaf[stack]);
    }
}

void write_garden(ObservationWriter& out, const Rules& rules, const Garden& garden) {
    const int levels = 2 * rules.turns;
    out.numbers(&garden.owned[kBlueHollyhock], 3);
    out.numbers(&garden.perches[kButterfly].held.at[1], levels);
    for (int level = 1; level <= levels; ++level) out.number(garden.magnolias_on(level));
    out.numbers(&garden.buds.at[2], levels);
    out.numbers(&garden.perches[kLadybug].held.at[1], levels);
    // The plants with no bee, with one, and so on.
    const auto& [held, free] = garden.perches[kBee];
    for (const auto& [first, last] :
         {std::pair{kSmall1, kSmall1}, {kLarge1, kLarge2}, {kFlower1, kFlower3}}) {
        out.number(free.at[first]);
        out.numbers(&held.at[first], last - first + 1);
    }
    out.number(garden.owned[kLavenderLeaf]);
    out.numbers(garden.dragonflies.data(), kDragonflies);
    for (const Perches& perches : garden.perches) out.number(perches.held.at[kFlying]);
    int16_t* const leaves = out.room(kSeenColors);
    for (const int leaf : EachBit{garden.leaves}) ++leaves[rules.leaves[leaf].color];
    out.numbers(&garden.owned[kDropLantern], 4);
    out.number(garden.used_lanterns);
    out.flags(garden.jars, kJars);
    out.flags(garden.bonuses, kBonuses);
    out.flags(garden.dragonfly_pads, kConditions);
    out.flags(garden.frog == kNone ? 0 : bit(garden.frog), rules.pond.pads);
    int16_t* const places = out.room(rules.waterfall.bottom + 1);
    for (const int place : garden.drops) ++places[place];
}

}  // namespace

int Pergola::observation_size() const {
    const int table = 1 + kSeenSteps + kSpaces + 4 + 2 * kSpaces + kItems + 4 * kStacks;
    const int by_level = 4 * 2 * rules_.turns;
    const int garden = 45 + by_level + rules_.pond.pads + rules_.waterfall.bottom + 1;
    return table + rules_.players * garden;
}

void Pergola::observe(const State& state, int seat, int16_t* observation) const {
    ObservationWriter out(observation);
    out.number(state.round);
    Agenda agenda = state.agenda;
    for (int step = 0; step < kSeenSteps; ++step, agenda.pop()) out.number(agenda.front());
    out.flags(state.taken == kNone ? 0 : bit(state.taken), kSpaces);
    write_spot(out, state.lifted);
    write_spot(out, state.moved);
    write_supply(out, rules_, state.supply);
    for (int turn = 0; turn < rules_.players; ++turn, seat = (seat + 1) % rules_.players) {
        write_garden(out, rules_, state.gardens[seat]);
        out.number(state.player == seat && !is_over(state));
        std::array<int32_t, kScoreParts> parts;
        out.score(score(state, seat, parts));
    }
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
