// More questions of the large network: what each line could earn, and what of that is on offer.
//
// A tile's *grade* is from 1 to 6, by its points and the bonuses that it brings near. A grade is
// kept as that many bits, so that the union of two is the better.
#pragma once

#include "games/azul/more_inputs.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

inline constexpr int kGrades = 7;  // with 0, for none

inline int best_grade(PerColor grades) {
    grades |= grades >> (3 * kFieldBits);
    grades |= grades >> (2 * kFieldBits);
    return std::popcount((grades | (grades >> kFieldBits)) & kField);
}

// The heads count bonuses and not points, so the usual point values serve under any rules.
inline unsigned grade_of(const Wall& wall, Line line, Column column, Color color) {
    static constexpr std::array<uint8_t, kLines + 1> kOfColumn{0, 0, 0, 2, 7};
    static constexpr std::array<uint8_t, kLines + 1> kOfColor{0, 0, 0, 2, 10};
    static constexpr std::array<uint8_t, 14> kBits{0,  1,  3,  3,  7,  7,  15,
                                                   15, 15, 31, 31, 31, 31, 63};
    const int points = wall.points_for(line, column) +
                       kOfColumn[std::popcount(wall.column_spaces(column))] +
                       kOfColor[std::popcount(of_color(wall.rows_with, color))];
    return kBits[std::min(points, 13)];
}

// A column or a color: the spaces that it lacks, the tiles that those need, and how many of their
// lines are in use for something else.
struct Shortfall {
    static constexpr int kAnswers = 6 * 16 * 3;

    void add(int needed, bool is_blocked) {
        tiles += needed;
        blocked += int{is_blocked};
    }
    int answer(unsigned spaces) const {
        return 48 * std::popcount(spaces) + 3 * std::min(tiles, 15) + std::min(blocked, 2);
    }

    int tiles = 0;
    int blocked = 0;
};

// What the lines that accept a color could do with it.
struct Demand {
    void add(unsigned line_grade, int needed) {
        ++lines;
        most_room = std::max(most_room, needed);
        best = std::max(best, 8 * std::popcount(line_grade) + 7 - needed);
    }

    int lines = 0;
    int most_room = 0;
    int best = 0;  // the highest grade, above how few tiles that takes
};

// `wall` is the one after the tiling. A full line counts as the empty one that it will be.
[[gnu::always_inline]] inline void ask_of_grades(auto& features, const Rules& rules,
                                                 const Heuristic& heuristic, const Board& board,
                                                 const Wall& wall, Outlook& outlook) {
    std::array<Shortfall, kColors + 1> columns{};
    std::array<Shortfall, kColors> colors{};
    std::array<Demand, kColors> demands{};
    std::array<uint8_t, kLines> of_grades;
    std::array<uint8_t, kLines> of_supply;
    outlook.closing_lines = 0;
    outlook.hopes = 0;
    outlook.kept = set_sizes(wall.rows_with);
    for (const Line line : kEachLine) {
        const int room = board.room[line];
        const bool is_started = room > 0 && room <= line;
        const int needed = room > 0 ? room : line + 1;
        outlook.kept += in_color(line + 1 - needed, board.line_color[line]);
        PerColor grades = 0;
#pragma GCC unroll 5
        for (const Color color : kEachColor) {
            if (has_bit(of_color(wall.rows_with, color), line)) continue;
            const Column column = heuristic.column_for(rules, wall, line, color);
            const bool is_blocked = is_started && board.line_color[line] != color;
            columns[column].add(is_blocked ? line + 1 : needed, is_blocked);
            colors[color].add(is_blocked ? line + 1 : needed, is_blocked);
            if (is_blocked || column == kNoColumn) continue;
            const unsigned grade = grade_of(wall, line, column, color);
            grades |= in_color(grade, color);
            demands[color].add(grade, needed);
        }
        const PerColor supplied = grades & exceeding(outlook.supply, needed - 1) * kField;
        const PerColor ample = grades & exceeding(outlook.supply, needed + 1) * kField;
        const int in_all = std::min(std::popcount(grades) / 2, kGrades - 1);
        of_grades[line] = 2 * (kGrades * best_grade(grades) + in_all) + int{is_started};
        of_supply[line] = kGrades * best_grade(supplied) + best_grade(ample);
        outlook.grades[line] = room > 0 ? grades : 0;
        outlook.hopes |= supplied;
        outlook.closing_lines |= bit_if(std::popcount(wall.row_spaces(line)) == kColors - 1, line);
    }
    for (const int answer : of_grades) features.exactly(answer, 2 * kGrades * kGrades);
    for (const int answer : of_supply) features.exactly(answer, kGrades * kGrades);
    for (const Column column : kEachColumn) {
        features.exactly(columns[column].answer(wall.column_spaces(column)),
                         column == kColors - 1 ? Shortfall::kAnswers : 0);
    }
    const auto ask_with_supply = [&](int size, const auto& answer) {
        for (const Color color : kEachColor) {
            const auto supply = static_cast<int>(of_color(outlook.supply, color));
            features.exactly(answer(color, supply), color == kWhite ? size : 0);
        }
    };
    ask_with_supply(4 * Shortfall::kAnswers, [&](Color color, int supply) {
        return 4 * colors[color].answer(of_color(wall.rows_with, color)) + (supply - 1) / 2;
    });
    ask_with_supply(6 * 6 * 8, [&](Color color, int supply) {
        return 8 * (6 * demands[color].most_room + demands[color].lines) + supply;
    });
    ask_with_supply(kGrades * 6 * 8, [&](Color color, int supply) {
        const int best = demands[color].best;
        return 8 * (6 * (best / 8) + std::max(best % 8 - 1, 0)) + supply;
    });
}

// What a seat could complete with the tiles on the table.
struct Reach {
    static constexpr int kLineAnswers = 2 * (3 + 2 * (kGrades - 1));

    PerColor at_once;  // the best grades, with a single pile
    PerColor in_all;
    std::array<uint8_t, kLines> lines;
    bool can_close;
};

// An offer, with each seat's reach. That is left out once the table is empty.
struct Contest : Offer {
    [[gnu::always_inline]] Contest(const Rules& rules, const State& state, const Outlooks& outlooks)
        : Offer(rules, state, outlooks) {
        if (piles == 0) return;
        PerColor largest = state.table.tiles[kCenter];
        for (int factory = 0; factory < rules.factories; ++factory) {
            largest += excess(state.table.tiles[factory], largest);
        }
        // By a number of tiles: all bits, for each color that has so many.
        std::array<PerColor, kLines + 1> in_a_pile{};
        std::array<PerColor, kLines + 1> on_table{};
        for (int count = 1; count <= kLines; ++count) {
            in_a_pile[count] = exceeding(largest, count - 1) * kField;
            on_table[count] = exceeding(tiles, count - 1) * kField;
        }
        for (const Seat seat : Each<Seat>(rules.players)) {
            Reach& reach = reaches[seat];
            reach.at_once = reach.in_all = 0;
            unsigned completed = 0;
#pragma GCC unroll 5
            for (const Line line : kEachLine) {
                const int room = state.boards[seat].room[line];
                const PerColor grades = outlooks[seat]->grades[line];
                const PerColor at_once = grades & in_a_pile[room];
                const PerColor in_all = grades & on_table[room];
                const int nearness = int{(grades & colors) != 0} +
                                     int{(grades & on_table[std::max(room - 1, 1)]) != 0};
                const int answer =
                    nearness + 2 * best_grade(in_all) - int{at_once == 0 && in_all != 0};
                reach.lines[line] = static_cast<uint8_t>(2 * answer + int{room > line});
                reach.at_once |= at_once;
                reach.in_all |= in_all;
                completed |= bit_if(in_all != 0, line);
            }
            reach.can_close = (completed & outlooks[seat]->closing_lines) != 0;
        }
    }

    std::array<Reach, kMostSeats> reaches;
};

[[gnu::always_inline]] inline void ask_of_reach(auto& features, const Rules& rules,
                                                const State& state, Seat seat,
                                                const Outlooks& outlooks, const Contest& contest) {
    const Seat next = next_seat(seat, rules.players);
    constexpr int kPairsOfGrades = 8 * kGrades * kGrades;
    if (contest.piles == 0) {
        const PerColor hopes =
            kGrades * set_sizes(outlooks[seat]->hopes) + set_sizes(outlooks[next]->hopes);
        const PerColor supply = outlooks[seat]->supply & (6 * kOneEach);
        ask_of_colors(features, 8 * hopes + supply + int{contest.starter == seat} * kOneEach,
                      kPairsOfGrades);
        return;
    }
    features.skip(kPairsOfGrades);
    const Reach& own = contest.reaches[seat];
    const Reach& rival = contest.reaches[next];
    const int moves_next = int{state.player == seat};
#pragma GCC unroll 5
    for (const int line : own.lines)
        features.exactly(2 * line + moves_next, 2 * Reach::kLineAnswers);
    // Of the rival's grades, every second bit will do.
    const PerColor rivals = set_sizes((rival.at_once | (rival.in_all >> 2)) & (0b10101 * kOneEach));
    const PerColor grades = kGrades * set_sizes(own.at_once) + set_sizes(own.in_all);
    ask_of_colors(features, 8 * grades + 2 * rivals + moves_next * kOneEach, kPairsOfGrades);
    features.exactly(
        2 * (kGrades * best_grade(own.at_once) + best_grade(rival.at_once)) + moves_next,
        2 * kGrades * kGrades);

    const auto unwanted = [&](Seat each) {
        return std::min<int>(
            static_cast<int>(total(excess(contest.tiles, outlooks[each]->most_room))), 5);
    };
    features.exactly(
        16 * (6 * unwanted(seat) + unwanted(next)) + 2 * few_piles(contest.piles) + moves_next,
        16 * 6 * 6);

    // Whoever leads wants the game to end.
    const auto points = [&](Seat each) {
        return next_score(rules, state.boards[each], *outlooks[each]) +
               outlooks[each]->bonus_points;
    };
    const auto closing = [&](Seat each) {
        return outlooks[each]->rounds_needed == 0 ? 2 : int{contest.reaches[each].can_close};
    };
    const int lead = std::clamp(points(seat) - points(next) + 18, 0, 35) / 4;
    features.exactly(9 * lead + 3 * closing(seat) + closing(next), 9 * 9);
    assert(features.size() == LargeShape::kDuelFeatures);
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
