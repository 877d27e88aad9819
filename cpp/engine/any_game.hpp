// Any game, compiled for any CPU level. The runner and the bindings see only this, and pay one
// virtual call per block of games or per call from Python.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/any_agent.hpp"
#include "engine/any_env.hpp"
#include "engine/any_state.hpp"
#include "engine/arrangement.hpp"
#include "engine/engine.hpp"
#include "learning/learning.hpp"

namespace boardsim {

// Games that one agent plays against itself, for `boardsim fit`.
struct SelfPlay {
    AgentSpec agent;
    uint64_t seed;
    uint64_t first_deal;
    uint64_t deals;
    int slips;        // of a hundred actions, those that explore instead
    bool for_policy;  // or for the evaluation
};

class AnyGame {
  public:
    virtual ~AnyGame() = default;

    virtual int players() const = 0;
    virtual const Payoffs& payoffs() const = 0;
    virtual int num_actions() const = 0;
    virtual int parts_per_seat() const = 0;
    virtual int observation_size() const = 0;
    virtual bool runs_python() const = 0;

    // Python finds each of these by its name, never by its place.
    virtual Names score_parts() const = 0;
    virtual Names features() const = 0;
    virtual Names filters() const = 0;
    virtual ObservationParts observation_parts() const = 0;

    virtual std::unique_ptr<AnyState> new_state(Stream chance) const = 0;
    virtual std::unique_ptr<AnyState> load_state(const Fields& position, Stream chance) const = 0;
    virtual std::unique_ptr<AnyAgent> make_agent(const AnyAgentSpec& spec) const = 0;
    virtual learning::Examples self_play(const SelfPlay& order, const Stop& stop) const = 0;
    // What learns from that. It goes on from those of its arrays that `start` has.
    virtual std::unique_ptr<learning::Trainer> make_trainer(const Weights& start, uint64_t seed,
                                                            bool for_policy) const = 0;

    // The score parts of one player's side of a real table, for a game that can score one.
    virtual std::vector<int32_t> score_sheet(const Fields& side) const = 0;

    // These take the arrangement of a checked setup of this game.
    virtual std::string simd_obstacle(const Arrangement& arrangement) const = 0;
    virtual std::unique_ptr<Engine> make_engine(const Arrangement& arrangement) const = 0;
    // The caller plays the learners' seats, and the arrangement's agents the rest.
    virtual std::unique_ptr<AnyEnv> make_env(const Arrangement& arrangement, Learners learners,
                                             size_t size, int shares) const = 0;
};

}  // namespace boardsim
