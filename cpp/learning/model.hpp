// The one trainer: a network in floats, its gradients, and Adam. What it is to learn is said by
// reinforcement.hpp, prediction.hpp and imitation.hpp.
//
//   inputs --one row each--> first layer --> second layer
//                                 |               |
//                                 +-- features ---+--> heads
#pragma once

#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/lanes.hpp"
#include "core/random.hpp"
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

// How a file holds a layer: each weight times 2^bits, up to `most`.
struct Storage {
    int bits;
    int most = 32000;
    int row_size = 0;  // if its rows are shorter than the layer's
};

template <int kSize>
struct Layer {
    static constexpr float kDamping = 0.9F;

    Layer(std::span<const int16_t> stored, const Storage& storage)
        : scale(static_cast<float>(1 << storage.bits)),
          most(static_cast<float>(storage.most) / scale),
          row_size(storage.row_size > 0 ? storage.row_size : kSize),
          weights(stored.size() / row_size),
          gradients(weights.size()),
          means(weights.size()),
          squares(weights.size()) {
        for (size_t i = 0; i < stored.size(); ++i) {
            weights[i / row_size][i % row_size] = static_cast<float>(stored[i]) / scale;
        }
    }

    // Adam's step for one row, in the place of its gradient.
    void turn_into_step(int row, Row<kSize>& gradient, float rate) {
        float* __restrict const mean = means[row].data();
        float* __restrict const square = squares[row].data();
        const float forgetting = forgets;
        for (int i = 0; i < kSize; ++i) {
            // The tiny parts keep these from fading into denormal numbers, which are slow.
            mean[i] += 0.1F * (gradient[i] + 1e-15F - mean[i]);
            square[i] += forgetting * (gradient[i] * gradient[i] + 1e-15F - square[i]);
            gradient[i] = -rate * mean[i] / (std::sqrt(square[i]) + 1e-3F);
        }
    }

    void move(int row, const Row<kSize>& step) {
        const float limit = most;
        for (int i = 0; i < kSize; ++i) {
            weights[row][i] = std::min(std::max(weights[row][i] + step[i], -limit), limit);
        }
    }

    // `decay` draws each weight toward 0, by that share of the rate.
    void step(float rate, float decay = 0) {
        step(rate, decay, [] {});
    }

    // Inputs are never negative, so most of a gradient points along their mean. Full steps that way
    // soon turn a unit off for all examples, and then it never learns again. `damp` shortens that
    // part, of the gradient and of the step.
    void step(float rate, float decay, const auto& damp) {
        damp();
        for (int row = 0; row < std::ssize(weights); ++row)
            turn_into_step(row, gradients[row], rate);
        damp();
        for (int row = 0; row < std::ssize(weights); ++row) {
            if (decay > 0) gradients[row].add(-rate * decay, weights[row].data());
            move(row, gradients[row]);
            gradients[row] = {};
        }
    }

    // For a layer that has a row for each input. Only the direction of `mean` counts.
    void damp_across_rows(std::span<const float> mean) {
        Row<kSize> along{};
        float length = 1e-6F;
        for (size_t row = 0; row < mean.size(); ++row) {
            along.add(mean[row], gradients[row].data());
            length += mean[row] * mean[row];
        }
        for (size_t row = 0; row < mean.size(); ++row) {
            gradients[row].add(-kDamping * mean[row] / length, along.data());
        }
    }

    // For a layer that has a row for each unit, in stacks that each have a mean of their own.
    void damp_within_rows(const auto& mean_of_stack) {
        const size_t units = gradients.size() / mean_of_stack.size();
        for (size_t row = 0; row < gradients.size(); ++row) {
            Row<kSize> mean;
            std::copy_n(mean_of_stack[row / units].begin(), kSize, mean.begin());
            const float along = gradients[row].dot(mean.data()) / (mean.dot(mean.data()) + 1e-6F);
            gradients[row].add(-kDamping * along, mean.data());
        }
    }

    void store(std::span<int16_t> stored) const {
        for (size_t row = 0; row < weights.size(); ++row) {
            for (size_t i = 0; i < row_size; ++i) {
                const auto raised = static_cast<int>(weights[row][i] * scale + 32768.5F);
                stored[row * row_size + i] = static_cast<int16_t>(raised - 32768);
            }
        }
    }

    float scale;
    float most;
    size_t row_size;
    float forgets = 0.01F;  // of the size of past gradients, at each step
    std::vector<Row<kSize>> weights, gradients, means, squares;
};

// `Design` has the sizes kFirst, kSecond and kFeatures, and names the feature that is always 1.
// With kHasBias, row 0 of the first layer is always added.
template <class Design>
struct Model {
    static constexpr int kFirst = Design::kFirst;
    static constexpr int kSecond = Design::kSecond;
    static constexpr int kFeatures = Design::kFeatures;

    // One example on its way through the layers and back.
    class Pass {
      public:
        // There may be several second layers, and `stack` picks one.
        Pass(Model& model, std::span<const uint16_t> rows, int stack = 0)
            : model_(model), rows_(rows), first_unit_(stack * kSecond), sums_(model.sum_of(rows)) {
            for (int i = 0; i < kFirst; ++i) features_[i] = std::max(sums_[i], 0.0F);
            features_[Design::kConstant] = 1;
            for (int unit = 0; unit < kSecond; ++unit) {
                const float sum = model.second.weights[first_unit_ + unit].dot(features_.data());
                features_[kFirst + unit] = std::max(sum, 0.0F);
            }
        }

        float output(int head) const { return model_.heads.weights[head].dot(features_.data()); }

        const Row<kFeatures>& features() const { return features_; }

        // `error` is how the loss grows with that output.
        void blame(int head, float error) {
            model_.heads.gradients[head].add(error, features_.data());
            back_.add(error, model_.heads.weights[head].data());
        }

        // Hands all the blame on to the two layers.
        void finish() {
            Row<kFirst> back;
            std::copy_n(back_.begin(), kFirst, back.begin());
            for (int unit = 0; unit < kSecond; ++unit) {
                if (features_[kFirst + unit] == 0) continue;
                const float error = back_[kFirst + unit];
                model_.second.gradients[first_unit_ + unit].add(error, features_.data());
                back.add(error, model_.second.weights[first_unit_ + unit].data());
            }
            for (int i = 0; i < kFirst; ++i) back[i] = sums_[i] > 0 ? back[i] : 0;
            Row<kFirst>* const gradients = model_.first.gradients.data();
            if constexpr (Design::kHasBias) gradients[0].add(1, back.data());
            for (const int row : rows_) gradients[row].add(1, back.data());
        }

      private:
        Model& model_;
        std::span<const uint16_t> rows_;
        int first_unit_;
        Row<kFirst> sums_;
        Row<kFeatures> features_{};
        Row<kFeatures> back_{};
    };

    // A part at a time, which fits into the registers.
    Row<kFirst> sum_of(std::span<const uint16_t> rows) const {
        constexpr int kParts = kFirst % (8 * kWidth) == 0 ? 8 : 4;
        Row<kFirst> sums;
        for (int begin = 0; begin < kFirst; begin += kParts * kWidth) {
            std::array<Floats, kParts> part{};
            const auto add = [&](int row) {
#pragma GCC unroll 8
                for (int i = 0; i < kParts; ++i)
                    part[i] += floats_at(&first.weights[row][begin + i * kWidth]);
            };
            if constexpr (Design::kHasBias) add(0);
            for (const int row : rows) add(row);
            std::memcpy(&sums[begin], part.data(), sizeof part);
        }
        return sums;
    }

    Layer<kFirst> first;
    Layer<kFirst> second;
    Layer<kFeatures> heads;
};

// Deals examples into batches, and times the steps.
class Schedule {
  public:
    explicit Schedule(uint64_t seed = 0) : stream(DealKey(seed, 0).chance()) {}

    // Calls `add` for each item in a random order, and `step(rate, items)` after each batch.
    template <class Item>
    void run(std::vector<Item>& items, int batch_size, float rate, const auto& add,
             const auto& step) {
        const int size = static_cast<int>(items.size());
        for (int i = 1; i < size; ++i) std::swap(items[i], items[stream.below(i + 1)]);
        const int batches = std::max(1, size / batch_size);
        for (int batch = 0; size > 0 && batch < batches; ++batch) {
            const int begin = size / batches * batch;
            const int end = batch + 1 == batches ? size : begin + size / batches;
            for (int i = begin; i < end; ++i) add(items[i]);
            // Adam's squares start at 0, so its first steps would be too long.
            step(rate * std::min(1.0F, static_cast<float>(++steps_) / 100), end - begin);
        }
    }

    Stream stream;

  private:
    int steps_ = 0;
};

// Turns logits into chances.
inline void softmax(std::span<const float> logits, float* chances) {
    const float best = std::ranges::max(logits);
    float total = 0;
    for (size_t i = 0; i < logits.size(); ++i) total += chances[i] = exponential(logits[i] - best);
    for (size_t i = 0; i < logits.size(); ++i) chances[i] /= total;
}

}  // namespace boardsim::BOARDSIM_LEVEL::training
