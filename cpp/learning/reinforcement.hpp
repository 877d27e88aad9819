// Teaches the network of a designer's game a policy and its values, by proximal policy
// optimization.
#pragma once

#include "core/small_list.hpp"
#include "learning/model.hpp"

namespace boardsim::BOARDSIM_LEVEL::training {

class Reinforcement final : public Trainer {
  public:
    Reinforcement(const Shape& shape, const Weights& start)
        : shape_(shape),
          stored_(start),
          model_{{start.array("first_layer", kFirst * (1 + count_steps())), {kFeatureBits}},
                 {start.array("second_layer", size_t{kFirst} * kSecond), {kWeightBits}},
                 {start.array("heads", size_t{kFeatures} * (shape.value_heads + shape.actions)),
                  {kWeightBits}}},
          uses_(model_.first.weights.size()) {
        require(shape.steps.size() == shape.are_ordered.size(), "the inputs do not match");
    }

    void learn(const Examples& examples, const Lesson& lesson, const Stop& /*stop*/) override {
        examples.require_rows_below(uses_.size());
        std::vector<Example> order = examples.list;
        // The values must keep their share of the network as their errors shrink.
        value_weight_ = lesson.value_weight / standardize_advantages(order, lesson.least_spread);
        const auto add = [&](const Example& example) { add_gradient(examples, example, lesson); };
        const auto step = [&](float rate, int size) {
            step_first_layer(rate, static_cast<float>(size));
            model_.second.step(rate / 2);
            model_.heads.step(rate / 2);
        };
        schedule_.run(order, lesson.batch, lesson.rate, add, step);
    }

    std::shared_ptr<Weights> weights() const override {
        auto weights = std::make_shared<Weights>(stored_);
        model_.first.store(weights->change("first_layer"));
        model_.second.store(weights->change("second_layer"));
        model_.heads.store(weights->change("heads"));
        return weights;
    }

  private:
    struct Design {
        static constexpr int kFirst = learning::kFirst;
        static constexpr int kSecond = learning::kSecond;
        static constexpr int kFeatures = learning::kFeatures;
        static constexpr int kConstant = learning::kConstant;
        static constexpr bool kHasBias = true;
    };
    using Pass = Model<Design>::Pass;

    static constexpr float kClip = 0.2F;

    size_t count_steps() const { return std::reduce(shape_.steps.begin(), shape_.steps.end()); }

    // Returns their spread.
    static float standardize_advantages(std::vector<Example>& examples, float least_spread) {
        double count = 1e-9;
        double sum = 0;
        double squares = 0;
        for (const Example& example : examples) {
            if (example.moves == 0) continue;
            count += 1;
            sum += example.advantage;
            squares += double{example.advantage} * example.advantage;
        }
        const double mean = sum / count;
        // Where every game ends alike, the floor keeps mere noise from being learned.
        const double spread =
            std::sqrt(std::max(squares / count - mean * mean, 0.0)) + least_spread;
        for (Example& example : examples) {
            example.advantage = static_cast<float>((example.advantage - mean) / spread);
        }
        return static_cast<float>(spread);
    }

    void add_gradient(const Examples& examples, const Example& example, const Lesson& lesson) {
        const auto rows = examples.rows_of(example);
        Pass pass(model_, rows);
        pass.blame(example.head, value_weight_ * (pass.output(example.head) - example.worth));
        pass.blame(example.head + 1, (pass.output(example.head + 1) - example.margin) / 2);
        blame_policy(pass, example, examples.moves_of(example), lesson);
        pass.finish();
        for (const int row : rows) ++uses_[row];
    }

    void blame_policy(Pass& pass, const Example& example, std::span<const Move> moves,
                      const Lesson& lesson) const {
        if (moves.empty()) return;
        SmallList<float, kMostLegalActions> room(2 * static_cast<int>(moves.size()));
        float* const logits = room.data();
        float* const chances = logits + moves.size();
        for (size_t i = 0; i < moves.size(); ++i) {
            logits[i] = pass.output(shape_.value_heads + moves[i].action);
        }
        softmax({logits, moves.size()}, chances);
        // A move is penalized for being likely, and for being likelier than the anchor has it.
        const auto penalty = [&](size_t i) {
            return lesson.entropy * logits[i] + lesson.pull * (logits[i] - moves[i].anchor);
        };
        float mean_penalty = 0;
        for (size_t i = 0; i < moves.size(); ++i) mean_penalty += chances[i] * penalty(i);
        const float ratio = chances[example.chosen] / example.likelihood;
        const bool has_gone_far = example.advantage > 0 ? ratio > 1 + kClip : ratio < 1 - kClip;
        const float push = has_gone_far ? 0 : example.advantage * std::min(ratio, 3.0F);
        for (size_t i = 0; i < moves.size(); ++i) {
            const float error =
                chances[i] * (push + penalty(i) - mean_penalty) - (i == example.chosen ? push : 0);
            if (std::abs(error) > 1e-5F) pass.blame(shape_.value_heads + moves[i].action, error);
        }
    }

    // Of an ordered input, what is learned is the change from each step to the next, so that what
    // holds at 40 points is a first guess at 41. The bias takes up the mean of every change, or all
    // inputs would drift the same way together.
    void step_first_layer(float rate, float examples) {
        Layer<kFirst>& first = model_.first;
        const Row<kFirst> of_bias = first.gradients[0];
        Row<kFirst> bias_step = std::exchange(first.gradients[0], {});
        first.turn_into_step(0, bias_step, rate);
        for (int input = 0, begin = 1; input < std::ssize(shape_.steps); ++input) {
            const int end = begin + shape_.steps[input];
            const bool is_ordered = shape_.are_ordered[input] != 0;
            for (int row = end - 2; is_ordered && row >= begin; --row) {
                first.gradients[row].add(1, first.gradients[row + 1].data());
                uses_[row] += uses_[row + 1];
            }
            // Or an input of many steps would learn that many times as fast.
            const float gain = is_ordered ? 1 / std::sqrt(static_cast<float>(end - begin)) : 1;
            Row<kFirst> moved{};
            for (int row = begin; row < end; ++row) {
                Row<kFirst> step = std::exchange(first.gradients[row], {});
                const float share = static_cast<float>(std::exchange(uses_[row], 0)) / examples;
                step.add(-share, of_bias.data());
                first.turn_into_step(row, step, rate * gain);
                bias_step.add(-share, step.data());
                moved.add(1, step.data());
                first.move(row, is_ordered ? moved : step);
            }
            begin = end;
        }
        first.move(0, bias_step);
    }

    Shape shape_;
    Weights stored_;
    Model<Design> model_;
    std::vector<int> uses_;  // of each row of the first layer, in this batch
    Schedule schedule_;
    float value_weight_ = 1;
};

}  // namespace boardsim::BOARDSIM_LEVEL::training
