// Small sets, kept as bits.
#pragma once

#include <bit>
#include <cstdint>

#ifdef __BMI2__
#include <immintrin.h>
#endif

namespace boardsim::BOARDSIM_LEVEL {

constexpr uint64_t bit(int position) { return uint64_t{1} << position; }
constexpr uint64_t bit_if(bool condition, int position) { return uint64_t{condition} << position; }
constexpr uint64_t all_if(bool condition) { return -uint64_t{condition}; }
constexpr bool has_bit(uint64_t bits, int position) { return ((bits >> position) & 1) != 0; }

// The position of set bit number `n`, counting from 0. There must be one.
template <class Kind = int>
Kind nth_bit(uint64_t bits, unsigned n) {
#ifdef __BMI2__
    bits = _pdep_u64(bit(static_cast<int>(n)), bits);
#else
    for (; n > 0; --n) bits &= bits - 1;
#endif
    return static_cast<Kind>(std::countr_zero(bits));
}

// Walks the positions of the set bits, lowest first: `for (Line line : EachBit<Line>{full_lines})`.
template <class Kind = int>
struct EachBit {
    explicit EachBit(uint64_t set) : bits(set) {}

    EachBit begin() const { return *this; }
    static EachBit end() { return EachBit{0}; }
    Kind operator*() const { return static_cast<Kind>(std::countr_zero(bits)); }
    void operator++() { bits &= bits - 1; }
    bool operator==(const EachBit&) const = default;

    uint64_t bits;
};

}  // namespace boardsim::BOARDSIM_LEVEL
