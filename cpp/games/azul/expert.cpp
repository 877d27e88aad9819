#include "games/azul/expert.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

Expert::Expert(const Azul& game, const AgentSpec& spec) : parts_(std::make_unique<Parts>(game, spec)), uses_tree_(spec.options.contains("tree") ? spec.options.at("tree")[0] : game.players() > 2), mix_(spec.options.contains("mix") ? spec.options.at("mix")[0] : 2) {}

Move Expert::choose(const State& state, const Context& context) {
    auto& [ahead, budget, alpha_beta, tree] = *parts_;
    ahead.begin(state);
    budget.begin(context);
    Rated root;
    if (state.phase == Phase::kTile) {
        ahead.list_all_moves(root);
        for (int i = 0; i < root.moves.size(); ++i) {
            State after = state;
            after.boards[state.player].tile(root.moves[i].line, root.moves[i].column());
            ahead.begin(after);
            root.values[i] = alpha_beta.evaluate();
        }
        return root.first_with(root.best_below(INT_MAX));
    }
    ahead.list_moves(root);
    if (root.moves.size() == 1) return root.moves[0];
    for (int i = 0; i < root.moves.size(); ++i) {
        const Lookahead::Trial trial(ahead, root.moves[i]);
        budget.spend();
        int value;
        if (ahead.rules().players == 2) value = alpha_beta.evaluate();
        else { auto f = ahead.forecast(); int sum = 0; for (int s = 0; s < ahead.rules().players; ++s) sum += s == state.player ? 0 : f.scores[s]; value = f.scores[state.player] - sum / (ahead.rules().players - 1); }
        root.values[i] = value + root.values[i] * mix_ / 16;
    }
    root.keep_best(root.moves.size());
    if (budget.is_spent()) return root.moves[0];
    if (uses_tree_) {
        for (int i = root.moves.size() - 1; i >= 0; --i) root.values[i] = 2 * std::max(root.values[i] - root.values[0], -100 * kPoint);
        tree.search(root, INT64_MAX);
    } else alpha_beta.find_best(root);
    return root.moves[0];
}

Ranking Expert::rank(const State&, const Context&) { return {}; }

}  // namespace boardsim::BOARDSIM_LEVEL::azul
