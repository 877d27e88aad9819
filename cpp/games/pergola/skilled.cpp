#include "games/pergola/skilled.hpp"

#include <algorithm>
#include <climits>

#include "games/pergola/short_list.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

ShortList short_list_at(int step) {
    if (step == kTool) return kTools;
    return is_landing(step) ? kLandings : kWithinTurn;
}

}  // namespace

Skilled::Skilled(const Pergola& game, const AgentSpec& spec)
    : own_(game, spec),
      others_(game, plain_spec<Pergola>()),
      own_values_(own_.valued(), spec),
      true_values_(game, spec) {}

void Skilled::weigh(const State& state, Stream& stream, Breadth breadth, Rated& rated) {
    const int step = state.agenda.front();
    own_.rate(state, rated);
    if (breadth == Breadth::kFavorites) keep_favorites(rated, short_list_at(step));
    if (breadth == Breadth::kContenders) rated.keep_best(short_list_at(step).length);
    if (breadth != Breadth::kEvery && rated.moves.size() == 1) return;
    seat_ = state.player;
    state_ = state;
    // The next player sees a new tool. Within a turn, only a face-down leaf is unknown.
    if (step == kTool || !game().rules().leaves_face_up) {
        game().resample(state_, guess(draw_key(stream), 0));
    }
    const Snapshot root(state_);
    for (int i = 0; i < rated.moves.size(); ++i) {
        if (i > 0) root.restore(state_);
        finish_turn(own_, rated.moves[i]);
        rated.values[i] = step == kTool ? lead_after_reply() : lead(breadth);
    }
}

// How a turn ends means little to the rivals, so only advice counts their gardens.
int Skilled::lead(Breadth breadth) const {
    return value_of(seat_) - (breadth == Breadth::kEvery ? mean_of_rivals(seat_, 0) : 0);
}

int Skilled::lead_after_reply() {
    const Seat next = state_.player;
    if (next == seat_ || Pergola::is_over(state_)) return lead(Breadth::kEvery);
    const int reply = value_of_reply();
    return value_of(seat_) - mean_of_rivals(next, reply);
}

// Returns the value of the garden of the player to move, after their best turn. The table is left
// as that turn leaves it, and the garden as it was.
int Skilled::value_of_reply() {
    const Seat seat = state_.player;
    Rated tools;
    others_.rate(state_, tools);
    keep_favorites(tools, kReplies);
    const Snapshot before(state_);
    TurnState best_end;
    int best = INT_MIN;
    for (const Action tool : tools.moves) {
        finish_turn(others_, tool);
        if (const int value = value_of(seat); value > best) {
            best = value;
            best_end = state_;
        }
        before.restore(state_);
    }
    static_cast<TurnState&>(state_) = best_end;
    return best;
}

void Skilled::finish_turn(const GreedyAgent<Pergola>& player, Action action) {
    advance(game(), state_, action);
    while (state_.taken != kNone) advance(game(), state_, player.first_of_best(state_));
}

int Skilled::value_of(Seat seat) const {
    return seat == seat_ ? own_values_.value(own_.valued().rules(), state_, seat)
                         : true_values_.value(game().rules(), state_, seat);
}

// The value of one seat is known already.
int Skilled::mean_of_rivals(Seat known, int known_value) const {
    int sum = 0;
    for (const Seat seat : Each<Seat>(game().players())) {
        if (seat != seat_) sum += seat == known ? known_value : value_of(seat);
    }
    return sum / std::max(1, game().players() - 1);
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
