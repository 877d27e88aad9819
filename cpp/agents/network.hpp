// The fitted evaluation: one hidden layer over the features of one player's side, in integers.
//
// It has a head for each source of points, which predicts how many more units of it the player
// will get. The heads are weighed by what the rules in force pay for a unit, so the evaluation
// follows changed point values without being fitted again.
//
// A game may have two networks: a small one, which `skilled` can afford, and a large one for
// `expert`. The large one's inputs begin with those of the small one.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>

#include "agents/weights.hpp"
#include "core/fixed_list.hpp"
#include "core/lanes.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// Evaluations count in these parts of a point.
inline constexpr int kPoint = 64;

// A game describes a position by answering the same questions in the same order, such as how many
// tiles are on the floor. Each question has a group of the network's inputs, one for each answer.
template <class Sink>
class Questions {
  public:
    explicit Questions(int first) : first_(first) {}

    // Turns on input `value` of the next group of `size` inputs, or its last if `value` is larger.
    [[gnu::always_inline]] void answer(int value, int size) {
        exactly(std::min(value, size - 1), size);
    }

    // The same for a value that is known to be in the group. With a size of 0, the next question
    // uses this group too.
    [[gnu::always_inline]] void exactly(int value, int size) {
        static_cast<Sink*>(this)->take(static_cast<size_t>(first_) + static_cast<unsigned>(value));
        first_ += size;
    }

    // Passes over inputs that are answered elsewhere.
    void skip(int size) { first_ += size; }

    int size() const { return first_; }

  private:
    int first_;
};

struct FeatureList : Questions<FeatureList> {
    FeatureList() : Questions(0) {}
    void take(size_t feature) { active.push_back(static_cast<uint16_t>(feature)); }

    FixedList<uint16_t, 128> active;
};

// `Shape` has kFeatures, kHidden, kBuckets and kHeads. A bucket is a stage of the game, and each
// has output weights of its own. The shape of a large network also names its `Smaller` one.
template <class Shape>
concept Large = requires { typename Shape::Smaller; };

template <class Shape>
class Network {
  public:
    // Unsigned, so that absurd weights wrap alike on every CPU.
    using Part = lanes::Halves;
    static constexpr int kPartSize = lanes::kLanes / 2;

    static_assert(Shape::kHidden % 32 == 0, "it must fill whole registers at every CPU level");

    // The hidden layer before its activation.
    struct Sums {
        std::array<Part, Shape::kHidden / kPartSize> parts;
    };

    // Adds up the answers as they come, in registers.
    struct Adder : Questions<Adder> {
        Adder(const Network& network, const Sums& start, int first)
            : Questions<Adder>(first), sums(start), rows(network.rows_) {}

        [[gnu::always_inline]] void take(size_t feature) {
#pragma GCC unroll 16
            for (size_t i = 0; i < sums.parts.size(); ++i) {
                Part part;
                std::memcpy(&part, rows + feature * Shape::kHidden + i * kPartSize, sizeof part);
                sums.parts[i] += part;
            }
        }

        Sums sums;
        const int16_t* rows;
    };

    // `worth` is what a unit of each head pays, in 1/16 points.
    Network(const std::shared_ptr<const Weights>& weights,
            const std::array<int, Shape::kHeads>& worth)
        : weights_(enlarged_if_small(weights)),
          rows_(weights_->array(kInputs, size_t{Shape::kFeatures} * Shape::kHidden).data()) {
        auto weight = weights_->array(kOutputs, kOutputRows * (Shape::kHidden + 1)).begin();
        for (Head& head : heads_) {
            std::array<int64_t, Shape::kHidden + 1> sums{};
            for (const int paid : worth) {
                for (int64_t& sum : sums) sum += int64_t{paid} * *weight++;
            }
            const auto scaled = [&](int i) { return sums[i] * kPoint / (16 * kOutputScale); };
            int64_t largest = 0;
            for (int i = 0; i < Shape::kHidden; ++i)
                largest = std::max(largest, std::abs(scaled(i)));
            head.unit = static_cast<int32_t>(1 + largest / INT16_MAX);
            for (int i = 0; i < Shape::kHidden; ++i) {
                head.weights[i] = static_cast<int16_t>(scaled(i) / head.unit);
            }
            head.bias = static_cast<int32_t>(scaled(Shape::kHidden));
        }
    }

    // The points still to come.
    [[gnu::always_inline]] int value(const Sums& sums, int bucket) const {
        const Head& head = heads_[bucket];
        lanes::Quads products{};
#pragma GCC unroll 16
        for (size_t i = 0; i < sums.parts.size(); ++i) {
            Part weights;
            std::memcpy(&weights, &head.weights[i * kPartSize], sizeof weights);
            products += lanes::multiply_pairs(lanes::positive_part(sums.parts[i]), weights);
        }
        return head.bias + static_cast<int32_t>(lanes::sum(products) * head.unit) / kInputScale;
    }

  private:
    // The weight files hold the fitted numbers times these.
    static constexpr int kInputScale = 128;
    static constexpr int kOutputScale = 1024;
    static constexpr const char* kInputs = Large<Shape> ? "large_inputs" : "inputs";
    static constexpr const char* kOutputs = Large<Shape> ? "large_outputs" : "outputs";
    static constexpr size_t kOutputRows = size_t{Shape::kBuckets} * Shape::kHeads;

    struct alignas(64) Head {
        std::array<int16_t, Shape::kHidden> weights;
        int32_t unit;  // of the weights, which is 1 unless the point values are huge
        int32_t bias;
    };

    // Weights may have only the small network. Filled up with zeros, it is a large one.
    static std::shared_ptr<const Weights> enlarged_if_small(
        std::shared_ptr<const Weights> weights) {
        if constexpr (Large<Shape>) {
            if (weights->has(kInputs)) return weights;
            constexpr size_t kFew = Shape::Smaller::kHidden;
            constexpr size_t kMany = Shape::kHidden;
            const auto inputs = weights->array("inputs", Shape::Smaller::kFeatures * kFew);
            const auto outputs = weights->array("outputs", kOutputRows * (kFew + 1));
            Numbers wide_inputs(Shape::kFeatures * kMany);
            Numbers wide_outputs(kOutputRows * (kMany + 1));
            for (size_t i = 0; i < inputs.size(); ++i) {
                wide_inputs[i / kFew * kMany + i % kFew] = inputs[i];
            }
            for (size_t i = 0; i < outputs.size(); ++i) {
                const size_t unit = i % (kFew + 1);
                const size_t place = unit == kFew ? kMany : unit;  // The bias stays last.
                wide_outputs[i / (kFew + 1) * (kMany + 1) + place] = outputs[i];
            }
            return std::make_shared<const Weights>(
                Fields{{kInputs, wide_inputs}, {kOutputs, wide_outputs}});
        }
        return weights;
    }

    std::shared_ptr<const Weights> weights_;
    const int16_t* rows_;
    std::array<Head, Shape::kBuckets> heads_{};
};

}  // namespace boardsim::BOARDSIM_LEVEL
