#include "engine/levels.hpp"

#include <stdexcept>

namespace boardsim {
namespace {

struct Level {
    const char* name;
    GameFactory* make_game;
    KernelFinder* learning_kernels;
};

// The features tested here are those that CMakeLists.txt turns on for each level.
std::vector<Level> usable_levels() {
    std::vector<Level> levels{{"portable", portable::make_game, portable::learning_kernels}};
#ifdef BOARDSIM_HAS_avx2
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt")) {
        return levels;
    }
    levels.push_back({"avx2", avx2::make_game, avx2::learning_kernels});
#endif
#ifdef BOARDSIM_HAS_avx512
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
        levels.push_back({"avx512", avx512::make_game, avx512::learning_kernels});
    }
#endif
    return levels;
}

Level find_level(const std::string& name) {
    for (const Level& usable : usable_levels()) {
        if (usable.name == name) return usable;
    }
    throw std::invalid_argument("this CPU cannot run the level " + name);
}

}  // namespace

std::vector<std::string> cpu_levels() {
    std::vector<std::string> names;
    for (const Level& level : usable_levels()) names.emplace_back(level.name);
    return names;
}

std::shared_ptr<AnyGame> make_game(const std::string& name, const Fields& rules,
                                   const std::string& level) {
    return find_level(level).make_game(name, rules);
}

const learning::Kernels& learning_kernels(const std::string& level) {
    return find_level(level).learning_kernels();
}

}  // namespace boardsim
