// What a board can still hope for from shapes and doubled spaces, and has lost by spoiling printed
// ones (A24 to A26). The networks do not know where these lie, so this guess is added to theirs. A
// refit learns what it gets wrong.
#pragma once

#include <cstdint>
#include <vector>

#include "games/azul/inputs.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

class Prospects {
  public:
    explicit Prospects(const Azul& game);

    // In 1/kPoint. A round that is under way counts as one half, and each later one as two.
    int value(const Board& board, int halves) const {
        return chances_.empty() ? 0 : sum(board, halves);
    }

  private:
    int sum(const Board& board, int halves) const;
    int chance_to_fill(const Board& board, const Wall& wall, uint32_t spaces, int halves) const;

    Rules rules_;
    Heuristic heuristic_;
    std::vector<int16_t> chances_;  // to fill some spaces of one row, in 1/kSure
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
