// One random stream per lane, drawing exactly what a Stream would.
#pragma once

#include <array>

#include "core/bits.hpp"
#include "core/lanes.hpp"
#include "core/random.hpp"

namespace boardsim::BOARDSIM_LEVEL::lanes {

// A 16-bit number per lane.
struct LaneHalves {
    Halves even;
    Halves odd;

    static LaneHalves widen(Bytes bytes) { return {Halves(bytes) & 0xFF, Halves(bytes) >> 8}; }

    static LaneHalves high(const Words& words) {
        const auto& part = words.parts;
        return {join_halves(part[0] >> 16, part[2]), join_halves(part[1] >> 16, part[3])};
    }

    static LaneHalves low(const Words& words) {
        const auto& part = words.parts;
        return {join_halves(part[0], part[2] << 16), join_halves(part[1], part[3] << 16)};
    }

    Bytes narrow() const { return Bytes(even | (odd << 8)); }
};

class LaneStream {
  public:
    void set(int lane, const Stream& stream) {
        for (int i = 0; i < 4; ++i) set_quad(state_[lane & 3][i], lane >> 2, stream.state[i]);
    }

    Words word() {
        Words words;
        for (int part = 0; part < 4; ++part) words.parts[part] = xoshiro_step(state_[part]);
        return words;
    }

    // A lane in which `n` is 0 gets 0, and takes no word.
    [[gnu::always_inline]] Bytes below(Bytes n) {
        Words words;
        for (int part = 0; part < 4; ++part) {
            std::array<Quads, 4> next = state_[part];
            words.parts[part] = xoshiro_step(next);
            for (int i = 0; i < 4; ++i)
                state_[part][i] = select_quads(n, part, next[i], state_[part][i]);
        }
        const LaneHalves high = LaneHalves::high(words);
        const LaneHalves bound = LaneHalves::widen(n);
        if (!may_carry(high, bound)) [[likely]]
            return scale(high, bound);
        const LaneHalves low = LaneHalves::low(words);
        return LaneHalves{scale(high.even, low.even, bound.even),
                          scale(high.odd, low.odd, bound.odd)}
            .narrow();
    }

    [[gnu::always_inline]] Bytes below_from_half(Bytes n, const LaneHalves& half) {
        const LaneHalves bound = LaneHalves::widen(n);
        const Bytes drawn = scale(half, bound);
        if (may_carry(half, bound)) [[unlikely]]
            return redraw(drawn, n, half.even, half.odd);
        return drawn;
    }

  private:
    // A draw is a fraction times a bound. The fraction's first 16 bits nearly always settle it.
    static Bytes scale(const LaneHalves& fraction, const LaneHalves& bound) {
        return LaneHalves{multiply_high(fraction.even, bound.even),
                          multiply_high(fraction.odd, bound.odd)}
            .narrow();
    }

    // Whether further bits might raise that in some lane.
    static bool may_carry(const LaneHalves& fraction, const LaneHalves& bound) {
        return any_near_overflow(fraction.even * bound.even, bound.even, fraction.odd * bound.odd,
                                 bound.odd);
    }

    // (high << 16 | low) * n >> 32, in 16-bit steps.
    static Halves scale(Halves high, Halves low, Halves n) {
        const Halves middle = high * n;
        return multiply_high(high, n) - Halves(middle + multiply_high(low, n) < middle);
    }

    // About one lane in a thousand needs a further word, so those are drawn one by one.
    [[gnu::noinline]] Bytes redraw(Bytes drawn, Bytes n, Halves even, Halves odd) {
        const auto overflows = [](Halves half, Halves size) {
            return Halves(half * size + size < size);
        };
        const LaneHalves bound = LaneHalves::widen(n);
        const auto unsure =
            Bytes((overflows(even, bound.even) & 0x0001) | (overflows(odd, bound.odd) & 0x0100));
        for (const int lane : EachBit{lane_bits(has(unsure, all(1)))}) {
            Stream stream{};
            for (int i = 0; i < 4; ++i) stream.state[i] = state_[lane & 3][i][lane >> 2];
            const uint32_t half = (lane % 2 == 0 ? even : odd)[lane / 2];
            drawn[lane] = static_cast<uint8_t>(stream.below_from_half(n[lane], half));
            set(lane, stream);
        }
        return drawn;
    }

    std::array<std::array<Quads, 4>, 4> state_{};  // by part, as in Words
};

}  // namespace boardsim::BOARDSIM_LEVEL::lanes
