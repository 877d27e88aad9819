// Any game, compiled for any CPU level. The runner and the bindings see only this, and pay one
// virtual call per block of games or per call from Python.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/fields.hpp"
#include "core/outcome.hpp"
#include "core/random.hpp"

namespace boardsim {

using StopFlag = std::atomic<bool>;
using ChanceWeights = std::map<int, int>;

inline constexpr int kMostLegalActions = 1024;

class AnyState {
  public:
    virtual ~AnyState() = default;
    virtual std::unique_ptr<AnyState> copy() const = 0;

    virtual int players() const = 0;
    virtual int player() const = 0;
    virtual int round() const = 0;
    virtual bool is_over() const = 0;
    virtual bool cut_short() const = 0;
    virtual unsigned winners() const = 0;
    virtual std::vector<double> rewards() const = 0;
    virtual std::vector<int32_t> score_parts(int seat) const = 0;

    // Returns how many it wrote, which is at most kMostLegalActions.
    virtual int legal_actions(int* actions) const = 0;
    // Plays up to the next choice or chance event. An illegal action changes nothing.
    virtual bool try_apply(int64_t action) = 0;

    virtual bool awaits_chance() const = 0;
    virtual void settle_chance() = 0;
    virtual std::vector<int> draw() = 0;
    virtual ChanceWeights chance_weights() const = 0;
    virtual void apply_chance(int outcome) = 0;
    virtual void resample(Stream chance) = 0;

    // What fitting the expert's evaluation needs to know of one seat.
    virtual Fields training_view(int seat) const = 0;

    virtual std::vector<int16_t> observation(int seat) const = 0;
    virtual Fields position() const = 0;
    virtual Numbers hidden() const = 0;
    virtual void restore_hidden(const Numbers& hidden) = 0;
};

// A user's agent. It is shown a state that hides what the player cannot see, and the deal's number.
using ForeignAgent = std::function<int(std::unique_ptr<AnyState>, Stream&, uint64_t)>;

struct AgentSpec {
    std::string name;
    Fields options;
    std::shared_ptr<const ForeignAgent> foreign = nullptr;  // in place of a native agent
};

// What an agent gets beside the position.
struct Context {
    Stream& stream;
    uint32_t actions;  // played so far in this game
    const StopFlag& stop;
    bool (*is_interrupted)() = nullptr;  // for a caller that has no thread to set the flag

    // A search that stops may return any legal action.
    bool should_stop() const {
        return stop.load(std::memory_order_relaxed) ||
               (is_interrupted != nullptr && is_interrupted());
    }
};

// Actions with their values in points, best first.
using Ranking = std::vector<std::pair<int, double>>;

// One seat's agent, for games that Python steps through.
class AnyAgent {
  public:
    virtual ~AnyAgent() = default;
    virtual int choose(const AnyState& state, const Context& context) = 0;
    virtual Ranking rank(const AnyState& state, const Context& context) = 0;
};

// A user's compiled agent has failed, or answered with an illegal action.
struct AgentFailure : std::exception {
    AgentFailure(uint64_t in_deal, int by_seat, int with_answer, std::shared_ptr<const AnyState> at)
        : deal(in_deal), seat(by_seat), answer(with_answer), state(std::move(at)) {}

    uint64_t deal;
    int seat;
    int answer;
    std::shared_ptr<const AnyState> state;
    int arm = 0;
};

// What to measure of each game, beyond its outcome.
enum class Probe : uint8_t { kNothing, kFeatures, kTrace, kBranch };
inline constexpr int kMaxBranches = 16;
// Later rounds are measured together with this one.
inline constexpr int kTracedRounds = 30;

// Who plays, from where, and what is measured.
struct Lineup {
    std::vector<AgentSpec> agents;  // one per seat
    uint64_t replicate = 0;
    std::shared_ptr<const AnyState> start;  // or none, for a new game
    Probe probe = Probe::kNothing;
    int branches = 0;
};

// Plays blocks of games on one thread.
class Engine {
  public:
    virtual ~Engine() = default;
    // Once `stop` is set it may return early, and the block is then worthless.
    virtual void play(uint64_t seed, const Block& block, const StopFlag& stop) = 0;
};

// Room for what a learner is told of many games, with a row for each.
struct Views {
    int16_t* observations;
    bool* masks;
    int32_t* players;
    float* rewards;
    bool* dones;
    int32_t* scores;
    int64_t* indices;
};

// Many games that a caller steps together. Different ranges of them may be stepped at once, each
// by its own worker.
class AnyEnv {
  public:
    virtual ~AnyEnv() = default;
    // The first game whose action is illegal, or -1.
    virtual int64_t first_illegal(const int64_t* actions) const = 0;
    // Takes legal actions, or null to begin anew with this seed.
    virtual void step(uint64_t seed, const int64_t* actions, size_t begin, size_t end, int worker,
                      const Views& views, const StopFlag& stop) = 0;
    virtual std::unique_ptr<AnyState> state(size_t slot) const = 0;
};

class AnyGame {
  public:
    virtual ~AnyGame() = default;

    virtual int players() const = 0;
    virtual int num_actions() const = 0;
    virtual int parts_per_seat() const = 0;
    virtual int probe_width(Probe probe) const = 0;
    virtual int observation_size() const = 0;

    virtual std::unique_ptr<AnyState> new_state(Stream chance) const = 0;
    virtual std::unique_ptr<AnyState> load_state(const Fields& position, Stream chance) const = 0;
    virtual std::unique_ptr<AnyAgent> make_agent(const AgentSpec& spec) const = 0;

    // The score parts of one player's side of a real table, for a game that can score one.
    virtual std::vector<int32_t> score_sheet(const Fields& side) const = 0;

    // Why the SIMD engine cannot serve, or nothing if it can.
    virtual std::string simd_obstacle(const Lineup& lineup) const = 0;
    virtual std::unique_ptr<Engine> make_engine(const Lineup& lineup, bool simd) const = 0;
    // The caller plays the seats that have a bit in `learners`, and the lineup's agents the rest.
    virtual std::unique_ptr<AnyEnv> make_env(const Lineup& lineup, unsigned learners, size_t size,
                                             int workers) const = 0;
};

}  // namespace boardsim
