// A vector environment with the threads that step it. One caller may use it at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/setup.hpp"

namespace boardsim {

class Env {
  public:
    // If the agents are slow, the caller's thread plays no games, and only polls.
    Env(const Setup& setup, Learners learners, size_t size, int threads, bool is_slow);

    const AnyGame& game() const { return *game_; }
    size_t size() const { return size_; }
    bool runs_python() const { return runs_python_; }

    // Takes an action for each game, or null to begin anew with this seed. If an action is illegal,
    // it changes nothing and returns the first such game.
    std::optional<size_t> step(uint64_t seed, const int64_t* actions, const Views& views,
                               Stop& stop, const Poll& poll);
    std::unique_ptr<AnyState> state(size_t slot) const;

    SavedSlot save(size_t slot) const;
    void restore(const std::vector<SavedSlot>& saved);

  private:
    void require_ready() const;

    std::shared_ptr<const AnyGame> game_;
    size_t size_;
    bool runs_python_;
    int threads_;
    bool caller_plays_;
    std::unique_ptr<AnyEnv> games_;
    bool is_ready_ = false;  // A step that is cut off leaves the games in no usable state.
};

}  // namespace boardsim
