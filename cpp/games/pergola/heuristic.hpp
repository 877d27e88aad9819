// What `greedy` makes of a Pergola action. The reference engine has its twin in Python.
#pragma once

#include "games/pergola/pergola.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

// How many of each thing a garden usually has at the end, and gains in 16 turns.
inline constexpr std::array<int, kThings> kUsualCount{6, 6, 8, 20, 5, 4, 4, 3, 3,
                                                      2, 8, 6, 5,  2, 2, 4, 1};

// Values count in sixteenths of a point.
class Heuristic {
  public:
    explicit Heuristic(const Pergola& game);

    // The value of 256 points.
    static int point() { return 256 * 16; }
    void rate(const Pergola& game, const State& state, const Pergola::MoveList& moves,
              int* values) const;
    // The legal moves of the highest value. It is faster than listing and rating them all.
    void list_best(const Pergola& game, const State& state, Pergola::MoveList& best) const;

  private:
    class Appraisal;

    // What one more of a thing earns from the jars and bonuses that a player has, and half of what
    // it would from the others.
    struct Earning {
        int16_t sure;
        int16_t hoped;
    };
    using Earnings = std::array<Earning, kThings>;

    // By kind: the value of an insect on a perch, at the place that `seat_place` gives.
    using Seats = std::array<std::array<int, 2 * kMaxLevel + 4>, kInsects>;
    static constexpr int kFullHope = 8;

    void add_earnings(Rate rate, int place);
    static Seats value_seats(const Points& points, int hope);
    // Calls `rate_from(first, value_of)` once. `value_of` takes an action's number less `first`.
    void appraise(const Rules& rules, const State& state, const auto& rate_from) const;

    std::array<Earnings, 1 << kRates> earnings_{};  // by the set of both
    bool pays_for_plants_ = false;
    int usual_jar_ = 0;
    int usual_bonus_ = 0;
    int usual_insect_;
    std::array<int, kMaxTurns + 1> jar_share_{};    // of a usual jar, by the bees still needed
    std::array<int, kMaxTurns + 1> bonus_share_{};  // of a usual bonus, by the steps left
    std::array<Seats, kFullHope + 1> seats_;        // by hope
    std::array<uint32_t, kInsects> pads_of_{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
