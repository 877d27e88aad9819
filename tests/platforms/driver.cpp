// The native core without Python, for a platform that has none. It plays the batch that check.py
// writes to its input, and prints the digest and the seconds.
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <iostream>

#include "core/levels.hpp"
#include "core/runner.hpp"

namespace {

template <class Value>
Value next() {
    Value value{};
    std::cin >> value;
    return value;
}

boardsim::Fields next_fields() {
    boardsim::Fields fields;
    for (auto left = next<int>(); left > 0; --left) {
        boardsim::Numbers& numbers = fields[next<std::string>()];
        numbers.resize(next<size_t>());
        for (int64_t& number : numbers) number = next<int64_t>();
    }
    return fields;
}

}  // namespace

int main() {
    boardsim::Batch batch;
    batch.deals = next<uint64_t>();
    batch.threads = next<int>();
    boardsim::Arm& arm = batch.arms.emplace_back();
    const auto name = next<std::string>();
    arm.game = boardsim::make_game(name, next_fields(), boardsim::cpu_levels().back());
    const auto agent = next<std::string>();
    arm.lineup.agents.assign(arm.game->players(), {agent, next_fields()});
    arm.simd = arm.game->simd_obstacle(arm.lineup).empty();

    const auto began = std::chrono::steady_clock::now();
    const auto totals = boardsim::run_batch(batch, [](uint64_t) { return true; });
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    std::printf("%016" PRIx64 " %f\n", totals.arms.front().digest, taken.count());
}
