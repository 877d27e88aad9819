// The vector environment.
#include "bindings/arrays.hpp"
#include "bindings/interpreter.hpp"
#include "engine/env.hpp"

namespace py = pybind11;
using namespace py::literals;

namespace boardsim {
namespace {

const int64_t* actions_in(const py::object& given, size_t games) {
    if (given.is_none()) return nullptr;
    using Actions = py::array_t<int64_t, py::array::c_style>;
    require(py::isinstance<Actions>(given), "actions should be a contiguous array of int64");
    const auto actions = py::reinterpret_borrow<Actions>(given);
    require(actions.ndim() == 1 && static_cast<size_t>(actions.size()) == games,
            "every game needs one action");
    return actions.data();
}

py::object step(Env& env, uint64_t seed, const py::object& given) {
    LongCall call;
    const int64_t* const actions = actions_in(given, env.size());
    const size_t players = env.game().players();
    const size_t observation_size = env.game().observation_size();
    const size_t num_actions = env.game().num_actions();
    Arrays arrays(env.size());
    const Views views{arrays.add_uninitialized<int16_t>("observations", {observation_size}),
                      arrays.add_uninitialized<bool>("masks", {num_actions}),
                      arrays.add_uninitialized<int32_t>("players"),
                      arrays.add_uninitialized<float>("rewards", {players}),
                      arrays.add_uninitialized<bool>("dones"),
                      arrays.add_uninitialized<int32_t>("scores", {players}),
                      arrays.add_uninitialized<int64_t>("indices")};
    const Poll poll = [] {
        const py::gil_scoped_acquire acquire;
        raise_if_interrupted();
    };
    const auto illegal = call.run(
        env.runs_python(), [&] { return env.step(seed, actions, views, call.stop(), poll); });
    raise_if_shut_down();
    return illegal ? py::object(py::int_(*illegal)) : arrays.by_name;
}

// Loading checks each number's range, but not that the numbers fit together. This finds the rest.
uint64_t checksum_of(const SavedSlot& slot) {
    uint64_t hash = 0;
    const auto add = [&hash](const auto& numbers) {
        for (const auto number : numbers) hash = mix(hash + kGamma + static_cast<uint64_t>(number));
        hash = mix(hash + numbers.size());
    };
    for (const auto& [name, numbers] : slot.position) add(numbers);
    add(slot.hidden);
    for (const auto& words : slot.streams) add(words);
    add(std::array<uint64_t, 2>{slot.deal, slot.actions});
    return hash;
}

py::list save(const Env& env) {
    py::list saved;
    for (size_t i = 0; i < env.size(); ++i) {
        const SavedSlot slot = env.save(i);
        saved.append(py::dict("position"_a = slot.position, "hidden"_a = slot.hidden,
                              "streams"_a = slot.streams, "deal"_a = slot.deal,
                              "actions"_a = slot.actions, "checksum"_a = checksum_of(slot)));
    }
    return saved;
}

SavedSlot read_slot(const py::handle& data) {
    const char* const complaint = "a saved game is damaged";
    require(py::isinstance<py::dict>(data), complaint);
    for (const char* key : {"position", "hidden", "streams", "deal", "actions", "checksum"}) {
        require(data.contains(key), complaint);
    }
    try {
        SavedSlot slot{read_entry<Fields>(data, "position"), read_entry<Numbers>(data, "hidden"),
                       read_entry<decltype(SavedSlot::streams)>(data, "streams"),
                       read_entry<uint64_t>(data, "deal"), read_entry<uint32_t>(data, "actions")};
        require(read_entry<uint64_t>(data, "checksum") == checksum_of(slot), complaint);
        return slot;
    } catch (const py::type_error&) {
        throw py::value_error(complaint);
    }
}

void restore(Env& env, const py::object& saved) {
    require(py::isinstance<py::list>(saved), "the saved games should be a list");
    std::vector<SavedSlot> slots;
    for (const py::handle data : saved) slots.push_back(read_slot(data));
    env.restore(slots);
}

}  // namespace

void bind_envs(py::module_& module) {
    module.attr("NO_ACTION") = kNoAction;
    module.attr("NEXT_GAME") = kNextGame;
    py::class_<Env>(module, "Env")
        .def(py::init([](const Setup& setup, unsigned learners, bool keeps_ended, size_t size,
                         int threads, bool is_slow) {
            return Env(setup, {learners, keeps_ended}, size, threads, is_slow);
        }))
        .def("step", &step)
        .def("state", &Env::state)
        .def("save", &save)
        .def("restore", &restore);
}

}  // namespace boardsim
