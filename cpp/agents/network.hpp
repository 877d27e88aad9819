// The fitted evaluation: one hidden layer over the features of one player's side, in integers.
//
// It has a head for each source of points, which predicts how many more units of it the player
// will get. The heads are weighed by what the rules in force pay for a unit, so the evaluation
// follows changed point values without being fitted again.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/fields.hpp"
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

    int size() const { return first_; }

  private:
    int first_;
};

struct FeatureList : Questions<FeatureList> {
    FeatureList() : Questions(0) {}
    void take(size_t feature) { active.push_back(static_cast<uint16_t>(feature)); }

    FixedList<uint16_t, 64> active;
};

// `Shape` has kFeatures, kHidden, kBuckets and kHeads. A bucket is a stage of the game, and each
// has output weights of its own.
template <class Shape>
class Network {
  public:
    using Part = int16_t __attribute__((vector_size(lanes::kLanes)));
    static constexpr int kPartSize = lanes::kLanes / 2;

    // The hidden layer before its activation.
    struct Sums {
        std::array<Part, Shape::kHidden / kPartSize> parts;
    };

    // Adds up the answers as they come, in registers.
    struct Adder : Questions<Adder> {
        Adder(const Network& network, const Sums& start, int first)
            : Questions<Adder>(first), sums(start), rows(network.rows_->data()) {}

        [[gnu::always_inline]] void take(size_t feature) {
            for (size_t i = 0; i < sums.parts.size(); ++i) sums.parts[i] += rows[feature].parts[i];
        }

        Sums sums;
        const Sums* rows;
    };

    // `worth` is what a unit of each head pays, in 1/16 points. A twin with the same weights lends
    // its hidden layer, which would not fit in the fastest cache twice.
    Network(const Fields& weights, const std::array<int, Shape::kHeads>& worth, const Network* twin)
        : rows_(twin != nullptr ? twin->rows_ : read_rows(weights)) {
        constexpr int kOutputs = Shape::kBuckets * Shape::kHeads * (Shape::kHidden + 1);
        const auto outputs = read_list(weights, "outputs", {kOutputs, kOutputs}, {-32767, 32767});
        auto weight = outputs.begin();
        for (Head& head : heads_) {
            std::array<int64_t, Shape::kHidden + 1> sums{};
            for (const int paid : worth) {
                for (int64_t& sum : sums) sum += int64_t{paid} * *weight++;
            }
            for (int i = 0; i < Shape::kHidden; ++i) {
                head.weights[i] = static_cast<int32_t>(sums[i] * kPoint / (16 * kOutputScale));
            }
            head.bias = static_cast<int32_t>(sums.back() * kPoint / (16 * kOutputScale));
        }
    }

    // The points still to come.
    int value(const Sums& sums, int bucket) const {
        const Head& head = heads_[bucket];
        const auto hidden = std::bit_cast<std::array<int16_t, Shape::kHidden>>(sums);
        uint32_t total = 0;  // Unsigned, so that absurd point values wrap alike on every CPU.
        for (int i = 0; i < Shape::kHidden; ++i) {
            total += static_cast<uint32_t>(std::max<int16_t>(hidden[i], 0)) *
                     static_cast<uint32_t>(head.weights[i]);
        }
        return head.bias + static_cast<int32_t>(total) / kInputScale;
    }

  private:
    // The weight files hold the fitted numbers times these.
    static constexpr int kInputScale = 128;
    static constexpr int kOutputScale = 1024;

    struct alignas(64) Head {
        std::array<int32_t, Shape::kHidden> weights;
        int32_t bias;
    };

    static std::shared_ptr<const std::vector<Sums>> read_rows(const Fields& weights) {
        constexpr int kInputs = Shape::kFeatures * Shape::kHidden;
        const auto inputs = read_list(weights, "inputs", {kInputs, kInputs}, {-500, 500});
        auto rows = std::make_shared<std::vector<Sums>>(size_t{Shape::kFeatures});
        for (int i = 0; i < kInputs; ++i) {
            (*rows)[i / Shape::kHidden].parts[i % Shape::kHidden / kPartSize][i % kPartSize] =
                static_cast<int16_t>(inputs[i]);
        }
        return rows;
    }

    std::shared_ptr<const std::vector<Sums>> rows_;
    std::array<Head, Shape::kBuckets> heads_{};
};

}  // namespace boardsim::BOARDSIM_LEVEL
