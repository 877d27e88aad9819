#pragma once

#include <cstdint>

#include "bindings/bindings.hpp"
#include "core/fields.hpp"

namespace boardsim {

// Keeps one of Python's buffers from being freed or resized while the core uses it. Arrays come as
// raw bytes, so that importing this module does not import NumPy.
template <class Item>
class Pinned {
  public:
    Pinned(const pybind11::buffer& buffer, uint64_t rows, size_t width)
        : info_(buffer.request(true)) {
        require(info_.ndim == 1 && info_.strides[0] == 1 &&
                    (width == 0 || info_.size / (width * sizeof(Item)) == rows),
                "the buffer does not hold one row per game");
    }

    Item* data() const { return static_cast<Item*>(info_.ptr); }

  private:
    pybind11::buffer_info info_;
};

}  // namespace boardsim
