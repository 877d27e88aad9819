// What a balance study measures.
#include "games/pergola/pergola.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

// Each thing that can be picked has two features: how often it was, and how often it was on offer.
constexpr int kFirstItem = kInsects;
constexpr int kFirstSpace = kFirstItem + 2 * kItems;
constexpr int kFirstTool = kFirstSpace + 2 * kSpaces;

}  // namespace

int32_t Pergola::standing(const State& state, Seat seat) const {
    std::array<int32_t, kLines> lines{};
    return score_garden(rules_.points, state.gardens[seat], lines) + rules_.seat_bonus[seat];
}

int Pergola::num_features() const { return kFirstTool + 2 * rules_.tool_count; }

Names Pergola::feature_names() const {
    Names names{"insects butterflies", "insects ladybugs", "insects bees"};
    const auto add_pick = [&](const char* kind, const std::string& thing) {
        names.push_back(kind + thing);
        names.push_back(kind + thing + " offered");
    };
    for (const char* item : kItemNames) add_pick("item ", item);
    for (const char* action : kSpaceActionNames) add_pick("action ", action);
    for (int tool = 1; tool <= rules_.tool_count; ++tool) add_pick("tool ", std::to_string(tool));
    return names;
}

void Pergola::count_move(const State& state, Move move, bool, std::span<int32_t> features) const {
    if (state.agenda.front() != kTool) return;
    for (int space = 0; space < kSpaces; ++space) {
        const auto count = [&](int first, int thing) {
            features[first + 2 * thing] += int{space == move - rules_.actions.take};
            ++features[first + 2 * thing + 1];
        };
        const int tool = state.supply.row[space];
        for (const Item item : rules_.tools[tool]) count(kFirstItem, item);
        count(kFirstSpace, rules_.action_order[space]);
        count(kFirstTool, tool);
    }
}

void Pergola::count_end(const State& state, Seat seat, std::span<int32_t> features) {
    for (const Insect insect : kEachInsect) features[insect] = state.gardens[seat].insects[insect];
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
