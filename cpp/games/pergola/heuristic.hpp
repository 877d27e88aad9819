// What `greedy` makes of a Pergola action. The reference engine has its twin in Python.
#pragma once

#include "games/pergola/pergola.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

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

    std::array<int, kJars> jar_rate_{};  // for one thing
    std::array<int, kBonuses> bonus_rate_{};
    int usual_jar_ = 0;
    int usual_bonus_ = 0;
    int usual_insect_;
    std::array<int, kMaxTurns + 1> jar_share_{};    // of a usual jar, by the bees still needed
    std::array<int, kMaxTurns + 1> bonus_share_{};  // of a usual bonus, by the steps left
    std::array<int, kBeePerches> bee_share_{};      // of a plant's points, while it is not full
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
