#include "engine/env.hpp"

#include <atomic>

#include "engine/workers.hpp"

namespace boardsim {

Env::Env(const Setup& setup, Learners learners, size_t size, int threads, bool is_slow)
    : game_(setup.game),
      size_(size),
      runs_python_(setup.runs_python()),
      threads_(runs_python_ ? 1 : threads),
      caller_plays_(!is_slow || (setup.has_foreign_agent() && threads_ == 1)) {
    setup.check();
    require(threads >= 1, "an environment needs a thread");
    require(!setup.foreign && !setup.start, "an environment plays new, native games only");
    games_ = game_->make_env(setup, learners, size, threads_);
}

std::optional<size_t> Env::step(uint64_t seed, const int64_t* actions, const Views& views,
                                Stop& stop, const Poll& poll) {
    if (actions != nullptr) {
        require_ready();
        if (const int64_t slot = games_->first_illegal(actions); slot >= 0) return slot;
    }
    is_ready_ = false;
    std::atomic<int> next_share = 0;
    const auto work = [&] {
        for (int share = next_share++; share < threads_; share = next_share++) {
            games_->step(seed, actions, share, views, stop);
        }
    };
    Workers workers(threads_ - int{caller_plays_}, stop, work);
    if (workers.empty()) stop.set_poll(paced(poll));
    if (workers.empty() || caller_plays_) work();
    workers.wait(poll);
    is_ready_ = !stop.is_requested();
    return std::nullopt;
}

std::unique_ptr<AnyState> Env::state(size_t slot) const {
    require_ready();
    return games_->state(slot);
}

SavedSlot Env::save(size_t slot) const {
    require_ready();
    return games_->save(slot);
}

void Env::restore(const std::vector<SavedSlot>& saved) {
    games_->restore(saved);
    is_ready_ = true;
}

void Env::require_ready() const { require(is_ready_, "the games are not set up; call reset()"); }

}  // namespace boardsim
