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

  private:
    class Appraisal;

    // What one more of a thing earns from the jars and bonuses that a player has, and half of what
    // it would from the others.
    struct Earning {
        int16_t sure;
        int16_t hoped;
    };
    using Earnings = std::array<Earning, kThings>;

    void add_earnings(Rate rate, int place);

    std::array<Earnings, 1 << kRates> earnings_{};  // by the set of both
    bool pays_for_plants_ = false;
    int usual_jar_ = 0;
    int usual_bonus_ = 0;
    int usual_insect_;
    std::array<int, kMaxTurns + 1> jar_share_{};    // of a usual jar, by the bees still needed
    std::array<int, kMaxTurns + 1> bonus_share_{};  // of a usual bonus, by the steps left
    std::array<int, kBeePerches> bee_share_{};      // of a plant's points, while it is not full
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
