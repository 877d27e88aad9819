// Teaches a built-in game's policy to give the expert's move the highest rating.
#pragma once

#include "agents/training.hpp"
#include "learning/model.hpp"

namespace boardsim::BOARDSIM_LEVEL::training {

class Imitation final : public Trainer {
  public:
    // Without a policy to start from, it rates all moves alike.
    Imitation(const Weights& start, size_t size)
        : stored_(blank(size)),
          layer_((start.has("policy") ? start : stored_).array("policy", size),
                 {kPolicyBits, kMostPolicyWeight}) {}

    void learn(const Examples& examples, const Lesson& lesson, const Stop& stop) override {
        examples.require_rows_below(layer_.weights.size() * kRowSize);
        require(examples.numbers.size() == examples.rows.size(), "the examples are not choices");
        std::vector<Example> order = examples.list;
        const auto add = [&](const Example& choice) { add_gradient(examples, choice); };
        const auto step = [&](float rate, int) {
            layer_.step(rate, kDecay);
            stop.poll();
        };
        schedule_.run(order, kBatch, lesson.rate, add, step);
    }

    std::shared_ptr<Weights> weights() const override {
        auto weights = std::make_shared<Weights>(stored_);
        layer_.store(weights->change("policy"));
        return weights;
    }

  private:
    static Weights blank(size_t size) {
        Weights weights;
        weights.add_zeros("policy", size);
        return weights;
    }

    static constexpr int kRowSize = 8;
    static constexpr int kBatch = 128;
    static constexpr float kDecay = 0.002F;

    // Each move has as many terms. A term's row is the place of a weight, and its number an amount.
    void add_gradient(const Examples& examples, const Example& choice) {
        const auto places = examples.rows_of(choice);
        const float* const amounts = examples.numbers_of(choice);
        const auto at = [&](auto& rows, size_t term) -> float& {
            return rows[places[term] / kRowSize][places[term] % kRowSize];
        };
        std::vector<float> ratings(places.size() / TermList::kCapacity);
        for (size_t term = 0; term < places.size(); ++term) {
            ratings[term / TermList::kCapacity] += at(layer_.weights, term) * amounts[term];
        }
        std::vector<float> errors(ratings.size());
        softmax(ratings, errors.data());
        errors[choice.chosen] -= 1;
        for (size_t term = 0; term < places.size(); ++term) {
            at(layer_.gradients, term) += errors[term / TermList::kCapacity] * amounts[term];
        }
    }

    Weights stored_;
    Layer<kRowSize> layer_;
    Schedule schedule_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::training
