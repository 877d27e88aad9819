// A vector environment of any game, compiled for any CPU level.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/stop.hpp"
#include "engine/any_state.hpp"

namespace boardsim {

// Who plays an environment from outside.
struct Learners {
    unsigned seats;
    // If so, there is one seat, and a game that has ended stays until it is given kNextGame.
    bool keeps_ended;
};

// What such a learner may give in place of an action.
inline constexpr int64_t kNoAction = -1;
inline constexpr int64_t kNextGame = -2;

// Room for what a learner is told of many games, with a row for each.
struct Views {
    int16_t* observations;
    bool* masks;
    int32_t* players;
    float* rewards;
    bool* dones;
    int32_t* scores;
    int64_t* indices;
};

// All that one game of an environment needs to go on.
struct SavedSlot {
    Fields position;
    Numbers hidden;
    std::vector<std::array<uint32_t, 4>> streams;  // by seat
    uint64_t deal;
    uint32_t actions;
};

// Many games that a caller steps together. They are divided into shares, which different threads
// may step at once.
class AnyEnv {
  public:
    virtual ~AnyEnv() = default;
    // The first game whose action is illegal, or -1.
    virtual int64_t first_illegal(const int64_t* actions) const = 0;
    // Takes legal actions, or null to begin anew with this seed.
    virtual void step(uint64_t seed, const int64_t* actions, int share, const Views& views,
                      const Stop& stop) = 0;
    virtual std::unique_ptr<AnyState> state(size_t slot) const = 0;

    virtual SavedSlot save(size_t slot) const = 0;
    // If it refuses one of them, no game changes.
    virtual void restore(const std::vector<SavedSlot>& saved) = 0;
};

}  // namespace boardsim
