#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string>

#include "core/failure.hpp"
#include "core/types.hpp"

// To Python, seats and actions are plain integers.
namespace pybind11::detail {

template <class Kind>
struct IntegerCaster {
    PYBIND11_TYPE_CASTER(Kind, const_name("int"));

    bool load(handle source, bool converts) {
        make_caster<int> number;
        if (!number.load(source, converts)) return false;
        value = Kind{cast_op<int>(number)};
        return true;
    }

    static handle cast(Kind kind, return_value_policy, handle) { return PyLong_FromLong(kind); }
};

template <>
struct type_caster<boardsim::Seat> : IntegerCaster<boardsim::Seat> {};
template <>
struct type_caster<boardsim::Action> : IntegerCaster<boardsim::Action> {};

}  // namespace pybind11::detail

namespace boardsim {

void bind_games(pybind11::module_& module);
void bind_kit(pybind11::module_& module);
void bind_agents(pybind11::module_& module);
void bind_fitting(pybind11::module_& module);
void bind_solving(pybind11::module_& module);
void bind_sums(pybind11::module_& module);
void bind_runs(pybind11::module_& module);
void bind_stepping(pybind11::module_& module);
void bind_envs(pybind11::module_& module);
void bind_shut_down(pybind11::module_& module);

// Makes the failure Python's pending error.
void set_error(const GameFailure& failure);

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
