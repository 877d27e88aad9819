// What `skilled` and `expert` make of an Azul position: each board as it would stand if the round
// ended now, and the points that a fitted network expects it to add.
#pragma once

#include <array>

#include "agents/spec.hpp"
#include "agents/training.hpp"
#include "games/azul/crowd_inputs.hpp"
#include "games/azul/prospects.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

// Values one seat's board, by the point values that the seat plays for.
template <class Shape>
class Evaluator {
  public:
    using Sight = std::conditional_t<Large<Shape>, Contest, Offer>;

    // An outlook, and what it adds to the hidden layer.
    struct Survey : Outlook {
        // A search meets the same board again and again, mostly at the same stage.
        mutable Prospects::Known prospects;
        Network<Shape>::Sums sums;
    };

    Evaluator(const Azul& valued, const AgentSpec& spec)
        : rules_(valued.rules()),
          heuristic_(valued),
          prospects_(valued),
          network_(spec.weights, head_worth(rules_)) {}

    void survey(const State& state, Seat seat, Survey& survey) const {
        survey.wall_points = survey.spilled = 0;
        survey.prospects = {};
        const Board& board = state.boards[seat];
        Adder adder(network_, {}, 0);
        const Wall wall = ask_of_board(adder, rules_, heuristic_, board, survey);
        if constexpr (Large<Shape>) {
            adder.skip(SmallShape::kTableFeatures);
            ask_more_of_board(adder, rules_, heuristic_, state, board, wall, survey);
            adder.skip(LargeShape::kMoreTableFeatures);
            ask_of_grades(adder, rules_, heuristic_, board, wall, survey);
        }
        survey.sums = adder.sums;
    }

    // In 1/kPoint. The large network needs a `crowd` with three players or more.
    [[gnu::always_inline]] int value(const State& state, Seat seat, const Survey& survey,
                                     const Outlooks& outlooks, const Sight& offer,
                                     const Crowd* crowd = nullptr) const {
        const Board& board = state.boards[seat];
        const int certain =
            next_score(rules_, board, survey) + survey.bonus_points + rules_.seat_bonus[seat];
        if (offer.bucket == 0) return kPoint * certain;
        Adder adder(network_, survey.sums, SmallShape::kBoardFeatures);
        ask_of_table(adder, rules_, state, seat, survey, offer);
        if constexpr (Large<Shape>) {
            adder.skip(LargeShape::kMoreBoardFeatures);
            ask_more_of_table(adder, rules_, state, seat, outlooks, offer);
            adder.skip(LargeShape::kGradeFeatures);
            ask_of_reach(adder, rules_, state, seat, outlooks, offer);
            if (crowd != nullptr) ask_of_crowd(adder, rules_, state, seat, outlooks, offer, *crowd);
        }
        return kPoint * certain + prospects_.value(board, offer.bucket, survey.prospects) +
               network_.value(adder.sums, offer.bucket);
    }

  private:
    using Adder = Network<Shape>::Adder;

    Rules rules_;
    Heuristic heuristic_;
    Prospects prospects_;
    Network<Shape> network_;
};

TrainingView<LargeShape> training_view(const Azul& game, const State& state, Seat seat);

}  // namespace boardsim::BOARDSIM_LEVEL::azul
