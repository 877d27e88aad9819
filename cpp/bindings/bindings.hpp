#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string>

namespace boardsim {

void bind_games(pybind11::module_& module);
void bind_agents(pybind11::module_& module);
void bind_sums(pybind11::module_& module);
void bind_runs(pybind11::module_& module);
void bind_stepping(pybind11::module_& module);
void bind_envs(pybind11::module_& module);
void bind_shut_down(pybind11::module_& module);

// One entry of a mapping. pybind11's own cast would report a wrong type as a RuntimeError.
template <class Value>
Value read_entry(const pybind11::handle& mapping, const char* key) {
    const pybind11::object entry = mapping[key];
    try {
        return entry.cast<Value>();
    } catch (const pybind11::cast_error&) {
        throw pybind11::type_error(std::string(key) + " has the wrong type, or is out of range");
    }
}

}  // namespace boardsim
