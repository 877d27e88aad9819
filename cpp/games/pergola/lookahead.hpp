// Searches which tools the players will take, under one guess at those that are hidden.
#pragma once

#include "games/pergola/care.hpp"
#include "games/pergola/plan_book.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

class Lookahead {
  public:
    // At the end of the game, a win counts for `win_worth` beside the lead.
    Lookahead(const Planner& planner, const Care& care, PlanBook& book, int win_worth);

    // The searching seat's lead after this plan, and so many more turns.
    int lead_after(const State& guessed, const Plan& plan, int turns);

  private:
    using ToolPlans = FixedList<PlanBook::Page, kSpaces>;

    int search(int turn, int alpha, int beta);
    template <class Shape>
    ToolPlans plan_tools(int turn, const Snapshot& before);
    int width_at(int turn) const;
    int lead() const;
    int reward_of_win() const;

    const Planner& planner_;
    const Care& care_;
    PlanBook& book_;
    int win_worth_;

    State state_;
    std::array<uint64_t, kMostSeats> garden_keys_{};
    int last_turn_ = 0;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
