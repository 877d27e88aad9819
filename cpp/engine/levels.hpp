// Games are compiled once per CPU level, and one level is chosen at run time.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/any_game.hpp"
#include "learning/learning.hpp"

namespace boardsim {

// The levels that this CPU can run, slowest first.
std::vector<std::string> cpu_levels();

std::shared_ptr<AnyGame> make_game(const std::string& name, const Fields& rules,
                                   const std::string& level);

const learning::Kernels& learning_kernels(const std::string& level);

// games/games.cpp and learning/kernels.cpp define these, once per level.
using KernelFinder = const learning::Kernels&();
using GameFactory = std::shared_ptr<AnyGame>(const std::string& name, const Fields& rules);
namespace portable {
GameFactory make_game;
KernelFinder learning_kernels;
}  // namespace portable
namespace avx2 {
GameFactory make_game;
KernelFinder learning_kernels;
}  // namespace avx2
namespace avx512 {
GameFactory make_game;
KernelFinder learning_kernels;
}  // namespace avx512

}  // namespace boardsim
