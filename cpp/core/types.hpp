// The vocabulary that all games share.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace boardsim {

inline constexpr int kMaxPlayers = 4;
// In any one position. Agents that users have compiled rely on this, so it cannot grow.
inline constexpr int kMostLegalActions = 512;

// The outcomes that a chance event can have, each with its relative likelihood.
using ChanceWeights = std::map<int, int>;

using Names = std::vector<std::string>;
// The name and the size of each part of an observation, in order.
using ObservationParts = std::vector<std::pair<std::string, int>>;

}  // namespace boardsim
