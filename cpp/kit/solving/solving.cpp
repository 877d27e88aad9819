// The solvers for a designer's game. They have a folder of their own, and so compile apart.
#include "kit/game.hpp"
#include "kit/tools.hpp"
#include "solve/solve.hpp"

namespace boardsim {

Solution solve_kit_game(const AnyGame& game, int64_t most_moves, const Stop& stop) {
    return BOARDSIM_LEVEL::solve(*BOARDSIM_LEVEL::kit::as_kit_game(game), most_moves, stop);
}

}  // namespace boardsim
