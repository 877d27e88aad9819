#include "bindings/interpreter.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <thread>

#include "engine/system.hpp"

namespace py = pybind11;

namespace boardsim {

struct LongCall::Record {
    Stop stop;
    std::thread::id thread = std::this_thread::get_id();
    bool is_in_python = false;
};

namespace {

using namespace std::chrono_literals;

// How long the exit waits for an agent or a callback that is written in Python.
constexpr auto kPatience = 1s;

// The GIL guards these. The list is never destroyed, as a thread may outlive the static objects.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
std::list<LongCall::Record>& long_calls = *new std::list<LongCall::Record>;
bool is_shut_down = false;

bool is_on_this_thread(const LongCall::Record& call) {
    return call.thread == std::this_thread::get_id();
}

// Only the thread that forks lives on in the child.
void forget_other_threads() { long_calls.remove_if(std::not_fn(is_on_this_thread)); }

void mark_in_python(bool is_in_python) {
    const auto innermost = std::find_if(long_calls.rbegin(), long_calls.rend(), is_on_this_thread);
    if (innermost != long_calls.rend()) innermost->is_in_python = is_in_python;
}

// Python's C functions throw nothing, so this is left early only when Python ends the thread. The
// thread then sleeps until the process is gone, as it does by itself from Python 3.14 on.
[[gnu::noinline]] PyObject* call_or_sleep(PyObject* function, PyObject* arguments) {
    struct Guard {
        bool has_returned = false;
        ~Guard() {
            while (!has_returned) std::this_thread::sleep_for(1h);  // NOLINT(*-infinite-loop)
        }
    } guard;
    PyObject* const result = PyObject_Call(function, arguments, nullptr);
    guard.has_returned = true;
    return result;
}

void shut_down() {
    is_shut_down = true;
    for (LongCall::Record& call : long_calls) call.stop.request();
    const auto deadline = std::chrono::steady_clock::now() + kPatience;
    const auto is_awaited = [&](const LongCall::Record& call) {
        return !is_on_this_thread(call) &&
               (!call.is_in_python || std::chrono::steady_clock::now() < deadline);
    };
    while (std::ranges::any_of(long_calls, is_awaited)) {
        raise_if_interrupted();
        const py::gil_scoped_release release;
        std::this_thread::sleep_for(1ms);
    }
}

}  // namespace

LongCall::LongCall() {
    raise_if_shut_down();
    record_ = long_calls.emplace(long_calls.end());
}

LongCall::~LongCall() { long_calls.erase(record_); }

Stop& LongCall::stop() { return record_->stop; }

void introduce_thread() {
    struct Introduction {
        PyThreadState* state = nullptr;
        Introduction() {
            if (PyGILState_GetThisThreadState() != nullptr) return;
            PyGILState_Ensure();
            state = PyEval_SaveThread();
        }
        ~Introduction() {
            if (state == nullptr) return;
            PyEval_RestoreThread(state);
            PyGILState_Release(PyGILState_UNLOCKED);
        }
    };
    thread_local const Introduction introduction;
}

void raise_if_shut_down() {
    if (!is_shut_down) return;
    py::set_error(PyExc_SystemExit, "boardsim plays no more games, because Python is exiting");
    throw py::error_already_set();
}

void raise_if_interrupted() {
    if (PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0) throw py::error_already_set();
}

void yield_gil() { const py::gil_scoped_release release; }

py::object call_python(const py::handle& function, const py::tuple& arguments) {
    raise_if_shut_down();
    mark_in_python(true);
    auto result = py::reinterpret_steal<py::object>(call_or_sleep(function.ptr(), arguments.ptr()));
    mark_in_python(false);
    if (!result) throw py::error_already_set();
    // Nobody may be waiting for this thread any more, so it must not let go of the GIL again.
    raise_if_shut_down();
    return result;
}

void bind_shut_down(py::module_& module) {
    module.def("shut_down", &shut_down);
    py::module_::import("atexit").attr("register")(module.attr("shut_down"));
    call_in_forked_child(forget_other_threads);
}

}  // namespace boardsim
