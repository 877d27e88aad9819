// All that differs between operating systems.
#pragma once

#include <functional>
#include <memory>

namespace boardsim {

// A thread with a stack of at least 8 MB. That of a std::thread has half a megabyte on macOS, which
// is too little for a search.
class Thread {
  public:
    // It throws std::system_error if the system has none to give. The task must not throw.
    explicit Thread(std::function<void()> task);
    // Joins it.
    ~Thread();

  private:
    struct Handle;

    std::function<void()> task_;
    std::unique_ptr<Handle> handle_;
};

// Under a limit on memory, starting threads until one fails would leave them none to work with.
// A thread without memory cannot even throw: the C library ends the process.
int affordable_threads(int wanted);

void call_in_forked_child(void (*function)());

}  // namespace boardsim
