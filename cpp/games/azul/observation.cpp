// What a learner sees.
#include "core/observation.hpp"

#include <cstring>

#include "games/azul/azul.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

void write_counts(auto& out, PerColor counts) {
    for (const Color color : kEachColor) out.number(static_cast<int>(of_color(counts, color)));
}

// The colors of a row's spaces from 1, with 0 for an empty one.
void write_row(auto& out, const Wall& wall, Line row) {
    const unsigned filled = wall.row_spaces(row);
    for (const Column column : kEachColumn) {
        out.number(wall.color_at(row, column) + int{has_bit(filled, column)});
    }
}

void write_observation(auto& out, const Azul& game, const State& state, Seat seat) {
    const Rules& rules = game.rules();
    out.part("round").number(state.round);
    out.part("is_tiling").number(state.phase == Phase::kTile);
    out.part("marker_in_center").number(state.marker == kNobody);
    out.part("factories");
    for (const Source factory : Each<Source>(rules.factories)) {
        write_counts(out, state.table.tiles[factory]);
    }
    write_counts(out.part("center"), state.table.tiles[kCenter]);
    write_counts(out.part("bag"), state.bag);
    write_counts(out.part("lid"), state.lid);
    for (int turn = 0; turn < rules.players; ++turn, seat = next_seat(seat, rules.players)) {
        const Board& board = state.boards[seat];
        out.begin_seat(turn);
        out.part("lines");
        for (const Line line : kEachLine) {
            out.room(kColors)[board.line_color[line]] =
                static_cast<int16_t>(line + 1 - board.room[line]);
        }
        out.part("wall");
        for (const Line row : kEachLine) write_row(out, board.wall, row);
        write_counts(out.part("floor"), board.floor_tiles);
        out.part("floor_spaces").number(board.floor_used);
        out.part("has_marker").number(state.marker == seat);
        out.part("is_starter").number(state.starter == seat);
        out.part("to_move").number(state.player == seat && !Azul::is_over(state));
        out.part("score").score(board.score);
    }
}

}  // namespace

ObservationParts Azul::observation_parts() const {
    ObservationRecorder out;
    write_observation(out, *this, State{}, kFirstSeat);
    return out.parts;
}

void Azul::observe(const State& state, Seat seat, int16_t* observation) const {
    ObservationWriter out(observation);
    write_observation(out, *this, state, seat);
}

// Faster than a list of the moves: a color's destinations are the same for each of its sources.
void Azul::mark_legal(const State& state, bool* mask) const {
    const Board& board = state.boards[state.player];
    if (state.phase == Phase::kTile) {
        const auto [line, columns] = next_placement(board);
        for (const Column column : EachBit<Column>{columns})
            mask[number(Move::place(line, column))] = true;
        return;
    }
    static_assert(std::endian::native == std::endian::little);
    for (const Color color : kEachColor) {
        // The product puts bit i of the set in byte i.
        const uint64_t open = (of_color(board.open, color) * 0x0008'1020'4081) & 0x0101'0101'0101;
        for (int place = 0; place <= rules_.factories; ++place, mask += kDestinations) {
            const PerColor pile =
                state.table.tiles[place == rules_.factories ? int{kCenter} : place];
            const uint64_t bytes = open & all_if(of_color(pile, color) > 0);
            std::memcpy(mask, &bytes, kDestinations);
        }
    }
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
