// Azul's `expert`. A round hides nothing, so it searches toward the round's end.
#pragma once

#include <memory>

#include "games/azul/alpha_beta.hpp"
#include "games/azul/tree_search.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

class Expert {
  public:
    Expert(const Azul& game, const AgentSpec& spec);

    Move choose(const State& state, const Context& context);
    Ranking rank(const State& state, const Context& context);

    using View = TrainingView<LargeShape>;
    static View training_view(const Azul& game, const State& state, Seat seat) {
        return azul::training_view(game, state, seat);
    }

  private:
    struct Parts {
        Parts(const Azul& game, const AgentSpec& spec) : ahead(game, spec), budget(spec, "nodes"), alpha_beta(ahead, budget, spec), tree(ahead, budget, spec) {}
        Lookahead ahead;
        Budget budget;
        AlphaBeta alpha_beta;
        TreeSearch tree;
    };
    std::unique_ptr<Parts> parts_;
    bool uses_tree_;
    int mix_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
