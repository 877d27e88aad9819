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
                    const int lead = lead_over_best(standings_in(game, next), game.players(),
                                                    KitGame::player(state));
                    leads[i].add(int64_t{lead} * kPartsOfPoint, likelihood);
                });
            }
        };
        // With the same guesses in every game, each seat would keep to a secret choice of its own.
        const bool is_secret =
            std::ranges::any_of(moves, [&](Action m) { return game.is_secret(m); });
        Futures(game, is_secret ? draw_key(stream) : game.view_key(state))
            .each_guess(state, Futures::are_too_few, weigh_moves);
        for (int i = 0; i < moves.size(); ++i) values[i] = leads[i].value();
    }

  private:
    static constexpr int kPartsOfPoint = 256;
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
