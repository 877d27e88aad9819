// The further questions that the large network asks.
#pragma once

#include "games/azul/inputs.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

// The tiles of each color that the next deal should bring, where 4 is an even share. What the bag
// cannot give counts as evenly mixed, since the lid is still filling.
inline PerColor next_supply(const Rules& rules, const State& state) {
    const unsigned wanted = rules.factories * rules.tiles_per_factory;
    const unsigned whole = std::max(wanted, total(state.bag));
    const unsigned mixed = whole - total(state.bag);
    PerColor supply = 0;
    for (const Color color : kEachColor) {
        const unsigned fifths = kColors * of_color(state.bag, color) + mixed;
        supply |= in_color(std::min((4 * fifths + whole / 2) / whole, 7U), color);
    }
    return supply;
}

// The tiles that a column or a color has, and the started lines that would add to it.
struct Pursuit {
    int lines = 0;
    int room = 0;

    int feature(unsigned spaces) const {
        return 24 * std::popcount(spaces) + 6 * std::min(lines, 3) + std::min(room, 5);
    }
};

// `wall` is the one after the tiling.
[[gnu::always_inline]] inline void ask_more_of_board(auto& features, const Rules& rules,
                                                     const Heuristic& heuristic, const State& state,
                                                     const Board& board, const Wall& wall,
                                                     Outlook& outlook) {
    const PerColor supply = outlook.supply = next_supply(rules, state);
    std::array<Pursuit, kColors + 1> columns{};
    std::array<Pursuit, kColors> colors{};
    std::array<uint8_t, kLines> aims{};
    std::array<uint8_t, kLines> rows{};
    std::array<uint8_t, kLines> hopes{};
    for (const Line line : EachBit<Line>{board.started_lines()}) {
        const int room = board.room[line];
        const Color color = board.line_color[line];
        const Column column = heuristic.column_for(rules, wall, line, color);
        aims[line] = static_cast<uint8_t>(column == kNoColumn ? 0 : 4 * column + room);
        rows[line] = static_cast<uint8_t>(4 * std::popcount(wall.row_spaces(line)) + room);
        hopes[line] = static_cast<uint8_t>(4 * of_color(supply, color) + room);
        for (Pursuit* const pursuit : {&columns[column], &colors[color]}) {
            ++pursuit->lines;
            pursuit->room += room;
        }
    }
    for (const int aim : aims) features.exactly(aim, 21);
    for (const int row : rows) features.answer(row, 21);
    for (const Line line : kEachLine) features.exactly(hopes[line], line == kLines - 1 ? 33 : 0);
    for (const Column column : kEachColumn) {
        features.exactly(columns[column].feature(wall.column_spaces(column)),
                         column == kColors - 1 ? 144 : 0);
    }
    for (const Color color : kEachColor) {
        features.exactly(colors[color].feature(of_color(wall.rows_with, color)),
                         color == kWhite ? 144 : 0);
    }
    ask_of_colors(features, 8 * set_sizes(wall.rows_with) + supply, 48);

    outlook.started_room = board.started_room();
    outlook.closing_now = outlook.closing_next = kLines;
    for (const Line line : kEachLine) {
        if (std::popcount(wall.row_spaces(line)) != kColors - 1) continue;
        const int room = board.room[line];
        const auto lacking = static_cast<uint8_t>(room > 0 ? room - 1 : int{line});
        outlook.closing_next = std::min(outlook.closing_next, lacking);
        if (room > 0) outlook.closing_now = std::min(outlook.closing_now, lacking);
    }
}

// How the seat and the next one compete for each color, and for the end.
[[gnu::always_inline]] inline void ask_more_of_table(auto& features, const Rules& rules,
                                                     const State& state, Seat seat,
                                                     const Outlooks& outlooks, const Offer& offer) {
    const Outlook& own = *outlooks[seat];
    const Outlook& rival = *outlooks[next_seat(seat, rules.players)];
    const int if_open = -int{offer.piles > 0};
    const int moves_next = if_open & int{state.player == seat};
    const PerColor turn = moves_next * kOneEach;
    const PerColor center = state.table.tiles[kCenter];
    const PerColor room = own.most_room & offer.colors;

    const PerColor needs = 4 * capped(own.started_room, 3) + capped(rival.started_room, 3);
    ask_of_colors(features, 24 * needs + 4 * offer.for_line + 2 * offer.is_spread + turn, 384);
    const PerColor rooms = 4 * room + capped(rival.most_room & offer.colors, 3);
    ask_of_colors(features, 14 * rooms + 2 * capped(offer.tiles, 6) + turn, 336);
    const PerColor places = 4 * capped(center, 5) + capped(state.table.holder_count, 3);
    ask_of_colors(features, 12 * places + 2 * room + turn, 288);

    const int unwanted = std::min<int>(static_cast<int>(total(excess(offer.tiles, room))), 7);
    features.exactly(16 * unwanted + 2 * few_piles(offer.piles) + moves_next, 128);
    const int factories = std::min(std::popcount(state.table.stocked_factories()), 5);
    const int colors = std::popcount(exceeding(offer.tiles, 0));
    features.exactly(12 * factories + 2 * colors + moves_next, 72);

    Outlook nearest = rival;
    for (Seat other = next_seat(seat, rules.players); other != seat;
         other = next_seat(other, rules.players)) {
        nearest.rounds_needed = std::min(nearest.rounds_needed, outlooks[other]->rounds_needed);
        nearest.closing_now = std::min(nearest.closing_now, outlooks[other]->closing_now);
        nearest.closing_next = std::min(nearest.closing_next, outlooks[other]->closing_next);
    }
    features.exactly(6 * own.rounds_needed + nearest.rounds_needed, 36);
    features.exactly(6 * own.closing_next + nearest.closing_next, 36);
    features.exactly((6 * own.closing_now + nearest.closing_now) & if_open, 36);
    // A score cannot fall below 0, so a player without points does not fear the floor.
    const int score = next_score(rules, state.boards[seat], own);
    features.exactly(rules.clamp_score ? std::clamp(score, 0, 7) : 8, 9);
    assert(features.size() == ShallowShape::kFeatures);
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
