// Sums over games. They are integers, so they merge exactly in any order.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/engine.hpp"

namespace boardsim {

// Far beyond any score, and small enough that histograms always fit in memory.
inline constexpr int32_t kMostPoints = 1 << 24;

// How often each score came up, between the lowest and the highest seen.
struct Histogram {
    int32_t lowest = 0;
    std::vector<uint64_t> counts;

    void cover(int32_t low, int32_t high);
    void merge(const Histogram& other);
};

// The games in which chance had no part. The lowest of their hashes tell how many of them differ:
// exactly if there are few, and otherwise by how densely they lie.
struct Courses {
    static constexpr size_t kKept = 512;

    uint64_t games = 0;
    std::vector<uint64_t> lowest;  // ascending

    void add(uint64_t course);
    void merge(const Courses& other);
    uint64_t distinct() const;
};

struct Tally {
    Tally(int player_count, int parts_per_seat);

    void add(const Block& block);
    bool has_shape_of(const Tally& other) const {
        return players == other.players && parts.size() == other.parts.size();
    }
    // The other must have the same shape.
    void merge(const Tally& other);

    int players;
    uint64_t games = 0;
    uint64_t actions = 0;
    uint64_t rounds = 0;
    uint64_t cut_short = 0;
    uint64_t digest = 0;
    std::vector<uint64_t> by_winners;  // by a bit for each winner; stored sums have at least 16
    std::vector<Histogram> scores;
    std::vector<int64_t> parts;  // by seat, then score part
    Courses courses;
};

}  // namespace boardsim
