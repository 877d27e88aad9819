// Games that are played outside the core, as the reference engine's are, and only summed here.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "engine/engine.hpp"

namespace boardsim {

struct ForeignOutcome {
    std::vector<std::vector<int32_t>> score_parts;  // by seat
    std::vector<Seat> winners;
    uint16_t rounds;
    uint32_t actions;
    bool cut_short;
};

// Plays one whole game, given the seed and the deal.
using ForeignGame = std::function<ForeignOutcome(uint64_t, uint64_t)>;

std::unique_ptr<Engine> foreign_engine(std::shared_ptr<const ForeignGame> game, int players,
                                       int parts_per_seat);

}  // namespace boardsim
