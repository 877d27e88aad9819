// Pergola's `expert`. It lists the best ways to finish its turn, and lets them race: all are played
// ahead under the same guesses at what is hidden, and those that fall behind drop out. The longer
// the race lasts, the further it looks.
#pragma once

#include <vector>

#include "games/pergola/lookahead.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

class Expert {
  public:
    Expert(const Pergola& game, const AgentSpec& spec);

    Action choose(const State& state, const Context& context);
    Ranking rank(const State& state, const Context& context);

    using View = TrainingView<LargeShape>;
    static View training_view(const Pergola& game, const State& state, Seat seat) {
        return pergola::training_view(game, state, seat);
    }

  private:
    Outlook own_;
    Outlook others_;
    Budget budget_;
    PlanBook book_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
