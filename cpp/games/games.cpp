// The list of games. It is compiled once per CPU level.
#include <stdexcept>

#include "engine/game_adapter.hpp"
#include "engine/levels.hpp"
#include "games/azul/expert.hpp"
#include "games/azul/skilled.hpp"
#include "games/pergola/expert.hpp"
#include "games/pergola/skilled.hpp"

namespace boardsim::BOARDSIM_LEVEL {

std::shared_ptr<AnyGame> make_game(const std::string& name, const Fields& rules) {
    if (name == "azul") return std::make_shared<GameAdapter<azul::Azul>>(rules);
    if (name == "pergola") return std::make_shared<GameAdapter<pergola::Pergola>>(rules);
    throw std::invalid_argument("there is no native game " + name);
}

}  // namespace boardsim::BOARDSIM_LEVEL
