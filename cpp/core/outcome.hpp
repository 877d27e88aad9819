// What is kept of a finished game.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace boardsim {

inline constexpr int kMaxPlayers = 4;

struct Outcome {
    std::array<int32_t, kMaxPlayers> scores;  // 0 for a seat that is not there
    uint32_t actions;
    uint16_t rounds;
    uint8_t winners;  // one bit per seat
    bool cut_short;
};

// For learners. A sole winner gets 1 and all seats together 0. A lone player gets the score.
inline double reward_of(const Outcome& outcome, int players, int seat) {
    if (players == 1) return outcome.scores[0];
    const double share = ((outcome.winners >> seat) & 1) / double(std::popcount(outcome.winners));
    return (players * share - 1) / (players - 1);
}

// A game's actions in order. A chance event with n outcomes is -1 - n, followed by them.
using Log = std::vector<int>;

// Consecutive deals, and room for what comes of them.
struct Block {
    uint64_t first_deal;
    size_t size;
    Outcome* outcomes;
    int32_t* parts;                   // by game, then seat, then score part
    int64_t* measurements = nullptr;  // by game, if the lineup has a probe
    Log* logs = nullptr;              // by game, if wanted; the probe for features writes them
};

}  // namespace boardsim
