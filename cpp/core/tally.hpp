// Sums over games. They are integers, so they merge exactly in any order.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/outcome.hpp"

namespace boardsim {

// How often each score came up, between the lowest and the highest seen.
struct Histogram {
    int32_t lowest = 0;
    std::vector<uint64_t> counts;

    void cover(int32_t low, int32_t high);
    void merge(const Histogram& other);
};

struct Tally {
    Tally(int player_count, int parts_per_seat);

    void add(const Block& block);
    void merge(const Tally& other);

    int players;
    uint64_t games = 0;
    uint64_t actions = 0;
    uint64_t rounds = 0;
    uint64_t cut_short = 0;
    uint64_t digest = 0;
    std::array<uint64_t, 1 << kMaxPlayers> by_winners{};
    std::vector<Histogram> scores;
    std::vector<int64_t> parts;  // by seat, then score part
};

}  // namespace boardsim
