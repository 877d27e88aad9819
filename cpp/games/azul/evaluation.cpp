#include "games/azul/evaluation.hpp"

#include <algorithm>
#include <cassert>

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

constexpr int kCacheBits = 11;

std::array<int, NetworkShape::kHeads> head_worth(const Rules& rules) {
    // A unit of floor loss is a point under the standard penalties, whose first four cost 6.
    const int floor = 16 * rules.floor_cost[std::min(4, rules.floor_spaces)] / 6;
    return {16, floor, 16 * rules.row_bonus, 16 * rules.column_bonus, 16 * rules.color_bonus};
}

// The wall as it will be once the full lines are tiled.
[[gnu::always_inline]] inline Wall tile_early(const Rules& rules, const Heuristic& heuristic,
                                              const Board& board, Outlook& outlook) {
    Wall wall = board.wall;
    for (const Line line : EachBit<Line>{board.full_lines()}) {
        const Color color = board.line_color[line];
        const Column column = heuristic.column_for(rules, wall, line, color);
        if (column != kNoColumn) {
            outlook.wall_points += wall.points_for(line, column);
            wall.place(line, column, color);
        } else {
            outlook.spilled += line + 1;
        }
    }
    return wall;
}

[[gnu::always_inline]] inline void note_progress(const Rules& rules, const Wall& wall,
                                                 Outlook& outlook) {
    std::array<int32_t, kParts> parts{};
    outlook.rows = static_cast<uint8_t>(wall.complete_rows());
    outlook.wall_tiles = static_cast<uint8_t>(std::popcount(wall.by_row));
    outlook.bonus_points = fill_score_sheet(
        rules, {0, 0, outlook.rows, wall.complete_columns(), wall.complete_colors()}, parts);
    outlook.rounds_needed = static_cast<uint8_t>(wall.rounds_to(rules.rows_to_end));
}

[[gnu::always_inline]] inline void ask_of_wall(auto& features, const Wall& wall) {
    for (const Line row : kEachLine) features.exactly(static_cast<int>(wall.row_spaces(row)), 32);
    for (const Column column : kEachColumn) {
        features.exactly(static_cast<int>(wall.column_spaces(column)), 32);
    }
    for (const Color color : kEachColor) {
        features.exactly(static_cast<int>(of_color(wall.rows_with, color)),
                         color == kWhite ? 32 : 0);
    }
}

// Each line twice: by what its tile would score, and by the bonuses that it would advance.
[[gnu::always_inline]] inline void ask_of_lines(auto& features, const Rules& rules,
                                                const Heuristic& heuristic, const Board& board,
                                                const Wall& wall, Outlook& outlook) {
    for (const Line line : kEachLine) {
        outlook.line_state[line] = uint8_t{board.room[line] == 0};
        outlook.line_shift[line] = kFieldBits * kColors;
    }
    std::array<uint8_t, kLines> scores{};
    std::array<uint8_t, kLines> prospects{};
    for (const Line line : EachBit<Line>{board.started_lines()}) {
        const int room = board.room[line];
        const Color color = board.line_color[line];
        outlook.line_state[line] = static_cast<uint8_t>(2 + 6 * (room - 1));
        outlook.line_shift[line] = static_cast<uint8_t>(kFieldBits * color);
        const Column column = heuristic.column_for(rules, wall, line, color);
        if (column == kNoColumn) {
            scores[line] = 1;
            continue;
        }
        scores[line] =
            static_cast<uint8_t>(7 * room + std::min(wall.points_for(line, column), 7) - 1);
        prospects[line] = static_cast<uint8_t>(5 * std::popcount(wall.column_spaces(column)) +
                                               std::popcount(of_color(wall.rows_with, color)));
    }
    for (const int score : scores) features.exactly(score, 35);
    for (const int prospect : prospects) features.exactly(prospect, 25);
}

// Fills in all of a blank outlook but its sums, and returns the wall after the tiling.
[[gnu::always_inline]] inline Wall ask_of_board(auto& features, const Rules& rules,
                                                const Heuristic& heuristic, const Board& board,
                                                Outlook& outlook) {
    const Wall wall = tile_early(rules, heuristic, board, outlook);
    note_progress(rules, wall, outlook);
    outlook.most_room = board.most_room();
    ask_of_wall(features, wall);
    ask_of_lines(features, rules, heuristic, board, wall, outlook);
    features.exactly(rules.players - 2, 3);
    features.exactly(int{rules.gray_wall}, 2);
    assert(features.size() == NetworkShape::kBoardFeatures);
    return wall;
}

// What is left to take, and whether the board has room for it. Once the table is empty, the answers
// must not tell whether the tiling has been done. Masks stand in for unpredictable branches.
[[gnu::always_inline]] inline void ask_of_table(auto& features, const Rules& rules,
                                                const State& state, Seat seat,
                                                const Outlook& outlook, const Offer& offer) {
    const int if_open = -int{offer.piles > 0};
#pragma GCC unroll 5
    for (const Line line : kEachLine) {
        const int offered = static_cast<int>(offer.for_line >> outlook.line_shift[line]) & 7;
        features.exactly((if_open & outlook.line_state[line]) + offered, 26);
    }
    const PerColor fits = 16 * (outlook.most_room & offer.colors) + offer.for_room;
#pragma GCC unroll 5
    for (const Color color : kEachColor) {
        features.exactly(static_cast<int>(of_color(fits, color)), color == kWhite ? 96 : 0);
    }
    const int turns_to_wait = seat - state.player + int{seat < state.player} * rules.players;
    features.exactly(if_open & (4 * offer.piles + turns_to_wait), 64);
    features.answer(if_open & state.boards[seat].floor_used, 8);
    features.exactly(int{offer.starter != kNobody} + int{offer.starter == seat}, 3);
    features.exactly(offer.bucket, NetworkShape::kBuckets);
    features.answer(offer.most_wall_tiles, 16);
    assert(features.size() == NetworkShape::kFeatures);
}

// The floor as it will be charged.
int32_t floor_loss(const Rules& rules, const Board& board, const Outlook& outlook) {
    return rules.floor_loss(std::min(rules.floor_spaces, board.floor_used + outlook.spilled),
                            board.score + outlook.wall_points);
}

}  // namespace

Offer::Offer(const Rules& rules, const State& state,
             const std::array<Outlook, kMaxPlayers>& outlooks) {
    PerColor tiles = 0;
    for (const PerColor source : state.table.tiles) tiles += source;
    const PerColor sources = state.table.source_counts();
    colors = exceeding(tiles, 0) * kField;
    for_line = capped(tiles, 5);
    for_room = 2 * capped(tiles, 7) + exceeding(sources, 1);
    piles = std::min<int>(static_cast<int>(total(sources)), 15);
    starter = piles > 0 ? state.marker : state.next_starter();
    int rounds_needed = rules.max_rounds - state.round;
    for (const Seat seat : Each<Seat>(rules.players)) {
        rounds_needed = std::min<int>(rounds_needed, outlooks[seat].rounds_needed);
        most_wall_tiles = std::max<int>(most_wall_tiles, outlooks[seat].wall_tiles);
    }
    bucket = 2 * rounds_needed + int{piles > 0};
}

Evaluator::Evaluator(const Azul& valued, const Fields& weights, const Evaluator* twin)
    : rules_(valued.rules()),
      heuristic_(valued),
      network_(weights, head_worth(rules_), twin != nullptr ? &twin->network_ : nullptr) {}

void Evaluator::survey(const Board& board, Outlook& outlook) const {
    outlook.wall_points = outlook.spilled = 0;
    Network<NetworkShape>::Adder adder(network_, {}, 0);
    ask_of_board(adder, rules_, heuristic_, board, outlook);
    outlook.sums = adder.sums;
}

CachedEvaluator::CachedEvaluator(const Azul& valued, const Fields& weights, const Evaluator* twin)
    : Evaluator(valued, weights, twin), cache_(1 << kCacheBits) {}

const Outlook& CachedEvaluator::outlook(const State& state, Seat seat) {
    const Board& board = state.boards[seat];
    const uint64_t key = (generation_ << 32) | (uint64_t{board.lines_code()} << 2) | seat;
    Cached& cached = cache_[(key * kGamma) >> (64 - kCacheBits)];
    if (cached.key != key) {
        cached.key = key;
        survey(board, cached.outlook);
    }
    return cached.outlook;
}

int Evaluator::value(const State& state, Seat seat, const Outlook& outlook,
                     const Offer& offer) const {
    const Board& board = state.boards[seat];
    const int certain = board.score + outlook.wall_points - floor_loss(rules_, board, outlook) +
                        outlook.bonus_points + rules_.seat_bonus[seat];
    if (offer.bucket == 0) return kPoint * certain;
    Network<NetworkShape>::Adder adder(network_, outlook.sums, NetworkShape::kBoardFeatures);
    ask_of_table(adder, rules_, state, seat, outlook, offer);
    return kPoint * certain + network_.value(adder.sums, offer.bucket);
}

TrainingView<NetworkShape> Evaluator::training_view(const Azul& game, const State& state,
                                                    Seat seat) {
    const Rules& rules = game.rules();
    const Heuristic heuristic(game);
    std::array<Outlook, kMaxPlayers> outlooks{};
    std::array<FeatureList, kMaxPlayers> lists;
    Board board = state.boards[seat];
    for (const Seat each : Each<Seat>(rules.players)) {
        const Wall wall =
            ask_of_board(lists[each], rules, heuristic, state.boards[each], outlooks[each]);
        if (each == seat) board.wall = wall;
    }
    const Offer offer(rules, state, outlooks);
    FeatureList& features = lists[seat];
    ask_of_table(features, rules, state, seat, outlooks[seat], offer);
    const int32_t loss = floor_loss(rules, board, outlooks[seat]);
    board.score += outlooks[seat].wall_points - loss;
    board.floor_loss += loss;
    std::array<int32_t, kParts> parts{};
    fill_score_sheet(rules, board.achievements(0), parts);
    const int bucket = Azul::is_over(state) || offer.bucket == 0 ? -1 : offer.bucket;
    return {features.active,
            bucket,
            {parts[0], parts[1], parts[2], parts[3], parts[4]},
            head_worth(rules)};
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
