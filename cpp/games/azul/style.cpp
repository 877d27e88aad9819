// The options that an agent can avoid or prefer.
#include "games/azul/azul.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

Names Azul::filter_names() {
    return {"line1", "line2", "line3", "line4", "line5", "floor", "marker"};
}

bool Azul::matches(const State& state, Move move, int filter) {
    if (move.is_placement()) return false;
    if (filter < kLines) return move.line == filter;
    if (filter == kFloor) {
        const unsigned lines = of_color(state.boards[state.player].open, move.color) & kAllFive;
        return move.line == kFloor && lines != 0;
    }
    return move.source == kCenter && state.marker == kNobody;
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
