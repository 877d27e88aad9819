// States to and from Fields. A garden's fields carry its seat, as in "magnolias 0".
#include <algorithm>
#include <iterator>
#include <numeric>
#include <string>

#include "games/pergola/pergola.hpp"
#include "games/pergola/steps.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

constexpr Range kByte{0, 255};
constexpr Range kPlantCount{0, kMaxLevel};

// The first and the last perch of each plant that holds bees.
struct BeePlant {
    const char* name;
    int first;
    int last;
};
constexpr std::array<BeePlant, 3> kBeePlants{{{"small_clematis", kSmall1, kSmall1},
                                              {"large_clematis", kLarge1, kLarge2},
                                              {"lavender_flowers", kFlower1, kFlower3}}};

std::string seat_suffix(Seat seat) { return {' ', static_cast<char>('0' + seat)}; }

template <class List>
Numbers numbers(const List& list) {
    return {std::begin(list), std::end(list)};
}

Numbers levels(const Counts& counts, int first, int size) {
    return numbers(std::span(counts.at).subspan(first, size));
}

Numbers members(uint64_t set) {
    Numbers list;
    for (const int member : EachBit{set}) list.push_back(member);
    return list;
}

Fields garden_fields(const Garden& garden) {
    const auto owned = std::span(garden.owned);
    const int height = garden.buds.highest() - 1;
    Fields fields{{"hollyhocks", numbers(owned.first(3))},
                  {"butterflies",
                   levels(garden.perches[kButterfly].held, 1, std::ranges::max(owned.first(3)))},
                  {"magnolias", {}},
                  {"buds", levels(garden.buds, 2, height)},
                  {"ladybugs", levels(garden.perches[kLadybug].held, 1, height)},
                  {"lavender_leaves", {owned[kLavenderLeaf]}},
                  {"dragonflies", numbers(garden.dragonflies)},
                  {"leaves", members(garden.leaves)},
                  {"lanterns", numbers(owned.last(4))},
                  {"used_lanterns", {garden.used_lanterns}},
                  {"jars", members(garden.jars)},
                  {"bonuses", members(garden.bonuses)},
                  {"frog", {garden.frog}},
                  {"dragonfly_pads", members(garden.dragonfly_pads)},
                  {"drops", {std::ranges::min(garden.drops), std::ranges::max(garden.drops)}}};
    for (int level = 1; level <= height; ++level) {
        fields["magnolias"].push_back(garden.magnolias_on(level));
    }
    for (const Perches& each : garden.perches) fields["flying"].push_back(each.held.at[kFlying]);
    for (const auto& [name, first, last] : kBeePlants) {
        Numbers& plants = fields[name];
        for (int perch = last; perch >= first; --perch) {
            plants.insert(plants.end(), garden.perches[kBee].held.at[perch], perch - first + 1);
        }
        plants.insert(plants.end(), garden.perches[kBee].free.at[first], 0);
    }
    return fields;
}

class GardenReader {
  public:
    GardenReader(const Fields& fields, Seat seat) : fields_(fields), suffix_(seat_suffix(seat)) {}

    // All that scores. Leaves have no colors yet.
    Garden scoring_part() const {
        Garden garden;
        const auto heights = list("hollyhocks", {3, 3}, kPlantCount);
        for (const Item color : {kBlueHollyhock, kYellowHollyhock, kRedHollyhock}) {
            for (int i = 0; i < heights[color]; ++i) garden.gain_without_choice(color);
        }
        int level = 0;
        for (const int count : list("magnolias", kPlantCount, kPlantCount)) {
            garden.perches[kLadybug].free.add(++level, count);
            garden.owned[kSingleMagnolia] += count;
        }
        land_by_level(garden, kButterfly, "butterflies");
        land_by_level(garden, kLadybug, "ladybugs");
        for (const auto& [name, first, last] : kBeePlants) {
            for (const int bees : list(name, kPlantCount, {0, last - first + 1})) {
                if (first == kFlower1) {
                    garden.grow_flowers(1);
                } else {
                    garden.gain_without_choice(first == kSmall1 ? kSmallClematis : kLargeClematis);
                }
                for (int i = 0; i < bees; ++i) garden.land(kBee, first + i);
            }
        }
        const auto flying = list("flying", {kInsects, kInsects}, kByte);
        for (const Insect insect : kEachInsect) {
            for (int i = 0; i < flying[insect]; ++i) garden.land(insect, kFlying);
        }
        garden.owned[kLavenderLeaf] = number("lavender_leaves", kPlantCount);
        read_array(fields_, "dragonflies" + suffix_, kByte, garden.dragonflies);
        std::copy_n(list("lanterns", {4, 4}, kPlantCount).begin(), 4, &garden.owned[kDropLantern]);
        garden.used_lanterns = number("used_lanterns", kPlantCount);
        garden.leaves = set("leaves", kMaxLeaves);
        garden.jars = static_cast<uint8_t>(set("jars", kJars));
        garden.bonuses = static_cast<uint8_t>(set("bonuses", kBonuses));
        return garden;
    }

    Garden whole(const Rules& rules) const {
        Garden garden = scoring_part();
        int level = 1;
        for (const int count : list("buds", kPlantCount, kByte)) garden.buds.add(++level, count);
        if (level > 1) garden.buds.remove(1);
        for (const int leaf : EachBit{garden.leaves}) {
            garden.leaf_colors |= 1 << rules.leaves[leaf].color;
        }
        garden.frog = number("frog", kByte);
        require(garden.frog < rules.pond.pads || garden.frog == kNone, "there is no such pad");
        garden.dragonfly_pads = static_cast<uint8_t>(set("dragonfly_pads", kConditions));
        read_array(fields_, "drops" + suffix_, {0, rules.waterfall.bottom}, garden.drops);
        return garden;
    }

    uint8_t number(const std::string& name, Range values) const {
        return static_cast<uint8_t>(read_number(fields_, name + suffix_, values));
    }

  private:
    std::vector<int> list(const std::string& name, Range size, Range values) const {
        return read_list(fields_, name + suffix_, size, values);
    }

    uint64_t set(const std::string& name, int size) const {
        uint64_t bits = 0;
        for (const int member : list(name, {0, size}, {0, size - 1})) bits |= bit(member);
        return bits;
    }

    void land_by_level(Garden& garden, Insect insect, const std::string& name) const {
        int level = 0;
        for (const int count : list(name, kPlantCount, kPlantCount)) {
            require(count <= garden.perches[insect].free.at[++level], name + " lack spots");
            for (int i = 0; i < count; ++i) garden.land(insect, level);
        }
    }

    const Fields& fields_;
    std::string suffix_;
};

Numbers spot_numbers(Spot spot) {
    return spot.insect == kNoInsect ? Numbers{} : Numbers{spot.insect, spot.perch};
}

Spot read_spot(const Fields& fields, const std::string& name) {
    const auto list = read_list(fields, name, {0, 2}, kPlantCount);
    if (list.empty()) return {};
    require(list.size() == 2 && list[0] < kInsects, name + " is no perch");
    return {static_cast<Insect>(list[0]), static_cast<uint8_t>(list[1])};
}

// A position may leave them out. They are then all the leaves that cannot be seen.
std::vector<int> read_hidden_leaves(const Rules& rules, const Fields& fields,
                                    const Supply& supply) {
    if (fields.contains("hidden_leaves")) {
        return read_list(fields, "hidden_leaves", {0, kMaxLeaves}, {0, rules.leaf_count - 1});
    }
    std::vector<int> leaves(rules.leaf_count);
    std::iota(leaves.begin(), leaves.end(), 0);
    for (const int top : supply.tops) std::erase(leaves, top);
    for (const Seat seat : Each<Seat>(rules.players)) {
        for (const int leaf :
             read_list(fields, "leaves" + seat_suffix(seat), {0, kMaxLeaves}, kByte)) {
            std::erase(leaves, leaf);
        }
    }
    return leaves;
}

Supply read_supply(const Rules& rules, const Fields& fields) {
    Supply supply;
    read_array(fields, "row", kByte, supply.row);
    read_array(fields, "tops", kByte, supply.tops);
    const auto is_below = [](int limit) { return [=](int n) { return n < limit || n == kNone; }; };
    require(std::ranges::all_of(supply.row, is_below(rules.tool_count)) &&
                std::ranges::all_of(supply.tops, is_below(rules.leaf_count)),
            "there is no such tool or leaf");

    const auto deck = std::ssize(rules.deck);
    const auto tools = read_list(fields, "hidden_tools", {0, deck}, {0, rules.tool_count - 1});
    supply.next_tool = static_cast<uint8_t>(deck - std::ssize(tools));
    std::ranges::copy(tools, supply.tool_order.begin() + supply.next_tool);

    const auto sizes = read_list(fields, "hidden_per_stack", {kStacks, kStacks}, {0, kMaxLeaves});
    uint8_t end = 0;
    for (int stack = 0; stack < kStacks; ++stack) {
        supply.next_leaf[stack] = end;
        supply.stack_end[stack] = end += sizes[stack];
    }
    require(end <= rules.leaf_count, "too many leaves are hidden");
    const auto leaves = read_hidden_leaves(rules, fields, supply);
    require(leaves.size() == end, "the stacks hide another number of leaves");
    std::ranges::copy(leaves, supply.leaf_order.begin());
    return supply;
}

}  // namespace

Fields Pergola::position(const State& state) const {
    const Supply& supply = state.supply;
    Numbers tools(supply.tool_order.begin() + supply.next_tool,
                  supply.tool_order.begin() + std::ssize(rules_.deck));
    std::ranges::sort(tools);
    Fields fields{{"round", {state.round}},
                  {"player", {state.player}},
                  {"agenda", {}},
                  {"row", numbers(supply.row)},
                  {"taken", {state.taken}},
                  {"lifted", spot_numbers(state.lifted)},
                  {"moved", spot_numbers(state.moved)},
                  {"hidden_tools", tools},
                  {"tops", numbers(supply.tops)}};
    for (Agenda rest = state.agenda; rest.front() != kDone; rest.pop()) {
        fields["agenda"].push_back(rest.front());
    }
    for (int stack = 0; stack < kStacks; ++stack) {
        fields["hidden_per_stack"].push_back(supply.stack_end[stack] - supply.next_leaf[stack]);
    }
    for (const Seat seat : Each<Seat>(rules_.players)) {
        for (auto& [name, values] : garden_fields(state.gardens[seat])) {
            fields[name + seat_suffix(seat)] = std::move(values);
        }
    }
    return fields;
}

// Whether the agenda fits the rest is checked in Python.
State Pergola::load(const Fields& position, Stream chance) const {
    State state;
    state.round = read_number(position, "round", {1, rules_.turns});
    state.player = Seat{read_number(position, "player", {0, rules_.players - 1})};
    const auto steps = read_list(position, "agenda", {0, 8}, {kDrawTool, kSteps - 1});
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) state.agenda.push(*step);
    state.taken = static_cast<uint8_t>(read_number(position, "taken", kByte));
    require(state.taken < kSpaces || state.taken == kNone, "there is no such space");
    state.lifted = read_spot(position, "lifted");
    state.moved = read_spot(position, "moved");
    state.supply = read_supply(rules_, position);
    for (const Seat seat : Each<Seat>(rules_.players)) {
        state.gardens[seat] = GardenReader(position, seat).whole(rules_);
        for (const int pad : EachBit{state.gardens[seat].dragonfly_pads}) {
            ++state.supply.dragonflies_taken[pad];
        }
    }
    if (const auto [insect, perch] = state.lifted; insect != kNoInsect) {
        require(has_bit(state.gardens[state.player].movable(insect), perch),
                "the lifted insect is not there, or has nowhere to go");
    }
    resample(state, chance);

    const Agenda given = state.agenda;
    resume(state, kWait, false);
    require(state.agenda.steps == given.steps, "the agenda's first step leaves nothing to choose");
    return state;
}

std::vector<int32_t> Pergola::score_sheet(const Fields& fields) const {
    const GardenReader reader(fields, kFirstSeat);
    Garden garden = reader.scoring_part();
    garden.leaf_colors = static_cast<uint8_t>(bit(reader.number("leaf_colors", {0, 8})) - 1);
    std::array<int32_t, kLines> lines{};
    score_garden(rules_.points, garden, lines);
    return {lines.begin(), lines.end()};
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
