// Threads that do one task together, as many of them as the system allows.
#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <list>
#include <mutex>

#include "core/stop.hpp"
#include "engine/system.hpp"

namespace boardsim {

inline constexpr auto kPollInterval = std::chrono::milliseconds(50);

class Workers {
  public:
    // Fewer threads than wanted may start, or none. If the task throws, a stop is requested.
    Workers(int wanted, Stop& stop, std::function<void()> task);
    // Stops and joins the threads, if `wait` has not seen them finish.
    ~Workers();

    bool empty() const { return threads_.empty(); }
    // Polls until all have finished, and then throws the first thing that a task threw.
    void wait(const Poll& poll);

  private:
    void work();

    Stop& stop_;
    std::function<void()> task_;
    std::mutex mutex_;
    std::condition_variable one_finished_;
    size_t finished_ = 0;
    std::exception_ptr error_;
    std::list<Thread> threads_;
};

// The same poll, but it does nothing until kPollInterval has passed since it last did something.
Poll paced(Poll poll);

}  // namespace boardsim
