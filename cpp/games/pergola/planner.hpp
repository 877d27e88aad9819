// Finds the ways to finish one turn, and says what they are worth.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

#include "games/pergola/evaluation.hpp"
#include "games/pergola/short_list.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

// The actions of one turn. Greedy adds those that do not fit, or that follow a face-down leaf.
struct Plan {
    static constexpr int kCapacity = 13;

    Action first() const { return Action{actions[0]}; }

    std::array<uint16_t, kCapacity> actions{};
    uint16_t size = 0;
};

// How the search expects a seat to play, and to count its points.
struct Outlook {
    Outlook(const Pergola& game, const AgentSpec& style, const AgentSpec& fitted)
        : greedy(game, style), small(greedy.valued(), fitted), large(greedy.valued(), fitted) {}

    GreedyAgent<Pergola> greedy;
    Evaluator<SmallShape> small;
    Evaluator<LargeShape> large;
};

// Which ways to finish a turn are tried. Chains of lanterns can make them endless, so no more are
// begun after `nodes`.
struct TurnBreadth {
    ShortList landings;
    ShortList others;
    int nodes;
};

// It serves one search by `seat`. A node is an action that is played, or a garden that is valued.
class Planner {
  public:
    Planner(const Outlook& own, const Outlook& others, Seat seat, Budget& budget)
        : own_(own), others_(others), seat_(seat), budget_(budget) {}

    const Pergola& game() const { return others_.greedy.valued(); }
    Seat seat() const { return seat_; }
    const Outlook& outlook(Seat seat) const { return seat == seat_ ? own_ : others_; }

    template <class Shape>
    int value(const State& state, Seat seat) const {
        const Outlook& own = outlook(seat);
        budget_.spend();
        if constexpr (Large<Shape>) {
            return own.large.value(own.greedy.valued().rules(), state, seat);
        } else {
            return own.small.value(own.greedy.valued().rules(), state, seat);
        }
    }

    template <class Shape>
    int mean_of_rivals(const State& state, Seat seat) const {
        int sum = 0;
        for (const Seat rival : Each<Seat>(game().players())) {
            if (rival != seat) sum += value<Shape>(state, rival);
        }
        return sum / std::max(1, game().players() - 1);
    }

    // Calls `take(plan, lead)` for each way to finish the turn that begins with this action. The
    // lead is the player's, over the mean of the others. The state is left at one of the ends.
    template <class Shape>
    void each_plan(State& state, Action action, const TurnBreadth& breadth, auto take) const {
        const Seat seat = state.player;
        // Beside the tool, only a dragonfly means much to the rivals, so they are seldom valued.
        std::array<uint8_t, kConditions> dragonflies{kNone};
        int rivals = 0;
        const auto at_end = [&](const Plan& plan) {
            if (dragonflies != state.supply.dragonflies_taken) {
                dragonflies = state.supply.dragonflies_taken;
                rivals = mean_of_rivals<Shape>(state, seat);
            }
            take(plan, value<Shape>(state, seat) - rivals);
        };
        const Walk walk{breadth, budget_.spent() + breadth.nodes, state.gardens[seat].leaves};
        branch_out(state, action, {}, walk, at_end);
    }

    void play(State& state, const Plan& plan) const {
        for (int i = 0; i < plan.size; ++i) play(state, Action{plan.actions[i]});
        finish_greedily(state);
    }

  private:
    struct Walk {
        TurnBreadth breadth;
        int64_t last_node;
        uint64_t leaves_before;
    };

    static bool is_legal(const State& state, Action action) {
        Pergola::MoveList legal;
        Pergola::legal_moves(state, legal);
        return std::ranges::count(legal, action) > 0;
    }

    void play(State& state, Action action) const {
        // A plan is played again under other guesses, and after other turns of the rivals.
        assert(is_legal(state, action));
        advance(game(), state, action);
        budget_.spend();
    }

    void finish_greedily(State& state) const {
        while (state.taken != kNone) play(state, outlook(state.player).greedy.first_of_best(state));
    }

    void branch_out(State& state, Action action, Plan plan, const Walk& walk,
                    const auto& at_end) const {
        const Seat seat = state.player;
        const bool is_face_up = game().rules().leaves_face_up;
        play(state, action);
        plan.actions[plan.size++] = static_cast<uint16_t>(action);
        // A plan must be legal under every guess at what is hidden.
        const bool was_surprised = !is_face_up && state.gardens[seat].leaves != walk.leaves_before;
        if (was_surprised || plan.size == Plan::kCapacity) finish_greedily(state);
        if (state.taken == kNone) return at_end(plan);

        const int step = state.agenda.front();
        RatedMoves<Pergola> rated;
        outlook(seat).greedy.rate(state, rated);
        keep_favorites(rated, is_landing(step) ? walk.breadth.landings : walk.breadth.others);
        // To compare face-down stacks would be to peek.
        if (rated.moves.size() == 1 || (step == kBirdStep && !is_face_up)) {
            return branch_out(state, rated.moves[0], plan, walk, at_end);
        }
        const Snapshot before(state);
        branch_out(state, rated.moves[0], plan, walk, at_end);
        for (int i = 1; i < rated.moves.size() && budget_.spent() < walk.last_node; ++i) {
            before.restore(state);
            branch_out(state, rated.moves[i], plan, walk, at_end);
        }
    }

    const Outlook& own_;
    const Outlook& others_;
    Seat seat_;
    Budget& budget_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
