// One seat's random choices in every lane.
#pragma once

#include <array>
#include <utility>

#include "core/lane_stream.hpp"
#include "games/pergola/simd/lane_tables.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola::simd {

class RandomPlayer {
  public:
    void begin(int lane, const Stream& stream) {
        stream_.set(lane, stream);
        actions_.set(lane, 0);
        latest_actions_[lane] = 0;
    }

    uint32_t actions(int lane) const { return actions_.get(lane) + latest_actions_[lane]; }

    // Fewer than two options are no choice, and give 0.
    [[gnu::noinline]] Bytes below(Bytes options) {
        const Mask is_choice = at_most(all(2), options);
        if (!any(is_choice)) return Bytes{};
        latest_actions_ = increment_if(is_choice, latest_actions_);
        if (++calls_ % 128 == 0) [[unlikely]]
            actions_.add(std::exchange(latest_actions_, Bytes{}));
        return stream_.below(only(is_choice, options));
    }

    Mask takes_second(Mask asked) { return some(below(only(asked, all(2)))); }

    // One of the options from 0 to `size` - 1 that are open, or kNone if none is or nobody asks.
    template <class IsOpen>
    [[gnu::always_inline]] Bytes pick(Mask asked, int size, const IsOpen& is_open) {
        begin_list();
        for (int option = 0; option < size; ++option) list(is_open(option));
        return pick_listed(asked);
    }

    // The same, for the members of a set. It passes over four of them at a time.
    Bytes pick_from(Mask asked, const LaneSet& set, int bytes) {
        static constexpr Lookup kLowest({0, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0});
        Bytes count{};
        for (int i = 0; i < bytes; ++i) count += kSetSize[set[i] & 15] + kSetSize[set[i] >> 4];
        count = only(asked, count);
        Bytes left = below(count);
        Bytes four{};
        Bytes skipped{};
        Bytes first = all(-4);
        for (int i = 0; i < bytes; ++i) {
            for (const Bytes members : {set[i] & 15, set[i] >> 4}) {
                four = select_if_negative(left, four, members);
                skipped = select_if_negative(left, skipped, left);
                first = select_if_negative(left, first, first + 4);
                left -= kSetSize[members];
            }
        }
        for (int i = 0; i < 3; ++i) four &= decrement_if(is_less(all(i), skipped), four);
        return or_none(some(count), first + kLowest[four]);
    }

    // The same, for options that are listed one by one.
    void begin_list() {
        listed_ = 0;
        up_to_[0] = Bytes{};
    }

    void list(Mask is_open) {
        const int last = listed_++;
        up_to_[last + 1] = increment_if(is_open, up_to_[last]);
    }

    Bytes pick_listed(Mask asked) {
        const Bytes count = only(asked, up_to_[listed_]);
        const Bytes chosen = below(count);
        Bytes option{};
        for (int i = 1; i < listed_; ++i) option = increment_if(at_most(up_to_[i], chosen), option);
        return or_none(some(count), option);
    }

  private:
    LaneStream stream_;
    Words actions_{};
    Bytes latest_actions_{};  // They move to `actions_` before they can overflow.
    unsigned calls_ = 0;
    std::array<Bytes, 2 + 2 * (kMaxLevel + 1) + kBeePerches> up_to_;
    int listed_ = 0;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola::simd
