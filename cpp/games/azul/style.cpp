// The options that an agent can avoid or prefer.
#include "games/azul/azul.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

Names Azul::filter_names() {
    return {"line1", "line2", "line3", "line4", "line5", "floor", "marker"};
}

Azul Azul::reweighed(const std::vector<int>& weights) const {
    Azul game = *this;
    game.rules_.row_bonus *= weights[kRows];
    game.rules_.column_bonus *= weights[kColumns];
    game.rules_.color_bonus *= weights[kColorSets];
    for (Shape& shape : game.rules_.shapes) shape.points *= weights[kShapes];
    return game;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
