// The vocabulary that all games share.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace boardsim {

// Things that are numbered get an enum of their own, here and in each game. It serves as an index
// and in arithmetic, but neither a bare number nor another kind of thing can be passed for it.
enum Seat : int { kFirstSeat };  // NOLINT(performance-enum-size): bytes would cost conversions
// A move's number, which is below the game's num_actions().
enum Action : int {};  // NOLINT(performance-enum-size)

// Walks the first so many of a kind: `for (const Seat seat : Each<Seat>(players))`.
template <class Kind>
class Each {
  public:
    struct Iterator {
        int index;

        constexpr Kind operator*() const { return static_cast<Kind>(index); }
        constexpr void operator++() { ++index; }
        constexpr bool operator!=(Iterator end) const { return index < end.index; }
    };

    constexpr explicit Each(int count) : count_(count) {}
    constexpr Iterator begin() const { return {0}; }
    constexpr Iterator end() const { return {count_}; }

  private:
    int count_;
};

constexpr Seat next_seat(Seat seat, int players) {
    return Seat{seat + 1 == players ? 0 : seat + 1};
}

inline constexpr int kMaxPlayers = 8;
// Of a built-in game, in any one position. A designer's may have more, which then need the heap.
inline constexpr int kMostLegalActions = 512;

// The outcomes that a chance event can have, each with its relative likelihood.
using ChanceWeights = std::map<int, int>;

using Names = std::vector<std::string>;
// The name and the size of each part of an observation, in order.
using ObservationParts = std::vector<std::pair<std::string, int>>;

}  // namespace boardsim
