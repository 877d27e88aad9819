// What a learner sees, in the order of games/azul/observation.py.
#include "core/observation.hpp"

#include <cstring>

#include "azul/azul.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

constexpr int kSeenOfBoard = 2 * kLines * kColors + kColors + 5;

void write_counts(ObservationWriter& out, PerColor counts) {
    for (int color = 0; color < kColors; ++color)
        out.number(static_cast<int>(of_color(counts, color)));
}

// The colors of a row's spaces from 1, with 0 for an empty one.
void write_row(ObservationWriter& out, const Wall& wall, int row) {
    const unsigned filled = wall.row_spaces(row);
    for (int column = 0; column < kColors; ++column) {
        out.number(wall.color_at(row, column) + int{has_bit(filled, column)});
    }
}

}  // namespace

int Azul::observation_size() const {
    return 3 + kColors * (rules_.factories + 3) + rules_.players * kSeenOfBoard;
}

void Azul::observe(const State& state, int seat, int16_t* observation) const {
    ObservationWriter out(observation);
    out.number(state.round);
    out.number(state.phase == Phase::kTile);
    out.number(state.marker == kNobody);
    for (int factory = 0; factory < rules_.factories; ++factory) {
        write_counts(out, state.table.tiles[factory]);
    }
    for (const PerColor pile : {state.table.tiles[kCenter], state.bag, state.lid}) {
        write_counts(out, pile);
    }
    for (int turn = 0; turn < rules_.players; ++turn, seat = next_seat(seat)) {
        const Board& board = state.boards[seat];
        for (int line = 0; line < kLines; ++line) {
            out.room(kColors)[board.line_color[line]] =
                static_cast<int16_t>(line + 1 - board.room[line]);
        }
        for (int row = 0; row < kLines; ++row) write_row(out, board.wall, row);
        write_counts(out, board.floor_tiles);
        out.number(board.floor_used);
        out.number(state.marker == seat);
        out.number(state.starter == seat);
        out.number(state.player == seat && !is_over(state));
        out.score(board.score);
    }
}

// Faster than a list of the moves: a color's destinations are the same for each of its sources.
void Azul::mark_legal(const State& state, bool* mask) const {
    const Board& board = state.boards[state.player];
    if (state.phase == Phase::kTile) {
        const auto [line, columns] = next_placement(board);
        for (const int column : EachBit{columns}) mask[number(Move::place(line, column))] = true;
        return;
    }
    static_assert(std::endian::native == std::endian::little);
    for (int color = 0; color < kColors; ++color) {
        // The product puts bit i of the set in byte i.
        const uint64_t open = (of_color(board.open, color) * 0x0008'1020'4081) & 0x0101'0101'0101;
        for (int source = 0; source <= rules_.factories; ++source, mask += kDestinations) {
            const PerColor pile = state.table.tiles[source == rules_.factories ? kCenter : source];
            const uint64_t bytes = open & all_if(of_color(pile, color) > 0);
            std::memcpy(mask, &bytes, kDestinations);
        }
    }
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
