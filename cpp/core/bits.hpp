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
inline int nth_bit(uint64_t bits, unsigned n) {
#ifdef __BMI2__
    return std::countr_zero(_pdep_u64(bit(static_cast<int>(n)), bits));
#else
    for (; n > 0; --n) bits &= bits - 1;
    return std::countr_zero(bits);
#endif
}

// Walks the positions of the set bits, lowest first: `for (int line : EachBit{full_lines})`.
struct EachBit {
    uint64_t bits;

    EachBit begin() const { return *this; }
    static EachBit end() { return {0}; }
    int operator*() const { return std::countr_zero(bits); }
    void operator++() { bits &= bits - 1; }
    bool operator==(const EachBit&) const = default;
};

}  // namespace boardsim::BOARDSIM_LEVEL
