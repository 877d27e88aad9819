// A best-first search toward the end of the round, for three or four players. Each plays for their
// own chance of winning. The policy says which moves to try, and the evaluation judges the leaves.
#pragma once

#include <array>
#include <vector>

#include "games/azul/lookahead.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

class TreeSearch {
  public:
    TreeSearch(Lookahead& ahead, Budget& budget) : ahead_(ahead), budget_(budget) {}

    // The moves come best first, with a guess at their values. The search takes the first so many.
    void begin(const Rated& root, int count);
    // Until the budget is spent: by visiting all of those moves in turn, or the most promising.
    void spread();
    void deepen();
    // Sorts those moves, and gives each the lead over the mean of the others that it should bring.
    void sort(Rated& root) const;

  private:
    // For each seat, mostly its chance of winning. The last number is the searching seat's lead.
    using Rewards = std::array<int32_t, kMostSeats + 1>;

    struct Node {
        Move move;
        uint16_t children = 0;
        uint16_t opened = 0;  // the children that have been visited, which come first
        int32_t first_child = 0;
        int32_t prior = 0;
        int32_t visits = 0;
        int32_t novelty = 0;  // the prior, less with each visit
        Rewards evaluated{};
        Rewards rewards{};
    };

    bool can_go_on() const;
    void visit(int index);
    void visit_child(int index, int child);
    void add_children(int index, const Rated& rated, int count);
    int most_urgent_child(const Node& node) const;
    void back_up(Node& node) const;
    Rewards rewards_of(const Forecast& forecast) const;

    Lookahead& ahead_;
    Budget& budget_;
    std::vector<Node> nodes_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
