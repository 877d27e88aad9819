// Agents: their specs, their failures, and asking one for a single move.
#include <algorithm>
#include <climits>
#include <cstring>

#include "bindings/arrays.hpp"
#include "bindings/interpreter.hpp"
#include "boardsim_agent.h"
#include "engine/any_agent.hpp"
#include "engine/compiled_agent.hpp"

namespace py = pybind11;

namespace boardsim {
namespace {

// The search keeps the GIL, so it looks for Ctrl-C itself.
template <class Ask>
auto interruptible(Stream& stream, const Ask& ask) {
    Stop stop;
    stop.set_poll(raise_if_interrupted);
    auto answer = ask(Context{stream, stop});
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    return answer;
}

Action choose(AnyAgent& agent, const AnyState& state, Stream& stream, uint32_t actions) {
    return interruptible(
        stream, [&](const Context& context) { return agent.choose(state, actions, context); });
}

Ranking rank(AnyAgent& agent, const AnyState& state, Stream& stream) {
    return interruptible(stream,
                         [&](const Context& context) { return agent.rank(state, context); });
}

AnyAgentSpec compiled_spec(const py::object& capsule) {
    void* const function = PyCapsule_GetPointer(capsule.ptr(), BOARDSIM_AGENT_CAPSULE);
    if (function == nullptr) throw py::error_already_set();
    // The capsule is kept, since it may own the code.
    const auto ask = [function, capsule](std::unique_ptr<AnyState> view, Stream& stream, uint64_t) {
        introduce_thread();
        return ask_compiled_agent(function, std::move(view), stream);
    };
    return {{"compiled", {}}, std::make_shared<ForeignAgent>(ForeignAgent{ask, false})};
}

// Whatever plays a Python agent holds the GIL throughout.
AnyAgentSpec python_spec(const py::function& function) {
    const auto ask = [function](std::unique_ptr<AnyState> view, Stream& stream, uint64_t deal) {
        // Python may keep the stream, so it gets a copy.
        const py::object lent = py::cast(Stream(stream));
        const py::object answer =
            call_python(function, py::make_tuple(std::move(view), lent, deal));
        stream = lent.cast<Stream>();
        const Py_ssize_t number = PyNumber_AsSsize_t(answer.ptr(), nullptr);
        if (PyErr_Occurred() != nullptr) throw py::error_already_set();
        return static_cast<int>(std::clamp<Py_ssize_t>(number, INT_MIN, INT_MAX));
    };
    return {{"python", {}}, std::make_shared<ForeignAgent>(ForeignAgent{ask, true})};
}

// The function takes observations and masks, and returns an array of int64.
AnyAgentSpec batched_spec(const py::function& function) {
    const auto ask = [function](BatchShape shape, const BatchWriter& write) {
        Arrays arrays(shape.rows);
        write(arrays.add_uninitialized<int16_t>("observations", {shape.observation}),
              arrays.add_uninitialized<bool>("masks", {shape.actions}));
        const py::array_t<int64_t, py::array::c_style> answers = call_python(
            function, py::make_tuple(arrays.by_name["observations"], arrays.by_name["masks"]));
        return std::vector(answers.data(), answers.data() + answers.size());
    };
    return {{"python", {}}, std::make_shared<ForeignAgent>(ForeignAgent{nullptr, true, ask})};
}

PyObject* failure_type = nullptr;  // kept for good

// What a compiled agent has raised on this thread is still pending, and becomes the cause.
void raise_failure(const AgentFailure& failure) {
    py::object cause;
    if (PyErr_Occurred() != nullptr) {
        py::error_already_set raised;
        if (raised.matches(PyExc_KeyboardInterrupt)) return raised.restore();
        cause = raised.value();
        if (raised.trace()) PyException_SetTraceback(cause.ptr(), raised.trace().ptr());
    }
    const py::object error = py::handle(failure_type)(failure.setup, failure.deal, failure.seat,
                                                      failure.answer, failure.state->copy());
    if (cause) PyException_SetCause(error.ptr(), cause.release().ptr());
    py::set_error(failure_type, error);
}

Weights weights_of_bytes(const std::map<std::string, py::bytes>& arrays) {
    Weights weights;
    for (const auto& [name, array] : arrays) {
        const std::string_view bytes = array;
        const auto numbers = weights.add_zeros(name, bytes.size() / sizeof(int16_t));
        std::memcpy(numbers.data(), bytes.data(), numbers.size_bytes());
    }
    return weights;
}

}  // namespace

void bind_agents(py::module_& module) {
    py::classh<Weights>(module, "Weights")
        .def(py::init(&weights_of_bytes))
        .def("names", &Weights::names)
        .def("array", [](const Weights& weights, const std::string& name) {
            const auto numbers = std::as_bytes(weights.array(name, weights.size_of(name)));
            return py::bytes(reinterpret_cast<const char*>(numbers.data()), numbers.size());
        });

    py::class_<AnyAgentSpec>(module, "AgentSpec")
        .def(py::init([](const std::string& name, const Fields& options,
                         std::shared_ptr<const Weights> weights, std::shared_ptr<const Book> book) {
            return AnyAgentSpec{{name, options, std::move(weights), std::move(book)}};
        }))
        .def_static("compiled", &compiled_spec)
        .def_static("python", &python_spec)
        .def_static("batched", &batched_spec);
    module.attr("BATCH_DEALS") = kBatchDeals;

    py::classh<AnyAgent>(module, "Agent").def("choose", &choose).def("rank", &rank);

    failure_type = PyErr_NewException("boardsim._core.AgentFailure", nullptr, nullptr);
    module.attr("AgentFailure") = py::handle(failure_type);
    py::register_local_exception_translator([](std::exception_ptr error) {
        try {
            std::rethrow_exception(std::move(error));
        } catch (const AgentFailure& failure) {
            raise_failure(failure);
        }
    });
}

}  // namespace boardsim
