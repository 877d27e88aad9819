// The streams of many deals in a row. Making them together takes a fraction of the time, as those
// of a single deal are one long chain of multiplications.
#pragma once

#include <array>

#include "core/lanes.hpp"
#include "core/random.hpp"

namespace boardsim::BOARDSIM_LEVEL::lanes {

template <int kMostSeats>
class DealKeys {
  public:
    static constexpr int kDeals = kLanes;

    void make(uint64_t seed, uint64_t first_deal, int players) {
        const uint64_t run = keys::of_run(seed);
        Longs deals{};
        for (int i = 0; i < kWidth; ++i) deals[i] = first_deal + i;
        Row games;
        for (size_t i = 0; i < games.size(); ++i) games[i] = keys::of_game(run, deals + i * kWidth);
        for (int role = 0; role <= players; ++role) {
            for (size_t i = 0; i < games.size(); ++i) low_[role][i] = keys::low(games[i], role);
            for (size_t i = 0; i < games.size(); ++i)
                high_[role][i] = keys::high(run, low_[role][i]);
        }
    }

    // `deal` counts from the first.
    Stream chance(size_t deal) const { return stream(keys::kChanceRole, deal); }
    Stream seat(size_t deal, Seat seat) const { return stream(keys::role_of(seat), deal); }

  private:
    static constexpr int kWidth = kLanes / 8;
    using Row = std::array<Longs, kDeals / kWidth>;

    Stream stream(uint64_t role, size_t deal) const {
        return keys::stream(low_[role][deal / kWidth][deal % kWidth],
                            high_[role][deal / kWidth][deal % kWidth]);
    }

    std::array<Row, 1 + kMostSeats> low_{};
    std::array<Row, 1 + kMostSeats> high_{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::lanes
