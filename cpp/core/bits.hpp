// Small sets, kept as bits.
#pragma once

#include <bit>
#include <cstdint>

#ifdef __BMI2__
#include <immintrin.h>
#endif

namespace boardsim::BOARDSIM_LEVEL {

// The position of set bit number `n`, counting from 0. There must be one.
inline int nth_bit(uint32_t bits, unsigned n) {
#ifdef __BMI2__
    return std::countr_zero(_pdep_u32(1U << n, bits));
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
