#include "games/azul/expert.hpp"

#include <algorithm>

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

// The moves at the root that the tree search chooses from.
constexpr int kLikelyMoves = 14;
// A small budget is not spent on a first guess at each of a hundred moves.
constexpr int64_t kNodesForAGuess = 8;
constexpr int64_t kFewestGuesses = 10;
// With more piles on the table, a proof would seldom end within a budget.
constexpr int kMostPilesToSolve = 12;

}  // namespace

Expert::Expert(const Azul& game, const AgentSpec& spec)
    : game_(&game), ahead_(game, spec), budget_(spec, "nodes") {}

Move Expert::choose(const State& state, const Context& context) {
    if (state.phase == Phase::kTile) return rate_columns(state).moves[0];
    begin(state, context);
    Rated root;
    ahead_.list_moves(root);
    if (root.moves.size() == 1) return root.moves[0];
    if (!is_duel()) {
        const int64_t affordable = std::max(budget_.limit() / kNodesForAGuess, kFewestGuesses);
        root.keep_best(static_cast<int>(std::min<int64_t>(affordable, root.moves.size())));
    }
    for (int i = 0; i < root.moves.size(); ++i) root.values[i] = Policy::in_points(root.values[i]);
    add_first_guesses(root);
    if (budget_.is_spent()) return root.moves[0];
    if (is_duel()) return alpha_beta_.find_best(root);
    search_crowd(root, false);
    return root.moves[0];
}

Ranking Expert::rank(const State& state, const Context& context) {
    Rated root{};
    if (state.phase == Phase::kTile) {
        root = rate_columns(state);
    } else {
        begin(state, context);
        ahead_.list_all_moves(root.moves);
        add_first_guesses(root);
        is_duel() ? alpha_beta_.value_all(root) : search_crowd(root, true);
    }
    return root.ranking(*game_, [](int value) { return 1.0 * Lookahead::lead_in(value) / kPoint; });
}

void Expert::begin(const State& state, const Context& context) {
    ahead_.begin(state);
    budget_.begin(context);
    alpha_beta_.begin();
}

// On the gray wall, each column is judged with the lines below it placed greedily.
Rated Expert::rate_columns(const State& state) {
    Rated rated;
    ahead_.begin(state);
    ahead_.list_all_moves(rated.moves);
    for (int i = 0; i < rated.moves.size(); ++i) {
        State after = state;
        after.boards[state.player].tile(game_->rules(), rated.moves[i].line,
                                        rated.moves[i].column());
        ahead_.begin(after);
        rated.values[i] = ahead_.evaluate();
    }
    rated.keep_best(rated.moves.size());
    return rated;
}

// Evaluates the position after each move, whatever the budget, and sorts the moves.
void Expert::add_first_guesses(Rated& root) {
    for (int i = 0; i < root.moves.size(); ++i) {
        const Lookahead::Trial trial(ahead_, root.moves[i]);
        budget_.spend();
        root.values[i] += ahead_.evaluate();
    }
    root.keep_best(root.moves.size());
}

void Expert::search_crowd(Rated& root, bool values_all) {
    const int count = root.moves.size();
    tree_.begin(root, values_all ? count : std::min(count, kLikelyMoves));
    if (values_all) {
        budget_.allow_percent(25);
        tree_.spread();
    }
    const bool solves = can_be_solved();
    budget_.allow_percent(solves ? 50 : 100);
    tree_.deepen();
    tree_.sort(root);
    budget_.allow_percent(100);
    if (solves) bring_forced_wins_forward(root, values_all);
}

bool Expert::can_be_solved() const {
    const State& state = ahead_.state();
    bool can_end = state.round >= game_->rules().max_rounds;
    for (const Seat seat : Each<Seat>(game_->players())) {
        can_end |= state.boards[seat].wall.rounds_to(game_->rules().rows_to_end) <= 1;
    }
    return can_end && ahead_.piles() <= kMostPilesToSolve;
}

// The tree trusts the rivals to look after themselves. A forced win needs no trust.
void Expert::bring_forced_wins_forward(Rated& root, bool finds_all) {
    int wins = 0;
    for (int i = 0; i < root.moves.size() && !budget_.is_spent(); ++i) {
        if (!alpha_beta_.forces_win(root.moves[i])) continue;
        root.bring_forward(i, wins++);
        if (!finds_all) return;
    }
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
