// The network in integers, and the check of a state. This is compiled once per CPU level, and all
// levels agree exactly.
#include <cstring>

#include "core/lanes.hpp"
#include "learning/reinforcement.hpp"

namespace boardsim::BOARDSIM_LEVEL {
namespace {

using namespace learning;  // NOLINT(google-build-using-namespace)

constexpr int kPartSize = lanes::kLanes / 2;

// Unsigned, so that absurd weights wrap alike on every CPU.
lanes::Halves part_at(const int16_t* numbers) {
    lanes::Halves part;
    std::memcpy(&part, numbers, sizeof part);
    return part;
}

template <int kSize>
int dot(const int16_t* one, const int16_t* other) {
    lanes::Quads products{};
    for (int i = 0; i < kSize; i += kPartSize) {
        products += lanes::multiply_pairs(part_at(one + i), part_at(other + i));
    }
    return static_cast<int>(lanes::sum(products));
}

void activate(const int16_t* first, const int16_t* second, std::span<const uint16_t> rows,
              Features& features) {
    std::array<lanes::Halves, kFirst / kPartSize> sums;
    std::memcpy(sums.data(), first, sizeof sums);
    for (const size_t row : rows) {
#pragma GCC unroll 16
        for (size_t i = 0; i < sums.size(); ++i) {
            sums[i] += part_at(first + row * kFirst + i * kPartSize);
        }
    }
    for (lanes::Halves& sum : sums) sum = lanes::positive_part(sum);
    int16_t* const numbers = features.numbers.data();
    std::memcpy(numbers, sums.data(), sizeof sums);
    numbers[kConstant] = 1 << kFeatureBits;
    std::array<int16_t, kSecond> units;
    for (size_t unit = 0; unit < units.size(); ++unit) {
        const int sum = dot<kFirst>(numbers, second + unit * kFirst) >> kWeightBits;
        units[unit] = static_cast<int16_t>(std::clamp(sum, 0, +INT16_MAX));
    }
    std::ranges::copy(units, numbers + kFirst);
}

void read(const Features& features, const int16_t* heads, std::span<const int> which,
          int* outputs) {
    for (const size_t head : which) {
        *outputs++ = dot<kFeatures>(features.numbers.data(), heads + head * kFeatures);
    }
}

// By the signs of two differences, as SSE2 cannot compare 64 bits.
bool has_stray(const int64_t* slots, const int64_t* lows, const uint64_t* spans, size_t size) {
    const auto longs_at = [](const void* first) {
        lanes::Longs longs;
        std::memcpy(&longs, first, sizeof longs);
        return longs;
    };
    lanes::Longs signs{};
#pragma GCC unroll 2
    for (size_t i = 0; i < size; i += lanes::kLanes / sizeof(int64_t)) {
        const lanes::Longs above = longs_at(slots + i) - longs_at(lows + i);
        signs |= above | (longs_at(spans + i) - above);
    }
    return lanes::any(~lanes::is_zero(lanes::Bytes(signs >> 63)));
}

std::unique_ptr<Trainer> make_trainer(const Shape& shape, const Weights& start) {
    return std::make_unique<training::Reinforcement>(shape, start);
}

}  // namespace

const Kernels& learning_kernels() {
    static constexpr Kernels kKernels{activate, read, has_stray, make_trainer};
    return kKernels;
}

}  // namespace boardsim::BOARDSIM_LEVEL
