// What may come of a move, as far as its player can tell.
#pragma once

#include <climits>

#include "agents/search.hpp"
#include "kit/game.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

inline Scores standings_in(const KitGame& game, const State& state) {
    Scores scores{};
    for (const Seat seat : Each<Seat>(game.players())) scores[seat] = game.standing(state, seat);
    return scores;
}

// A move that surely wins at once. With chance, such moves are too rare to be worth the look,
// unless the mover `is_hopeful`.
inline std::optional<Action> winning_move(const KitGame& game, const State& state,
                                          const KitGame::MoveList& moves, bool is_hopeful = false) {
    const Payoffs& payoffs = game.payoffs();
    if ((state.course == kByChance && !is_hopeful) || game.keeps_secrets() ||
        payoffs.aim() == Aim::kPoints)
        return std::nullopt;
    State next;
    for (const Action move : moves) {
        next = state;
        Chance chance{next.chance};
        game.run(next, move, chance);
        if (next.is_over && chance.draws == 0 &&
            payoffs.worth(outcome_of(game, next), KitGame::player(state)) == payoffs.unit()) {
            return move;
        }
    }
    return std::nullopt;
}

// A weighted mean of integers.
struct Mean {
    void add(int64_t value, int64_t likelihood) {
        sum += value * likelihood;
        weight += likelihood;
    }
    int value() const { return static_cast<int>(sum / weight); }

    int64_t sum = 0;
    int64_t weight = 0;
};

class Futures {
  public:
    // Enough for a die. Which of many cards turns up seldom decides between two moves.
    static constexpr int kFewKinds = 12;

    // Futures with the same key meet the same chance, so that the luck of two moves cancels.
    // A single draw with more than `most_kinds` outcomes is only sampled.
    Futures(const KitGame& game, uint64_t key, bool guesses, int most_kinds = kMostWays)
        : game_(game), key_(key), guesses_(guesses), most_kinds_(most_kinds) {}

    // Calls `visit(guess, futures)` with the position as its mover may imagine it. If something is
    // hidden, it guesses again for as long as `goes_on(guesses so far)`.
    void each_guess(const State& state, const auto& goes_on, const auto& visit) const {
        for (int number = 0; number == 0 || (guesses_ && goes_on(number)); ++number) {
            State guessed = state;
            game_.resample(guessed, guess(key_, number));
            visit(guessed, Futures(game_, mix(key_ + number + 1), guesses_, most_kinds_));
        }
    }

    static bool are_too_few(int guesses) { return guesses < kGuesses; }

    // Calls `visit(next, likelihood)` for each way in which the move can turn out. Where there are
    // too many, it takes a sample. Returns whether there was any chance.
    bool each_outcome(const State& state, Action move, const auto& visit) const {
        if (game_.is_secret(move)) {
            // One sample for every seat, although only the last one's move may draw any chance.
            State next = state;
            Stream stream = guess(key_, 0);
            game_.advance(next, move);
            game_.let_others_choose(state, next, stream);
            visit(next, kCertain);
            return true;
        }
        FixedList<int, kMostTold> told;
        return expand(state, move, told, kCertain, guesses_ ? kFewWays : kMostWays, visit);
    }

  private:
    static constexpr int64_t kCertain = 1 << 20;
    // Guesses at the hidden cards that one choice is worth.
    static constexpr int kGuesses = 4;
    static constexpr int kMostWays = 36;
    static constexpr int kFewWays = 2;
    static constexpr int kSamples = 4;
    static constexpr int kMostTold = 8;

    bool expand(const State& state, Action move, FixedList<int, kMostTold>& told,
                int64_t likelihood, int room, const auto& visit) const {
        Stream stream = guess(key_, std::accumulate(told.begin(), told.end(), uint64_t{1}));
        std::vector<int> weights;
        const auto tried = [&](std::vector<int>* first_weights) {
            State next = state;
            Chance chance{stream, {told.begin(), told.end()}, nullptr, first_weights};
            game_.run(next, move, chance);
            return next;
        };
        const State first = tried(&weights);
        const int ways = static_cast<int>(weights.size() - std::ranges::count(weights, 0));
        if (ways == 0 || ways > std::min(room, most_kinds_) || told.size() == kMostTold) {
            const int samples = ways == 0 ? 1 : std::min(room, kSamples);
            visit(first, 1 + likelihood / samples);
            for (int i = 1; i < samples; ++i) visit(tried(nullptr), 1 + likelihood / samples);
            return ways > 0;
        }
        const int64_t total = std::accumulate(weights.begin(), weights.end(), int64_t{0});
        for (int outcome = 0; outcome < std::ssize(weights); ++outcome) {
            if (weights[outcome] == 0) continue;
            told.push_back(outcome);
            expand(state, move, told, likelihood * weights[outcome] / total, room / ways, visit);
            told.resize(told.size() - 1);
        }
        return true;
    }

    const KitGame& game_;
    uint64_t key_;
    bool guesses_;
    int most_kinds_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
