// The layout of the policy's tables, and how the best of its ratings are found.
#pragma once

#include <algorithm>
#include <cassert>
#include <climits>

#include "games/azul/policy.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::policy {

using BySize = Policy::BySize;
using SizeLanes = BySize::Lanes;

inline constexpr int kFavorites = 3;
// Of two moves, one that is rated this much higher is e times as likely to be the expert's.
inline constexpr int kLikelier = kPolicyScale * kWholeAmount;
// A move that is rated this far below the best is no favorite.
inline constexpr int kHopeless = 2 * kLikelier;
// Keeps a rating within 24 bits under absurd point values.
inline constexpr int kMostAmount = 60 * kWholeAmount;

// How many rounds the game lasts at least, after this one.
inline constexpr int kStages = 5;
// How many more turns the player can expect in this round.
inline constexpr int kTurns = 4;
// The room in a line.
inline constexpr int kRooms = kLines + 1;

// A table's place among the rows, and the range of each index.
template <int... kRanges>
struct Terms {
    int first;

    constexpr int end() const { return first + (kRanges * ...); }
    [[gnu::always_inline]] int at(auto... indexes) const {
        assert(((int{indexes} >= 0 && int{indexes} < kRanges) && ...));
        int row = 0;
        ((row = row * kRanges + indexes), ...);
        return first + row;
    }
};

// Of a source. In these rows, the entries are not for sizes, but for one more index.
inline constexpr Terms<2, 8> kLeftToRival{0};
inline constexpr Terms<2, 8> kLeftToSelf{kLeftToRival.end()};
inline constexpr Terms<2, kStages> kMarkerTaken{kLeftToSelf.end()};
inline constexpr Terms<1> kMarkerCost{kMarkerTaken.end()};
// Of a color.
inline constexpr Terms<2, kLines, 8> kDenial{kMarkerCost.end()};
inline constexpr Terms<kTurns, kRooms, 8> kRivalsRoom{kDenial.end()};
// Of a line.
inline constexpr Terms<kStages, kDestinations, kRooms> kFilling{kRivalsRoom.end()};
inline constexpr Terms<kTurns, 4, kRooms> kCrowding{kFilling.end()};
inline constexpr Terms<2> kFloorCost{kCrowding.end()};
// Of a color in a line.
inline constexpr Terms<kTurns, 8, kRooms> kFinishing{kFloorCost.end()};
inline constexpr Terms<2, kColors + 1, 2, kRooms> kWallSpace{kFinishing.end()};
inline constexpr Terms<3, kRooms> kTileWorth{kWallSpace.end()};
static_assert(kTileWorth.end() == Policy::kRows);

inline constexpr BySize kEachSize{{0, 1, 2, 3, 4, 5, 6, 7}};
// A *key* is a rating above a tag, so that the larger of two keys also tells whose it is.
inline constexpr int kNoKey = INT_MIN;
inline constexpr int kSourceBits = 4;
inline constexpr int kMoveBits = 8;
inline constexpr int kHopelessKey = (kHopeless >> kAmountBits) << kMoveBits;

// Takes one of the heuristic's values.
inline int amount_of(const Policy::Prices& prices, int worth) {
    return std::min((worth * prices.to_amount) >> 16, kMostAmount);
}

// The best keys that it has been given, found without a branch.
class Podium {
  public:
    Podium() { places_.fill({SizeLanes{} + kNoKey}); }

    // In each lane, the key sinks past the better ones.
    void enter(const BySize& keys) {
        SizeLanes key = keys.lanes;
        for (auto& [kept] : places_) {
            const SizeLanes lower = kept < key ? kept : key;
            kept = kept < key ? key : kept;
            key = lower;
        }
    }

    int take_best() {
        SizeLanes best = places_[0].lanes;
        const auto meet = [&](const SizeLanes& other) { best = best > other ? best : other; };
        meet(__builtin_shufflevector(best, best, 4, 5, 6, 7, 0, 1, 2, 3));
        meet(__builtin_shufflevector(best, best, 2, 3, 0, 1, 6, 7, 4, 5));
        meet(__builtin_shufflevector(best, best, 1, 0, 3, 2, 5, 4, 7, 6));
        const SizeLanes is_taken = places_[0].lanes == best;
        for (int place = 0; place + 1 < kFavorites; ++place) {
            places_[place].lanes = is_taken != 0 ? places_[place + 1].lanes : places_[place].lanes;
        }
        return best[0];
    }

  private:
    std::array<BySize, kFavorites> places_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul::policy
