#include "engine/system.hpp"

#ifdef _WIN32
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#endif

#include <algorithm>
#include <cerrno>
#include <optional>
#include <system_error>
#include <utility>

namespace boardsim {
namespace {

constexpr size_t kLeastStack = size_t{8} << 20;

template <class Result>
Result run_task(void* task) {
    (*static_cast<std::function<void()>*>(task))();
    return {};
}

}  // namespace

#ifdef _WIN32

struct Thread::Handle {
    HANDLE thread;
};

Thread::Thread(std::function<void()> task)
    : task_(std::move(task)), handle_(std::make_unique<Handle>()) {
    handle_->thread =
        reinterpret_cast<HANDLE>(_beginthreadex(nullptr, kLeastStack, run_task<unsigned>, &task_,
                                                STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
    if (handle_->thread == nullptr) throw std::system_error(errno, std::generic_category());
}

Thread::~Thread() {
    WaitForSingleObject(handle_->thread, INFINITE);
    CloseHandle(handle_->thread);
}

int affordable_threads(int wanted) { return wanted; }

void call_in_forked_child(void (* /*function*/)()) {}

#else

struct Thread::Handle {
    pthread_t thread;
};

Thread::Thread(std::function<void()> task)
    : task_(std::move(task)), handle_(std::make_unique<Handle>()) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    size_t usual = 0;
    pthread_attr_getstacksize(&attributes, &usual);
    if (usual < kLeastStack) pthread_attr_setstacksize(&attributes, kLeastStack);
    const int error = pthread_create(&handle_->thread, &attributes, run_task<void*>, &task_);
    pthread_attr_destroy(&attributes);
    if (error != 0) throw std::system_error(error, std::generic_category());
}

Thread::~Thread() { pthread_join(handle_->thread, nullptr); }

namespace {

// Address space for a thread's own heap, of which glibc reserves 64 MB at once, and its buffers.
constexpr size_t kHeapPerThread = size_t{96} << 20;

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

}  // namespace

int affordable_threads(int wanted) {
    if (wanted == 0 || (!limit_of(RLIMIT_AS) && !limit_of(RLIMIT_DATA))) return wanted;
    const size_t each = kHeapPerThread + std::max(kLeastStack, limit_of(RLIMIT_STACK).value_or(0));
    while (wanted > 0 && !can_map(wanted * each)) wanted -= 1 + wanted / 8;
    return wanted;
}

void call_in_forked_child(void (*function)()) { pthread_atfork(nullptr, nullptr, function); }

#endif

}  // namespace boardsim
