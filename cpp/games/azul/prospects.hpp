// What a board can still hope for from shapes and doubled spaces, and has lost by spoiling printed
// ones (A24 to A26). The networks do not know where these lie, so this guess is added to theirs. A
// refit learns what it gets wrong.
#pragma once

#include <cstdint>
#include <span>

#include "games/azul/inputs.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

class Prospects {
  public:
    explicit Prospects(const Azul& game);

    // The last answer about one board. Without any time left, there is nothing to hope for.
    struct Known {
        int halves = 0;
        int value = 0;
    };

    // In 1/kPoint. A round that is under way counts as one half, and each later one as two.
    int value(const Board& board, int halves, Known& known) const {
        if (!chances_.empty() && known.halves != halves) known = {halves, sum(board, halves)};
        return known.value;
    }

  private:
    int sum(const Board& board, int halves) const;
    int chance_to_fill(const Board& board, const Wall& wall, uint32_t spaces, int halves) const;

    Rules rules_;
    Heuristic heuristic_;
    std::span<const int16_t> chances_;  // to fill some spaces of one row; none on a plain wall
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
