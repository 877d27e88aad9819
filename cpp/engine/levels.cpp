#include "engine/levels.hpp"

#include <stdexcept>

namespace boardsim {
namespace {

struct Level {
    const char* name;
    GameFactory* make_game;
};

// The features tested here are those that CMakeLists.txt turns on for each level.
std::vector<Level> usable_levels() {
    std::vector<Level> levels{{"portable", portable::make_game}};
#ifdef BOARDSIM_X86_LEVELS
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        levels.push_back({"avx2", avx2::make_game});
        if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
            __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
            levels.push_back({"avx512", avx512::make_game});
        }
    }
#endif
    return levels;
}

}  // namespace

std::vector<std::string> cpu_levels() {
    std::vector<std::string> names;
    for (const Level& level : usable_levels()) names.emplace_back(level.name);
    return names;
}

std::shared_ptr<AnyGame> make_game(const std::string& name, const Fields& rules,
                                   const std::string& level) {
    for (const Level& usable : usable_levels()) {
        if (usable.name == level) return usable.make_game(name, rules);
    }
    throw std::invalid_argument("this CPU cannot run the level " + level);
}

}  // namespace boardsim
