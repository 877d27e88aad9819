#include "games/azul/skilled.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

Skilled::Skilled(const Azul& game, const AgentSpec& spec)
    : style_(game, spec),
      policy_(style_.valued, spec.options),
      own_values_(style_.valued, spec.options),
      true_values_(game, spec.options, &own_values_) {}

void Skilled::weigh(const State& state, Stream& /*stream*/, Breadth breadth, Rated& rated) {
    if (breadth != Breadth::kEvery && state.phase == Phase::kTake) {
        policy_.list_favorites(state, allowed_choice(state), breadth, rated.moves);
        rated.values[0] = 0;
        if (rated.moves.size() == 1) return;
    } else {
        style_.allowed_moves(state, rated.moves);
    }
    after_ = state;
    seat_ = state.player;
    for (const Seat seat : Each<Seat>(game().players())) {
        if (seat != seat_) true_values_.survey(state.boards[seat], outlooks_[seat]);
    }
    for (int i = 0; i < rated.moves.size(); ++i)
        rated.values[i] = lead_after(state, rated.moves[i]);
}

double Skilled::in_points(int value) const {
    return static_cast<double>(value) / (kPoint * (game().players() - 1));
}

// Each filter looks at a move's source or at its color and line, never at both. So the allowed
// moves of a color are all pairs of some sources and some destinations.
Policy::Choice Skilled::allowed_choice(const State& state) const {
    Policy::Choice choice{};
    if (!style_.has_filter()) {
        for (const Color color : kEachColor) choice.sources[color] = state.table.sources_of(color);
        choice.destinations = state.boards[state.player].open;
        return choice;
    }
    Azul::MoveList moves;
    style_.allowed_moves(state, moves);
    for (const auto [color, source, line] : moves) {
        choice.sources[color] |= bit(source);
        choice.destinations |= in_color(bit(line), color);
    }
    return choice;
}

// On the gray wall, a column is judged with the lines below it placed greedily.
int Skilled::lead_after(const State& state, Move move) {
    Board& board = after_.boards[seat_];
    if (move.is_placement()) [[unlikely]] {
        board.tile(move.line, move.column());
    } else {
        game().take_tiles(after_, move);
    }
    own_values_.survey(board, outlooks_[seat_]);
    const int value = lead();
    board = state.boards[seat_];
    after_.table = state.table;
    after_.player = state.player;
    after_.marker = state.marker;
    return value;
}

// Over the others together.
int Skilled::lead() const {
    const int players = game().players();
    const Offer offer(game().rules(), after_, outlooks_);
    int lead = (players - 1) * own_values_.value(after_, seat_, outlooks_[seat_], offer);
    for (Seat seat = next_seat(seat_, players); seat != seat_; seat = next_seat(seat, players)) {
        lead -= true_values_.value(after_, seat, outlooks_[seat], offer);
    }
    return lead;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
