// Any agent: a native one, or a foreign one, which a user has written in Python or compiled.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "agents/spec.hpp"
#include "engine/any_state.hpp"

namespace boardsim {

// A batched agent's games are played in blocks of so many deals.
inline constexpr uint64_t kBatchDeals = 256;

struct BatchShape {
    size_t rows;
    size_t observation;
    size_t actions;
};

// Fills in a batch's observations and masks, row by row.
using BatchWriter = std::function<void(int16_t*, bool*)>;

struct ForeignAgent {
    // Takes a state in which all that is hidden has been drawn again, the seat's stream and the
    // deal. The caller checks the answer.
    std::function<int(std::unique_ptr<AnyState>, Stream&, uint64_t)> ask;
    bool is_python;
    // A batched agent has this in place of `ask`. It returns an answer for each row.
    std::function<std::vector<int64_t>(BatchShape, const BatchWriter&)> ask_batch = nullptr;
};

struct AnyAgentSpec : AgentSpec {
    std::shared_ptr<const ForeignAgent> foreign = nullptr;  // in place of a native agent
};

// One seat's agent, for games that Python steps through.
class AnyAgent {
  public:
    virtual ~AnyAgent() = default;
    // `actions` have been played so far in this game.
    virtual Action choose(const AnyState& state, uint32_t actions, const Context& context) = 0;
    virtual Ranking rank(const AnyState& state, const Context& context) = 0;
};

// A foreign agent has answered with an illegal action, which is also how a compiled one fails.
struct AgentFailure : std::exception {
    AgentFailure(uint64_t in_deal, Seat by_seat, int64_t with_answer,
                 std::shared_ptr<const AnyState> at)
        : deal(in_deal), seat(by_seat), answer(with_answer), state(std::move(at)) {}

    const char* what() const noexcept override { return "an agent chose an illegal action"; }

    int setup = 0;
    uint64_t deal;
    Seat seat;
    int64_t answer;
    std::shared_ptr<const AnyState> state;
};

}  // namespace boardsim
