// Learns a policy and its values from examples, by Adam.
#pragma once

#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/lanes.hpp"
#include "core/random.hpp"
#include "core/small_list.hpp"
#include "learning/learning.hpp"

namespace boardsim::BOARDSIM_LEVEL::training {

using namespace learning;  // NOLINT(google-build-using-namespace)

using Floats = float __attribute__((vector_size(std::min(lanes::kLanes, 32))));
using FourFloats = float __attribute__((vector_size(16)));
inline constexpr int kWidth = sizeof(Floats) / sizeof(float);

inline Floats floats_at(const float* numbers) {
    Floats floats;
    std::memcpy(&floats, numbers, sizeof floats);
    return floats;
}

// Every loop here either works on each number by itself, or adds up in one order whatever the width
// of a vector.
template <int kSize>
struct alignas(64) Row : std::array<float, kSize> {
    [[gnu::always_inline]] void add(float factor, const float* other) {
#pragma GCC unroll 40
        for (int i = 0; i < kSize; i += kWidth) {
            const Floats sum = floats_at(this->data() + i) + factor * floats_at(other + i);
            std::memcpy(this->data() + i, &sum, sizeof sum);
        }
    }

    [[gnu::always_inline]] float dot(const float* other) const {
        std::array<Floats, 16 / kWidth> sums{};
#pragma GCC unroll 40
        for (int i = 0; i < kSize; i += kWidth) {
            sums[i % 16 / kWidth] += floats_at(this->data() + i) * floats_at(other + i);
        }
        const auto [a, b, c, d] = std::bit_cast<std::array<FourFloats, 4>>(sums);
        const FourFloats four = (a + c) + (b + d);
        return (four[0] + four[2]) + (four[1] + four[3]);
    }
};

// For x up to 0. The library's may differ in its last bit from one machine to another.
inline float exponential(float x) {
    const float twos = std::max(x, -60.0F) * 1.442695F;
    const int whole = static_cast<int>(twos) - 1;
    const float part = twos - static_cast<float>(whole);
    const float power = 1 + part * (0.695502F + part * (0.226270F + part * 0.078024F));
    return power * std::bit_cast<float>((whole + 127) << 23);
}

template <int kSize>
struct Layer {
    Layer(std::span<const int16_t> stored, int bits)
        : scale(static_cast<float>(1 << bits)),
          weights(stored.size() / kSize),
          gradients(weights.size()),
          means(weights.size()),
          squares(weights.size()) {
        for (size_t i = 0; i < stored.size(); ++i) {
            weights[i / kSize][i % kSize] = static_cast<float>(stored[i]) / scale;
        }
    }

    // Adam's step for one row, in the place of its gradient.
    void turn_into_step(int row, Row<kSize>& gradient, float rate) {
        float* __restrict const mean = means[row].data();
        float* __restrict const square = squares[row].data();
        for (int i = 0; i < kSize; ++i) {
            // The tiny parts keep these from fading into denormal numbers, which are slow.
            mean[i] += 0.1F * (gradient[i] + 1e-15F - mean[i]);
            square[i] += 0.01F * (gradient[i] * gradient[i] + 1e-15F - square[i]);
            gradient[i] = -rate * mean[i] / (std::sqrt(square[i]) + 1e-3F);
        }
    }

    void move(int row, const Row<kSize>& step) {
        const float most = 32000 / scale;
        for (int i = 0; i < kSize; ++i) {
            weights[row][i] = std::min(std::max(weights[row][i] + step[i], -most), most);
        }
    }

    void step(float rate) {
        for (int row = 0; row < std::ssize(weights); ++row) {
            turn_into_step(row, gradients[row], rate);
            move(row, gradients[row]);
            gradients[row] = {};
        }
    }

    void store(std::span<int16_t> stored) const {
        for (size_t row = 0; row < weights.size(); ++row) {
            for (int i = 0; i < kSize; ++i) {
                const auto raised = static_cast<int>(weights[row][i] * scale + 32768.5F);
                stored[row * kSize + i] = static_cast<int16_t>(raised - 32768);
            }
        }
    }

    float scale;
    std::vector<Row<kSize>> weights, gradients, means, squares;
};

class FloatTrainer final : public Trainer {
  public:
    FloatTrainer(const Shape& shape, const Weights& start)
        : shape_(shape),
          stored_(start),
          first_(start.array("first_layer", kFirst * (1 + count_steps())), kFeatureBits),
          second_(start.array("second_layer", size_t{kFirst} * kSecond), kWeightBits),
          heads_(start.array("heads", size_t{kFeatures} * (shape.value_heads + shape.actions)),
                 kWeightBits),
          uses_(first_.weights.size()) {
        require(shape.steps.size() == shape.are_ordered.size(), "the inputs do not match");
    }

    void learn(const Examples& examples, const Lesson& lesson) override {
        require(std::ranges::all_of(examples.rows, [&](size_t row) { return row < uses_.size(); }),
                "the examples are of another network");
        std::vector<Example> order = examples.list;
        const int size = static_cast<int>(order.size());
        for (int i = 1; i < size; ++i) std::swap(order[i], order[stream_.below(i + 1)]);
        // The values must keep their share of the network as their errors shrink.
        value_weight_ = lesson.value_weight / standardize_advantages(order, lesson.least_spread);
        const int batches = std::max(1, size / lesson.batch);
        for (int batch = 0; size > 0 && batch < batches; ++batch) {
            const int begin = size / batches * batch;
            const int end = batch + 1 == batches ? size : begin + size / batches;
            for (int i = begin; i < end; ++i) add_gradient(examples, order[i], lesson);
            // Adam's squares start at 0, so its first steps would be too long.
            const float rate = lesson.rate * std::min(1.0F, static_cast<float>(++steps_) / 100);
            step_first_layer(rate, static_cast<float>(end - begin));
            second_.step(rate / 2);
            heads_.step(rate / 2);
        }
    }

    std::shared_ptr<Weights> weights() const override {
        auto weights = std::make_shared<Weights>(stored_);
        first_.store(weights->change("first_layer"));
        second_.store(weights->change("second_layer"));
        heads_.store(weights->change("heads"));
        return weights;
    }

  private:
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
        const Row<kFirst> sums = sum_of(rows);
        Row<kFeatures> features;
        for (int i = 0; i < kFirst; ++i) features[i] = std::max(sums[i], 0.0F);
        features[kConstant] = 1;
        for (int unit = 0; unit < kSecond; ++unit) {
            features[kFirst + unit] = std::max(second_.weights[unit].dot(features.data()), 0.0F);
        }

        Row<kFeatures> back{};
        const auto blame = [&](int head, float error) {
            heads_.gradients[head].add(error, features.data());
            back.add(error, heads_.weights[head].data());
        };
        const auto output = [&](int head) { return heads_.weights[head].dot(features.data()); };
        blame(example.head, value_weight_ * (output(example.head) - example.worth));
        blame(example.head + 1, (output(example.head + 1) - example.margin) / 2);
        blame_policy(example, examples.moves_of(example), lesson, output, blame);

        Row<kFirst> first_back;
        std::copy_n(back.begin(), kFirst, first_back.begin());
        for (int unit = 0; unit < kSecond; ++unit) {
            if (features[kFirst + unit] == 0) continue;
            second_.gradients[unit].add(back[kFirst + unit], features.data());
            first_back.add(back[kFirst + unit], second_.weights[unit].data());
        }
        for (int i = 0; i < kFirst; ++i) first_back[i] = sums[i] > 0 ? first_back[i] : 0;
        first_.gradients[0].add(1, first_back.data());
        for (const int row : rows) {
            first_.gradients[row].add(1, first_back.data());
            ++uses_[row];
        }
    }

    // A part at a time, which fits into the registers.
    Row<kFirst> sum_of(std::span<const uint16_t> rows) const {
        Row<kFirst> sums;
        for (int first = 0; first < kFirst; first += 8 * kWidth) {
            std::array<Floats, 8> part;
#pragma GCC unroll 8
            for (int i = 0; i < 8; ++i) part[i] = floats_at(&first_.weights[0][first + i * kWidth]);
            for (const int row : rows) {
#pragma GCC unroll 8
                for (int i = 0; i < 8; ++i)
                    part[i] += floats_at(&first_.weights[row][first + i * kWidth]);
            }
            std::memcpy(&sums[first], part.data(), sizeof part);
        }
        return sums;
    }

    void blame_policy(const Example& example, std::span<const Move> moves, const Lesson& lesson,
                      const auto& output, const auto& blame) const {
        if (moves.empty()) return;
        SmallList<float, kMostLegalActions> room(2 * static_cast<int>(moves.size()));
        float* const logits = room.data();
        float* const chances = logits + moves.size();
        float best = -1e9F;
        for (size_t i = 0; i < moves.size(); ++i) {
            logits[i] = output(shape_.value_heads + moves[i].action);
            best = std::max(best, logits[i]);
        }
        float total = 0;
        for (size_t i = 0; i < moves.size(); ++i)
            total += chances[i] = exponential(logits[i] - best);
        // A move is penalized for being likely, and for being likelier than the anchor has it.
        const auto penalty = [&](size_t i) {
            return lesson.entropy * logits[i] + lesson.pull * (logits[i] - moves[i].anchor);
        };
        float mean_penalty = 0;
        for (size_t i = 0; i < moves.size(); ++i)
            mean_penalty += (chances[i] /= total) * penalty(i);
        const float ratio = chances[example.chosen] / example.likelihood;
        const bool has_gone_far = example.advantage > 0 ? ratio > 1 + kClip : ratio < 1 - kClip;
        const float push = has_gone_far ? 0 : example.advantage * std::min(ratio, 3.0F);
        for (size_t i = 0; i < moves.size(); ++i) {
            const float error =
                chances[i] * (push + penalty(i) - mean_penalty) - (i == example.chosen ? push : 0);
            if (std::abs(error) > 1e-5F) blame(shape_.value_heads + moves[i].action, error);
        }
    }

    // Of an ordered input, what is learned is the change from each step to the next, so that what
    // holds at 40 points is a first guess at 41. The bias takes up the mean of every change, or all
    // inputs would drift the same way together.
    void step_first_layer(float rate, float examples) {
        const Row<kFirst> of_bias = first_.gradients[0];
        Row<kFirst> bias_step = std::exchange(first_.gradients[0], {});
        first_.turn_into_step(0, bias_step, rate);
        for (int input = 0, begin = 1; input < std::ssize(shape_.steps); ++input) {
            const int end = begin + shape_.steps[input];
            const bool is_ordered = shape_.are_ordered[input] != 0;
            for (int row = end - 2; is_ordered && row >= begin; --row) {
                first_.gradients[row].add(1, first_.gradients[row + 1].data());
                uses_[row] += uses_[row + 1];
            }
            // Or an input of many steps would learn that many times as fast.
            const float gain = is_ordered ? 1 / std::sqrt(static_cast<float>(end - begin)) : 1;
            Row<kFirst> moved{};
            for (int row = begin; row < end; ++row) {
                Row<kFirst> step = std::exchange(first_.gradients[row], {});
                const float share = static_cast<float>(std::exchange(uses_[row], 0)) / examples;
                step.add(-share, of_bias.data());
                first_.turn_into_step(row, step, rate * gain);
                bias_step.add(-share, step.data());
                moved.add(1, step.data());
                first_.move(row, is_ordered ? moved : step);
            }
            begin = end;
        }
        first_.move(0, bias_step);
    }

    Shape shape_;
    Weights stored_;
    Layer<kFirst> first_;
    Layer<kFirst> second_;
    Layer<kFeatures> heads_;
    std::vector<int> uses_;  // of each row of the first layer, in this batch
    Stream stream_ = DealKey(0, 0).chance();
    int steps_ = 0;
    float value_weight_ = 1;
};

}  // namespace boardsim::BOARDSIM_LEVEL::training
