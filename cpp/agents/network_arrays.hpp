// How the files of weights hold a network of agents/network.hpp.
//
// A `Shape` has kFeatures, kHidden, kSecond, kBuckets, kHeads and kNames. It may name an `Older`
// one, whose inputs and units are the first of its own.
#pragma once

#include <algorithm>
#include <vector>

#include "agents/weights.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// The arrays hold the fitted numbers times two to these powers.
inline constexpr int kInputBits = 7;
inline constexpr int kSecondBits = 10;
inline constexpr int kOutputBits = 10;
inline constexpr int kMostInput = 500;

struct ArrayNames {
    const char* inputs;
    const char* outputs;
    const char* second;
};
// Those of each design in python/boardsim/agents/weights.py.
inline constexpr ArrayNames kValue1{"inputs", "outputs", ""};
inline constexpr ArrayNames kValue2{"large_inputs", "large_outputs", ""};
inline constexpr ArrayNames kValue3{"deep_inputs", "deep_outputs", "deep_second"};

template <class Shape>
struct Arrays {
    static constexpr size_t kHidden = Shape::kHidden;
    static constexpr size_t kSecond = Shape::kSecond;
    // A row of outputs reads both layers, and ends with its bias.
    static constexpr size_t kOutputRow = kHidden + kSecond + 1;
    static constexpr size_t kInputSize = Shape::kFeatures * kHidden;
    static constexpr size_t kSecondSize = Shape::kBuckets * kSecond * kHidden;
    static constexpr size_t kOutputSize = Shape::kBuckets * Shape::kHeads * kOutputRow;

    static bool is_in(const Weights& weights) {
        if constexpr (requires { typename Shape::Older; }) {
            if (Arrays<typename Shape::Older>::is_in(weights)) return true;
        }
        return weights.has(Shape::kNames.inputs);
    }

    // This network. An older one is filled up with zeros, and then gives the values that it did.
    // Without either, it is blank.
    static Weights grown_from(const Weights& weights) {
        constexpr ArrayNames kNames = Shape::kNames;
        Weights grown;
        grown.add_zeros(kNames.inputs, kInputSize);
        grown.add_zeros(kNames.outputs, kOutputSize);
        if (kSecond > 0) grown.add_zeros(kNames.second, kSecondSize);
        if (weights.has(kNames.inputs)) {
            for (const std::string& name : grown.names()) {
                const auto array = grown.change(name);
                std::ranges::copy(weights.array(name, array.size()), array.begin());
            }
        } else if constexpr (requires { typename Shape::Older; }) {
            copy_older<typename Shape::Older>(weights, grown);
        }
        return grown;
    }

    // The second layer is stored as it is played: by bucket, by pair of inputs, and then by unit.
    static size_t second_place(size_t by_unit) {
        const size_t bucket = by_unit / (kSecond * kHidden);
        const size_t unit = by_unit / kHidden % kSecond;
        const size_t input = by_unit % kHidden;
        return ((bucket * kHidden / 2 + input / 2) * kSecond + unit) * 2 + input % 2;
    }

    static std::vector<int16_t> second_by_unit(const Weights& weights) {
        std::vector<int16_t> rows(kSecondSize);
        if constexpr (kSecond > 0) {
            const auto stored = weights.array(Shape::kNames.second, kSecondSize);
            for (size_t i = 0; i < rows.size(); ++i) rows[i] = stored[second_place(i)];
        }
        return rows;
    }

    static void set_second([[maybe_unused]] Weights& weights, std::span<const int16_t> rows) {
        if constexpr (kSecond > 0) {
            const auto stored = weights.change(Shape::kNames.second);
            for (size_t i = 0; i < rows.size(); ++i) stored[second_place(i)] = rows[i];
        }
    }

  private:
    template <class Older>
    static void copy_older(const Weights& weights, Weights& grown) {
        static_assert(Older::kSecond == 0);
        constexpr size_t kFew = Older::kHidden;
        Weights older = Arrays<Older>::grown_from(weights);
        const auto inputs = older.change(Older::kNames.inputs);
        const auto wide_inputs = grown.change(Shape::kNames.inputs);
        for (size_t i = 0; i < inputs.size(); ++i) {
            wide_inputs[i / kFew * kHidden + i % kFew] = inputs[i];
        }
        const auto outputs = older.change(Older::kNames.outputs);
        const auto wide_outputs = grown.change(Shape::kNames.outputs);
        for (size_t i = 0; i < outputs.size(); ++i) {
            const size_t unit = i % (kFew + 1);
            const size_t place = unit == kFew ? kOutputRow - 1 : unit;
            wide_outputs[i / (kFew + 1) * kOutputRow + place] = outputs[i];
        }
    }
};

}  // namespace boardsim::BOARDSIM_LEVEL
