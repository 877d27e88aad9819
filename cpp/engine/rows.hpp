// Room for every game of one setup, for a caller that wants them one by one.
#pragma once

#include <cstdint>

#include "engine/engine.hpp"

namespace boardsim {

struct Rows {
    Column<int64_t> index;
    Column<int32_t> scores;
    Column<int32_t> score_parts;
    Column<bool> winners;
    Column<int32_t> rounds;
    Column<int32_t> moves;
    Column<bool> cut_short;
    Measurements measurements;

    // An engine writes the score parts and the measurements in place, and this writes the rest.
    void write_outcomes(size_t first_row, const Block& block) const {
        for (size_t i = 0; i < block.size; ++i) {
            const Outcome& outcome = block.outcomes[i];
            const size_t row = first_row + i;
            *index[row] = static_cast<int64_t>(block.first_deal + i);
            *rounds[row] = outcome.rounds;
            *moves[row] = static_cast<int32_t>(outcome.actions);
            *cut_short[row] = outcome.cut_short;
            for (size_t seat = 0; seat < scores.width; ++seat) {
                scores[row][seat] = outcome.scores[seat];
                winners[row][seat] = ((outcome.winners >> seat) & 1) != 0;
            }
        }
    }
};

}  // namespace boardsim
