// The best play of a game that has been solved, by a key for each position.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace boardsim {

struct Book {
    // It is three words without a gap, so that a file can hold a book as it lies in memory.
    struct Entry {
        Entry() = default;
        Entry(uint64_t of_key, int with_action, int with_weight)
            : low(static_cast<uint32_t>(of_key)),
              high(static_cast<uint32_t>(of_key >> 32)),
              action(static_cast<uint16_t>(with_action)),
              weight(static_cast<uint16_t>(with_weight)) {}

        uint64_t key() const { return (uint64_t{high} << 32) | low; }

        uint32_t low = 0;
        uint32_t high = 0;
        uint16_t action = 0;
        uint16_t weight = 0;  // how often to take it, or in a proof whether the goal is reached
    };

    void sort() { std::ranges::stable_sort(entries, {}, &Entry::key); }

    std::span<const Entry> find(uint64_t key) const {
        return std::ranges::equal_range(entries, key, {}, &Entry::key);
    }

    std::vector<Entry> entries;
    // If so, it has only the proofs that took long, and the agent finds the rest as it plays.
    bool has_proofs = false;
};

}  // namespace boardsim
