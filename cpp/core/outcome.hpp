// What is kept of a finished game.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace boardsim {

inline constexpr int kMaxPlayers = 4;

struct Outcome {
    std::array<int32_t, kMaxPlayers> scores;  // 0 for a seat that is not there
    uint32_t actions;
    uint16_t rounds;
    uint8_t winners;  // one bit per seat
    bool cut_short;
};

// Consecutive deals, and room for what comes of them.
struct Block {
    uint64_t first_deal;
    size_t size;
    Outcome* outcomes;
    int32_t* parts;                   // by game, then seat, then score part
    int64_t* measurements = nullptr;  // by game, if the lineup has a probe
};

}  // namespace boardsim
