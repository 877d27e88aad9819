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
        return {Halves((part[0] >> 16) | (part[2] & 0xFFFF0000)),
                Halves((part[1] >> 16) | (part[3] & 0xFFFF0000))};
    }

    static LaneHalves low(const Words& words) {
        const auto& part = words.parts;
        return {Halves((part[0] & 0xFFFF) | (part[2] << 16)),
                Halves((part[1] & 0xFFFF) | (part[3] << 16))};
    }

    Bytes narrow() const { return Bytes(even | (odd << 8)); }
};

class LaneStream {
  public:
    void set(int lane, const Stream& stream) {
        for (int i = 0; i < 4; ++i) state_[lane & 3][i][lane >> 2] = stream.state[i];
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
            const auto rests = (Quads(n) & (0xFFU << (8 * part))) == 0;
            for (int i = 0; i < 4; ++i) state_[part][i] = rests ? state_[part][i] : next[i];
        }
        const LaneHalves high = LaneHalves::high(words);
        const LaneHalves low = LaneHalves::low(words);
        const LaneHalves bound = LaneHalves::widen(n);
        return LaneHalves{scale(high.even, low.even, bound.even),
                          scale(high.odd, low.odd, bound.odd)}
            .narrow();
    }

    [[gnu::always_inline]] Bytes below_from_half(Bytes n, const LaneHalves& half) {
        const LaneHalves bound = LaneHalves::widen(n);
        const auto may_carry = [](Halves fraction, Halves size) {
            return Halves(fraction * size + size < size);
        };
        const auto unsure = Bytes((may_carry(half.even, bound.even) & 0x0001) |
                                  (may_carry(half.odd, bound.odd) & 0x0100));
        const Bytes drawn =
            LaneHalves{multiply_high(half.even, bound.even), multiply_high(half.odd, bound.odd)}
                .narrow();
        if (const uint64_t lanes = lane_bits(has(unsure, all(1))); lanes != 0) [[unlikely]] {
            return redraw(lanes, drawn, n, half.even, half.odd);
        }
        return drawn;
    }

  private:
    // (high << 16 | low) * n >> 32, in 16-bit steps.
    static Halves scale(Halves high, Halves low, Halves n) {
        const Halves middle = high * n;
        return multiply_high(high, n) - Halves(middle + multiply_high(low, n) < middle);
    }

    // About one lane in a thousand needs a further word, so those are drawn one by one.
    [[gnu::noinline]] Bytes redraw(uint64_t lanes, Bytes drawn, Bytes n, Halves even, Halves odd) {
        for (const int lane : EachBit{lanes}) {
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
