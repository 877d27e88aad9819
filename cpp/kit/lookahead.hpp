// `skilled` and `expert` for a designer's game. Both take the move with the best expected value.
// `skilled` looks one action ahead, and `expert` as many as its nodes allow.
#pragma once

#include "kit/evaluation.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

class Skilled {
  public:
    Skilled(const KitGame& game, const AgentSpec& spec)
        : game_(game), style_(game, spec), evaluation_(game, spec.weights) {}

    void weigh(const State& state, Stream& stream, Breadth breadth, RatedMoves<KitGame>& rated) {
        style_.allowed_moves(state, rated.moves);
        rated.values[0] = 0;
        if (rated.moves.size() == 1 && breadth != Breadth::kEvery) return;
        weigh_once(state, stream, breadth, rated, Futures::are_too_few);
    }

    static double in_points(int value) { return static_cast<double>(value) / kValueUnit; }

  protected:
    // Looks one action ahead.
    void weigh_once(const State& state, Stream& stream, Breadth breadth, RatedMoves<KitGame>& rated,
                    const auto& goes_on) const {
        weigh_by(state, stream, breadth, rated, goes_on, [&](const State& next, const Futures&) {
            return evaluation_.value(next, standings_in(game_, next), KitGame::player(state));
        });
    }

    // Gives each move the mean of `value_of` over its futures. `goes_on` is as for `each_guess`.
    void weigh_by(const State& state, Stream& stream, Breadth breadth, RatedMoves<KitGame>& rated,
                  const auto& goes_on, const auto& value_of) const {
        std::vector<Mean> means(rated.moves.size());
        bool is_certain = !game_.hides();
        const auto weigh_moves = [&](const State& guessed, const Futures& futures) {
            for (int i = 0; i < rated.moves.size(); ++i) {
                const auto add = [&](const State& next, int64_t likelihood) {
                    means[i].add(value_of(next, futures), likelihood);
                };
                is_certain &= !futures.each_outcome(guessed, rated.moves[i], add);
            }
        };
        Futures(game_, draw_key(stream)).each_guess(state, goes_on, weigh_moves);
        for (int i = 0; i < rated.moves.size(); ++i) rated.values[i] = means[i].value();
        if (breadth == Breadth::kEvery) return;
        // Play gets a little noise, or all games without chance would be the same. Advice gets
        // none.
        const int whim = is_certain && game_.payoffs().aim() == Aim::kWin ? 2 * kValueUnit : 2;
        for (int i = 0; i < rated.moves.size(); ++i) {
            rated.values[i] += static_cast<int>(stream.below(whim)) - whim / 2;
        }
    }

    const KitGame& game_;
    Style<KitGame> style_;
    Evaluation evaluation_;
};

class Expert : Skilled {
  public:
    Expert(const KitGame& game, const AgentSpec& spec)
        : Skilled(game, spec), budget_(spec, "nodes") {}

    Action choose(const State& state, const Context& context) {
        RatedMoves<KitGame> rated;
        style_.allowed_moves(state, rated.moves);
        if (rated.moves.size() == 1) return rated.moves[0];
        search(state, context, Breadth::kContenders, rated);
        return rated.first_with(rated.best_below(INT_MAX));
    }

    Ranking rank(const State& state, const Context& context) {
        RatedMoves<KitGame> rated;
        search(state, context, Breadth::kEvery, rated);
        rated.sort();
        return rated.ranking(game_, in_points);
    }

  private:
    using Values = Scores;

    // Each level of the search keeps some states on the stack.
    static constexpr int kDeepest = 12;
    static constexpr int kMostGuesses = 256;
    static constexpr int kWhole = 100 * kValueUnit;
    // With two players, what each can already get by another move on the way to a position.
    using Assured = std::array<int, 2>;
    static constexpr Assured kNothingSure{-kWhole, -kWhole};

    bool is_duel() const { return game_.players() == 2 && game_.payoffs().aim() == Aim::kWin; }

    // Each pass goes one action deeper, and counts only if the budget lets it finish.
    void search(const State& state, const Context& context, Breadth breadth,
                RatedMoves<KitGame>& rated) {
        budget_.begin(context);
        weigh(state, context.stream, breadth, rated);
        const Seat seat = KitGame::player(state);
        if (game_.hides()) {
            // In a deeper search the others would play as if they saw this seat's cards.
            const int64_t guesses = budget_.size(1000) / rated.moves.size();
            weigh_once(state, context.stream, breadth, rated, [&](int done) {
                budget_.look_up();
                return Futures::are_too_few(done) ||
                       (done < std::min<int64_t>(guesses, kMostGuesses) && !budget_.is_spent());
            });
            return;
        }
        has_horizon_ = true;
        for (int depth = 1; depth < kDeepest && has_horizon_; ++depth) {
            has_horizon_ = false;
            RatedMoves<KitGame> deeper = rated;
            weigh_by(
                state, context.stream, breadth, deeper, [](int) { return false; },
                [&](const State& next, const Futures& futures) {
                    return values_of(next, futures, depth, kNothingSure)[seat];
                });
            if (budget_.is_spent()) return;
            rated = deeper;
        }
    }

    // For each seat, if every mover takes what is best for itself.
    Values values_of(const State& state, const Futures& futures, int depth, Assured assured) {
        Values best{};
        if (budget_.is_spent()) return best;
        budget_.spend();
        if (depth == 0 || state.is_over) {
            has_horizon_ |= !state.is_over;
            best = evaluation_.values(state);
            if (is_duel()) {
                best[0] = (kWhole + best[0] - best[1]) / 2;
                best[1] = kWhole - best[0];
            }
            return best;
        }
        const Seat mover = KitGame::player(state);
        KitGame::MoveList moves;
        game_.legal_moves(state, moves);
        best[mover] = INT_MIN;
        for (const Action move : moves) {
            std::array<Mean, kMaxPlayers> means{};
            futures.each_outcome(state, move, [&](const State& next, int64_t likelihood) {
                // After chance, a poor outcome may still be part of a good mean.
                const Assured known = likelihood > Futures::kCertain ? assured : kNothingSure;
                const Values values = values_of(next, futures.later(), depth - 1, known);
                for (const Seat seat : Each<Seat>(game_.players())) {
                    means[seat].add(values[seat], likelihood);
                }
            });
            if (means[mover].value() <= best[mover]) continue;
            for (const Seat seat : Each<Seat>(game_.players())) best[seat] = means[seat].value();
            if (!is_duel()) continue;
            assured[mover] = std::max(assured[mover], best[mover]);
            if (assured[0] + assured[1] >= kWhole) break;  // The rival will not let play come here.
        }
        return best;
    }

    Budget budget_;
    bool has_horizon_ = false;  // whether the last pass stopped short of some game's end
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
