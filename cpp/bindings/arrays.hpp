#pragma once

#include <pybind11/numpy.h>

#include <vector>

#include "bindings/bindings.hpp"
#include "engine/engine.hpp"

namespace boardsim {

// New NumPy arrays by name, each with a row for every game. NumPy is imported with the first.
class Arrays {
  public:
    using Shape = std::vector<size_t>;  // of one row

    explicit Arrays(size_t games) : games_(games) {}

    template <class Item>
    Item* add_uninitialized(const char* name, Shape shape = {}) {
        shape.insert(shape.begin(), games_);
        pybind11::array_t<Item> array(shape);
        by_name[name] = array;
        return array.mutable_data();
    }

    // Zeros take up no memory until they are written.
    template <class Item>
    Column<Item> add_zeros(const char* name, Shape shape = {}) {
        size_t width = 1;
        for (const size_t size : shape) width *= size;
        shape.insert(shape.begin(), games_);
        pybind11::array_t<Item> array =
            pybind11::module_::import("numpy").attr("zeros")(shape, pybind11::dtype::of<Item>());
        by_name[name] = array;
        return {array.mutable_data(), width};
    }

    pybind11::dict by_name;

  private:
    size_t games_;
};

}  // namespace boardsim
