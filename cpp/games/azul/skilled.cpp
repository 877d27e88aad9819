#include "games/azul/skilled.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

Skilled::Skilled(const Azul& game, const AgentSpec& spec)
    : style_(game, spec),
      policy_(style_.valued, spec),
      own_values_(style_.valued, spec),
      true_values_(game, spec) {}

void Skilled::weigh(const State& state, Stream& /*stream*/, Breadth breadth, Rated& rated) {
    if (breadth != Breadth::kEvery && state.phase == Phase::kTake) {
        policy_.list_favorites(state, Policy::allowed_choice(style_, state), breadth, rated);
        if (rated.moves.size() == 1) return;
    } else {
        style_.allowed_moves(state, rated.moves);
        std::fill_n(rated.values.begin(), rated.moves.size(), 0);
    }
    after_ = state;
    seat_ = state.player;
    for (const Seat seat : Each<Seat>(game().players())) {
        if (seat != seat_) true_values_.survey(state, seat, surveys_[seat]);
    }
    for (int i = 0; i < rated.moves.size(); ++i)
        rated.values[i] = Policy::in_points(rated.values[i]) + lead_after(state, rated.moves[i]);
}

double Skilled::in_points(int value) const {
    return static_cast<double>(value) / (kPoint * (game().players() - 1));
}

// On the gray wall, a column is judged with the lines below it placed greedily.
int Skilled::lead_after(const State& state, Move move) {
    Board& board = after_.boards[seat_];
    if (move.is_placement()) [[unlikely]] {
        board.tile(game().rules(), move.line, move.column());
    } else {
        game().take_tiles(after_, move);
    }
    own_values_.survey(after_, seat_, surveys_[seat_]);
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
    const Outlooks outlooks{&surveys_[0], &surveys_[1], &surveys_[2], &surveys_[3]};
    const Offer offer(game().rules(), after_, outlooks);
    int lead = (players - 1) * own_values_.value(after_, seat_, surveys_[seat_], outlooks, offer);
    for (Seat seat = next_seat(seat_, players); seat != seat_; seat = next_seat(seat, players)) {
        lead -= true_values_.value(after_, seat, surveys_[seat], outlooks, offer);
    }
    return lead;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
