// The pond and the waterfall, as tables in which all lanes look something up at once.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "games/pergola/rules.hpp"
#include "games/pergola/simd/lane_garden.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola::simd {

// A byte for each index below a size. Any other index, such as kNone, gives `otherwise`.
class ByteTable {
  public:
    ByteTable(int size, int otherwise, const auto& entry_at) : otherwise_(all(otherwise)) {
        for (int first = 0; first < size; first += 16) {
            std::array<uint8_t, 16> entries{};
            for (int i = 0; i < 16; ++i) {
                entries[i] =
                    static_cast<uint8_t>(first + i < size ? entry_at(first + i) : otherwise);
            }
            pages_.emplace_back(entries);
        }
    }

    Bytes operator[](Bytes index) const {
        Bytes found = otherwise_;
        Bytes page = index & 0xF0;
        for (const Lookup& entries : pages_) {
            found = select(is_zero(page), entries[index & 15], found);
            page -= 16;
        }
        return found;
    }

  private:
    Bytes otherwise_;
    std::vector<Lookup> pages_;
};

// A set of up to 64 options in each lane, eight to a byte.
using LaneSet = std::array<Bytes, 8>;

inline Mask contains(const LaneSet& set, int member) {
    return has(set[member / 8], all(1 << member % 8));
}

class SetTable {
  public:
    SetTable(int size, int members, uint64_t otherwise, const auto& set_at) {
        for (int first = 0; first < members; first += 8) {
            bytes_.emplace_back(size, static_cast<uint8_t>(otherwise >> first), [&](int index) {
                return static_cast<uint8_t>(uint64_t{set_at(index)} >> first);
            });
        }
    }

    int bytes() const { return static_cast<int>(bytes_.size()); }
    Bytes byte_of(int byte, Bytes index) const { return bytes_[byte][index]; }

  private:
    std::vector<ByteTable> bytes_;
};

struct LaneRules {
    explicit LaneRules(const Rules& rules)
        : action_of(kSpaces, kNone, [&](int space) { return rules.action_order[space]; }),
          pad_kind(rules.pond.pads, kNone, [&](int pad) { return rules.pond.kind[pad]; }),
          own_pad(rules.pond.pads, rules.pond.pads, 0, [](int pad) { return bit(pad); }),
          neighbors(rules.pond.pads, rules.pond.pads, bit(rules.pond.pads) - 1,
                    [&](int pad) { return rules.pond.neighbors[pad]; }),
          leaving(rules.waterfall.bottom + 1, rules.waterfall.streams, 0,
                  [&](int place) { return rules.waterfall.leaving[place]; }),
          blocked_by(rules.waterfall.bottom + 1, rules.waterfall.streams, 0,
                     [&](int place) { return rules.waterfall.blocked_by[place]; }),
          source(rules.waterfall.streams, kNone,
                 [&](int each) { return rules.waterfall.source[each]; }),
          target(rules.waterfall.streams, kNone,
                 [&](int each) { return rules.waterfall.target[each]; }),
          insect_at(rules.waterfall.bottom, kNone,
                    [&](int place) { return rules.waterfall.insect[place]; }) {}

    ByteTable action_of;
    ByteTable pad_kind;
    SetTable own_pad;
    SetTable neighbors;  // A frog that has not entered the pond can reach every pad.
    SetTable leaving;
    SetTable blocked_by;
    ByteTable source;
    ByteTable target;
    ByteTable insect_at;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola::simd
