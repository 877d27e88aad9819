#include "bindings/bindings.hpp"

PYBIND11_MODULE(_core, module) {
    module.doc() = "The native core of boardsim. It is private, and _core.pyi describes it.";
    boardsim::bind_games(module);
    boardsim::bind_kit(module);
    boardsim::bind_solving(module);
    boardsim::bind_agents(module);
    boardsim::bind_fitting(module);
    boardsim::bind_sums(module);
    boardsim::bind_runs(module);
    boardsim::bind_stepping(module);
    boardsim::bind_envs(module);
    boardsim::bind_shut_down(module);
}
