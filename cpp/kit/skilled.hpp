// `skilled` for a designer's game. Its fit has found out which of two ways to play is the better:
//
// - With a breadth of 0, it draws a move from its policy, whose logits it multiplies by its
//   sharpness. That lets it bluff.
// - Otherwise it takes so many of the policy's favorites, and looks at what each can lead to. The
//   pull is what a unit of logit adds to such a value, in thousandths of a spread.
#pragma once

#include "agents/skilled.hpp"
#include "kit/network.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

class Skilled {
  public:
    Skilled(const KitGame& game, const AgentSpec& spec)
        : game_(game), style_(game, spec), network_(game, spec.weights) {}

    void weigh(const State& state, Stream& stream, Breadth breadth, RatedMoves<KitGame>& rated) {
        style_.allowed_moves(state, rated.moves);
        rated.make_room();
        if (breadth == Breadth::kEvery) {
            value_all(state, stream, rated, Futures::are_too_few);
        } else {
            choose_among(state, stream, breadth, rated);
        }
    }

    static double in_points(int value) { return static_cast<double>(value) / kValueUnit; }

  protected:
    // The move to play gets the highest value. Others may be dropped.
    void choose_among(const State& state, Stream& stream, Breadth breadth,
                      RatedMoves<KitGame>& rated) const {
        rated.values[0] = 0;
        if (rated.moves.size() == 1) return;
        const bool is_hopeful = network_.rate(state, stream, rated.moves, rated.values.data());
        if (const auto win = winning_move(game_, state, rated.moves, is_hopeful)) {
            for (int i = 0; i < rated.moves.size(); ++i)
                rated.values[i] = int{rated.moves[i] == *win};
            return;
        }
        if (network_.breadth() <= 0) return draw_from_policy(stream, rated);

        rated.keep_best(network_.breadth());
        const auto logits = rated.values;
        int count = rated.moves.size();
        while (breadth == Breadth::kFavorites && logits[count - 1] < logits[0] - kHopeless) --count;
        rated.moves.resize(count);
        if (count == 1) return;
        // A little noise, or all games without chance would be the same.
        const bool is_certain = look_ahead(state, stream, rated, Futures::are_too_few);
        const int whim = is_certain && game_.payoffs().aim() == Aim::kWin ? 2 * kValueUnit : 2;
        for (int i = 0; i < count; ++i) {
            rated.values[i] +=
                pull_of(logits[0] - logits[i]) + static_cast<int>(stream.below(whim));
        }
    }

    // For advice. `goes_on` is as for `Futures::each_guess`.
    void value_all(const State& state, Stream& stream, RatedMoves<KitGame>& rated,
                   const auto& goes_on) const {
        network_.rate(state, stream, rated.moves, rated.values.data());
        rated.sort();
        const auto logits = rated.values;
        look_ahead(state, stream, rated, goes_on);
        const auto merit = [&](int i) { return rated.values[i] + pull_of(logits[0] - logits[i]); };
        int favorite = 0;
        for (int i = 1; i < std::min(network_.breadth(), rated.moves.size()); ++i) {
            if (merit(i) > merit(favorite)) favorite = i;
        }
        const auto win = winning_move(game_, state, rated.moves, true);
        if (win)
            favorite = static_cast<int>(std::ranges::find(rated.moves, *win) - rated.moves.begin());
        rated.bring_forward(favorite, 0);
        // A value alone is the worse judge, so no move is valued above the one that it would play.
        for (int i = 1; i < rated.moves.size(); ++i) {
            rated.values[i] = std::min(rated.values[i], rated.values[0]);
        }
    }

    const KitGame& game_;
    Style<KitGame> style_;
    Network network_;

  private:
    static constexpr int kHopeless = 8 * kValueUnit;
    // A move that is so much less likely than the favorite is there only since the fit explored.
    static constexpr int kUnlikely = 3 * kValueUnit;

    int pull_of(int gap) const {
        const int64_t pull = network_.spread() * network_.pull() / 1000 * gap / kValueUnit;
        return -static_cast<int>(std::clamp<int64_t>(pull, 0, INT32_MAX / 4));
    }

    void draw_from_policy(Stream& stream, RatedMoves<KitGame>& rated) const {
        const int best = rated.best_below(INT_MAX);
        KitGame::MoveList::Room<int> odds(rated.moves.size());
        for (int i = 0; i < rated.moves.size(); ++i) {
            const int gap = std::min(best - rated.values[i], kUnlikely);
            odds[i] = gap == kUnlikely ? 0 : odds_of(gap * std::max(network_.sharpness(), 0));
        }
        rated.values[draw_among(odds, stream)] = best + 1;
    }

    // Gives each move the mean value of its futures. Returns whether those were all certain.
    bool look_ahead(const State& state, Stream& stream, RatedMoves<KitGame>& rated,
                    const auto& goes_on) const {
        std::vector<Mean> means(rated.moves.size());
        bool is_certain = !game_.keeps_secrets();
        const auto weigh_moves = [&](const State& guessed, const Futures& futures) {
            for (int i = 0; i < rated.moves.size(); ++i) {
                const auto add = [&](const State& next, int64_t likelihood) {
                    means[i].add(network_.value(next, KitGame::player(state)), likelihood);
                };
                is_certain &= !futures.each_outcome(guessed, rated.moves[i], add);
            }
        };
        Futures(game_, draw_key(stream), game_.keeps_secrets(), Futures::kFewKinds)
            .each_guess(state, goes_on, weigh_moves);
        for (int i = 0; i < rated.moves.size(); ++i) rated.values[i] = means[i].value();
        return is_certain;
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
