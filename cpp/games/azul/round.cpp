// Tiling, and the end of a round and of the game.
#include "games/azul/azul.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

// A13, A23. On the gray wall this stops at each choice, and is called again after it.
void Azul::tile_walls(State& state) const {
    if (rules_.has_blanks) {
        if (find_gray_choice(state)) return;
    } else {
        for (const Seat seat : Each<Seat>(rules_.players)) {
            Board& board = state.boards[seat];
            for (const Line line : EachBit<Line>{board.full_lines()}) {
                state.lid +=
                    board.tile(rules_, line, rules_.printed_column[line][board.line_color[line]]);
            }
        }
    }
    end_round(state);
}

bool Azul::find_gray_choice(State& state) const {
    Seat seat = rules_.first_to_tile(state.starter, state.marker);
    for (int turn = 0; turn < rules_.players; ++turn, seat = next_seat(seat, rules_.players)) {
        Board& board = state.boards[seat];
        for (const Line line : EachBit<Line>{board.full_lines()}) {
            if (board.wall.choices(rules_, line, board.line_color[line]) != 0) {
                state.phase = Phase::kTile;
                state.player = seat;
                return true;
            }
            state.lid += board.spill(rules_, line);
        }
    }
    return false;
}

// A15 to A17, A20, A27
void Azul::end_round(State& state) const {
    bool rows_complete = false;
    for (const Seat seat : Each<Seat>(rules_.players)) {
        Board& board = state.boards[seat];
        state.lid += board.charge_floor(rules_);
        rows_complete |= board.wall.complete_rows() >= rules_.rows_to_end;
    }
    state.player = state.starter = rules_.next_starter(
        state.starter, state.marker, [&](Seat seat) { return state.boards[seat].score; });
    state.marker = kNobody;
    if (rows_complete || state.round >= rules_.max_rounds || (state.bag | state.lid) == 0) {
        state.phase = Phase::kOver;
        state.cut_short = !rows_complete;
    } else {
        state.phase = Phase::kDeal;
        ++state.round;
    }
}

Names Azul::score_part_names() const {
    Names names(kScorePartNames.begin(), kScorePartNames.end());
    if (rules_.shapes.empty()) names.erase(names.begin() + kShapes);
    return names;
}

int32_t Azul::score(const State& state, Seat seat, std::span<int32_t, kParts> parts) const {
    const Board& board = state.boards[seat];
    const Achievements on_track{board.score, board.floor_loss};
    return fill_score_sheet(
        rules_, is_over(state) ? board.achievements(rules_.seat_bonus[seat]) : on_track, parts);
}

int32_t Azul::standing(const State& state, Seat seat) const {
    std::array<int32_t, kParts> parts{};
    return fill_score_sheet(rules_, state.boards[seat].achievements(rules_.seat_bonus[seat]),
                            parts);
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
