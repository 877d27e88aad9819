// Asks a network about a game in every lane. The lanes answer its questions together, and each
// then adds up its own answers.
#pragma once

#include "agents/network.hpp"
#include "core/lane_values.hpp"

namespace boardsim::BOARDSIM_LEVEL::lanes {

// The input that each question turns on.
template <int kQuestions>
using LaneAnswers = std::array<Values, kQuestions>;

// The twin of Questions.
struct LaneQuestions {
    void answer(Bytes value, int size) { exactly(min(value, all(size - 1)), size); }

    void exactly(Bytes value, int size) {
        *next++ = Values::widen(value) + first;
        first += size;
    }

    Values* next;
    int first;
};

template <class Shape>
[[gnu::always_inline]] inline auto add_answers(const Network<Shape>& network,
                                               const typename Network<Shape>::Sums& start,
                                               const auto& answers, int lane) {
    typename Network<Shape>::Adder adder(network, start, 0);
#pragma GCC unroll 16
    for (const Values& answer : answers) adder.take(static_cast<uint16_t>(answer[lane]));
    return adder.sums;
}

}  // namespace boardsim::BOARDSIM_LEVEL::lanes
