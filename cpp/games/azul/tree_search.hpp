// A best-first search toward the end of the round, for three or four players. Each plays for their
// own chance of winning. The policy says which moves to try, and the evaluation judges the leaves.
#pragma once

#include <vector>

#include "games/azul/lookahead.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

class TreeSearch {
  public:
    TreeSearch(Lookahead& ahead, Budget& budget, const AgentSpec& spec);

    // What a forecast is worth to each seat.
    using Rewards = std::array<int32_t, kMaxPlayers>;
    Rewards rewards_of(const Forecast& forecast) const;

    // The moves come best first, with their rewards. They leave sorted by their visits.
    void search(Rated& root, int64_t nodes);

  private:
    struct Node {
        Move move;
        uint8_t opened = 0;  // the children that have been visited, which come first
        uint16_t children = 0;
        uint16_t prior;
        int32_t first_child = 0;
        int32_t visits = 0;
        int32_t urge = 0;
        Rewards own{};
        Rewards rewards{};
    };

    void visit(int index);
    void add_children(int index, const Rated& rated);
    int select(Node& node, Seat mover);

    Lookahead& ahead_;
    Budget& budget_;
    std::vector<Node> nodes_;
    std::array<int, 32> P{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
