// Operations on one byte per game. This is the only file that knows vector instruction sets.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

// AVX2 blends by the sign alone, but GCC would first spread the sign with a comparison.
#if defined(__AVX2__) && !defined(__AVX512BW__) && !defined(__clang__)
#define BOARDSIM_OWN_BLENDS
#endif

namespace boardsim::BOARDSIM_LEVEL::lanes {

static_assert(std::endian::native == std::endian::little);

#if defined(__AVX512BW__)
inline constexpr int kLanes = 64;
#elif defined(__AVX2__)
inline constexpr int kLanes = 32;
#else
inline constexpr int kLanes = 16;
#endif

// Four views of one register.
using Bytes = uint8_t __attribute__((vector_size(kLanes)));
using Halves = uint16_t __attribute__((vector_size(kLanes)));
using Quads = uint32_t __attribute__((vector_size(kLanes)));
using Longs = uint64_t __attribute__((vector_size(kLanes)));

inline Bytes all(int value) { return Bytes{} + static_cast<uint8_t>(value); }
inline Bytes min(Bytes a, Bytes b) { return a < b ? a : b; }
inline Bytes max(Bytes a, Bytes b) { return a > b ? a : b; }

inline Bytes excess(Bytes count, Bytes limit) {
#if defined(__AVX512BW__)
    return Bytes(_mm512_subs_epu8(__m512i(count), __m512i(limit)));
#elif defined(__AVX2__)
    return Bytes(_mm256_subs_epu8(__m256i(count), __m256i(limit)));
#else
    return max(count, limit) - limit;
#endif
}

// A Mask is a yes or no per lane. `has` asks for one bit, which must not be zero.
#if defined(__AVX512BW__)

struct Mask {
    __mmask64 bits;
};
inline Mask operator&(Mask a, Mask b) { return {_kand_mask64(a.bits, b.bits)}; }
inline Mask operator|(Mask a, Mask b) { return {_kor_mask64(a.bits, b.bits)}; }
inline Mask operator~(Mask a) { return {_knot_mask64(a.bits)}; }
inline Mask equal(Bytes a, Bytes b) { return {_mm512_cmpeq_epu8_mask(__m512i(a), __m512i(b))}; }
inline Mask at_most(Bytes a, Bytes b) { return {_mm512_cmple_epu8_mask(__m512i(a), __m512i(b))}; }
inline Mask has(Bytes set, Bytes bit) {
    return {_mm512_test_epi8_mask(__m512i(set), __m512i(bit))};
}
inline uint64_t lane_bits(Mask mask) { return mask.bits; }
inline Bytes select(Mask mask, Bytes yes, Bytes no) {
    return Bytes(_mm512_mask_mov_epi8(__m512i(no), mask.bits, __m512i(yes)));
}
inline Bytes only(Mask mask, Bytes a) {
    return Bytes(_mm512_maskz_mov_epi8(mask.bits, __m512i(a)));
}
inline Bytes unless(Mask mask, Bytes a) { return select(mask, Bytes{}, a); }
inline Bytes add_if(Mask mask, Bytes a, Bytes b) {
    return Bytes(_mm512_mask_add_epi8(__m512i(a), mask.bits, __m512i(a), __m512i(b)));
}
inline Bytes subtract_if(Mask mask, Bytes a, Bytes b) {
    return Bytes(_mm512_mask_sub_epi8(__m512i(a), mask.bits, __m512i(a), __m512i(b)));
}
inline Bytes increment_if(Mask mask, Bytes a) { return add_if(mask, a, all(1)); }
inline Bytes decrement_if(Mask mask, Bytes a) { return subtract_if(mask, a, all(1)); }

#else

using Mask = int8_t __attribute__((vector_size(kLanes)));
inline Mask equal(Bytes a, Bytes b) { return Mask(a == b); }
inline Mask at_most(Bytes a, Bytes b) { return Mask(min(a, b) == a); }
inline Mask has(Bytes set, Bytes bit) { return equal(set & bit, bit); }
inline Bytes only(Mask mask, Bytes a) { return a & Bytes(mask); }
inline Bytes unless(Mask mask, Bytes a) { return a & ~Bytes(mask); }
inline Bytes add_if(Mask mask, Bytes a, Bytes b) { return a + only(mask, b); }
inline Bytes subtract_if(Mask mask, Bytes a, Bytes b) { return a - only(mask, b); }
inline Bytes increment_if(Mask mask, Bytes a) { return a - Bytes(mask); }
inline Bytes decrement_if(Mask mask, Bytes a) { return a + Bytes(mask); }

inline Bytes select(Mask mask, Bytes yes, Bytes no) {
#if defined(__AVX2__)
    return Bytes(_mm256_blendv_epi8(__m256i(no), __m256i(yes), __m256i(mask)));
#else
    return only(mask, yes) | unless(mask, no);
#endif
}

inline uint64_t lane_bits(Mask mask) {
#if defined(__AVX2__)
    return static_cast<uint32_t>(_mm256_movemask_epi8(__m256i(mask)));
#elif defined(__SSE2__)
    return static_cast<uint32_t>(_mm_movemask_epi8(__m128i(mask)));
#else
    const auto words = std::bit_cast<std::array<uint64_t, 2> >(mask);
    const auto gather = [](uint64_t word) {
        return ((word & 0x8040201008040201) * 0x0101010101010101) >> 56;
    };
    return gather(words[0]) | (gather(words[1]) << 8);
#endif
}

#endif

inline Mask is_zero(Bytes a) { return equal(a, Bytes{}); }
inline bool any(Mask mask) { return lane_bits(mask) != 0; }

// The next three take bytes as signed numbers. AVX2 has one instruction for each.

inline Mask is_less(Bytes a, Bytes b) {
#if defined(__AVX512BW__)
    return {_mm512_cmplt_epi8_mask(__m512i(a), __m512i(b))};
#else
    return Mask(a) < Mask(b);
#endif
}

inline Bytes select_if_negative(Bytes sign, Bytes yes, Bytes no) {
#if defined(BOARDSIM_OWN_BLENDS)
    asm("vpblendvb %3, %2, %1, %0" : "=x"(no) : "x"(no), "xm"(yes), "x"(sign));
    return no;
#else
    return select(is_less(sign, Bytes{}), yes, no);
#endif
}

// The lanes in which a count has just passed below zero, by a step of less than 128.
class Crossing {
  public:
    Crossing() = default;
#if defined(__AVX512BW__)
    Crossing(Bytes before, Bytes after)
        : mask_{_mm512_cmplt_epu8_mask(__m512i(before), __m512i(after))} {}
    Bytes select(Bytes yes, Bytes no) const { return lanes::select(mask_, yes, no); }

  private:
    Mask mask_;
#else
    Crossing(Bytes before, Bytes after) : sign_(after & ~before) {}
    Bytes select(Bytes yes, Bytes no) const { return select_if_negative(sign_, yes, no); }

  private:
    Bytes sign_;
#endif
};

// `a` less `b`, where the set has the bit. A bit of 0 subtracts nothing, and 0x80 is not allowed.
inline Bytes subtract_if_has(Bytes set, Bytes bit, Bytes a, Bytes b) {
#if defined(__AVX512BW__)
    return subtract_if({_mm512_test_epi8_mask(__m512i(set), __m512i(bit))}, a, b);
#elif defined(__AVX2__)
    return a - Bytes(_mm256_sign_epi8(__m256i(b), __m256i(set & bit)));
#else
    return a - unless(is_zero(set & bit), b);
#endif
}

// A table of 16 bytes, repeated to fill a register.
class Lookup {
  public:
    constexpr explicit Lookup(const std::array<uint8_t, 16>& entries) {
        for (int i = 0; i < kLanes; ++i) entries_[i] = entries[i % 16];
    }

    // Looks up the low four bits of an index below 128.
#if !defined(__AVX2__) && !defined(__aarch64__)
    [[gnu::noinline]]  // It is long here, and its many copies would take a minute to compile.
#endif
    Bytes operator[](Bytes index) const {
        [[maybe_unused]] const auto table = std::bit_cast<Bytes>(entries_);
#if defined(__AVX512BW__)
        return Bytes(_mm512_shuffle_epi8(__m512i(table), __m512i(index)));
#elif defined(__AVX2__)
        return Bytes(_mm256_shuffle_epi8(__m256i(table), __m256i(index)));
#elif defined(__aarch64__)
        return Bytes(vqtbl1q_u8(uint8x16_t(table), uint8x16_t(index & 15)));
#else
        // Single bytes in memory would be slow to read back as a vector.
        const auto look_up = [&](uint64_t eight) {
            uint64_t found = 0;
#pragma GCC unroll 8
            for (int shift = 0; shift < 64; shift += 8)
                found |= uint64_t{entries_[(eight >> shift) & 15]} << shift;
            return found;
        };
        return Bytes(Longs{look_up(Longs(index)[0]), look_up(Longs(index)[1])});
#endif
    }

  private:
    alignas(kLanes) std::array<uint8_t, kLanes> entries_{};
};

inline Halves multiply_high(Halves a, Halves b) {
#if defined(__AVX512BW__)
    return Halves(_mm512_mulhi_epu16(__m512i(a), __m512i(b)));
#elif defined(__AVX2__)
    return Halves(_mm256_mulhi_epu16(__m256i(a), __m256i(b)));
#elif defined(__SSE2__)
    return Halves(_mm_mulhi_epu16(__m128i(a), __m128i(b)));
#else
    using Wide = uint32_t __attribute__((vector_size(2 * kLanes)));
    const Wide product = __builtin_convertvector(a, Wide) * __builtin_convertvector(b, Wide);
    return __builtin_convertvector(product >> 16, Halves);
#endif
}

// Whether any half of `a` or of `b` has all its bits set once `added` is added, or overflows.
inline bool any_near_overflow(Halves a, Halves added_to_a, Halves b, Halves added_to_b) {
#if defined(__AVX512BW__)
    const __m512i most = _mm512_max_epu16(_mm512_adds_epu16(__m512i(a), __m512i(added_to_a)),
                                          _mm512_adds_epu16(__m512i(b), __m512i(added_to_b)));
    return _mm512_cmpeq_epi16_mask(most, _mm512_set1_epi16(-1)) != 0;
#elif defined(__AVX2__)
    const auto most = Halves(_mm256_max_epu16(_mm256_adds_epu16(__m256i(a), __m256i(added_to_a)),
                                              _mm256_adds_epu16(__m256i(b), __m256i(added_to_b))));
    return any(Mask(most == 0xFFFF));
#else
    return any(Mask(a >= ~added_to_a) | Mask(b >= ~added_to_b));
#endif
}

// The low half of each quad from `low`, and the high half from `high`.
inline Halves join_halves(Quads low, Quads high) {
#if defined(__AVX2__) && !defined(__AVX512BW__)
    return Halves(_mm256_blend_epi16(__m256i(low), __m256i(high), 0xAA));
#else
    return Halves((low & 0xFFFF) | (high & 0xFFFF0000));
#endif
}

// The quads of `no` over which byte `part` of `counts` is zero, and those of `yes` elsewhere.
inline Quads select_quads(Bytes counts, int part, Quads yes, Quads no) {
#if defined(BOARDSIM_OWN_BLENDS)
    const Quads rests = Quads(is_zero(counts)) << (24 - 8 * part);
    asm("vblendvps %3, %2, %1, %0" : "=x"(yes) : "x"(yes), "xm"(no), "x"(rests));
    return yes;
#else
    return (Quads(counts) & (0xFFU << (8 * part))) == 0 ? no : yes;
#endif
}

// For the next two, each half is a signed number.
using SignedHalves = int16_t __attribute__((vector_size(kLanes)));

inline Halves positive_part(Halves a) {
    return Halves(SignedHalves(a) > 0 ? SignedHalves(a) : SignedHalves{});
}

// Each quad is the sum of the products of the two halves that lie under it.
inline Quads multiply_pairs(Halves a, Halves b) {
#if defined(__AVX512BW__)
    return Quads(_mm512_madd_epi16(__m512i(a), __m512i(b)));
#elif defined(__AVX2__)
    return Quads(_mm256_madd_epi16(__m256i(a), __m256i(b)));
#elif defined(__SSE2__)
    return Quads(_mm_madd_epi16(__m128i(a), __m128i(b)));
#else
    using SignedQuads = int32_t __attribute__((vector_size(kLanes)));
    const auto high = [](Quads quads) { return Quads(SignedQuads(quads) >> 16); };
    return high(Quads(a)) * high(Quads(b)) + high(Quads(a) << 16) * high(Quads(b) << 16);
#endif
}

// By halving, since GCC would add single numbers through memory.
inline uint32_t sum(Quads quads) {
#if defined(__AVX512BW__)
    const auto eight = __builtin_shufflevector(quads, quads, 0, 1, 2, 3, 4, 5, 6, 7) +
                       __builtin_shufflevector(quads, quads, 8, 9, 10, 11, 12, 13, 14, 15);
#else
    const Quads eight = quads;
#endif
#if defined(__AVX2__)
    auto four = __builtin_shufflevector(eight, eight, 0, 1, 2, 3) +
                __builtin_shufflevector(eight, eight, 4, 5, 6, 7);
#else
    Quads four = eight;
#endif
    four += __builtin_shufflevector(four, four, 2, 3, 0, 1);
    return (four + __builtin_shufflevector(four, four, 1, 0, 3, 2))[0];
}

// Has a running sum worked out at this point. GCC would put off all the additions of a long chain
// until the end, and keep their addresses on the stack meanwhile. It takes a copy, since an object
// whose member is an operand of `asm` must stay in memory.
[[gnu::always_inline]] inline Halves settled(Halves sum) {
#if defined(__AVX2__) && !defined(__clang__)
    asm volatile("" : "+v"(sum));
#endif
    return sum;
}

// Any number of `a` times any of `b` must be below 128. x86 multiplies nothing narrower than 16
// bits, which is two lanes. The even lane's product is then the low byte of the result, and the odd
// lane's is its high half.
inline Bytes multiply(Bytes a, Bytes b) {
    const Halves odd = multiply_high(Halves(a), Halves(b)) << 8;
    const Halves even = Halves(a) * Halves(b);
#if defined(BOARDSIM_OWN_BLENDS)
    return select_if_negative(Bytes(Halves{} + 0x8000), Bytes(odd), Bytes(even));
#else
    return Bytes((even & 0x00FF) | odd);
#endif
}

// No product may pass 255.
inline Bytes times(int factor, Bytes a) { return Bytes(Halves(a) * static_cast<uint16_t>(factor)); }

// The size of each set, for sets of four bits and of five.
inline constexpr Lookup kSetSize({0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4});
inline Bytes count_five(Bytes set) { return increment_if(has(set, all(16)), kSetSize[set]); }

// For `quads[index] = value`, Clang would rewrite the whole vector, which is ten times as slow.
inline void set_quad(Quads& quads, int index, uint32_t value) {
    std::memcpy(reinterpret_cast<char*>(&quads) + index * sizeof value, &value, sizeof value);
}

// A 32-bit number per lane. Lane i is element i / 4 of part i % 4, the element that lies over
// byte i, so that bytes widen by shifts and never cross a register.
struct Words {
    std::array<Quads, 4> parts;

    static Quads widen(Bytes bytes, int part) { return (Quads(bytes) >> (8 * part)) & 0xFF; }

    uint32_t get(int lane) const { return parts[lane & 3][lane >> 2]; }
    void set(int lane, uint32_t value) { set_quad(parts[lane & 3], lane >> 2, value); }

    void add(Bytes bytes, int shift = 0) {
        for (int part = 0; part < 4; ++part) parts[part] += widen(bytes, part) << shift;
    }

    Mask equals(uint32_t value) const {
        Quads found{};
        for (int part = 0; part < 4; ++part) {
            found |= Quads(parts[part] == value) & (1U << (8 * part));
        }
        return equal(Bytes(found), all(1));
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL::lanes
