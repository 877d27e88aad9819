#include "games/azul/heuristic.hpp"

#include <algorithm>

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

// In sixteenths of a bonus, by the tiles that its row, column or color has already.
constexpr std::array kRowShare{0, 0, 0, 4, 5};
constexpr std::array kColumnShare{0, 1, 1, 2, 5};
constexpr std::array kColorShare{0, 0, 1, 3, 15};
// Runs already draw tiles into columns about as much as the standard bonus deserves. What a bonus
// has above that counts more.
constexpr int kStandardColumnBonus = 7;
constexpr std::array kRichColumnShare{0, 0, 1, 3, 8};
// In sixteenths of a point: for the room left in a started line, a tile in a line, and the marker.
constexpr std::array kHole{0, 10, 22, 34, 34};
constexpr int kTileValue = 21;
constexpr int kMarker = 24;
// Likewise, for a printed space that a tile on a blank bars for good.
constexpr int kSpoiled = 48;
constexpr int kMostPoints = 10;
// A shape's points are split among the spaces that it lacks, less these for going after each other.
constexpr int kDetour = 2;
constexpr int kMostForShapes = 16 * 100;

int column_share(const Rules& rules, int tiles) {
    return rules.column_bonus * kColumnShare[tiles] +
           std::max(0, rules.column_bonus - kStandardColumnBonus) * kRichColumnShare[tiles];
}

}  // namespace

Heuristic::Heuristic(const Azul& game) {
    const Rules& rules = game.rules();
    span_ = 16 * (rules.floor_cost[rules.floor_spaces] + kMostPoints) +
            rules.row_bonus * kRowShare.back() + column_share(rules, kLines - 1) +
            rules.color_bonus * kColorShare.back() + 2 * kHole.back() + kLines * kTileValue +
            kMarker;
    const auto scaled = [this](int sixteenths) {
        return static_cast<uint8_t>(this->scaled(sixteenths));
    };
    point_ = 256 * 16 * 254 / span_;
    marker = rules.starter == Starter::kMarker ? scaled(kMarker) : 0;
    has_plain_wall_ = rules.has_plain_wall();
    for (int points = 0; points <= kMostPoints; ++points) placing[points] = scaled(16 * points);
    for (int tiles = 0; tiles < kLines; ++tiles) {
        in_row[tiles] = scaled(rules.row_bonus * kRowShare[tiles]);
        in_column[tiles] = scaled(column_share(rules, tiles));
        in_color[tiles] = scaled(rules.color_bonus * kColorShare[tiles]);
        fitting[tiles + 1] = scaled(kTileValue * (tiles + 1));
        hole[tiles] = scaled(kHole[tiles]);
    }
    for (int filled = 0; filled < std::ssize(floor); ++filled) {
        floor[filled] = scaled(16 * rules.floor_cost[std::min(filled, rules.floor_spaces)]);
    }
}

int Heuristic::for_shapes(const Rules& rules, const Wall& wall, Line row, Column column) const {
    int sum = 0;
    for (const auto [spaces, points] : rules.shapes) {
        const uint32_t missing = spaces & ~wall.by_row;
        if (has_bit(missing, kColors * row + column)) {
            const int lacking = std::popcount(missing);
            sum += 16 * std::max(0, points - kDetour * (lacking - 1)) / lacking;
        }
    }
    return scaled(std::min(sum, kMostForShapes));
}

int Heuristic::for_spoiling(const Rules& rules, const Wall& wall, PrintedSpace tile) const {
    int spoiled = 0;
    for (const PrintedSpace space : rules.among_blanks) {
        const bool is_in_line = (space.row == tile.row) != (space.column == tile.column);
        if (space.color != tile.color || !is_in_line) continue;
        spoiled +=
            int{!has_bit(wall.row_spaces(space.row), space.column) && !wall.has_spoiled(space)};
    }
    return scaled(kSpoiled * spoiled);
}

void Heuristic::rate(const Azul& game, const State& state, const Azul::MoveList& moves,
                     int* values) const {
    const Rules& rules = game.rules();
    const Board& board = state.boards[state.player];
    if (state.phase == Phase::kTile) {
        for (const Move move : moves) {
            *values++ =
                worth(rules, board.wall, move.line, move.column(), board.line_color[move.line]);
        }
        return;
    }

    // Per color and destination: what is gained if the line fills, and if it does not.
    std::array<std::array<std::array<int16_t, 2>, kDestinations>, kColors> gains;
    for (const Color color : kEachColor) {
        gains[color][kFloor] = {0, 0};
        if (state.table.sources_of(color) == 0) continue;
        for (const Line line : EachBit<Line>{of_color(board.open, color) & kAllFive}) {
            const Column column = column_for(rules, board.wall, line, color);
            const int tile =
                column == kNoColumn ? 0 : worth(rules, board.wall, line, column, color);
            const bool is_started = board.room[line] <= line;
            const int unfinished = is_started ? hole[board.room[line]] : tile / 4;
            const int doomed = column == kNoColumn ? fitting[kLines] + floor[line + 1] : 0;
            gains[color][line] = {static_cast<int16_t>(unfinished + tile - tile / 4 - doomed),
                                  static_cast<int16_t>(unfinished - doomed)};
        }
    }
    for (const Move move : moves) {
        const int count = static_cast<int>(of_color(state.table.tiles[move.source], move.color));
        const bool takes_marker = (move.source == kCenter) & (state.marker == kNobody);
        const int fits = std::min<int>(count, board.room[move.line]);
        const int left = board.room[move.line] - fits;
        const int filled =
            board.floor_used + count - fits + int{takes_marker && rules.marker_penalty};
        *values++ = gains[move.color][move.line][int{left > 0}] + fitting[fits] - hole[left] +
                    marker * int{takes_marker} + floor[board.floor_used] -
                    floor[std::min(filled, 15)];
    }
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
