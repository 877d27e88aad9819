// What an ending is worth to each seat. Every agent, reward and statistic asks here.
//
// A side is the seats that win together: one seat, a team, or the whole table.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>

#include "core/outcome.hpp"

namespace boardsim {

using Scores = std::array<int32_t, kMaxPlayers>;

// A win counts this much, which any number of sides can share evenly. Stored sums rely on it.
constexpr int whole_win(int sides) { return sides <= 4 ? 12 : 840; }

// One bit for each with the best score, and among those the best tie-break.
template <size_t kSeats, class TieBreak>
[[gnu::always_inline]] inline uint8_t best_seats(const std::array<int32_t, kSeats>& scores,
                                                 int players, TieBreak tie_break) {
    std::array<int64_t, kSeats> ranks{};
    int64_t best = INT64_MIN;
    for (const Seat seat : Each<Seat>(players)) {
        // The score has the high 32 bits, and the tie-break the low ones.
        ranks[seat] = (int64_t{scores[seat]} << 32) + (int64_t{tie_break(seat)} - INT32_MIN);
        best = ranks[seat] > best ? ranks[seat] : best;
    }
    unsigned seats = 0;
    for (const Seat seat : Each<Seat>(players)) seats |= unsigned{ranks[seat] == best} << seat;
    return static_cast<uint8_t>(seats);
}

// python/boardsim/model/sides.py lists these in the same order.
enum class Aim : uint8_t {
    kWin,      // to be the side with the best score
    kPoints,   // a high score, whatever the others have
    kSuccess,  // one side, of which the game says whether it has won
};

class Payoffs {
  public:
    // Each seat for itself. A lone player plays for points.
    explicit Payoffs(int players)
        : players_(players), sides_(players), aim_(players == 1 ? Aim::kPoints : Aim::kWin) {
        std::iota(side_of_.begin(), side_of_.end(), 0);
        weights_.fill(1);
    }

    // The sides are numbered from 0, without a gap.
    Payoffs(std::span<const int> side_of, Aim aim)
        : players_(static_cast<int>(side_of.size())),
          sides_(1 + std::ranges::max(side_of)),
          aim_(aim) {
        const auto size_of = [&](int side) {
            return static_cast<int>(std::ranges::count(side_of, side));
        };
        for (const int side : side_of) point_ = std::lcm(point_, size_of(side));
        for (const Seat seat : Each<Seat>(players_)) {
            side_of_[seat] = static_cast<uint8_t>(side_of[seat]);
            weights_[seat] = static_cast<uint8_t>(point_ / size_of(side_of[seat]));
        }
    }

    int sides() const { return sides_; }
    Aim aim() const { return aim_; }

    // A bit for each seat of each side that has won. A side's score and its tie-break are the means
    // of its seats'.
    uint8_t winners(const Scores& scores, const auto& tie_break, const auto& is_won) const {
        if (aim_ == Aim::kSuccess) return is_won() ? (1U << players_) - 1 : 0;
        if (sides_ == players_) return best_seats(scores, players_, tie_break);
        std::array<int64_t, kMaxPlayers> breaks{};
        for (const Seat seat : Each<Seat>(players_)) {
            breaks[side_of_[seat]] += int64_t{weights_[seat]} * tie_break(seat);
        }
        const auto sides_below = [&](Seat seat) {
            const auto is_below = [&](int64_t other) { return other < breaks[side_of_[seat]]; };
            return static_cast<int>(
                std::ranges::count_if(std::span(breaks).first(sides_), is_below));
        };
        return best_seats(of_sides(scores), players_, sides_below);
    }

    int sides_among(unsigned seats) const {
        unsigned sides = 0;
        for (const Seat seat : Each<Seat>(players_))
            sides |= ((seats >> seat) & 1) << side_of_[seat];
        return std::popcount(sides);
    }

    // The part of the win that goes to this seat's side, of `whole_win`.
    int win_of(unsigned winners, Seat seat) const {
        return ((winners >> seat) & 1) != 0 ? whole_win(sides_) / sides_among(winners) : 0;
    }

    // What the seat plays for, of which `unit` is a whole win or a point.
    int64_t worth(const Outcome& ending, Seat seat) const {
        return aim_ == Aim::kPoints ? of_sides(ending.scores)[seat] : win_of(ending.winners, seat);
    }

    int unit() const { return aim_ == Aim::kPoints ? point_ : whole_win(sides_); }

    // For learners. A side that wins alone gets 1, and the sides' rewards add up to 0. Without
    // rivals, a loss gets -1.
    double reward(const Outcome& ending, Seat seat) const {
        const double own = static_cast<double>(worth(ending, seat)) / unit();
        if (aim_ == Aim::kPoints) return own;
        const int shares = std::max(2, sides_);
        return (shares * own - 1) / (shares - 1);
    }

    // How a seat stands before the end, in `parts` of a point: the lead of its side over the best
    // other, or its side's score where no rival matters.
    int64_t lead(const Scores& scores, Seat seat, int parts = 1) const {
        const Scores own = of_sides(scores);
        int32_t rival = aim_ == Aim::kWin ? INT32_MIN : 0;
        for (const Seat other : Each<Seat>(aim_ == Aim::kWin ? players_ : 0)) {
            if (side_of_[other] != side_of_[seat]) rival = std::max(rival, own[other]);
        }
        return (int64_t{own[seat]} - rival) * parts / point_;
    }

  private:
    // For each seat, its side's score, of which `point_` is one point.
    Scores of_sides(const Scores& scores) const {
        if (sides_ == players_) return scores;
        Scores by_side{};
        Scores by_seat{};
        for (const Seat seat : Each<Seat>(players_)) {
            by_side[side_of_[seat]] += weights_[seat] * scores[seat];
        }
        for (const Seat seat : Each<Seat>(players_)) by_seat[seat] = by_side[side_of_[seat]];
        return by_seat;
    }

    int players_;
    int sides_;
    Aim aim_;
    int point_ = 1;  // every side's size divides it
    std::array<uint8_t, kMaxPlayers> side_of_{};
    std::array<uint8_t, kMaxPlayers> weights_{};
};

}  // namespace boardsim
