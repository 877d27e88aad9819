// One seat's choices in every lane, at random, as `greedy`, or by the script of `skilled`.
//
// Each way to choose takes `rate`, which writes the value of every option to its argument. It is
// not called for a random player, nor if no lane has a choice.
#pragma once

#include <array>
#include <utility>

#include "core/lane_stream.hpp"
#include "games/pergola/simd/lane_script.hpp"
#include "games/pergola/simd/lane_tables.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola::simd {

class LanePlayer {
  public:
    void make_greedy(int noise) {
        manner_ = Manner::kGreedy;
        noise_ = noise;
    }

    // Without a script, it takes the first of greedy's favorites.
    void follow(LaneScript* script) {
        manner_ = Manner::kScripted;
        script_ = script;
    }

    void begin(int lane, const Stream& stream) {
        stream_.set(lane, stream);
        actions_.set(lane, 0);
        latest_actions_[lane] = 0;
    }

    uint32_t actions(int lane) const { return actions_.get(lane) + latest_actions_[lane]; }

    void count_action(Mask is_choice) {
        latest_actions_ = increment_if(is_choice, latest_actions_);
        if (++calls_ % 128 == 0) [[unlikely]]
            actions_.add(std::exchange(latest_actions_, Bytes{}));
    }

    // One of the options from 0 to `size` - 1, or 0 if nobody asks.
    [[gnu::always_inline]] Bytes pick_any(Mask asked, int size, const auto& rate) {
        if (manner_ == Manner::kRandom) return below(only(asked, all(size)));
        if (!any(asked)) return Bytes{};
        return only(asked, pick(asked, size, [&](int) { return asked; }, rate));
    }

    [[gnu::always_inline]] Mask takes_second(Mask asked, const auto& rate) {
        return some(pick_any(asked, 2, rate));
    }

    // One of those that are open, or kNone if none is or nobody asks.
    [[gnu::always_inline]] Bytes pick(Mask asked, int size, const auto& is_open, const auto& rate,
                                      ShortList wanted = kWithinTurn) {
        begin_list();
        for (int option = 0; option < size; ++option) list(is_open(option));
        return pick_listed(asked, rate, wanted);
    }

    // The same, for the members of a set.
    Bytes pick_from(Mask asked, const LaneSet& set, int size, const auto& rate) {
        if (manner_ == Manner::kRandom) return pick_at_random(asked, set, (size + 7) / 8);
        return pick(asked, size, [&](int member) { return contains(set, member); }, rate);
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

    Bytes pick_listed(Mask asked, const auto& rate, ShortList wanted = kWithinTurn) {
        const Bytes count = only(asked, up_to_[listed_]);
        Bytes chosen{};
        if (manner_ == Manner::kRandom) {
            chosen = below(count);
        } else if (const Mask is_choice = at_most(all(2), count); any(is_choice)) {
            rate(values_.data());
            if (manner_ == Manner::kScripted)
                return or_none(some(count), by_script(is_choice, wanted));
            chosen = among_best(is_choice);
        }
        Bytes option{};
        for (int i = 1; i < listed_; ++i) option = increment_if(at_most(up_to_[i], chosen), option);
        return or_none(some(count), option);
    }

  private:
    enum class Manner : uint8_t { kRandom, kGreedy, kScripted };

    static constexpr int kMostOptions = 1 + 2 * (kMaxLevel + 1) + kBeePerches;

    // Fewer than two options are no choice, and give 0.
    [[gnu::noinline]] Bytes below(Bytes options) {
        const Mask is_choice = at_most(all(2), options);
        if (!any(is_choice)) return Bytes{};
        count_action(is_choice);
        return stream_.below(only(is_choice, options));
    }

    // It passes over four members at a time.
    Bytes pick_at_random(Mask asked, const LaneSet& set, int bytes) {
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

    void begin_choice(Mask is_choice) {
        count_action(is_choice);
        for (int i = 0; i < listed_; ++i)
            values_[i] = select(equal(up_to_[i], up_to_[i + 1]), kClosed, values_[i]);
    }

    [[gnu::noinline]] Bytes by_script(Mask is_choice, ShortList wanted) {
        begin_choice(is_choice);
        const auto values = std::span(values_).first(listed_);
        if (script_ == nullptr) return LaneFavorites(values, {1, 0}).options[0];
        return script_->choose(is_choice, {values, wanted});
    }

    // Leaves only the options of the wanted value on the list, and returns a place among them.
    [[gnu::noinline]] Bytes among_best(Mask is_choice) {
        begin_choice(is_choice);
        Values wanted = kClosed;
        for (int i = 0; i < listed_; ++i) wanted = max(wanted, values_[i]);
        if (noise_ > 0) {
            const Bytes percent = stream_.below(only(is_choice, all(100)));
            wanted = select(is_choice & is_less(percent, all(noise_)), next_below(wanted), wanted);
        }
        for (int i = 0; i < listed_; ++i)
            up_to_[i + 1] = increment_if(equal(values_[i], wanted), up_to_[i]);
        return stream_.below(only(is_choice, up_to_[listed_]));
    }

    // Or the best itself, if all values are the same.
    Values next_below(Values best) const {
        Values second = kClosed;
        for (int i = 0; i < listed_; ++i)
            second = max(second, select(equal(values_[i], best), kClosed, values_[i]));
        return select(equal(second, kClosed), best, second);
    }

    LaneStream stream_;
    Words actions_{};
    Bytes latest_actions_{};  // They move to `actions_` before they can overflow.
    unsigned calls_ = 0;
    int listed_ = 0;
    Manner manner_ = Manner::kRandom;
    LaneScript* script_ = nullptr;
    int noise_ = 0;
    std::array<Bytes, 1 + kMostOptions> up_to_;
    std::array<Values, kMostOptions> values_{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola::simd
