// What is kept of a finished game.
#pragma once

#include <array>
#include <bit>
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

// For learners. A sole winner gets 1 and all seats together 0. A lone player gets the score.
inline double reward_of(const Outcome& outcome, int players, Seat seat) {
    if (players == 1) return outcome.scores[0];
    const double share = ((outcome.winners >> seat) & 1) / double(std::popcount(outcome.winners));
    return (players * share - 1) / (players - 1);
}

}  // namespace boardsim
