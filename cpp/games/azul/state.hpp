#pragma once

#include <array>
#include <cstdint>

#include "core/random.hpp"
#include "games/azul/board.hpp"
#include "games/azul/table.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

enum class Phase : uint8_t { kDeal, kTake, kTile, kOver };

struct State {
    Table table;
    PerColor bag = 0;
    PerColor lid = 0;
    Stream chance{};
    int round = 1;
    Seat player = kFirstSeat;
    Seat starter = kFirstSeat;
    Seat marker = kNobody;
    Phase phase = Phase::kDeal;
    bool cut_short = false;
    std::array<Board, kMostSeats> boards;
};

struct Move {
    Color color;
    Source source;
    Line line;

    // Placing a tile on the gray wall. The line tells the color, so that byte holds the column.
    static Move place(Line line, Column column) {
        return {static_cast<Color>(column), kNoSource, line};
    }

    bool is_placement() const { return source == kNoSource; }
    Column column() const { return static_cast<Column>(color); }
    bool operator==(const Move&) const = default;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
