// The state of a designer's game.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "core/outcome.hpp"
#include "kit/layout.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

// The numbers of the fields. Zeros follow them, up to a whole group.
class Slots {
  public:
    Slots() {}  // NOLINT(modernize-use-equals-default): that would clear all the room
    Slots(const Slots& other) { *this = other; }

    Slots& operator=(const Slots& other) {
        size_ = other.size_;
        numbers_.resize(other.numbers_.size());
        for (int first = 0; this != &other && first < size_; first += kSlotGroup) {
            std::memcpy(&numbers_[first], &other.numbers_[first], kSlotGroup * sizeof(int64_t));
        }
        return *this;
    }

    void assign(auto first, auto last) {
        size_ = static_cast<int>(last - first);
        numbers_.resize(in_whole_groups(size_));
        std::fill(std::copy(first, last, numbers_.begin()), numbers_.end(), 0);
    }

    bool operator==(const Slots& other) const { return std::ranges::equal(*this, other); }
    int64_t operator[](int slot) const { return numbers_[slot]; }
    int64_t* begin() { return numbers_.data(); }
    int64_t* end() { return begin() + size_; }
    const int64_t* begin() const { return numbers_.data(); }
    const int64_t* end() const { return begin() + size_; }

  private:
    int size_ = 0;
    SmallList<int64_t, kUsualSlots> numbers_;
};

// What the players remember of the actions that were made openly. Only a game with secrets has use
// for it, as in any other the position tells all.
struct Memory {
    static constexpr int kLength = 3;

    void add(Seat seat, int action) {
        std::shift_right(latest[seat].begin(), latest[seat].end(), 1);
        latest[seat][0] = static_cast<uint16_t>(action + 1);
        key = mix(key + (action + 1) * kGamma);
    }

    std::array<std::array<uint16_t, kLength>, kMaxPlayers> latest{};  // plus 1, or 0 for none
    uint64_t key = 0;                                                 // a hash of them all
};

// An action draws its chance in the middle of the designer's code. So while the state awaits that
// chance, the action is only `pending`, and it is run from its start once the outcomes are known.
struct State {
    static constexpr int kNothing = -2;
    static constexpr int kSetUp = -1;

    Stream chance{};
    int pending = kNothing;
    std::vector<int> told;  // its outcomes so far, if they come from outside
    uint64_t course = 1;    // a hash of the actions so far, or kByChance
    uint32_t actions = 0;
    int last_round = 1;  // in which the last action was taken
    bool is_over = false;
    bool is_guessed = false;
    Memory memory;
    Slots slots;
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
