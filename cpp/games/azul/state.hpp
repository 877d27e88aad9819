#pragma once

#include <array>
#include <cstdint>

#include "core/random.hpp"
#include "games/azul/board.hpp"
#include "games/azul/table.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

enum class Phase : uint8_t { kDeal, kTake, kTile, kOver };

inline constexpr int kNobody = kMaxPlayers;

struct State {
    Table table;
    PerColor bag = 0;
    PerColor lid = 0;
    Stream chance{};
    int round = 1;
    int player = 0;
    int starter = 0;
    int marker = kNobody;
    Phase phase = Phase::kDeal;
    bool cut_short = false;
    std::array<Board, kMaxPlayers> boards;

    // A8, A12
    int next_starter() const { return marker == kNobody ? starter : marker; }
};

// Placing a tile on the gray wall has the source kWall, and its column in place of a color.
inline constexpr int kWall = kCenter + 1;

struct Move {
    uint8_t color;
    uint8_t source;
    uint8_t line;

    static Move take(int color, int source, int destination) {
        return {static_cast<uint8_t>(color), static_cast<uint8_t>(source),
                static_cast<uint8_t>(destination)};
    }
    static Move place(int line, int column) { return take(column, kWall, line); }

    bool is_placement() const { return source == kWall; }
    int column() const { return color; }
    bool operator==(const Move&) const = default;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
