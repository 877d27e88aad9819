// The hidden orders of the tools and the leaves (P2, P18).
#include <algorithm>
#include <iterator>
#include <numeric>

#include "games/pergola/pergola.hpp"
#include "games/pergola/steps.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

void shuffle(uint8_t* items, int size, Stream& chance) {
    for (int i = 0; i + 1 < size; ++i) std::swap(items[i], items[i + chance.below(size - i)]);
}

// Moves the hidden leaves to the front of `leaf_order`, so that they can be shuffled as one run.
int close_gaps(Supply& supply) {
    uint8_t end = 0;
    for (int stack = 0; stack < kStacks; ++stack) {
        const uint8_t begin = std::exchange(supply.next_leaf[stack], end);
        for (int i = begin; i < supply.stack_end[stack]; ++i) {
            supply.leaf_order[end++] = supply.leaf_order[i];
        }
        supply.stack_end[stack] = end;
    }
    return end;
}

}  // namespace

State Pergola::start(Stream chance) const {
    State state;
    Supply& supply = state.supply;
    std::ranges::copy(rules_.deck, supply.tool_order.begin());
    std::iota(supply.leaf_order.begin(), supply.leaf_order.end(), 0);
    int dealt = 0;
    for (int stack = 0; stack < kStacks; ++stack) {
        supply.next_leaf[stack] = static_cast<uint8_t>(dealt);
        dealt += (rules_.leaf_count + kStacks - 1 - stack) / kStacks;
        supply.stack_end[stack] = static_cast<uint8_t>(dealt);
    }
    shuffle_hidden(supply, chance);

    state.agenda.push(kTool);
    for (int stack = kStacks - 1; stack >= 0 && rules_.leaves_face_up; --stack) {
        state.agenda.push(kTurnUp + stack);
    }
    for (int space = 0; space < kSpaces; ++space) state.agenda.push(kDrawTool);
    return state;
}

// The hidden leaves must be one run from the front.
void Pergola::shuffle_hidden(Supply& supply, Stream chance) const {
    for (int begin = supply.next_tool; begin < std::ssize(rules_.deck);) {
        const int end = end_of_tool_type(supply, begin);
        shuffle(supply.tool_order.data() + begin, end - begin, chance);
        begin = end;
    }
    shuffle(supply.leaf_order.data(), supply.stack_end.back(), chance);
}

void Pergola::resample(Supply& supply, Stream chance) const {
    uint8_t* const tools = supply.tool_order.data();
    for (int begin = supply.next_tool; begin < std::ssize(rules_.deck);) {
        const int end = end_of_tool_type(supply, begin);
        // Sorted by way of a set, whose branches are easier to predict.
        std::array<uint64_t, kMaxTools / 64> set{};
        for (int i = begin; i < end; ++i) set[tools[i] / 64] |= bit(tools[i] % 64);
        for (size_t word = 0; word < set.size(); ++word) {
            for (const int tool : EachBit{set[word]})
                tools[begin++] = static_cast<uint8_t>(64 * word + tool);
        }
    }
    uint64_t leaves = 0;
    for (int i = close_gaps(supply) - 1; i >= 0; --i) leaves |= bit(supply.leaf_order[i]);
    uint8_t* next = supply.leaf_order.data();
    for (const int leaf : EachBit{leaves}) *next++ = static_cast<uint8_t>(leaf);
    shuffle_hidden(supply, chance);
}

int Pergola::end_of_tool_type(const Supply& supply, int begin) const {
    const auto type_at = [&](int place) { return rules_.tool_type[supply.tool_order[place]]; };
    int end = begin + 1;
    while (end < std::ssize(rules_.deck) && type_at(end) == type_at(begin)) ++end;
    return end;
}

void Pergola::draw(State& state, std::vector<int>* outcomes) const {
    if (outcomes != nullptr) {
        const Supply& supply = state.supply;
        const int step = state.agenda.front();
        outcomes->push_back(step == kDrawTool
                                ? supply.tool_order[supply.next_tool]
                                : rules_.tool_count +
                                      supply.leaf_order[supply.next_leaf[step - kTurnUp]]);
    }
    resume(state, kWait, 1);
}

ChanceWeights Pergola::chance_weights(const State& state) const {
    const Numbers all = hidden(state);
    const int next = state.supply.next_tool;
    const bool is_tool = state.agenda.front() == kDrawTool;
    const auto begin = all.begin() + (is_tool ? 0 : std::ssize(rules_.deck) - next);
    const auto end = is_tool ? begin + (end_of_tool_type(state.supply, next) - next) : all.end();
    ChanceWeights weights;
    for (auto outcome = begin; outcome != end; ++outcome) weights[static_cast<int>(*outcome)] = 1;
    return weights;
}

void Pergola::apply_chance(State& state, int outcome) const {
    Supply& supply = state.supply;
    if (const int step = state.agenda.front(); step == kDrawTool) {
        auto* const next = supply.tool_order.data() + supply.next_tool;
        std::swap(*next, *std::find(next, supply.tool_order.data() + kMaxTools, outcome));
    } else {
        close_gaps(supply);
        std::swap(supply.leaf_order[supply.next_leaf[step - kTurnUp]],
                  *std::ranges::find(supply.leaf_order, outcome - rules_.tool_count));
    }
    draw(state, nullptr);
}

Numbers Pergola::hidden(const State& state) const {
    Supply supply = state.supply;
    Numbers hidden(supply.tool_order.begin() + supply.next_tool,
                   supply.tool_order.begin() + std::ssize(rules_.deck));
    const int leaves = close_gaps(supply);
    for (int i = 0; i < leaves; ++i) hidden.push_back(rules_.tool_count + supply.leaf_order[i]);
    return hidden;
}

void Pergola::restore_hidden(State& state, const Numbers& order) const {
    require(std::ranges::is_permutation(order, hidden(state)), "other things are hidden here");
    Supply& supply = state.supply;
    auto next = order.begin();
    for (int i = supply.next_tool; i < std::ssize(rules_.deck); ++i, ++next) {
        require(*next < rules_.tool_count &&
                    rules_.tool_type[*next] == rules_.tool_type[supply.tool_order[i]],
                "the types of tool are out of order");
        supply.tool_order[i] = static_cast<uint8_t>(*next);
    }
    const int leaves = close_gaps(supply);
    for (int i = 0; i < leaves; ++i) {
        supply.leaf_order[i] = static_cast<uint8_t>(*next++ - rules_.tool_count);
    }
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
