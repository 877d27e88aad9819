#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace boardsim {

void bind_games(pybind11::module_& module);
void bind_agents(pybind11::module_& module);
void bind_totals(pybind11::module_& module);
void bind_runs(pybind11::module_& module);
void bind_stepping(pybind11::module_& module);
void bind_envs(pybind11::module_& module);

}  // namespace boardsim
