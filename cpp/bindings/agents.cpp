// Agents, for games that Python steps through.
#include "bindings/bindings.hpp"
#include "boardsim_agent.h"
#include "core/foreign_agent.hpp"

namespace py = pybind11;

namespace boardsim {
namespace {

void* function_in(const py::handle& capsule) {
    void* const function = PyCapsule_GetPointer(capsule.ptr(), BOARDSIM_AGENT_CAPSULE);
    if (function == nullptr) throw py::error_already_set();
    return function;
}

// A search on this thread holds the GIL, so it looks for Ctrl-C itself.
template <auto kMethod>
auto interruptible(AnyAgent& agent, const AnyState& state, Stream& stream) {
    const StopFlag never = false;
    const auto is_interrupted = [] {
        return PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0;
    };
    auto answer = (agent.*kMethod)(state, Context{stream, 0, never, is_interrupted});
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    return answer;
}

AgentSpec compiled_spec(const py::handle& capsule) {
    const auto ask = [function = function_in(capsule)](std::unique_ptr<AnyState> view,
                                                       Stream& stream, uint64_t) {
        return ask_foreign_agent(function, std::move(view), stream);
    };
    return {"compiled", {}, std::make_shared<ForeignAgent>(ask)};
}

// The callable takes a state, a stream and the deal. Python may keep them, so it gets its own.
AgentSpec python_spec(const py::function& callable) {
    const std::shared_ptr<py::function> held(new py::function(callable),
                                             [](py::function* function) {
                                                 const py::gil_scoped_acquire acquire;
                                                 delete function;
                                             });
    const auto ask = [held](std::unique_ptr<AnyState> view, Stream& stream, uint64_t deal) {
        const py::gil_scoped_acquire acquire;
        const py::object lent = py::cast(Stream(stream));
        const int answer = (*held)(std::move(view), lent, deal).cast<int>();
        stream = lent.cast<Stream>();
        return answer;
    };
    return {"python", {}, std::make_shared<ForeignAgent>(ask)};
}

int ask_compiled(const py::handle& capsule, const AnyState& view, Stream& stream) {
    const int answer = ask_foreign_agent(function_in(capsule), view.copy(), stream);
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    return answer;
}

}  // namespace

void bind_agents(py::module_& module) {
    py::class_<AgentSpec>(module, "AgentSpec")
        .def(py::init([](const std::string& name, const Fields& options) {
            return AgentSpec{name, options};
        }))
        .def_static("compiled", &compiled_spec)
        .def_static("python", &python_spec);

    py::classh<AnyAgent>(module, "Agent")
        .def("choose", &interruptible<&AnyAgent::choose>)
        .def("rank", &interruptible<&AnyAgent::rank>);

    module.def("ask_compiled", &ask_compiled);
}

}  // namespace boardsim
