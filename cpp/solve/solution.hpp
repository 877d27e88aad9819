// What the solvers have in common. Each is a template over a game that also has the members which
// kit/game.hpp lists for them.
#pragma once

#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "agents/book.hpp"
#include "core/payoffs.hpp"

namespace boardsim {

// Why a game cannot be solved. python/boardsim/solving/solver.py has their words, in order.
enum class Obstacle : uint8_t {
    kTooLarge,
    kManySides,
    kNotOpposed,
    kPartnersWithSecrets,
    kEndless,
    kFault,
    kChance,  // for the solver that allows none
};

struct Unsolved : std::exception {
    explicit Unsolved(Obstacle why) : obstacle(why) {}
    const char* what() const noexcept override { return "the game cannot be solved"; }

    Obstacle obstacle;
};

struct Solution {
    void add(const Payoffs& payoffs, const Outcome& ending, double likelihood) {
        for (const Seat seat : Each<Seat>(kMaxPlayers)) {
            win_share[seat] +=
                likelihood * payoffs.win_of(ending.winners, seat) / whole_win(payoffs.sides());
            mean_score[seat] += likelihood * ending.scores[seat];
        }
    }

    std::string method;
    std::array<double, kMaxPlayers> win_share{};
    std::array<double, kMaxPlayers> mean_score{};
    double error = 0;  // a bound, in wins or in points, whichever are played for
    int64_t positions = 0;
    std::shared_ptr<Book> book = std::make_shared<Book>();
};

// What an ending is worth to the first seat's side, whose gain must be the other's loss.
class Stakes {
  public:
    Stakes(const Payoffs& payoffs, int players) : payoffs_(payoffs) {
        for (const Seat seat : Each<Seat>(players)) {
            if (!is_first_side(seat)) rival_ = seat;
        }
    }

    bool is_first_side(Seat seat) const { return payoffs_.sides_among(1U | (1U << seat)) == 1; }
    Seat rival() const { return rival_; }

    int64_t worth(const Outcome& ending) {
        const int64_t own = payoffs_.worth(ending, kFirstSeat);
        if (rival_ == kFirstSeat) return own;
        const int64_t sum = own + payoffs_.worth(ending, rival_);
        if (!has_sum_) sum_ = sum;
        has_sum_ = true;
        if (sum != sum_) throw Unsolved(Obstacle::kNotOpposed);
        return own;
    }

    // In wins or in points.
    double value(const Outcome& ending) {
        return static_cast<double>(worth(ending)) / payoffs_.unit();
    }

  private:
    Payoffs payoffs_;
    Seat rival_ = kFirstSeat;
    int64_t sum_ = 0;
    bool has_sum_ = false;
};

// Goes through every way in which the draws of one action can fall, like an odometer.
struct Tour {
    struct Draw {
        int place;
        int next;  // the next place that is possible, or -1
    };

    // Returns false if the last way has been seen.
    bool turn() {
        while (!draws.empty() && draws.back().next < 0) draws.pop_back();
        if (!draws.empty()) draws.back().place = draws.back().next;
        likelihood = 1;
        return !draws.empty();
    }

    std::vector<Draw> draws;
    double likelihood = 1;
    double ways = 1;  // after the first way: how many there are, if all are like it
};

}  // namespace boardsim
