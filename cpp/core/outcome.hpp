// What is kept of a finished game.
#pragma once

#include <array>
#include <cstdint>

#include "core/types.hpp"

namespace boardsim {

struct Outcome {
    std::array<int32_t, kMaxPlayers> scores;  // 0 for a seat that is not there
    uint32_t actions;
    uint16_t rounds;
    uint8_t winners;  // one bit per seat
    bool cut_short;
};

// A game's course is a hash of its actions, by which repeated games are told. It is this instead if
// chance has had a part, since such a game is a new observation even if it has been seen before.
inline constexpr uint64_t kByChance = 0;

}  // namespace boardsim
