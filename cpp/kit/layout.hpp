// Where a designer's fields lie among the numbers of a state, and which seat sees which.
#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/game.hpp"
#include "core/small_list.hpp"
#include "learning/learning.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

inline constexpr int kMostSlots = 200'002;
// So many need no heap.
inline constexpr int kUsualSlots = 1024;
// The slots are filled up with zeros to whole groups.
inline constexpr int kSlotGroup = 8;
inline constexpr int kPlayerSlot = 0;
inline constexpr int kRoundSlot = 1;

inline int in_whole_groups(int slots) { return (slots + kSlotGroup - 1) / kSlotGroup * kSlotGroup; }

class Layout {
  public:
    // One hidden pile, or one seat's secret, as some seat knows it.
    struct Part {
        int64_t known(const int64_t* slots, int kind) const {
            return shown < 0 ? 0 : slots[shown + kind];
        }
        int64_t unknown(const int64_t* slots, int kind) const {
            return slots[first + kind] - known(slots, kind);
        }

        int first;
        int shown;  // the first slot of what that seat has been shown of it, or -1
    };

    explicit Layout(const Fields& fields)
        : players(read_number(fields, "players", {1, kMaxPlayers})),
          start(read_list(fields, "start", {2, kMostSlots}, kAny)),
          lows_(in_whole_groups(size())),
          spans_(lows_.size()) {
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
            add({rows[i], rows[i + 1], rows[i + 2] != 0, static_cast<Sight>(rows[i + 3] % 4),
                 rows[i + 4]});
        }
    }

    int size() const { return static_cast<int>(start.size()); }
    int observation_size() const { return observation_size_; }
    bool hides() const { return hides_; }
    // A face-down deck alone keeps none, since anybody can work out what it holds.
    bool keeps_secrets() const { return keeps_secrets_; }
    bool shows() const { return shows_; }
    int unseen_size() const { return unseen_size_; }

    // The first slot that is out of its range, or -1.
    int stray_slot(const int64_t* slots, const learning::Kernels& kernels) const {
        if (!kernels.has_stray(slots, lows_.data(), spans_.data(), lows_.size())) return -1;
        int slot = 0;
        while (static_cast<uint64_t>(slots[slot]) - lows_[slot] <= spans_[slot]) ++slot;
        return slot;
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
                const bool is_secret = field.sight == Sight::kSecret;
                const bool is_seen =
                    !is_hidden(field, owner, viewer) ||
                    (is_secret && part_of(field, owner, viewer).known(slots, 0) > 0);
                for (int i = 0; i < field.width; ++i) {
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
            each_hidden(field, viewer, [&](Part part) {
                for (int kind = 0; kind < field.width; ++kind) {
                    out[kind] = static_cast<int16_t>(out[kind] + part.unknown(slots, kind));
                }
            });
            out += field.width;
        }
    }

    // Whether each seat has been shown only what is there.
    bool is_shown_truly(const int64_t* slots) const {
        bool fits = true;
        each_shown([&](const Field& field, int owner, Seat viewer) {
            const Part part = part_of(field, owner, viewer);
            for (int kind = 0; field.sight == Sight::kPile && kind < field.width; ++kind) {
                fits &= part.unknown(slots, kind) >= 0;
            }
        });
        return fits;
    }

    // For a guess. Of what the viewer cannot see, others then know no more than it does.
    void forget_others_sights(int64_t* slots, Seat viewer) const {
        each_shown([&](const Field& field, int owner, Seat other) {
            if (!is_hidden(field, owner, viewer)) return;
            const Part own = part_of(field, owner, viewer);
            int64_t* const theirs = slots + part_of(field, owner, other).shown;
            for (int kind = 0; kind < field.width; ++kind) {
                theirs[kind] = std::min(theirs[kind], own.known(slots, kind));
            }
        });
    }

    // Pools the piles that the viewer cannot see, and deals them again to the same sizes. Each
    // secret of another seat gets any of its values. What the viewer has been shown stays.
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
        std::vector<Part> parts;
        int values;  // the number of kinds, or of names
        bool are_piles;
    };

    std::vector<Unseen> unseen_by(Seat viewer) const {
        std::vector<Unseen> found;
        for (const Field& field : fields_) {
            const bool is_pool = field.sight == Sight::kPile && field.pool == field.first;
            if (!is_pool && field.sight != Sight::kSecret) continue;
            Unseen& unseen = found.emplace_back(Unseen{{}, values_of(field), is_pool});
            each_hidden(field, viewer, [&](Part part) { unseen.parts.push_back(part); });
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
            if (field.sight == Sight::kOpen || field.sight == Sight::kShown || !field.is_per_seat)
                return false;
            const int slot = field.first + seat * field.width;
            if (field.sight == Sight::kSecret)
                return after[slot] >= 0 && after[slot] != before[slot];
            return size_of(after + slot, field.width) > size_of(before + slot, field.width);
        });
    }

    int players;
    std::vector<int> start;

  private:
    enum class Sight : uint8_t { kOpen, kPile, kSecret, kShown };

    struct Field {
        int first;
        int width;  // for one seat
        bool is_per_seat;
        Sight sight;
        // Of a private pile, the first slot of the first such pile with the same kinds. Of what has
        // been shown, the first slot of the field that it was shown of.
        int pool;
        int shown = -1;  // the first slot of what has been shown of this field
    };

    static constexpr Range kAny{-INT32_MAX, INT32_MAX};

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
        if (field.sight == Sight::kShown) attach(field);
        fields_.push_back(field);
        hides_ |= field.sight != Sight::kOpen;
        const bool heads_pool = is_pile && field.pool == field.first;
        keeps_secrets_ |= field.sight != Sight::kOpen && (field.is_per_seat || !heads_pool);
        unseen_size_ += heads_pool ? field.width : 0;
        observation_size_ += (field.width + int{is_pile}) * copies(field);
    }

    void attach(const Field& shown) {
        const auto of = std::ranges::find(fields_, shown.pool, &Field::first);
        require(of != fields_.end() && shown.is_per_seat &&
                    shown.width == of->width * copies(*of) && lows_[shown.first] == 0,
                "what is shown does not fit its field");
        of->shown = shown.first;
        shows_ = true;
    }

    Part part_of(const Field& field, int owner, Seat viewer) const {
        const int place = (viewer * copies(field) + owner) * field.width;
        return {field.first + owner * field.width, field.shown < 0 ? -1 : field.shown + place};
    }

    void each_shown(const auto& visit) const {
        for (const Field& field : fields_) {
            for (int owner = 0; field.shown >= 0 && owner < copies(field); ++owner) {
                for (const Seat viewer : Each<Seat>(players)) visit(field, owner, viewer);
            }
        }
    }

    int values_of(const Field& field) const {
        const bool is_pile = field.sight == Sight::kPile;
        return is_pile ? field.width
                       : static_cast<int>(lows_[field.first] + spans_[field.first] + 1);
    }

    // Visits each hidden part of a kit.Secret, or of the pool that `head` heads.
    void each_hidden(const Field& head, Seat viewer, const auto& visit) const {
        for (const Field& field : fields_) {
            const bool is_pooled = head.sight == Sight::kPile && field.sight == Sight::kPile &&
                                   field.pool == head.first && field.width == head.width;
            for (int owner = 0; (is_pooled || &field == &head) && owner < copies(field); ++owner) {
                if (is_hidden(field, owner, viewer)) visit(part_of(field, owner, viewer));
            }
        }
    }

    void guess_secrets(int64_t* slots, const Field& field, Seat viewer, Stream& stream) const {
        each_hidden(field, viewer, [&](Part part) {
            if (slots[part.first] < 0 || part.known(slots, 0) > 0) return;
            slots[part.first] = stream.below(values_of(field));
        });
    }

    void deal_pool(int64_t* slots, const Field& head, Seat viewer, Stream& stream) const {
        const auto each_pile = [&](const auto& visit) {
            each_hidden(head, viewer, [&](Part part) { visit(slots + part.first); });
        };
        const auto add_known = [&](int sign) {
            each_hidden(head, viewer, [&](Part part) {
                for (int kind = 0; part.shown >= 0 && kind < head.width; ++kind) {
                    slots[part.first + kind] += sign * part.known(slots, kind);
                }
            });
        };
        if (shows_) add_known(-1);
        SmallList<int64_t, kUsualSlots> pool(head.width);
        std::fill_n(pool.begin(), head.width, 0);
        each_pile([&](const int64_t* pile) {
            for (int kind = 0; kind < head.width; ++kind) pool[kind] += pile[kind];
        });
        // A search among many kinds first skips whole blocks of them.
        constexpr int kBlock = 32;
        SmallList<int64_t, kUsualSlots / kBlock> blocks;
        for (int first = 0; first < head.width; first += kBlock) {
            blocks.push_back(size_of(&pool[first], std::min(kBlock, head.width - first)));
        }
        int64_t left = size_of(blocks.data(), blocks.size());
        each_pile([&](int64_t* pile) {
            const int64_t cards = size_of(pile, head.width);
            const bool takes_all = cards == left;
            for (int kind = 0; kind < head.width; ++kind) {
                pile[kind] = takes_all ? std::exchange(pool[kind], 0) : 0;
            }
            for (int64_t card = 0; !takes_all && card < cards; ++card) {
                int64_t place = stream.below(left - card);
                int block = 0;
                for (; place >= blocks[block]; ++block) place -= blocks[block];
                int kind = block * kBlock;
                for (; place >= pool[kind]; ++kind) place -= pool[kind];
                --blocks[block];
                --pool[kind];
                ++pile[kind];
            }
            left -= cards;
        });
        if (shows_) add_known(1);
    }

    std::vector<int64_t> lows_;
    std::vector<uint64_t> spans_;
    std::vector<Field> fields_;
    int observation_size_ = 3;
    int unseen_size_ = 0;
    bool hides_ = false;
    bool keeps_secrets_ = false;
    bool shows_ = false;
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
