// What a learner sees.
#include "core/observation.hpp"

#include <iterator>

#include "games/pergola/pergola.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

constexpr int kSeenSteps = 8;
constexpr int kSeenColors = 8;

void write_spot(auto& out, Spot spot) {
    out.number(spot.insect == kNoInsect ? 0 : spot.insect + 1);
    out.number(spot.insect == kNoInsect ? 0 : spot.perch);
}

void write_supply(auto& out, const Rules& rules, const Supply& supply) {
    out.part("row");
    for (const int tool : supply.row) {
        for (int side = 0; side < 2; ++side)
            out.number(tool == kNone ? 0 : rules.tools[tool][side] + 1);
    }
    int16_t* const to_come = out.part("items_to_come").room(kItems);
    for (int i = supply.next_tool; i < std::ssize(rules.deck); ++i) {
        for (const Item item : rules.tools[supply.tool_order[i]]) ++to_come[item];
    }
    out.part("stacks");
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

// Of one kind of plant, how many have no bee, how many have one, and so on.
void write_plants(auto& out, const Garden& garden, Perch first, Perch last) {
    const auto& [held, free] = garden.perches[kBee];
    out.number(free.at[first]);
    out.numbers(&held.at[first], last - first + 1);
}

void write_garden(auto& out, const Rules& rules, const Garden& garden) {
    const int levels = 2 * rules.turns;
    out.part("hollyhocks").numbers(&garden.owned[kBlueHollyhock], 3);
    out.part("butterflies").numbers(&garden.perches[kButterfly].held.at[1], levels);
    out.part("magnolias");
    for (int level = 1; level <= levels; ++level) out.number(garden.magnolias_on(level));
    out.part("buds").numbers(&garden.buds.at[2], levels);
    out.part("ladybugs").numbers(&garden.perches[kLadybug].held.at[1], levels);
    write_plants(out.part("small_clematis"), garden, kSmall1, kSmall1);
    write_plants(out.part("large_clematis"), garden, kLarge1, kLarge2);
    write_plants(out.part("lavender_flowers"), garden, kFlower1, kFlower3);
    out.part("lavender_leaves").number(garden.owned[kLavenderLeaf]);
    out.part("dragonflies").numbers(garden.dragonflies.data(), kDragonflies);
    out.part("flying");
    for (const Perches& perches : garden.perches) out.number(perches.held.at[kFlying]);
    int16_t* const leaves = out.part("leaves").room(kSeenColors);
    for (const int leaf : EachBit{garden.leaves}) ++leaves[rules.leaves[leaf].color];
    out.part("lanterns").numbers(&garden.owned[kDropLantern], 4);
    out.part("used_lanterns").number(garden.used_lanterns);
    out.part("jars").flags(garden.jars, kJars);
    out.part("bonuses").flags(garden.bonuses, kBonuses);
    out.part("dragonfly_pads").flags(garden.dragonfly_pads, kConditions);
    out.part("frog").flags(garden.frog == kNone ? 0 : bit(garden.frog), rules.pond.pads);
    int16_t* const places = out.part("drops").room(rules.waterfall.bottom + 1);
    for (const int place : garden.drops) ++places[place];
}

[[gnu::always_inline]] inline void write_observation(auto& out, const Pergola& game,
                                                     const State& state, Seat seat) {
    const Rules& rules = game.rules();
    out.part("round").number(state.round);
    out.part("agenda");
    Agenda agenda = state.agenda;
    for (int step = 0; step < kSeenSteps; ++step, agenda.pop()) out.number(agenda.front());
    out.part("taken").flags(state.taken == kNone ? 0 : bit(state.taken), kSpaces);
    write_spot(out.part("lifted"), state.lifted);
    write_spot(out.part("moved"), state.moved);
    write_supply(out, rules, state.supply);
    for (int turn = 0; turn < rules.players; ++turn, seat = next_seat(seat, rules.players)) {
        out.begin_seat(turn);
        write_garden(out, rules, state.gardens[seat]);
        out.part("to_move").number(state.player == seat && !Pergola::is_over(state));
        std::array<int32_t, Pergola::kScoreParts> parts;
        out.part("score").score(game.score(state, seat, parts));
    }
}

}  // namespace

ObservationParts Pergola::observation_parts() const {
    ObservationRecorder out;
    write_observation(out, *this, State{}, kFirstSeat);
    return out.parts;
}

void Pergola::observe(const State& state, Seat seat, int16_t* observation) const {
    ObservationWriter out(observation);
    write_observation(out, *this, state, seat);
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
