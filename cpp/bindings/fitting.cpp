// The self-play of fitting.
#include <pybind11/numpy.h>

#include "bindings/interpreter.hpp"
#include "engine/any_game.hpp"

namespace py = pybind11;
using namespace py::literals;

namespace boardsim {
namespace {

py::dict self_play(const AnyGame& game, const AnyAgentSpec& agent, uint64_t seed,
                   uint64_t first_deal, uint64_t deals, int slips, bool for_policy) {
    require(agent.foreign == nullptr, "only a native agent can be fitted");
    const AgentSpec& native = agent;
    const SelfPlay order{native, seed, first_deal, deals, slips, for_policy};
    LongCall call;
    const Stop& stop = call.stop();
    const Examples examples =
        call.run(game.runs_python(), [&] { return game.self_play(order, stop); });
    raise_if_shut_down();
    py::dict arrays;
    for (const auto& [name, numbers] : examples) {
        arrays[name.c_str()] = py::array_t<int32_t>(std::ssize(numbers), numbers.data());
    }
    return arrays;
}

}  // namespace

void bind_fitting(py::module_& module) {
    module.def("self_play", &self_play, "game"_a, "agent"_a, "seed"_a, "first_deal"_a, "deals"_a,
               "slips"_a, "for_policy"_a);
}

}  // namespace boardsim
