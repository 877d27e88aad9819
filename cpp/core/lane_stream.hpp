// One random stream per lane, drawing exactly what a Stream would.
#pragma once

#include <array>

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
        const Bytes drawn = next_below(n);
        for (int part = 0; part < 4; ++part) {
            std::array<Quads, 4> next = state_[part];
            xoshiro_step(next);
            for (int i = 0; i < 4; ++i)
                state_[part][i] = select_quads(n, part, next[i], state_[part][i]);
        }
        return drawn;
    }

    [[gnu::always_inline]] Bytes below_from_half(Bytes n, const LaneHalves& half) {
        const LaneHalves bound = LaneHalves::widen(n);
        const Bytes drawn = scale(half, bound);
        if (may_carry(half, bound)) [[unlikely]]
            return redraw(drawn, n, half.even, half.odd);
        return drawn;
    }

  private:
    [[gnu::always_inline]] Bytes next_below(Bytes n) const {
        const Words words = LaneStream(*this).word();
        const LaneHalves high = LaneHalves::high(words);
        const LaneHalves bound = LaneHalves::widen(n);
        if (!may_carry(high, bound)) [[likely]]
            return scale(high, bound);
        const LaneHalves low = LaneHalves::low(words);
        return LaneHalves{scale(high.even, low.even, bound.even),
                          scale(high.odd, low.odd, bound.odd)}
            .narrow();
    }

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

    // About one lane in a thousand needs a further word.
    [[gnu::noinline]] Bytes redraw(Bytes drawn, Bytes n, Halves even, Halves odd) {
        const LaneHalves bound = LaneHalves::widen(n);
        const auto carries = [&](Bytes added) {
            const LaneHalves wide = LaneHalves::widen(added);
            const auto carry = [](Halves rest, Halves more) {
                return Halves(rest + more < more) & 1;
            };
            return LaneHalves{carry(even * bound.even, wide.even), carry(odd * bound.odd, wide.odd)}
                .narrow();
        };
        const Mask is_unsure = has(carries(excess(n, all(1))), all(1));
        return drawn + carries(below(only(is_unsure, n)));
    }

    std::array<std::array<Quads, 4>, 4> state_{};  // by part, as in Words
};

}  // namespace boardsim::BOARDSIM_LEVEL::lanes
