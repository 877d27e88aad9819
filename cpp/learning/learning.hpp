// What every trainer learns from, and the network by which a designer's game is played.
//
//   inputs --one row each--> first layer (128) --> second layer (32)
//                                  |                    |
//                                  +---- features ------+--> value heads, and one head per action
//
// An input is cut into steps, and has a row of weights for each step above its lowest. Agents play
// in integers. The trainer uses floats, but in one fixed order, so every CPU fits the same weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "agents/weights.hpp"
#include "core/stop.hpp"

namespace boardsim::learning {

// python/boardsim/agents/own_weights.py has the same numbers.
inline constexpr int kFirst = 128;
inline constexpr int kSecond = 32;
inline constexpr int kFeatures = kFirst + kSecond;
// This feature is always 1, and so is the bias of all that reads it.
inline constexpr int kConstant = kFirst - 1;
// A feature or a row holds its number times 2^10, and any other weight times 2^13.
inline constexpr int kFeatureBits = 10;
inline constexpr int kWeightBits = 13;

struct Features {
    alignas(64) std::array<int16_t, kFeatures> numbers;
};

struct Shape {
    std::vector<int> steps;  // of each input
    std::vector<int> are_ordered;
    int value_heads;
    int actions;
};

// Where a view of a built-in game stands. A position has one for each seat, and the next follows.
struct Moment {
    uint8_t seat;
    uint8_t seats;
    bool awaits_chance;
    bool is_played_well;  // another position follows, and no action explored on the way there
};

// Of a view that no network is asked about.
inline constexpr uint16_t kNoHead = UINT16_MAX;

// What a seat saw at one moment, what it chose if it had a choice, and what came of it.
struct Example {
    uint32_t first_row;
    uint32_t first_move;
    uint16_t rows;
    uint16_t moves;
    uint16_t chosen;   // among those
    uint16_t head;     // of its worth. That of its margin is the next
    float likelihood;  // of the choice, when it was made
    float worth;
    float margin;
    float advantage;
    float luck;  // from here to the seat's next example
    uint32_t first_number;
    Moment moment;
};

struct Move {
    uint16_t action;
    float anchor;  // the logit of an earlier policy, which this one is drawn toward
};

struct Examples {
    std::span<const uint16_t> rows_of(const Example& example) const {
        return std::span(rows).subspan(example.first_row, example.rows);
    }
    std::span<const Move> moves_of(const Example& example) const {
        return std::span(moves).subspan(example.first_move, example.moves);
    }
    const float* numbers_of(const Example& example) const { return &numbers[example.first_number]; }

    void add(Example example, std::span<const uint16_t> its_rows, std::span<const Move> its_moves,
             std::span<const float> its_numbers = {}) {
        example.first_number = static_cast<uint32_t>(numbers.size());
        numbers.insert(numbers.end(), its_numbers.begin(), its_numbers.end());
        example.first_row = static_cast<uint32_t>(rows.size());
        example.first_move = static_cast<uint32_t>(moves.size());
        example.rows = static_cast<uint16_t>(its_rows.size());
        example.moves = static_cast<uint16_t>(its_moves.size());
        list.push_back(example);
        rows.insert(rows.end(), its_rows.begin(), its_rows.end());
        moves.insert(moves.end(), its_moves.begin(), its_moves.end());
    }

    void extend(const Examples& later) {
        for (Example example : later.list) {
            example.first_row += rows.size();
            example.first_move += moves.size();
            example.first_number += numbers.size();
            list.push_back(example);
        }
        rows.insert(rows.end(), later.rows.begin(), later.rows.end());
        moves.insert(moves.end(), later.moves.begin(), later.moves.end());
        numbers.insert(numbers.end(), later.numbers.begin(), later.numbers.end());
    }

    void require_rows_below(size_t end) const {
        require(rows.empty() || std::ranges::max(rows) < end,
                "the examples are of another network");
    }

    void clear() {
        numbers.clear();
        list.clear();
        rows.clear();
        moves.clear();
    }

    std::vector<Example> list;
    std::vector<uint16_t> rows;
    std::vector<Move> moves;
    std::vector<float> numbers;  // as prediction.hpp and imitation.hpp say
};

struct Lesson {
    float rate;
    float trace;    // only for a prediction. The rest is only for reinforcement
    float entropy;  // the reward for keeping one's choices open
    float pull;     // toward the anchor
    float value_weight;
    float least_spread;  // of the advantages
    int batch;
};

class Trainer {
  public:
    virtual ~Trainer() = default;
    // One pass over them.
    virtual void learn(const Examples& examples, const Lesson& lesson, const Stop& stop) = 0;
    virtual std::shared_ptr<Weights> weights() const = 0;
};

// All that is compiled for each CPU level.
struct Kernels {
    void (*activate)(const int16_t* first, const int16_t* second, std::span<const uint16_t> rows,
                     Features& features);
    // Gives each of these heads, times 2^(kFeatureBits + kWeightBits).
    void (*read)(const Features& features, const int16_t* heads, std::span<const int> which,
                 int* outputs);
    // Whether any slot is below its low, or above it by more than its span. Eight divides the size.
    bool (*has_stray)(const int64_t* slots, const int64_t* lows, const uint64_t* spans,
                      size_t size);
    std::unique_ptr<Trainer> (*make_trainer)(const Shape& shape, const Weights& start);
};

}  // namespace boardsim::learning
