#include "engine/workers.hpp"

#include <new>
#include <system_error>
#include <utility>

namespace boardsim {

Workers::Workers(int wanted, Stop& stop, std::function<void()> task)
    : stop_(stop), task_(std::move(task)) {
    for (int left = affordable_threads(wanted); left > 0; --left) {
        try {
            threads_.emplace_back([this] { work(); });
        } catch (const std::system_error&) {
            break;
        } catch (const std::bad_alloc&) {
            break;
        }
    }
}

Workers::~Workers() {
    if (!threads_.empty()) stop_.request();
    threads_.clear();
}

void Workers::wait(const Poll& poll) {
    std::unique_lock lock(mutex_);
    const auto all_finished = [this] { return finished_ == threads_.size(); };
    while (!one_finished_.wait_for(lock, kPollInterval, all_finished)) {
        lock.unlock();
        poll();
        lock.lock();
    }
    lock.unlock();
    threads_.clear();
    if (error_) std::rethrow_exception(error_);
}

void Workers::work() {
    std::exception_ptr error;
    try {
        task_();
    } catch (...) {
        error = std::current_exception();
        stop_.request();
    }
    const std::scoped_lock lock(mutex_);
    if (!error_) error_ = std::move(error);
    ++finished_;
    one_finished_.notify_one();
}

Poll paced(Poll poll) {
    using std::chrono::steady_clock;
    return [poll = std::move(poll), due = steady_clock::now() + kPollInterval]() mutable {
        if (steady_clock::now() < due) return;
        poll();
        due = steady_clock::now() + kPollInterval;
    };
}

}  // namespace boardsim
