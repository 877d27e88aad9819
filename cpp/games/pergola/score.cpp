#include "games/pergola/score.hpp"

#include <algorithm>
#include <utility>

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

// P8
int score_hollyhocks(const Points& points, const Garden& garden) {
    const auto [shortest, middle, tallest] = garden.hollyhock_heights();
    return shortest * points.hollyhocks[3] + (middle - shortest) * points.hollyhocks[2] +
           (tallest - middle) * points.hollyhocks[1];
}

// P24, P29
int sum_of_chosen(std::span<const Rate> rates, unsigned chosen, const Garden& garden) {
    int sum = 0;
    for (const int i : EachBit{chosen}) sum += rates[i](garden.count(rates[i].counts));
    return sum;
}

}  // namespace

int32_t score_garden(const Points& points, const Garden& garden, std::span<int32_t, kLines> lines) {
    const Counts& butterflies = garden.perches[kButterfly].held;
    const Perches& tree = garden.perches[kLadybug];
    std::array<int32_t, kLines> sheet{};
    sheet[kHollyhockLine] = score_hollyhocks(points, garden);
    for (const int level : EachBit{butterflies.present}) {  // P9
        sheet[kButterflyLine] += butterflies.at[level] * points.butterfly[level];
    }
    for (const int level : EachBit{(tree.held.present | tree.free.present) & ~bit(kFlying)}) {
        sheet[kMagnoliaLine] += garden.magnolias_on(level) * points.magnolia[level];       // P11
        sheet[kLadybugLine] += tree.held.at[level] * points.ladybug[tree.held.at[level]];  // P12
    }
    const int pairs = std::min(garden.owned[kSmallClematis], garden.owned[kLargeClematis]);
    sheet[kClematisLine] = pairs * points.clematis_pair;   // P13
    for (const int full : {kSmall1, kLarge2, kFlower3}) {  // P15
        sheet[kBeeLine] += garden.perches[kBee].held.at[full] * points.bee_plant[full];
    }
    sheet[kLavenderLine] = garden.owned[kLavenderLeaf] * points.lavender_leaf;  // P14
    for (int size = 0; size < kDragonflies; ++size) {                           // P16
        sheet[kDragonflyLine] += garden.dragonflies[size] * points.dragonfly[size];
    }
    sheet[kJarLine] = sum_of_chosen(points.jar, garden.jars, garden);
    sheet[kDropLine] = sum_of_chosen(points.bonus, garden.bonuses, garden);
    sheet[kLeafLine] = std::popcount(garden.leaf_colors) * points.leaf_color;  // P19
    // Line by line, as a wide load of what has just been stored in pieces would stall.
    return [&]<size_t... kLine>(std::index_sequence<kLine...>) {
        return ((lines[kLine] = sheet[kLine]) + ...);
    }(std::make_index_sequence<kLines>{});
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
