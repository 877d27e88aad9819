// All of a setup but its rules: who plays, from where, and what is measured.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/any_agent.hpp"

namespace boardsim {

// What to measure of each game, beyond its outcome. probes.hpp and card_probe.hpp have them.
enum class Probe : uint8_t { kNothing, kFeatures, kLog, kTrace, kBranch, kCards, kRoles };
inline constexpr int kMaxBranches = 16;
inline constexpr int kMaxTracedRounds = 1000;

// What is counted for each seat and card. python/boardsim/experiment/cards.py has the same list.
enum CardCount : uint8_t {
    kWanted,  // 0, or how the coin fell, as is the next
    kPassed,
    kOffers,
    kTakes,
    kFirstRound,
    kDrawn,
    kExpected,  // in parts of kWholeDraw
    kDealt,     // the draws that the seat has kept
    kWasDealt,  // before it first took the card
    kLastOffer,
    kCardCounts,
};
inline constexpr int kLeftAlone = 1;
inline constexpr int kChanged = 2;
inline constexpr int kWholeDraw = 1 << 16;

struct CardTest {
    CardTest() = default;
    explicit CardTest(const Fields& given)
        : fields(given),
          denial_odds(read_list(given, "denial_odds", {1, INT32_MAX}, {0, INT32_MAX})),
          forcing_odds(read_list(given, "forcing_odds", {count(), count()}, {0, INT32_MAX})),
          notes_draws(read_number(given, "notes_draws", {0, 1}) != 0) {}

    int count() const { return static_cast<int>(denial_odds.size()); }

    Fields fields;                 // with what the game's `Cards` needs
    std::vector<int> denial_odds;  // by card: one in so many, or 0 for never. So is the next
    std::vector<int> forcing_odds;
    bool notes_draws = false;
};

struct Arrangement {
    std::vector<AnyAgentSpec> agents{};       // one per seat
    std::shared_ptr<const AnyState> start{};  // or none, for a new game
    std::optional<int> first_action{};        // in the start, in place of an agent's choice
    bool simd = false;
    Probe probe = Probe::kNothing;
    int traced_rounds = 1;  // Later rounds are measured together with the last of these.
    int branches = 0;
    CardTest cards{};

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
