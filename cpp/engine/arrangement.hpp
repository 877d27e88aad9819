// All of a setup but its rules: who plays, from where, and what is measured.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/any_agent.hpp"

namespace boardsim {

// What to measure of each game, beyond its outcome. probes.hpp describes them.
enum class Probe : uint8_t { kNothing, kFeatures, kLog, kTrace, kBranch };
inline constexpr int kMaxBranches = 16;
inline constexpr int kMaxTracedRounds = 1000;

struct Arrangement {
    std::vector<AnyAgentSpec> agents{};       // one per seat
    std::shared_ptr<const AnyState> start{};  // or none, for a new game
    std::optional<int> first_action{};        // in the start, in place of an agent's choice
    bool simd = false;
    Probe probe = Probe::kNothing;
    int traced_rounds = 1;  // Later rounds are measured together with the last of these.
    int branches = 0;

    bool has_foreign_agent() const {
        return std::ranges::any_of(
            agents, [](const AnyAgentSpec& agent) { return agent.foreign != nullptr; });
    }

    // A bit for each seat that has a batched agent.
    unsigned batched_seats() const {
        unsigned seats = 0;
        for (size_t seat = 0; seat < agents.size(); ++seat) {
            if (agents[seat].foreign && agents[seat].foreign->ask_batch) seats |= 1U << seat;
        }
        return seats;
    }
};

}  // namespace boardsim
