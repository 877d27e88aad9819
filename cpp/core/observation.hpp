// A game describes its observation once, as a template over `out`:
//
//     out.part("round").number(state.round);
//
// An ObservationWriter then keeps the values, and an ObservationRecorder the names and sizes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "core/bits.hpp"
#include "core/types.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// Writes the entries of an observation one after another, over zeros.
class ObservationWriter {
  public:
    explicit ObservationWriter(int16_t* start) : next_(start) {}

    // The parts that follow are of the seat that comes so many turns after the observer.
    static void begin_seat(int) {}
    // The entries that follow belong to the part of this name.
    ObservationWriter& part(const char*) { return *this; }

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

class ObservationRecorder {
  public:
    void begin_seat(int turns) { suffix_ = '[' + std::to_string(turns) + ']'; }

    ObservationRecorder& part(const char* name) {
        parts.emplace_back(name + suffix_, 0);
        return *this;
    }

    void number(int) { room(1); }
    void score(int) { room(1); }
    void numbers(const auto*, int count) { room(count); }
    void flags(uint64_t, int count) { room(count); }

    int16_t* room(int count) {
        parts.back().second += count;
        ignored_.assign(count, 0);
        return ignored_.data();
    }

    ObservationParts parts;

  private:
    std::string suffix_;
    std::vector<int16_t> ignored_;
};

inline int size_of(const ObservationParts& parts) {
    int size = 0;
    for (const auto& part : parts) size += part.second;
    return size;
}

}  // namespace boardsim::BOARDSIM_LEVEL
