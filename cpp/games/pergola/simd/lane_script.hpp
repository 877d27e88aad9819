// How `skilled` goes through a turn in every lane: by greedy's favorites, as ../short_list.hpp has
// them. A *fork* is a choice with several favorites.
#pragma once

#include <span>

#include "core/lane_values.hpp"
#include "games/pergola/short_list.hpp"
#include "games/pergola/simd/lane_garden.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola::simd {

// The value of an option that is not open.
inline constexpr int kClosed = INT16_MIN;

struct LaneFavorites {
    // It uses the values up.
    [[gnu::noinline]] LaneFavorites(std::span<Values> values, ShortList wanted) {
        Values least = kClosed;
        for (int rank = 0; rank < wanted.length; ++rank) {
            Values best = kClosed;
            Values option = 0;
            for (int i = 0; i < std::ssize(values); ++i) {
                if (rank > 0) values[i] = select(is(options[rank - 1], i), kClosed, values[i]);
                option = max(option, where_greater(values[i], best) & i);
                best = max(best, values[i]);
            }
            if (rank == 0) least = best - 16 * wanted.gap;
            const Mask is_kept = is_zero(where_greater(least, best).low_bytes());
            options[rank] = option.low_bytes();
            count = increment_if(is_kept, count);
        }
    }

    std::array<Bytes, kWithinTurn.length> options{};  // best first
    Bytes count{};
};

// Which favorite each lane takes at each fork of a turn. It notes how many there were.
struct LaneScript {
    // The forks are counted in a byte. Each of a game's lanterns can add four to a turn.
    static constexpr int kMostTurns = 25;

    void rewind() {
        passed = Bytes{};
        met = 0;
    }

    Bytes choose(Mask is_choice, const LaneFavorites& favorites) {
        const Mask is_fork = is_choice & is_less(all(1), favorites.count);
        Bytes rank{};
        met += int{any(is_fork & is(passed, met))};
        for (int fork = 0; fork < met; ++fork) {
            const Mask is_here = is_fork & is(passed, fork);
            rank = select(is_here, ranks[fork], rank);
            widths[fork] = select(is_here, favorites.count, widths[fork]);
        }
        passed = increment_if(is_fork, passed);
        const auto& options = favorites.options;
        return select(is_zero(rank), options[0], select(is(rank, 1), options[1], options[2]));
    }

    std::array<Bytes, 256> ranks{};  // by fork, as is the next
    std::array<Bytes, 256> widths{};
    Bytes passed{};
    int met = 0;  // the most forks that any lane has passed
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola::simd
