// The sizes of Pergola's two networks.
#pragma once

namespace boardsim::BOARDSIM_LEVEL::pergola {

struct SmallShape {
    static constexpr int kFeatures = 593;
    static constexpr int kHidden = 64;
    static constexpr int kBuckets = 8;
    // The score lines, with bees, dragonflies, jars and bonuses each split by kind.
    static constexpr int kHeads = 20;
};

struct LargeShape : SmallShape {
    using Smaller = SmallShape;
    static constexpr int kFeatures = SmallShape::kFeatures + 438;
    static constexpr int kHidden = 128;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
