// The native core without Python, for a platform that has none. It plays the job that check.py
// writes to its input, and prints the digest and the seconds.
#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <iostream>

#include "engine/levels.hpp"
#include "engine/runner.hpp"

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
    boardsim::Job job;
    job.deals = next<uint64_t>();
    job.threads = next<int>();
    boardsim::Setup& setup = job.setups.emplace_back();
    const auto name = next<std::string>();
    setup.game = boardsim::make_game(name, next_fields(), boardsim::cpu_levels().back());
    const auto agent = next<std::string>();
    const boardsim::Fields options = next_fields();
    const auto weights = std::make_shared<boardsim::Weights>();
    for (const auto& [array, numbers] : next_fields()) {
        std::ranges::copy(numbers, weights->add_zeros(array, numbers.size()).begin());
    }
    setup.agents.assign(setup.game->players(), {{agent, options, weights}});
    setup.simd = setup.simd_obstacle().empty();

    const auto began = std::chrono::steady_clock::now();
    boardsim::Stop stop;
    const auto result = boardsim::run_job(job, stop, [](uint64_t) {});
    if (result.error) std::rethrow_exception(result.error);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    std::printf("%016" PRIx64 " %f\n", result.sums.tallies.front().digest, taken.count());
}
