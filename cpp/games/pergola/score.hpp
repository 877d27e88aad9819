// The score sheet (P30).
#pragma once

#include <cstdint>
#include <span>

#include "games/pergola/garden.hpp"
#include "games/pergola/rules.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

enum ScoreLine : uint8_t {
    kHollyhockLine,
    kButterflyLine,
    kMagnoliaLine,
    kLadybugLine,
    kClematisLine,
    kBeeLine,
    kLavenderLine,
    kDragonflyLine,
    kJarLine,
    kDropLine,
    kLeafLine,
    kLines
};

// The lines, and then the seat's bonus.
inline constexpr std::array<const char*, kLines + 1> kScorePartNames{
    "hollyhocks", "butterflies", "magnolias", "ladybugs", "clematis", "bees",
    "lavender",   "dragonflies", "jars",      "drops",    "leaves",   "seat_bonus"};

// Fills in the lines, and returns their sum.
int32_t score_garden(const Points& points, const Garden& garden, std::span<int32_t, kLines> lines);

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
