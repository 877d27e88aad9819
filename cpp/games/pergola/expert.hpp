// Pergola's `expert`. It searches the ways to finish its turn, and judges each by the fitted
// evaluation. The choice of a tool touches the other players most, so there it also searches
// everyone's next tools, over many guesses at those still hidden.
#pragma once

#include <vector>

#include "agents/greedy.hpp"
#include "games/pergola/evaluation.hpp"
#include "games/pergola/heuristic.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

class Expert {
  public:
    Expert(const Pergola& game, const AgentSpec& spec);

    Action choose(const State& state, const Context& context);
    Ranking rank(const State& state, const Context& context);

    using View = TrainingView<NetworkShape>;
    static View training_view(const Pergola& game, const State& state, Seat seat) {
        return Evaluator::training_view(game, state, seat);
    }

  private:
    struct Candidate {
        Action action;
        int64_t total = 0;
        int64_t samples = 0;

        int64_t mean() const { return total / samples; }
    };

    // All that one player's turn can change.
    struct Snapshot {
        TurnState turn;
        Garden garden;
    };

    struct BestTurn {
        int value = INT_MIN;
        Snapshot end;
    };

    std::vector<Candidate> weigh(const State& state, const Context& context, bool drops_any);
    int look_ahead(const State& root, Action action, Stream chance, int turns);
    int search_tools(int turns, int alpha, int beta);
    BestTurn finish_turn(Action action, bool is_own_turn);
    void search_turn(Seat seat, Action action, bool is_own_turn, BestTurn& best);
    void restore(const Snapshot& snapshot, Seat seat);
    int value_after(const BestTurn& turn, Seat seat, int turns, int alpha, int beta);
    int lead(Seat mover, int movers_value) const;
    int value_of(Seat seat) const;
    const Pergola& game() const { return others_.valued(); }

    GreedyAgent<Pergola> own_;
    GreedyAgent<Pergola> others_;
    Evaluator own_values_;
    Evaluator true_values_;
    Budget budget_;
    State state_;
    Seat seat_ = kFirstSeat;
    int64_t turn_began_ = 0;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
