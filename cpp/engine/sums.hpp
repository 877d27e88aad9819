// All that is summed over a job: a tally for each setup, and paired sums across the tallies.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/tally.hpp"

namespace boardsim {

enum class Measure : uint8_t { kWin, kScore, kPart, kRounds, kActions, kShared, kCutShort };

struct Term {
    int setup;
    Measure measure;
    int place;  // a seat, or for kPart a place among the game's parts
    int weight;
};

// One number per deal: a weighted sum of what its games came to. Its spread over the deals gives an
// interval in which the luck that the setups share has canceled.
using Contrast = std::vector<Term>;

// Of one contrast, over the deals.
struct Moments {
    __int128 total = 0;
    __int128 squares = 0;
};

struct Sums {
    Sums(std::vector<Tally> empty_tallies, const std::vector<Contrast>& contrasts);

    // Takes the same deals from each setup.
    void add(std::span<const Block> blocks, const std::vector<Contrast>& contrasts);
    void merge(const Sums& other);
    uint64_t deals() const { return tallies.front().games; }

    std::vector<Tally> tallies;    // by setup
    std::vector<Moments> moments;  // by contrast
};

}  // namespace boardsim
