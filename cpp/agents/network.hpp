// The fitted evaluation: a network over the features of one player's side, in integers.
//
// It has a head for each source of points, which predicts how many more units of it the player
// will get. The heads are weighed by what the rules in force pay for a unit, so the evaluation
// follows changed point values without being fitted again.
//
// A game may have two networks: a small one, which `skilled` can afford, and a large one for
// `expert`. The large one's inputs begin with those of the small one, and it has a second layer.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>

#include "agents/network_arrays.hpp"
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

    FixedList<uint16_t, 168> active;
};

// A bucket is a stage of the game, and each has a second layer and output weights of its own. The
// shape of a large network names its `Smaller` one.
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
                const Part part = part_at(rows + feature * Shape::kHidden, i);
                sums.parts[i] = lanes::settled(sums.parts[i] + part);
            }
        }

        Sums sums;
        const int16_t* rows;
    };

    // `worth` is what a unit of each head pays, in 1/16 points.
    Network(const std::shared_ptr<const Weights>& weights,
            const std::array<int, Shape::kHeads>& worth)
        : weights_(playable(weights)),
          rows_(weights_->array(Shape::kNames.inputs, Stored::kInputSize).data()) {
        if constexpr (kSecond > 0) {
            second_ = weights_->array(Shape::kNames.second, Stored::kSecondSize).data();
        }
        auto weight = weights_->array(Shape::kNames.outputs, Stored::kOutputSize).begin();
        for (Head& head : heads_) {
            std::array<int64_t, Stored::kOutputRow> sums{};
            for (const int paid : worth) {
                for (int64_t& sum : sums) sum += int64_t{paid} * *weight++;
            }
            const auto scaled = [&](int i) { return sums[i] * kPoint / (16 << kOutputBits); };
            int64_t largest = 0;
            for (int i = 0; i < kHidden + kSecond; ++i)
                largest = std::max(largest, std::abs(scaled(i)));
            head.unit = static_cast<int32_t>(1 + largest / INT16_MAX);
            for (int i = 0; i < kHidden + kSecond; ++i) {
                const int place = i < kHidden ? i : 2 * i - kHidden;
                head.weights[place] = static_cast<int16_t>(scaled(i) / head.unit);
            }
            head.bias = static_cast<int32_t>(scaled(kHidden + kSecond));
        }
    }

    // The points still to come.
    [[gnu::always_inline]] int value(const Sums& sums, int bucket) const {
        const Head& head = heads_[bucket];
        Sums hidden;
        lanes::Quads products{};
#pragma GCC unroll 16
        for (size_t i = 0; i < sums.parts.size(); ++i) {
            hidden.parts[i] = lanes::positive_part(sums.parts[i]);
            products += lanes::multiply_pairs(hidden.parts[i], part_at(head.weights.data(), i));
        }
        if constexpr (kSecond > 0) products += second_products(hidden, bucket);
        const auto total = static_cast<int32_t>(lanes::sum(products) * head.unit);
        return head.bias + total / (1 << kInputBits);
    }

  private:
    using Stored = Arrays<Shape>;
    static constexpr int kHidden = Shape::kHidden;
    static constexpr int kSecond = Shape::kSecond;
    static_assert(kSecond % 16 == 0, "it must fill whole registers at every CPU level");

    struct alignas(64) Head {
        // A unit of the second layer fills a quad, so its weight is followed by a 0.
        std::array<int16_t, kHidden + 2 * kSecond> weights;
        int32_t unit;  // of the weights, which is 1 unless the point values are huge
        int32_t bias;
    };

    static Part part_at(const int16_t* numbers, size_t index) {
        Part part;
        std::memcpy(&part, numbers + index * kPartSize, sizeof part);
        return part;
    }

    // Each pair of hidden units is spread over a register, and meets its weights for all units.
    [[gnu::always_inline]] lanes::Quads second_products(const Sums& hidden, int bucket) const {
        constexpr size_t kParts = 2 * kSecond / kPartSize;
        const int16_t* weights = second_ + bucket * kSecond * kHidden;
        const auto pairs = std::bit_cast<std::array<uint32_t, kHidden / 2>>(hidden);
        std::array<lanes::Quads, kParts> units{};
#pragma GCC unroll 4
        for (const uint32_t pair : pairs) {
            const auto spread = Part(lanes::Quads{} + pair);
#pragma GCC unroll 8
            for (size_t i = 0; i < kParts; ++i) {
                units[i] += lanes::multiply_pairs(spread, part_at(weights, i));
            }
            weights += 2 * kSecond;
        }
        lanes::Quads products{};
        for (size_t i = 0; i < kParts; ++i) {
            const Part active = lanes::positive_part(Part(units[i] >> kSecondBits));
            products += lanes::multiply_pairs(active, part_at(&heads_[bucket].weights[kHidden], i));
        }
        return products;
    }

    static std::shared_ptr<const Weights> playable(const std::shared_ptr<const Weights>& weights) {
        if (weights->has(Shape::kNames.inputs) || !Stored::is_in(*weights)) return weights;
        return std::make_shared<const Weights>(Stored::grown_from(*weights));
    }

    std::shared_ptr<const Weights> weights_;
    const int16_t* rows_;
    const int16_t* second_ = nullptr;
    std::array<Head, Shape::kBuckets> heads_{};
};

}  // namespace boardsim::BOARDSIM_LEVEL
