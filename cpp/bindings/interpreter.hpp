// Sharing the process with Python: the GIL, Ctrl-C, and the interpreter's exit.
//
// Once the interpreter has begun to exit, Python ends any other thread that asks for the GIL, by
// unwinding its stack. With our frames on that stack, the process would abort. So `shut_down`,
// which runs just before, stops all long calls and waits for them to return.
#pragma once

#include <list>

#include "bindings/bindings.hpp"
#include "core/stop.hpp"

namespace boardsim {

// Lasts as long as a call from Python that may take long. It is made and destroyed with the GIL.
class LongCall {
  public:
    LongCall();
    ~LongCall();
    LongCall(const LongCall&) = delete;
    LongCall& operator=(const LongCall&) = delete;

    Stop& stop();

    // Work that calls Python on every move keeps the GIL, since taking it back from a busy thread
    // takes milliseconds.
    template <class Work>
    auto run(bool keeps_gil, const Work& work) {
        if (keeps_gil) return work();
        const pybind11::gil_scoped_release release;
        return work();
    }

    struct Record;

  private:
    std::list<Record>::iterator record_;
};

// Gives one of our threads a state in Python, until it ends. Without one, an exception that Cython
// code raises is gone before its traceback is added, which crashes Python 3.12 and later.
void introduce_thread();

// All of these need the GIL.

// Raises SystemExit, which ends a thread quietly, if `shut_down` has been called.
void raise_if_shut_down();
// Raises KeyboardInterrupt after Ctrl-C, or else any error that a compiled agent has left behind.
void raise_if_interrupted();
// Lets Python's other threads have a turn.
void yield_gil();
// Calls a user's code, which may never return. `shut_down` does not wait long for that.
pybind11::object call_python(const pybind11::handle& function, const pybind11::tuple& arguments);

}  // namespace boardsim
