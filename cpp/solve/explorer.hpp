// Plays every move in every way that chance allows, within a limit of work.
#pragma once

#include "core/game.hpp"
#include "core/stop.hpp"
#include "solve/solution.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// Numbers hashes in the order in which they are first seen.
class Numbering {
  public:
    // Returns the number, and whether it is new.
    std::pair<uint32_t, bool> add(uint64_t key) {
        if (2 * keys_.size() >= places_.size()) {
            places_.assign(std::max<size_t>(64, 2 * places_.size()), 0);
            for (uint32_t number = 0; number < size(); ++number)
                place_of(keys_[number]) = number + 1;
        }
        uint32_t& place = place_of(key);
        if (place != 0) return {place - 1, false};
        keys_.push_back(key);
        place = size();
        return {place - 1, true};
    }

    uint32_t size() const { return static_cast<uint32_t>(keys_.size()); }
    uint64_t key(uint32_t number) const { return keys_[number]; }

  private:
    uint32_t& place_of(uint64_t key) {
        for (uint64_t i = key;; ++i) {
            uint32_t& place = places_[i & (places_.size() - 1)];
            if (place == 0 || keys_[place - 1] == key) return place;
        }
    }

    std::vector<uint64_t> keys_;
    std::vector<uint32_t> places_;
};

inline uint64_t key_of(const Outcome& ending) {
    uint64_t key = ending.winners;
    for (const int32_t score : ending.scores) key = mix(key + kGamma) + score;
    return mix(key);
}

template <Game G>
class Explorer {
  public:
    Explorer(const G& game, int64_t most_moves, const Stop& stop)
        : game_(game), moves_left_(most_moves), stop_(stop) {}

    // Calls `visit(next, likelihood)` for each way. Inlined, its state would add to every level of
    // a recursion, and Windows has only 2 MB of stack.
    [[gnu::noinline]] void each_way(const G::State& state, Action move, const auto& visit) {
        typename G::State next;
        Tour tour;
        for (bool is_left = true; is_left; is_left = tour.turn()) {
            if (--moves_left_ % 1024 == 0) check();
            game_.step(state, move, next, &tour);
            visit(next, tour.likelihood);
        }
    }

    void check() const {
        stop_.poll();
        if (moves_left_ <= 0 || stop_.is_requested()) throw Unsolved(Obstacle::kTooLarge);
    }

  private:
    const G& game_;
    int64_t moves_left_;
    const Stop& stop_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
