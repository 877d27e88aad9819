// The sizes of Pergola's two networks.
#pragma once

#include "agents/network_arrays.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

struct SmallShape {
    static constexpr int kFeatures = 593;
    static constexpr int kHidden = 64;
    static constexpr int kSecond = 0;
    static constexpr ArrayNames kNames = kValue1;
    static constexpr int kBuckets = 8;
    // The score lines, with bees, dragonflies, jars and bonuses each split by kind.
    static constexpr int kHeads = 20;
};

// Only in files of version 0.2.
struct ShallowShape : SmallShape {
    using Older = SmallShape;
    static constexpr int kFeatures = SmallShape::kFeatures + 438;
    static constexpr int kHidden = 128;
    static constexpr ArrayNames kNames = kValue2;
};

struct LargeShape : ShallowShape {
    using Smaller = SmallShape;
    using Older = ShallowShape;
    static constexpr int kFeatures = ShallowShape::kFeatures + 512 + 486 + 112 + 416 + 800 + 800;
    static constexpr int kSecond = 32;
    static constexpr ArrayNames kNames = kValue3;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
