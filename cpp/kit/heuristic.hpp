#pragma once

#include "kit/futures.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

// `greedy` values a move by the lead that it can expect right after it.
class Heuristic {
  public:
    explicit Heuristic(const KitGame& /*game*/) {}
    static int point() { return 256 * kPartsOfPoint; }

    static void rate(const KitGame& game, const State& state, const KitGame::MoveList& moves,
                     int* values, Stream& stream) {
        values[0] = 0;
        if (moves.size() == 1) return;
        std::vector<Mean> leads(moves.size());
        const auto weigh_moves = [&](const State& guessed, const Futures& futures) {
            for (int i = 0; i < moves.size(); ++i) {
                futures.each_outcome(guessed, moves[i], [&](const State& next, int64_t likelihood) {
                    leads[i].add(lead_in(game, next, KitGame::player(state)), likelihood);
                });
            }
        };
        // With the same guesses in every game, each seat would keep to a secret choice of its own.
        const bool is_secret =
            std::ranges::any_of(moves, [&](Action m) { return game.is_secret(m); });
        Futures(game, is_secret ? draw_key(stream) : game.view_key(state, KitGame::player(state)),
                game.hides())
            .each_guess(state, Futures::are_too_few, weigh_moves);
        for (int i = 0; i < moves.size(); ++i) values[i] = leads[i].value();
    }

  private:
    static constexpr int kPartsOfPoint = 256;
    static constexpr int kPointsOfSuccess = 100;

    static int64_t lead_in(const KitGame& game, const State& state, Seat seat) {
        const int64_t lead = game.payoffs().lead(standings_in(game, state), seat, kPartsOfPoint);
        if (game.payoffs().aim() != Aim::kSuccess || !state.is_over) return lead;
        return lead + int64_t{game.is_won(state) ? 1 : -1} * kPointsOfSuccess * kPartsOfPoint;
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
