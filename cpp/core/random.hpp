// The random streams of docs/spec/randomness.md.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/types.hpp"

namespace boardsim {

inline constexpr uint64_t kGamma = 0x9E3779B97F4A7C15;

// The SplitMix64 finalizer, on one number or on a vector of them.
template <class Long>
[[gnu::always_inline]] constexpr Long mix_each(Long x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
}
constexpr uint64_t mix(uint64_t x) { return mix_each(x); }

// One step of xoshiro128++, on one word or on a vector of them.
template <class Word>
[[gnu::always_inline]] constexpr Word xoshiro_step(std::array<Word, 4>& s) {
    const Word sum = s[0] + s[3];
    const Word word = ((sum << 7) | (sum >> 25)) + s[0];
    const Word shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = (s[3] << 11) | (s[3] >> 21);
    return word;
}

struct Stream {
    std::array<uint32_t, 4> state;

    uint32_t word() { return xoshiro_step(state); }

    uint32_t below(uint64_t n) { return static_cast<uint32_t>((word() * n) >> 32); }

    uint32_t below_from_half(uint32_t n, uint32_t half) {
        uint32_t product = half * n;
        if ((product & 0xFFFF) + n > 0x10000) [[unlikely]] {
            product += below(n);
        }
        return product >> 16;
    }

    double random() {
        const uint64_t first = word();
        return static_cast<double>((first << 21) | (word() >> 11)) * 0x1p-53;
    }

    uint64_t resample_key(uint64_t actions) const {
        const uint64_t low = state[0] | (uint64_t{state[1]} << 32);
        const uint64_t high = state[2] | (uint64_t{state[3]} << 32);
        return mix(low + mix(high + actions * kGamma));
    }
};

// The arithmetic from a seed to a stream, for one deal or for a vector of them.
namespace keys {

inline constexpr uint64_t kChanceRole = 0;
constexpr uint64_t role_of(Seat seat, uint64_t moment = 0) { return 1 + seat + 8 * moment; }

constexpr uint64_t of_run(uint64_t seed) { return mix(seed + kGamma); }
constexpr auto of_game(uint64_t run, auto deal) { return mix_each(run + deal * kGamma); }
constexpr auto low(auto game, uint64_t role) { return mix_each(game + (role + 1) * kGamma); }
// The generator's state must not be zero.
constexpr auto high(uint64_t run, auto low) { return mix_each(low + run) | 1; }

constexpr Stream stream(uint64_t low, uint64_t high) {
    return {{static_cast<uint32_t>(low), static_cast<uint32_t>(low >> 32),
             static_cast<uint32_t>(high), static_cast<uint32_t>(high >> 32)}};
}

}  // namespace keys

// Makes the streams of one deal.
class DealKey {
  public:
    DealKey(uint64_t seed, uint64_t deal)
        : run_(keys::of_run(seed)), game_(keys::of_game(run_, deal)) {}

    Stream chance() const { return stream(keys::kChanceRole); }
    // The interactive game uses a new stream at each `moment`, so that after an undo the same
    // play meets the same answer.
    Stream seat(Seat seat, uint64_t moment = 0) const {
        return stream(keys::role_of(seat, moment));
    }

  private:
    Stream stream(uint64_t role) const {
        const uint64_t low = keys::low(game_, role);
        return keys::stream(low, keys::high(run_, low));
    }

    uint64_t run_;
    uint64_t game_;
};

}  // namespace boardsim
