#include "engine/levels.hpp"

#ifdef BOARDSIM_HAS_avx2
#include <cpuid.h>
#endif

#include <stdexcept>

namespace boardsim {
namespace {

struct Level {
    const char* name;
    GameFactory* make_game;
    KernelFinder* learning_kernels;
};

#ifdef BOARDSIM_HAS_avx2
// The features are those that CMakeLists.txt turns on for each level. The system must also save the
// registers. Not every compiler's runtime has __builtin_cpu_supports.
bool can_run(unsigned extended_features, unsigned registers) {
    unsigned unused = 0;
    unsigned basic = 0;
    unsigned extended = 0;
    __get_cpuid(1, &unused, &unused, &basic, &unused);
    __get_cpuid_count(7, 0, &unused, &extended, &unused, &unused);
    const auto has_all = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
    if (!has_all(basic, bit_OSXSAVE | bit_AVX | bit_POPCNT)) return false;
    unsigned saved = 0;
    asm volatile("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));
    return has_all(saved, registers) &&
           has_all(extended, bit_AVX2 | bit_BMI | bit_BMI2 | extended_features);
}
#endif

std::vector<Level> find_usable_levels() {
    std::vector<Level> levels{{"portable", portable::make_game, portable::learning_kernels}};
#ifdef BOARDSIM_HAS_avx2
    if (can_run(0, 0x06)) levels.push_back({"avx2", avx2::make_game, avx2::learning_kernels});
#endif
#ifdef BOARDSIM_HAS_avx512
    if (can_run(bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL, 0xE6)) {
        levels.push_back({"avx512", avx512::make_game, avx512::learning_kernels});
    }
#endif
    return levels;
}

// A virtual machine is slow to tell of its CPU.
const std::vector<Level>& usable_levels() {
    static const std::vector<Level> levels = find_usable_levels();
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
