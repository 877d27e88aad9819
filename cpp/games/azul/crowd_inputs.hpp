// What the large network is asked only with three or four players: who picks before the seat, how
// often it will pick again, and what all its rivals want.
#pragma once

#include "games/azul/reach_inputs.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

// The tiles of each color that the next deal should bring, where 7 is an even share. So many
// players empty the bag every second round, and it is refilled with what no board has kept.
[[gnu::always_inline]] inline PerColor supply_with_lid(const Rules& rules, const State& state,
                                                       PerColor kept) {
    const PerColor lid = excess(rules.tiles_per_color * kOneEach, state.bag + kept);
    const uint64_t wanted = rules.factories * rules.tiles_per_factory;
    const uint64_t whole = std::max<uint64_t>(wanted, total(state.bag));
    const uint64_t lacking = whole - total(state.bag);
    const uint64_t of_bag = (uint64_t{7 * kColors} << 16) / whole;
    const uint64_t of_lid = of_bag * lacking / std::max<uint64_t>(total(lid), lacking + 1);
    PerColor supply = 0;
    for (const Color color : kEachColor) {
        const uint64_t share = of_bag * of_color(state.bag, color) + of_lid * of_color(lid, color);
        supply |= in_color((share + (1 << 15)) >> 16, color);
    }
    return capped(supply, 11);
}

// All about the competition that is the same for every seat.
struct Crowd {
    [[gnu::always_inline]] Crowd(const Rules& rules, const State& state, const Outlooks& outlooks,
                                 const Contest& contest) {
        PerColor kept = 0;
        for (const Seat seat : Each<Seat>(rules.players)) {
            kept += outlooks[seat]->kept;
            needs += outlooks[seat]->started_room;
            hopes += good_grades(outlooks[seat]->hopes);
        }
        supply = supply_with_lid(rules, state, kept);
        if (contest.piles == 0) return;

        factories = std::popcount(state.table.stocked_factories());
        colors = std::popcount(exceeding(contest.tiles, 0));
        piles = capped(state.table.source_counts(), 4);
        PerColor demand = 0;
        Seat seat = state.player;
        for (int wait = 0; wait < rules.players; ++wait, seat = next_seat(seat, rules.players)) {
            const Outlook& outlook = *outlooks[seat];
            demand_before[seat] = capped(demand, 3) & contest.colors;
            demand +=
                exceeding(outlook.started_room, 0) + good_grades(contest.reaches[seat].at_once);
            spills[seat] = excess(contest.tiles, outlook.most_room);
            all_spilling += exceeding(spills[seat], 1);
        }
    }

    static PerColor good_grades(PerColor grades) { return (grades >> 2) & kOneEach; }

    PerColor supply;
    PerColor needs = 0;  // the room in all started lines
    PerColor hopes = 0;  // the seats that could do well with the color in the next round

    // These are known only while tiles are on the table.
    int factories = 0;
    int colors = 0;
    PerColor piles = 0;
    std::array<PerColor, kMostSeats> demand_before{};  // of those who move before the seat
    std::array<PerColor, kMostSeats> spills{};         // if the seat took all tiles of the color
    PerColor all_spilling = 0;                         // the seats that would spill two or more
};

[[gnu::always_inline]] inline void ask_of_next_round(auto& features, const Rules& rules,
                                                     const State& state, Seat seat,
                                                     const Outlooks& outlooks,
                                                     const Contest& contest, const Crowd& crowd) {
    const Outlook& own = *outlooks[seat];
    const int is_open = int{contest.piles > 0};
    const PerColor needs = 8 * own.started_room + capped(crowd.needs - own.started_room, 7);
    ask_of_colors(features, 2 * (12 * needs + crowd.supply) + is_open * kOneEach, 40 * 12 * 2);

    const bool is_known = contest.starter != kNobody;
    const Seat first = is_known ? contest.starter : state.player;
    const int place = seat - first + int{seat < first} * rules.players + 4 * int{!is_known};
    features.exactly(2 * (8 * contest.bucket + place) + rules.players - 3, 12 * 8 * 2);
}

[[gnu::always_inline]] inline void ask_of_turns(auto& features, const Rules& rules,
                                                const State& state, Seat seat,
                                                const Outlooks& outlooks, const Contest& contest,
                                                const Crowd& crowd) {
    const int wait = seat - state.player + int{seat < state.player} * rules.players;
    // Each factory takes a move, and so does each color that gathers in the center.
    const int moves = std::min(crowd.factories + crowd.colors, contest.piles);
    const int later = moves + rules.players - 1 - wait;
    const int turns = std::min(later / rules.players, 3);
    const int after_last_turn = later % rules.players;
    const Reach& reach = contest.reaches[seat];
    const PerColor before = crowd.demand_before[seat];

    const PerColor offered = 8 * outlooks[seat]->started_room + capped(contest.tiles, 7);
    ask_of_colors(features, 4 * (5 * offered + crowd.piles) + before, 40 * 5 * 4);
    const PerColor grades = 2 * set_sizes(reach.in_all) + exceeding(reach.at_once, 0);
    ask_of_colors(features, 16 * (5 * grades + crowd.piles) + 4 * before + turns * kOneEach,
                  14 * 5 * 16);
    const PerColor spills = crowd.spills[seat];
    const PerColor danger = 4 * capped(spills, 7) + crowd.all_spilling - exceeding(spills, 1);
    ask_of_colors(features, 16 * danger + (4 * turns + after_last_turn) * kOneEach, 32 * 16);
#pragma GCC unroll 5
    for (const int line : reach.lines) {
        features.exactly(8 * line + 2 * turns + int{wait > 1}, 8 * Reach::kLineAnswers);
    }
    const int table = 6 * std::min(crowd.factories, 9) + crowd.colors;
    features.exactly(8 * table + 2 * wait + rules.players - 3, 60 * 8);
}

[[gnu::always_inline]] inline void ask_of_crowd(auto& features, const Rules& rules,
                                                const State& state, Seat seat,
                                                const Outlooks& outlooks, const Contest& contest,
                                                const Crowd& crowd) {
    features.skip(LargeShape::kDuelFeatures - features.size());
    ask_of_next_round(features, rules, state, seat, outlooks, contest, crowd);
    constexpr int kHopes = kGrades * 4 * 12;
    if (contest.piles == 0) {
        const PerColor own = outlooks[seat]->hopes;
        const PerColor hopes = 4 * set_sizes(own) + crowd.hopes - Crowd::good_grades(own);
        ask_of_colors(features, 12 * hopes + crowd.supply, kHopes);
        return;
    }
    features.skip(kHopes);
    ask_of_turns(features, rules, state, seat, outlooks, contest, crowd);
    assert(features.size() == LargeShape::kFeatures);
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
