// The options that an agent can avoid or prefer.
#include <algorithm>

#include "games/pergola/options.hpp"
#include "games/pergola/pergola.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

constexpr int kFirstPlant = kSpaces;
constexpr int kFirstLantern = kFirstPlant + 4;
constexpr int kFirstJar = kFirstLantern + 4;
constexpr int kFirstBonus = kFirstJar + kJars;
constexpr int kFirstGift = kFirstBonus + kBonuses;
static_assert(kFirstGift + 2 == Pergola::kFilters);

int filter_of(Item item) {
    constexpr std::array kPlantOfItem{0, 0, 0, 1, 1, 2, 2, 3};
    if (is_insect(item)) return -1;
    return item < kDropLantern ? kFirstPlant + kPlantOfItem[item]
                               : kFirstLantern + item - kDropLantern;
}

}  // namespace

Names Pergola::filter_names() {
    Names names(kFilters);
    const auto name = [&](int first, std::initializer_list<const char*> group) {
        std::ranges::copy(group, names.begin() + first);
    };
    std::ranges::copy(kSpaceActionNames, names.begin());
    name(kFirstPlant, {"hollyhock", "magnolia", "clematis", "lavender"});
    name(kFirstLantern, {"drop_lantern", "frog_lantern", "insect_lantern", "swap_lantern"});
    name(kFirstJar, {"butterflies_jar", "ladybugs_jar", "leaves_jar", "lanterns_jar"});
    name(kFirstBonus, {"sets_bonus", "dragonflies_bonus", "jars_bonus"});
    name(kFirstGift, {"gift_flower", "gift_dragonfly"});
    return names;
}

bool Pergola::matches(const State& state, Move move, int filter) const {
    const Numbering& actions = rules_.actions;
    const int step = state.agenda.front();
    if (step == kTool) {
        const Tool& tool = rules_.tools[state.supply.row[move - actions.take]];
        return filter == rules_.action_order[move - actions.take] || filter == filter_of(tool[0]) ||
               filter == filter_of(tool[1]);
    }
    if (step == kSwap) {
        const int use = move - actions.keep;
        if (use == kKeepLantern) return filter == rules_.action_order[state.taken];
        return filter == use - kFirstSwap || filter == filter_of(kSwapLantern);
    }
    if (step == kJarStep) return filter == kFirstJar + move - actions.jar;
    if (step == kBonusStep) return filter == kFirstBonus + move - actions.bonus;
    if (step == kGift) return filter == kFirstGift + move - actions.gift;
    const int use = move - actions.keep;
    return use > kKeepLantern && use < kFirstSwap && filter == kFirstLantern + use - 1;
}

Pergola Pergola::reweighed(const std::vector<int>& weights) const {
    Pergola game = *this;
    Points& points = game.rules_.points;
    const auto scale = [&](auto& values, int line) {
        for (int& value : values) value *= weights[line];
    };
    scale(points.hollyhocks, kHollyhockLine);
    scale(points.butterfly, kButterflyLine);
    scale(points.magnolia, kMagnoliaLine);
    scale(points.ladybug, kLadybugLine);
    points.clematis_pair *= weights[kClematisLine];
    scale(points.bee_plant, kBeeLine);
    points.lavender_leaf *= weights[kLavenderLine];
    scale(points.dragonfly, kDragonflyLine);
    for (Rate& rate : points.jar) rate.points *= weights[kJarLine];
    for (Rate& rate : points.bonus) rate.points *= weights[kDropLine];
    points.leaf_color *= weights[kLeafLine];
    return game;
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
