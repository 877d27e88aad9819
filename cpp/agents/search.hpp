// What the agents that weigh moves have in common: a style, a budget, and guesses at chance.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

#include "agents/spec.hpp"
#include "core/game.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// Leans an agent toward or away from the options that a game declares.
template <Game G>
class Style {
  public:
    Style(const G& game, const AgentSpec& spec)
        : valued(game.reweighed(read_list(spec.options, "part_weights",
                                          {count_score_parts(game), G::kScoreParts}, {0, 2}))),
          avoided_(read_number(spec.options, "avoid", {-1, count_filters(game) - 1})),
          preferred_(read_number(spec.options, "prefer", {-1, count_filters(game) - 1})),
          barred_(spec.barred) {}

    // The legal moves that the agent allows itself. There is always one.
    void allowed_moves(const G::State& state, G::MoveList& moves) const {
        list_choices(valued, state, moves);
        if (has_filter()) narrow(state, moves);
    }

    bool has_filter() const { return avoided_ >= 0 || preferred_ >= 0 || barred_ != nullptr; }

    // The game with the point values that the agent plays for.
    G valued;

  private:
    void narrow(const G::State& state, G::MoveList& moves) const {
        if (barred_ != nullptr) {
            keep_if_any(moves, [&](G::Move move) { return (*barred_)[valued.number(move)] == 0; });
        }
        if (avoided_ >= 0) {
            keep_if_any(moves,
                        [&](G::Move move) { return !valued.matches(state, move, avoided_); });
        }
        if (preferred_ >= 0) {
            keep_if_any(moves,
                        [&](G::Move move) { return valued.matches(state, move, preferred_); });
        }
    }

    static void keep_if_any(G::MoveList& moves, const auto& is_kept) {
        int kept = 0;
        for (const auto move : moves) {
            if (is_kept(move)) moves[kept++] = move;
        }
        if (kept > 0) moves.resize(kept);
    }

    int avoided_;
    int preferred_;
    const std::vector<uint8_t>* barred_;
};

// Counts the work of one search. Only a limit in milliseconds makes a game depend on the machine.
class Budget {
  public:
    Budget(const AgentSpec& spec, const char* unit)
        : limit_(read_number(spec.options, unit, {1, INT32_MAX})),
          time_(read_number(spec.options, "ms", {0, INT32_MAX})) {}

    void begin(const Context& context) {
        context_ = &context;
        spent_ = 0;
        next_look_ = kLookEvery;
        if (time_.count() > 0) began_ = std::chrono::steady_clock::now();
        allow_percent(100);
    }

    // For a search in stages: the budget counts as spent once this much of it is.
    void allow_percent(int percent) {
        end_ = limit_ * percent / 100;
        deadline_ = began_ + std::chrono::microseconds(time_) * percent / 100;
    }

    void spend(int64_t work = 1) {
        spent_ += work;
        if (spent_ >= next_look_) [[unlikely]]
            look_up();
    }

    // For work whose single units take microseconds.
    void look_up() {
        next_look_ = spent_ + kLookEvery;
        const bool is_late = time_.count() > 0 && std::chrono::steady_clock::now() >= deadline_;
        context_->stop.poll();
        if (is_late || context_->stop.is_requested()) end_ = 0;
    }

    bool is_spent() const { return spent_ >= end_; }
    int64_t spent() const { return spent_; }
    int64_t limit() const { return limit_; }
    // The work that is allowed, with a limit in time counted at this rate.
    int64_t size(int64_t work_per_ms) const {
        return time_.count() > 0 ? std::min<int64_t>(limit_, time_.count() * work_per_ms) : limit_;
    }

  private:
    static constexpr int64_t kLookEvery = 512;

    int64_t limit_;
    std::chrono::milliseconds time_;
    const Context* context_ = nullptr;
    int64_t spent_ = 0;
    int64_t next_look_ = 0;
    int64_t end_ = 0;
    std::chrono::steady_clock::time_point began_;
    std::chrono::steady_clock::time_point deadline_;
};

// Rounded down. IEEE 754 fixes a square root's last bit, so below 2^52 this is exact on every CPU.
inline int64_t square_root(int64_t value) {
    return static_cast<int64_t>(std::sqrt(static_cast<double>(value)));
}

// A stream for one guess at what is hidden.
inline Stream guess(uint64_t key, uint64_t sample) { return DealKey(key, sample).chance(); }

inline uint64_t draw_key(Stream& stream) {
    const uint64_t high = stream.word();
    return (high << 32) | stream.word();
}

}  // namespace boardsim::BOARDSIM_LEVEL
