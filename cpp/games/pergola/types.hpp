// Pergola's vocabulary, in the orders of docs/spec/pergola-protocol.md, and what the engine can
// hold.
#pragma once

#include <array>
#include <cstdint>

#include "core/types.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

inline constexpr int kMostSeats = 4;
enum Item : uint8_t {
    kBlueHollyhock,
    kYellowHollyhock,
    kRedHollyhock,
    kSingleMagnolia,
    kDoubleMagnolia,
    kSmallClematis,
    kLargeClematis,
    kLavenderLeaf,
    kDropLantern,
    kFrogLantern,
    kInsectLantern,
    kSwapLantern,
    kFirstInsect,
    kItems = kFirstInsect + 3
};
inline constexpr std::array<const char*, kItems> kItemNames{
    "blue hollyhock", "yellow hollyhock", "red hollyhock", "single magnolia", "double magnolia",
    "small clematis", "large clematis",   "lavender leaf", "drop lantern",    "frog lantern",
    "insect lantern", "swap lantern",     "butterfly",     "ladybug",         "bee"};

enum Insect : uint8_t { kButterfly, kLadybug, kBee, kInsects, kNoInsect = 255 };
inline constexpr Each<Insect> kEachInsect(kInsects);

enum SpaceAction : uint8_t { kFlutter, kBird, kFrog, kDrop, kSpaces };
inline constexpr std::array<const char*, kSpaces> kSpaceActionNames{"flutter", "bird", "frog",
                                                                    "drop"};
enum Condition : uint8_t { kMagnoliaPad, kClematisPad, kHollyhockPad, kLavenderPad, kConditions };
enum Dragonfly : uint8_t { kSmall, kMedium, kLarge, kDragonflies };
enum Jar : uint8_t { kButterflyJar, kLadybugJar, kLeafJar, kLanternJar, kJars };
enum Bonus : uint8_t { kSetBonus, kDragonflyBonus, kJarBonus, kBonuses };
// The jars, and then the bonuses.
inline constexpr int kRates = +kJars + kBonuses;

// P31. What a jar or a bonus can count. The first three are in the order of Insect.
enum Thing : uint8_t {
    kButterflies,
    kLadybugs,
    kBees,
    kAllInsects,
    kSets,
    kAllDragonflies,
    kLeaves,
    kLeafColors,
    kLanterns,
    kFilledJars,
    kHollyhocks,
    kMagnolias,
    kAllClematis,
    kSmallOnes,
    kLargeOnes,
    kLavenderLeaves,
    kLavenderFlowers,
    kThings
};

// For butterflies and ladybugs, every perch but the first is a level.
enum Perch : uint8_t {
    kFlying,
    kSmall1,
    kLarge1,
    kLarge2,
    kFlower1,
    kFlower2,
    kFlower3,
    kBeePerches
};

inline constexpr int kStacks = 3;
inline constexpr int kMaxTurns = 30;
inline constexpr int kMaxLevel = 2 * kMaxTurns;
inline constexpr int kMaxTools = 128;
inline constexpr int kMaxLeaves = 60;
inline constexpr int kMaxPads = 32;
inline constexpr int kMaxPlaces = 26;
inline constexpr int kMaxStreams = 64;

inline constexpr uint8_t kNone = 255;

constexpr bool is_insect(Item item) { return item >= kFirstInsect; }
constexpr bool is_magnolia(Item item) { return item == kSingleMagnolia || item == kDoubleMagnolia; }

constexpr Insect insect_of(Item item) { return static_cast<Insect>(item - kFirstInsect); }

using Tool = std::array<Item, 2>;

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
