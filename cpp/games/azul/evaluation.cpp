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

struct Tiled {
    Board board;
    Outlook outlook;
    FeatureList features;
};

Tiled tile_early(const Rules& rules, const Heuristic& heuristic, const Board& now) {
    Tiled tiled{now, {}, {}};
    auto& [board, outlook, features] = tiled;
    for (const Line line : EachBit<Line>{now.full_lines()}) {
        const Column column = heuristic.column_for(rules, board.wall, line, board.line_color[line]);
        if (column != kNoColumn) {
            board.tile(line, column);
        } else {
            board.empty_line(line);
            outlook.spilled += line + 1;
        }
    }
    const Wall& wall = board.wall;
    std::array<int32_t, kParts> parts{};
    outlook.wall_points = board.score - now.score;
    outlook.rows = static_cast<uint8_t>(wall.complete_rows());
    outlook.wall_tiles = static_cast<uint8_t>(std::popcount(wall.by_row));
    outlook.bonus_points = fill_score_sheet(
        rules, {0, 0, outlook.rows, wall.complete_columns(), wall.complete_colors()}, parts);

    std::array<int, kLines + 1> rows_missing{};
    for (const Line row : kEachLine) ++rows_missing[kColors - std::popcount(wall.row_spaces(row))];
    for (int rows = rows_missing[0]; rows < rules.rows_to_end;)
        rows += rows_missing[++outlook.rounds_needed];
    for (const Color color : kEachColor) {
        for (const Line line : EachBit<Line>{of_color(now.open, color)}) {
            outlook.most_room[color] = std::max(outlook.most_room[color], now.room[line]);
        }
    }

    for (const Line row : kEachLine) features.answer(static_cast<int>(wall.row_spaces(row)), 32);
    for (const Column column : kEachColumn) {
        features.answer(static_cast<int>(wall.column_spaces(column)), 32);
    }
    for (const Color color : kEachColor) {
        features.exactly(static_cast<int>(of_color(wall.rows_with, color)),
                         color == kWhite ? 32 : 0);
    }
    // Each line twice: by what its tile would score, and by the bonuses that it would advance.
    std::array<int, kLines> prospects{};
    for (const Line line : kEachLine) {
        const int room = now.room[line];
        const Color color = now.line_color[line];
        const bool is_started = room > 0 && room <= line;
        outlook.line_state[line] =
            static_cast<uint8_t>(is_started ? 2 + 6 * (room - 1) : int{room == 0});
        const Column column =
            is_started ? heuristic.column_for(rules, wall, line, color) : kNoColumn;
        if (column == kNoColumn) {
            features.answer(int{is_started}, 35);
            continue;
        }
        features.answer(7 * room + std::min(wall.points_for(line, column), 7) - 1, 35);
        prospects[line] = 5 * std::popcount(wall.column_spaces(column)) +
                          std::popcount(of_color(wall.rows_with, color));
    }
    for (const int prospect : prospects) features.answer(prospect, 25);
    features.answer(rules.players - 2, 3);
    features.answer(int{rules.gray_wall}, 2);
    assert(features.size() == NetworkShape::kBoardFeatures);
    return tiled;
}

// What is left to take, and whether the board has room for it. Once the table is empty, the answers
// must not tell whether the tiling has been done. Products stand in for unpredictable branches.
template <class Features>
[[gnu::always_inline]] inline void ask_of_table(Features& features, const Rules& rules,
                                                const State& state, Seat seat,
                                                const Outlook& outlook, const Offer& offer) {
    const Board& board = state.boards[seat];
    const int is_open = int{offer.piles > 0};
#pragma GCC unroll 5
    for (const Line line : kEachLine) {
        const int first = outlook.line_state[line];
        features.exactly(
            is_open * (first + int{first > 1} * offer.for_line[board.line_color[line]]), 26);
    }
#pragma GCC unroll 5
    for (const Color color : kEachColor) {
        const int offered = offer.for_room[color];
        features.exactly(16 * outlook.most_room[color] * int{offered > 0} + offered,
                         color == kWhite ? 96 : 0);
    }
    const int turns_to_wait = seat - state.player + int{seat < state.player} * rules.players;
    const Seat starter = is_open != 0 ? state.marker : state.next_starter();
    features.exactly(is_open * (4 * offer.piles + turns_to_wait), 64);
    features.answer(is_open * board.floor_used, 8);
    features.exactly(int{starter != kNobody} + int{starter == seat}, 3);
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
#pragma GCC unroll 5
    for (const Color color : kEachColor) {
        const int count = static_cast<int>(of_color(tiles, color));
        for_line[color] = std::min(count, 5);
        for_room[color] = 2 * std::min(count, 7) + int{of_color(sources, color) > 1};
    }
    piles = std::min<int>(static_cast<int>(total(sources)), 15);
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
      network_(weights, head_worth(rules_), twin != nullptr ? &twin->network_ : nullptr),
      cache_(1 << kCacheBits) {}

const Outlook& Evaluator::outlook(const State& state, Seat seat) {
    const Board& board = state.boards[seat];
    const uint64_t key = (generation_ << 32) | (uint64_t{board.lines_code()} << 2) | seat;
    Cached& cached = cache_[(key * kGamma) >> (64 - kCacheBits)];
    if (cached.key != key) {
        const Tiled tiled = tile_early(rules_, heuristic_, board);
        cached = {key, tiled.outlook};
        Network<NetworkShape>::Adder adder(network_, {}, 0);
        for (const int feature : tiled.features.active) adder.exactly(feature, 0);
        cached.outlook.sums = adder.sums;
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

Fields Evaluator::training_view(const Azul& game, const State& state, Seat seat) {
    const Rules& rules = game.rules();
    const Heuristic heuristic(game);
    std::array<Outlook, kMaxPlayers> outlooks{};
    for (const Seat each : Each<Seat>(rules.players)) {
        outlooks[each] = tile_early(rules, heuristic, state.boards[each]).outlook;
    }
    const Offer offer(rules, state, outlooks);
    auto [board, outlook, features] = tile_early(rules, heuristic, state.boards[seat]);
    ask_of_table(features, rules, state, seat, outlook, offer);
    const int32_t loss = floor_loss(rules, state.boards[seat], outlook);
    board.score -= loss;
    board.floor_loss += loss;
    std::array<int32_t, kParts> parts{};
    fill_score_sheet(rules, board.achievements(0), parts);
    const int bucket = Azul::is_over(state) || offer.bucket == 0 ? -1 : offer.bucket;
    return BOARDSIM_LEVEL::training_view<NetworkShape>(
        features.active, bucket, {parts[0], parts[1], parts[2], parts[3], parts[4]},
        head_worth(rules));
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
