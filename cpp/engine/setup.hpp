// A setup is one way of playing each deal: rules with a seating.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/any_agent.hpp"
#include "engine/engine.hpp"
#include "engine/foreign_game.hpp"

namespace boardsim {

class AnyGame;

// What to measure of each game, beyond its outcome. probes.hpp describes them.
enum class Probe : uint8_t { kNothing, kFeatures, kLog, kTrace, kBranch };
inline constexpr int kMaxBranches = 16;
inline constexpr int kMaxTracedRounds = 1000;

struct Setup {
    std::shared_ptr<const AnyGame> game;
    std::vector<AnyAgentSpec> agents{};       // one per seat
    std::shared_ptr<const AnyState> start{};  // or none, for a new game
    std::optional<int> first_action{};        // in the start, in place of an agent's choice
    bool simd = false;
    Probe probe = Probe::kNothing;
    int traced_rounds = 1;  // Later rounds are measured together with the last of these.
    int branches = 0;
    std::shared_ptr<const ForeignGame> foreign{};  // plays in place of the game and the agents

    void check() const;
    bool runs_python() const;
    bool has_foreign_agent() const;
    // A bit for each seat that has a batched agent.
    unsigned batched_seats() const;
    // Why the SIMD engine cannot serve, or nothing if it can.
    std::string simd_obstacle() const;
    std::unique_ptr<Engine> make_engine() const;
};

}  // namespace boardsim
