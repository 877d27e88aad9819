// A signed 16-bit number per lane, for values that a byte cannot hold.
//
// Of every 16 lanes, the first 8 lie in `front` and the others in `back`. That is the order in
// which a CPU interleaves bytes, so bytes widen in one instruction.
#pragma once

#include <utility>
#include <vector>

#include "core/lanes.hpp"

namespace boardsim::BOARDSIM_LEVEL::lanes {

struct Values {
    Values() = default;
    Values(SignedHalves of_front, SignedHalves of_back) : front(of_front), back(of_back) {}
    // NOLINTNEXTLINE(google-explicit-constructor): a number stands for itself in every lane.
    Values(int value) : front(SignedHalves{} + static_cast<int16_t>(value)), back(front) {}

    static Values join(Bytes low, Bytes high) {
        constexpr auto kEachByte = std::make_index_sequence<kLanes>{};
        return {interleave<0>(low, high, kEachByte), interleave<8>(low, high, kEachByte)};
    }

    static Values widen(Bytes bytes) { return join(bytes, Bytes{}); }

    // All bits set, or none.
    static Values spread(Mask mask) { return join(only(mask, all(-1)), only(mask, all(-1))); }

    Bytes low_bytes() const { return low_bytes(std::make_index_sequence<kLanes>{}); }

    int16_t operator[](int lane) const {
        const int place = lane % 16 / 8 * (kLanes / 2) + lane / 16 * 8 + lane % 8;
        int16_t value = 0;
        std::memcpy(&value, reinterpret_cast<const char*>(this) + place * sizeof value,
                    sizeof value);
        return value;
    }

    SignedHalves front;
    SignedHalves back;

  private:
    template <int kFirst, size_t... kByte>
    static SignedHalves interleave(Bytes low, Bytes high, std::index_sequence<kByte...>) {
        return SignedHalves(__builtin_shufflevector(
            low, high, (kByte / 16 * 16 + kFirst + kByte % 16 / 2 + kByte % 2 * kLanes)...));
    }

    template <size_t... kLane>
    Bytes low_bytes(std::index_sequence<kLane...>) const {
        return __builtin_shufflevector(
            Bytes(front), Bytes(back),
            (kLane / 16 * 16 + kLane % 8 * 2 + kLane % 16 / 8 * kLanes)...);
    }
};

// These three wrap around, as a lane that is not asked may hold any number.
inline Values wrapping(Values a, Values b, const auto& operation) {
    return {SignedHalves(operation(Halves(a.front), Halves(b.front))),
            SignedHalves(operation(Halves(a.back), Halves(b.back)))};
}
inline Values operator+(Values a, Values b) {
    return wrapping(a, b, [](Halves x, Halves y) { return x + y; });
}
inline Values operator-(Values a, Values b) {
    return wrapping(a, b, [](Halves x, Halves y) { return x - y; });
}
inline Values operator*(Values a, Values b) {
    return wrapping(a, b, [](Halves x, Halves y) { return x * y; });
}
inline Values operator/(Values a, Values b) { return {a.front / b.front, a.back / b.back}; }
inline Values operator&(Values a, Values b) { return {a.front & b.front, a.back & b.back}; }
inline Values operator^(Values a, Values b) { return {a.front ^ b.front, a.back ^ b.back}; }
inline Values operator>>(Values a, int bits) { return {a.front >> bits, a.back >> bits}; }

inline Values max(Values a, Values b) {
    return {a.front > b.front ? a.front : b.front, a.back > b.back ? a.back : b.back};
}
inline Values min(Values a, Values b) {
    return {a.front < b.front ? a.front : b.front, a.back < b.back ? a.back : b.back};
}

// All bits set, or none.
inline Values where_greater(Values a, Values b) { return {a.front > b.front, a.back > b.back}; }

inline Mask equal(Values a, Values b) {
    return equal(Values(a.front == b.front, a.back == b.back).low_bytes(), all(-1));
}

inline Values only(Mask mask, Values a) { return Values::spread(mask) & a; }
inline Values select(Mask mask, Values yes, Values no) { return no ^ only(mask, yes ^ no); }

// A value for each index below a size. It is quickest while every lane's index is below 16.
class ValueTable {
  public:
    ValueTable(int size, const auto& value_at) {
        for (int first = 0; first < size; first += 16) {
            std::array<uint8_t, 16> low{};
            std::array<uint8_t, 16> high{};
            for (int i = 0; i < 16 && first + i < size; ++i) {
                const int value = value_at(first + i);
                low[i] = static_cast<uint8_t>(value);
                high[i] = static_cast<uint8_t>(value >> 8);
            }
            pages_.push_back({Lookup(low), Lookup(high)});
        }
    }

    [[gnu::always_inline]] Values operator[](Bytes index) const {
        const Bytes place = index & 15;
        Bytes low = pages_[0].low[place];
        Bytes high = pages_[0].high[place];
        for (size_t page = 1; page < pages_.size(); ++page) {
            const Mask reaches = at_most(all(static_cast<int>(16 * page)), index);
            if (!any(reaches)) break;
            low = select(reaches, pages_[page].low[place], low);
            high = select(reaches, pages_[page].high[place], high);
        }
        return Values::join(low, high);
    }

  private:
    struct Page {
        Lookup low;
        Lookup high;
    };
    std::vector<Page> pages_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::lanes
