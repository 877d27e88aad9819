#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/outcome.hpp"
#include "games/pergola/garden.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

// The steps of docs/spec/pergola-protocol.md. One that takes an argument has a code for each value.
enum Step : uint8_t {
    kDone,
    kDrawTool,
    kTool,
    kOrder,
    kGift,
    kJarStep,
    kSwap,
    kSettle,
    kBirdStep,
    kFrogStep,
    kDropStep,
    kRepeatFrog,
    kRepeatDrop,
    kAnyInsect,
    kBonusStep,
    kEndTurn,
    kRefill,
    kTurnUp,                             // plus the stack
    kTakeLeaf = kTurnUp + kStacks,       // plus the stack
    kFlutterStep = kTakeLeaf + kStacks,  // plus the moves left
    kDouble = kFlutterStep + 3,          // plus the insect
    kGain = kDouble + 3,                 // plus the item
    kGainInsect = kGain + 12,
    kSteps = kGainInsect + 3
};

// Up to eight steps, with the next in the lowest byte.
struct Agenda {
    uint64_t steps = 0;

    int front() const { return static_cast<int>(steps & 0xFF); }
    void pop() { steps >>= 8; }
    void push(int step) { steps = (steps << 8) | static_cast<uint64_t>(step); }
};

// Actions `first + i`, for each bit i of `bits`.
struct Options {
    int first = 0;
    uint64_t bits = 0;
};

// A flutter can offer more actions than one word holds.
using OptionGroups = std::array<Options, kInsects>;

// The actions of such groups, in ascending order.
struct ActionSet {
    OptionGroups groups;

    int size() const {
        return std::popcount(groups[0].bits) + std::popcount(groups[1].bits) +
               std::popcount(groups[2].bits);
    }

    Action operator[](unsigned place) const {
        const unsigned first = std::popcount(groups[0].bits);
        const unsigned second = first + std::popcount(groups[1].bits);
        const int group = int{place >= first} + int{place >= second};
        const std::array<unsigned, kInsects> before{0, first, second};
        return Action{groups[group].first + nth_bit(groups[group].bits, place - before[group])};
    }
};

struct Spot {
    Insect insect = kNoInsect;
    uint8_t perch = 0;
};

// What lies in the middle of the table.
struct Supply {
    std::array<uint8_t, kSpaces> row{kNone, kNone, kNone, kNone};
    std::array<uint8_t, kStacks> tops{kNone, kNone, kNone};
    // A stack hides leaf_order[next_leaf] up to leaf_order[stack_end].
    std::array<uint8_t, kStacks> next_leaf{};
    std::array<uint8_t, kStacks> stack_end{};
    std::array<uint8_t, kConditions> dragonflies_taken{};
    uint8_t next_tool = 0;
    std::array<uint8_t, kMaxTools> tool_order{};
    std::array<uint8_t, kMaxLeaves> leaf_order{};

    bool hides_leaf(int stack) const { return next_leaf[stack] < stack_end[stack]; }

    // P5
    void refill_row() {
        auto tools = std::bit_cast<uint32_t>(row);
        const uint32_t empty = tools & 0x80808080;  // No tool's number has its top bit set.
        const uint32_t moving = empty ^ (empty - 1);
        tools = (tools & ~moving) | ((tools << 8) & moving) | tool_order[next_tool++];
        row = std::bit_cast<std::array<uint8_t, kSpaces>>(tools);
    }
};

// All but the gardens.
struct TurnState {
    Agenda agenda;
    OptionGroups waiting;  // the legal actions
    int round = 1;
    Seat player = kFirstSeat;
    uint8_t taken = kNone;
    Spot lifted;
    Spot moved;
    Supply supply;
};

struct State : TurnState {
    std::array<Garden, kMostSeats> gardens;
};

// All that one player's turn can change.
class Snapshot {
  public:
    explicit Snapshot(const State& state) : turn_(state), garden_(state.gardens[state.player]) {}

    void restore(State& state) const {
        static_cast<TurnState&>(state) = turn_;
        state.gardens[turn_.player] = garden_;
    }

  private:
    TurnState turn_;
    Garden garden_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
