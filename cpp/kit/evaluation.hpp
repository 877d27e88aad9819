// The fitted evaluation of a designer's game: one hidden layer over what a seat sees, in integers.
// It predicts what the ending will be worth to the seat.
#pragma once

#include "agents/weights.hpp"
#include "kit/futures.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

// A value counts in these parts of a point, or of a hundredth of a win.
inline constexpr int kValueUnit = 256;

// The network's inputs: the seat's observation, each score from its own on, and its lead.
class Inputs {
  public:
    static int size(const KitGame& game) { return game.observation_size() + game.players() + 1; }

    Inputs(const KitGame& game, const State& state, const Scores& scores, Seat seat)
        : size_(size(game)) {
        const auto clamped = [](int points) {
            return static_cast<int16_t>(std::clamp(points, -INT16_MAX, +INT16_MAX));
        };
        game.observe(state, seat, numbers_.data());
        int16_t* next = numbers_.data() + game.observation_size();
        for (int later = 0; later < game.players(); ++later) {
            *next++ = clamped(scores[(seat + later) % game.players()]);
        }
        *next = clamped(static_cast<int>(game.payoffs().lead(scores, seat)));
    }

    const int16_t* begin() const { return numbers_.data(); }
    const int16_t* end() const { return begin() + size_; }

  private:
    int size_;
    std::array<int16_t, 2 * kMostSlots + kMaxPlayers + 4> numbers_;
};

inline int final_value(const KitGame& game, const State& state, Seat seat) {
    const Payoffs& payoffs = game.payoffs();
    const int whole = payoffs.aim() == Aim::kPoints ? kValueUnit : 100 * kValueUnit;
    return static_cast<int>(payoffs.worth(outcome_of(game, state), seat) * whole / payoffs.unit());
}

// python/boardsim/fitting/own_network.py writes its arrays.
class Evaluation {
  public:
    Evaluation(const KitGame& game, std::shared_ptr<const Weights> weights)
        : game_(game),
          weights_(std::move(weights)),
          steps_(weights_->array("own_steps", size_t{3} * Inputs::size(game))),
          outputs_(weights_->array("own_outputs",
                                   kScales + size_t{2} * game.players() * (kHidden + 1))) {
        size_t rows = 1;
        for (size_t i = 0; i < steps_.size(); i += 3) {
            require(steps_[i + 1] >= 0 && steps_[i + 1] < 16 && steps_[i + 2] >= 0,
                    "own_steps is out of range");
            rows += steps_[i + 2];
        }
        rows_ = weights_->array("own_inputs", rows * kHidden).data();
    }

    Scores values(const State& state) const {
        const Scores scores = standings_in(game_, state);
        Scores by_seat{};
        for (const Seat seat : Each<Seat>(game_.players()))
            by_seat[seat] = value(state, scores, seat);
        return by_seat;
    }

    int value(const State& state, const Scores& scores, Seat seat) const {
        if (state.is_over) return final_value(game_, state, seat);
        // Unsigned, so that absurd weights wrap alike on every CPU.
        std::array<uint16_t, kHidden> sums;
        std::copy_n(rows_, kHidden, sums.begin());
        const int16_t* rows = rows_;
        const int16_t* steps = steps_.data();
        // An input has a row for each step above its lowest value, and a step is a power of two.
        for (const int input : Inputs(game_, state, scores, seat)) {
            const int step = std::min<int>((input - steps[0]) >> steps[1], steps[2]);
            if (step > 0) {
                const int16_t* const row = rows + step * kHidden;
                for (int unit = 0; unit < kHidden; ++unit) sums[unit] += row[unit];
            }
            rows += steps[2] * kHidden;
            steps += 3;
        }
        // What is good for one seat is bad for the other, so each has outputs of its own: one set
        // for when it is to move, and one for when it is not. Without steps, an input is ignored.
        const int viewer = steps_[3 * kViewerInput + 2] > 0 ? seat : 0;
        const bool waits = steps_[3 * kMoverInput + 2] > 0 && KitGame::player(state) != seat;
        const int16_t* const head = &outputs_[kScales + (2 * viewer + int{waits}) * (kHidden + 1)];
        int64_t sum = int64_t{head[kHidden]} << kInputBits;
        for (int unit = 0; unit < kHidden; ++unit) {
            sum += std::max<int16_t>(static_cast<int16_t>(sums[unit]), 0) * head[unit];
        }
        const int64_t value = wide(0) + (((sum >> kInputBits) * wide(2)) >> kOutputBits);
        if (game_.payoffs().aim() == Aim::kPoints) {
            return static_cast<int>(std::clamp<int64_t>(value, -kMostValue, kMostValue));
        }
        // An open game must never seem better than a win, or a player would put the win off.
        const int64_t plausible = std::clamp<int64_t>(value, 4 * kValueUnit, 96 * kValueUnit);
        return static_cast<int>(plausible + std::clamp<int64_t>((value - plausible) / 8,
                                                                -2 * kValueUnit, 2 * kValueUnit));
    }

  private:
    static constexpr int kHidden = 64;
    static constexpr int kScales = 4;
    static constexpr int kViewerInput = 1;
    static constexpr int kMoverInput = 2;
    static constexpr int kInputBits = 10;
    static constexpr int kOutputBits = 13;
    static constexpr int kMostValue = KitGame::kMostPoints * kValueUnit;

    // The mean value and its spread take two numbers each.
    int64_t wide(int place) const { return int64_t{outputs_[place]} * 32768 + outputs_[place + 1]; }

    const KitGame& game_;
    std::shared_ptr<const Weights> weights_;
    std::span<const int16_t> steps_;
    std::span<const int16_t> outputs_;
    const int16_t* rows_ = nullptr;
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
