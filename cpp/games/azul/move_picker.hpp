// The order in which alpha-beta tries its moves.
#pragma once

#include <algorithm>
#include <array>
#include <climits>

#include "games/azul/lookahead.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

// Which moves have refuted others in this search, in the units of the policy. Taking so many tiles
// of a color for a line tends to be as good or bad in the positions nearby.
class History {
  public:
    void clear() { merits_ = {}; }
    int merit(const Lookahead& ahead, Move move) const { return merits_[place(ahead, move)]; }

    // The closer a merit is to its limit, the less it moves.
    void add(const Lookahead& ahead, Move move, int change) {
        int& merit = merits_[place(ahead, move)];
        merit += change - merit * std::abs(change) / kLimit;
    }

  private:
    static constexpr int kLimit = 2 * kPolicyScale;
    static constexpr int kSizes = 8;

    static int place(const Lookahead& ahead, Move move) {
        const State& state = ahead.state();
        const int tiles = static_cast<int>(of_color(state.table.tiles[move.source], move.color));
        const int size = std::min(tiles, kSizes);
        const int side = int{state.player == ahead.seat()};
        return ((side * kColors + move.color) * kDestinations + move.line) * kSizes + size - 1;
    }

    std::array<int, size_t{2} * kColors * kDestinations * kSizes> merits_{};
};

// Yields the likeliest move first. Most searches want only a few, so it sorts nothing.
class MovePicker {
  public:
    MovePicker(const Lookahead& ahead, const History& history) {
        ahead.list_moves(rated_);
        const int count = rated_.moves.size();
        for (int i = 0; i < count; ++i) {
            keys_[i] = (rated_.values[i] + history.merit(ahead, rated_.moves[i])) * kPlaces + i;
        }
        std::fill_n(keys_.begin() + count, kStride, INT_MIN);
    }

    // Goes on to the next move, if there is one.
    bool advance() {
        std::array<int, kStride> most;
        most.fill(INT_MIN);
        for (int first = 0; first < rated_.moves.size(); first += kStride) {
            for (int i = 0; i < kStride; ++i) {
                most[i] =
                    std::max(most[i], keys_[first + i] < current_ ? keys_[first + i] : INT_MIN);
            }
        }
        int best = INT_MIN;
        for (const int key : most) best = std::max(best, key);
        best_ = std::max(best_, best);
        current_ = best;
        return best != INT_MIN;
    }

    Move move() const { return rated_.moves[current_ & (kPlaces - 1)]; }
    // How far it is rated below the first.
    int gap() const { return (best_ >> kPlaceBits) - (current_ >> kPlaceBits); }

  private:
    // A key is a rating above the move's place in the list, so no two are equal.
    static constexpr int kPlaceBits = 9;
    static constexpr int kPlaces = 1 << kPlaceBits;
    static_assert(Azul::MoveList::kCapacity <= kPlaces);
    // So many keys are compared at once.
    static constexpr int kStride = 16;

    Rated rated_;
    std::array<int, Azul::MoveList::kCapacity + kStride> keys_;
    int best_ = INT_MIN;
    int current_ = INT_MAX;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
