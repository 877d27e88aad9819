#include "engine/workers.hpp"

#include <sys/mman.h>
#include <sys/resource.h>

#include <new>
#include <optional>
#include <system_error>
#include <utility>

namespace boardsim {
namespace {

// Address space for a thread's own heap, of which glibc reserves 64 MB at once, and its buffers.
constexpr size_t kHeapPerThread = size_t{96} << 20;
constexpr size_t kUsualStack = size_t{8} << 20;

std::optional<size_t> limit_of(int resource) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return std::nullopt;
    return limit.rlim_cur;
}

bool can_map(size_t bytes) {
    void* const room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return room != MAP_FAILED && munmap(room, bytes) == 0;
}

// Under a limit on memory, starting threads until one fails would leave them none to work with.
// A thread without memory cannot even throw: the C library ends the process.
int affordable_threads(int wanted) {
    if (wanted == 0 || (!limit_of(RLIMIT_AS) && !limit_of(RLIMIT_DATA))) return wanted;
    const size_t each = kHeapPerThread + limit_of(RLIMIT_STACK).value_or(kUsualStack);
    while (wanted > 0 && !can_map(wanted * each)) wanted -= 1 + wanted / 8;
    return wanted;
}

}  // namespace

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
    for (std::thread& thread : threads_) thread.join();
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
    for (std::thread& thread : std::exchange(threads_, {})) thread.join();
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
