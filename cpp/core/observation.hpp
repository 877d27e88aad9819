#pragma once

#include <algorithm>
#include <cstdint>

#include "core/bits.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// Writes the entries of an observation one after another, over zeros.
class ObservationWriter {
  public:
    explicit ObservationWriter(int16_t* start) : next_(start) {}

    void number(int value) { *next_++ = static_cast<int16_t>(value); }
    void score(int points) { number(std::clamp<int>(points, INT16_MIN, INT16_MAX)); }

    void numbers(const auto* values, int count) {
        for (int i = 0; i < count; ++i) number(values[i]);
    }

    void flags(uint64_t bits, int count) {
        for (int i = 0; i < count; ++i) number(has_bit(bits, i));
    }

    // Passes over `count` zeros, and returns the first for the caller to fill.
    int16_t* room(int count) { return (next_ += count) - count; }

  private:
    int16_t* next_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
