// Where a designer's fields lie among the numbers of a state, and which seat sees which.
#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/game.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

inline constexpr int kMostSlots = 1024;
// The slots are filled up with zeros to whole groups.
inline constexpr int kSlotGroup = 8;
inline constexpr int kPlayerSlot = 0;
inline constexpr int kRoundSlot = 1;

class Layout {
  public:
    explicit Layout(const Fields& fields)
        : players(read_number(fields, "players", {1, kMaxPlayers})),
          start(read_list(fields, "start", {2, kMostSlots}, kAny)) {
        const auto lows = read_list(fields, "lows", {size(), size()}, kAny);
        const auto highs = read_list(fields, "highs", {size(), size()}, kAny);
        for (int i = 0; i < size(); ++i) {
            require(lows[i] <= highs[i], "a range is empty");
            lows_[i] = lows[i];
            spans_[i] = highs[i] - lows_[i];
        }
        require(lows[kPlayerSlot] == 0 && highs[kPlayerSlot] == players - 1 &&
                    lows[kRoundSlot] == 1 && highs[kRoundSlot] <= UINT16_MAX,
                "the player or the round is not bounded");
        const auto rows = read_list(fields, "fields", {0, 5 * kMostSlots}, {0, kMostSlots});
        for (size_t i = 0; i + 5 <= rows.size(); i += 5) {
            add({rows[i], rows[i + 1], rows[i + 2] != 0, static_cast<Sight>(rows[i + 3] % 3),
                 rows[i + 4]});
        }
    }

    int size() const { return static_cast<int>(start.size()); }
    int observation_size() const { return observation_size_; }
    bool hides() const { return hides_; }
    // A face-down deck alone keeps none, since anybody can work out what it holds.
    bool keeps_secrets() const { return keeps_secrets_; }
    int unseen_size() const { return unseen_size_; }

    // The first slot that is out of its range, or -1.
    int stray_slot(const int64_t* slots) const {
        bool is_any = false;
        each_slot([&](int i) { is_any |= is_stray(slots, i); });
        for (int i = 0; is_any; ++i) {
            if (is_stray(slots, i)) return i;
        }
        return -1;
    }

    // The round, the viewer, how many seats later the mover sits, and then each field with the
    // viewer's own part first. A private pile has its size as one more entry.
    void observe(const int64_t* slots, Seat viewer, int16_t* out) const {
        const auto put = [&](int64_t value) {
            *out++ = static_cast<int16_t>(std::clamp<int64_t>(value, INT16_MIN, INT16_MAX));
        };
        put(slots[kRoundSlot]);
        put(viewer);
        put((slots[kPlayerSlot] - viewer + players) % players);
        for (const Field& field : fields_) {
            for (int later = 0; later < copies(field); ++later) {
                const int owner = field.is_per_seat ? (viewer + later) % players : 0;
                const int64_t* const own = slots + field.first + owner * field.width;
                const bool is_seen = !is_hidden(field, owner, viewer);
                for (int i = 0; i < field.width; ++i) {
                    const bool is_secret = field.sight == Sight::kSecret;
                    put(is_seen ? own[i] : is_secret ? (own[i] < 0 ? -1 : -2) : 0);
                }
                if (field.sight == Sight::kPile) put(size_of(own, field.width));
            }
        }
    }

    // For each pool of piles, how many of each kind are somewhere out of the viewer's sight.
    void count_unseen(const int64_t* slots, Seat viewer, int16_t* out) const {
        std::fill_n(out, unseen_size_, 0);
        for (const Field& field : fields_) {
            if (field.sight != Sight::kPile || field.pool != field.first) continue;
            each_hidden(field, viewer, [&](int slot) {
                for (int kind = 0; kind < field.width; ++kind) {
                    out[kind] = static_cast<int16_t>(out[kind] + slots[slot + kind]);
                }
            });
            out += field.width;
        }
    }

    // Pools the piles that the viewer cannot see, and deals them again to the same sizes. Each
    // secret of another seat gets any of its values.
    void guess(int64_t* slots, Seat viewer, Stream& stream) const {
        for (const Field& field : fields_) {
            if (field.sight == Sight::kSecret) guess_secrets(slots, field, viewer, stream);
            if (field.sight == Sight::kPile && field.pool == field.first) {
                deal_pool(slots, field, viewer, stream);
            }
        }
    }

    // What one seat cannot see of a pool of piles, or of a kit.Secret.
    struct Unseen {
        std::vector<int> slots;  // the first of each pile, or each secret's own
        int values;              // the number of kinds, or of names
        bool are_piles;
    };

    std::vector<Unseen> unseen_by(Seat viewer) const {
        std::vector<Unseen> found;
        for (const Field& field : fields_) {
            const bool is_pool = field.sight == Sight::kPile && field.pool == field.first;
            if (!is_pool && field.sight != Sight::kSecret) continue;
            Unseen& unseen = found.emplace_back(Unseen{{}, values_of(field), is_pool});
            each_hidden(field, viewer, [&](int slot) { unseen.slots.push_back(slot); });
        }
        return found;
    }

    // Those of each field that all can see.
    std::vector<std::vector<int>> open_slots() const {
        std::vector<std::vector<int>> found;
        for (const Field& field : fields_) {
            if (field.sight != Sight::kOpen) continue;
            std::vector<int>& slots = found.emplace_back(field.width * copies(field));
            std::iota(slots.begin(), slots.end(), field.first);
        }
        return found;
    }

    // Whether this seat holds a secret, or a card face down, that it did not hold before.
    bool has_sealed(const int64_t* before, const int64_t* after, Seat seat) const {
        return std::ranges::any_of(fields_, [&](const Field& field) {
            if (field.sight == Sight::kOpen || !field.is_per_seat) return false;
            const int slot = field.first + seat * field.width;
            if (field.sight == Sight::kSecret)
                return after[slot] >= 0 && after[slot] != before[slot];
            return size_of(after + slot, field.width) > size_of(before + slot, field.width);
        });
    }

    int players;
    std::vector<int> start;

  private:
    enum class Sight : uint8_t { kOpen, kPile, kSecret };

    struct Field {
        int first;
        int width;  // for one seat
        bool is_per_seat;
        Sight sight;
        int pool;  // the first slot of the first private pile with the same kinds
    };

    static constexpr Range kAny{-INT32_MAX, INT32_MAX};

    // A loop over a few slots would cost more in wrong guesses at its end than in work.
    void each_slot(const auto& visit) const {
        for (int first = 0; first < size(); first += kSlotGroup) {
#pragma GCC unroll 8
            for (int i = 0; i < kSlotGroup; ++i) visit(first + i);
        }
    }

    bool is_stray(const int64_t* slots, int i) const {
        return static_cast<uint64_t>(slots[i]) - lows_[i] > spans_[i];
    }

    int copies(const Field& field) const { return field.is_per_seat ? players : 1; }

    static bool is_hidden(const Field& field, int owner, Seat viewer) {
        return field.sight != Sight::kOpen && !(field.is_per_seat && owner == viewer);
    }

    static int64_t size_of(const int64_t* pile, int kinds) {
        return std::accumulate(pile, pile + kinds, int64_t{0});
    }

    void add(const Field& field) {
        const int end = field.first + field.width * copies(field);
        require(field.width > 0 && end <= size(), "a field lies outside the state");
        const bool is_pile = field.sight == Sight::kPile;
        for (int slot = field.first; is_pile && slot < end; ++slot) {
            require(lows_[slot] == 0 && spans_[slot] <= INT16_MAX, "a pile is not bounded");
        }
        fields_.push_back(field);
        hides_ |= field.sight != Sight::kOpen;
        const bool heads_pool = is_pile && field.pool == field.first;
        keeps_secrets_ |= field.sight != Sight::kOpen && (field.is_per_seat || !heads_pool);
        unseen_size_ += heads_pool ? field.width : 0;
        observation_size_ += (field.width + int{is_pile}) * copies(field);
    }

    int values_of(const Field& field) const {
        const bool is_pile = field.sight == Sight::kPile;
        return is_pile ? field.width
                       : static_cast<int>(lows_[field.first] + spans_[field.first] + 1);
    }

    // Visits the first slot of each hidden part of a kit.Secret, or of the pool that `head` heads.
    void each_hidden(const Field& head, Seat viewer, const auto& visit) const {
        for (const Field& field : fields_) {
            const bool is_pooled = head.sight == Sight::kPile && field.sight == Sight::kPile &&
                                   field.pool == head.first && field.width == head.width;
            for (int owner = 0; (is_pooled || &field == &head) && owner < copies(field); ++owner) {
                if (is_hidden(field, owner, viewer)) visit(field.first + owner * field.width);
            }
        }
    }

    void guess_secrets(int64_t* slots, const Field& field, Seat viewer, Stream& stream) const {
        each_hidden(field, viewer, [&](int slot) {
            if (slots[slot] >= 0) slots[slot] = stream.below(values_of(field));
        });
    }

    void deal_pool(int64_t* slots, const Field& head, Seat viewer, Stream& stream) const {
        const auto each_pile = [&](const auto& visit) {
            each_hidden(head, viewer, [&](int slot) { visit(slots + slot); });
        };
        std::array<int64_t, kMostSlots> pool;
        std::fill_n(pool.begin(), head.width, 0);
        each_pile([&](const int64_t* pile) {
            for (int kind = 0; kind < head.width; ++kind) pool[kind] += pile[kind];
        });
        int64_t left = size_of(pool.data(), head.width);
        each_pile([&](int64_t* pile) {
            const int64_t cards = size_of(pile, head.width);
            const bool takes_all = cards == left;
            for (int kind = 0; kind < head.width; ++kind) {
                pile[kind] = takes_all ? std::exchange(pool[kind], 0) : 0;
            }
            for (int64_t card = 0; !takes_all && card < cards; ++card) {
                int kind = 0;
                for (int64_t place = stream.below(left - card); place >= pool[kind]; ++kind) {
                    place -= pool[kind];
                }
                --pool[kind];
                ++pile[kind];
            }
            left -= cards;
        });
    }

    std::array<int64_t, kMostSlots> lows_{};
    std::array<uint64_t, kMostSlots> spans_{};
    std::vector<Field> fields_;
    int observation_size_ = 3;
    int unseen_size_ = 0;
    bool hides_ = false;
    bool keeps_secrets_ = false;
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
