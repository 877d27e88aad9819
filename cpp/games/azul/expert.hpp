// Azul's `expert`. A round hides nothing, so it searches toward the round's end: by alpha-beta with
// two players, and by a tree search with more.
#pragma once

#include "games/azul/alpha_beta.hpp"
#include "games/azul/tree_search.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

class Expert {
  public:
    Expert(const Azul& game, const AgentSpec& spec);
    // Its parts refer to one another.
    Expert(const Expert&) = delete;
    Expert& operator=(const Expert&) = delete;

    Move choose(const State& state, const Context& context);
    Ranking rank(const State& state, const Context& context);

    using View = TrainingView<LargeShape>;
    static View training_view(const Azul& game, const State& state, Seat seat) {
        return azul::training_view(game, state, seat);
    }

  private:
    void begin(const State& state, const Context& context);
    Rated rate_columns(const State& state);
    void add_first_guesses(Rated& root);
    void search_crowd(Rated& root, bool values_all);
    bool can_be_solved() const;
    void bring_forced_wins_forward(Rated& root, bool finds_all);
    bool is_duel() const { return game_->players() == 2; }

    const Azul* game_;
    Lookahead ahead_;
    Budget budget_;
    AlphaBeta alpha_beta_{ahead_, budget_};
    TreeSearch tree_{ahead_, budget_};
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
