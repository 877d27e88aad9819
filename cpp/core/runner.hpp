// Plays a batch of deals on several threads.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/any_game.hpp"
#include "core/totals.hpp"

namespace boardsim {

// One way of playing each deal: a rule set and a seating.
struct Arm {
    std::shared_ptr<const AnyGame> game;
    Lineup lineup;
    bool simd = false;
    // Room for every game of the batch, if the caller wants them one by one.
    Outcome* outcomes = nullptr;
    int32_t* parts = nullptr;
    int64_t* measurements = nullptr;  // needed, with the other two, if the lineup has a probe
    Log* logs = nullptr;
};

struct Batch {
    std::vector<Arm> arms;
    uint64_t seed = 0;
    uint64_t first_deal = 0;
    uint64_t deals = 0;
    int threads = 1;
    std::vector<Contrast> contrasts;
};

// Called on the caller's thread several times a second, with the number of finished deals.
// Returning false stops the batch.
using Poll = std::function<bool(uint64_t)>;

// The totals of a stopped batch cover exactly its first so many deals, so
// stopping does not favor short games.
Totals run_batch(const Batch& batch, const Poll& poll);

}  // namespace boardsim
