// How games that are being played are told to stop.
#pragma once

#include <atomic>
#include <functional>
#include <utility>

namespace boardsim {

// Lets whoever asked for the work show progress and look for Ctrl-C. It throws to end the work.
using Poll = std::function<void()>;

class Stop {
  public:
    // Any thread may call this.
    void request() { is_requested_ = true; }
    bool is_requested() const { return is_requested_.load(std::memory_order_relaxed); }

    // A caller that does the work itself cannot watch it, so slow work calls `poll` now and then.
    // No other thread may be working.
    void set_poll(Poll poll) { poll_ = std::move(poll); }
    void poll() const {
        if (poll_) poll_();
    }

  private:
    std::atomic<bool> is_requested_ = false;
    Poll poll_;
};

}  // namespace boardsim
