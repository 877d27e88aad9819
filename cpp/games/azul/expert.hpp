// Azul's `expert`. A round hides nothing, so this is iterative-deepening alpha-beta to the round's
// end. With three or four players, it expects each rival to take whichever of greedy's two best
// moves harms it more.
#pragma once

#include <vector>

#include "agents/greedy.hpp"
#include "games/azul/evaluation.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

class Expert {
  public:
    Expert(const Azul& game, const AgentSpec& spec);

    Move choose(const State& state, const Context& context);
    Ranking rank(const State& state, const Context& context);

    using View = TrainingView<NetworkShape>;
    static View training_view(const Azul& game, const State& state, Seat seat) {
        return Evaluator::training_view(game, state, seat);
    }

  private:
    using Rated = RatedMoves<Azul>;

    enum Bound : uint8_t { kAtLeast = 1, kAtMost = 2, kExact = 3 };

    struct Entry {
        uint64_t key = 0;
        int32_t value = 0;
        Move best{};
        uint8_t depth : 6 = 0;
        Bound bound : 2 = kExact;
    };

    // Makes a move in the searched position, and takes it back when it goes out of scope.
    class Trial;

    void begin(const State& state, const Context& context, int scale);
    void empty_table();
    void list_moves(Rated& rated, bool merges) const;
    void rate_by_evaluation(Rated& rated);
    void rate_placements(Rated& rated);
    void deepen(Rated& rated, bool all_exact);
    int search(int depth, int alpha, int beta);
    int value_after(Seat mover, int depth, int alpha, int beta);
    int evaluate();
    uint64_t position_key() const;
    int sign_of(Seat seat) const { return seat == seat_ ? 1 : -1; }
    CachedEvaluator& evaluator_of(Seat seat) { return seat == seat_ ? own_values_ : true_values_; }

    GreedyAgent<Azul> own_;
    GreedyAgent<Azul> others_;
    CachedEvaluator own_values_;
    CachedEvaluator true_values_;
    Budget budget_;
    std::vector<Entry> table_;
    // With these, emptying the table costs no more than filling it did.
    std::vector<uint32_t> used_entries_;

    State state_;
    Seat seat_ = kFirstSeat;
    std::array<Outlook, kMaxPlayers> outlooks_{};
    bool hit_horizon_ = false;  // some line stopped before the round's end
    bool prunes_ = true;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
