// Ways of playing a game that also write a row of measurements. analysis/ reads the rows.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "core/seats.hpp"
#include "core/totals.hpp"

namespace boardsim::BOARDSIM_LEVEL {

inline int traced(int round) { return std::min(round, kTracedRounds) - 1; }

template <Game G>
int probe_width(const G& game, Probe probe) {
    if (probe == Probe::kFeatures) return game.players() * game.num_features();
    if (probe == Probe::kTrace) return 1 + game.players() * (kTracedRounds + game.num_features());
    return probe == Probe::kBranch ? 1 + kTracedRounds : 0;
}

template <Game G>
void settle_and_log(const G& game, typename G::State& state, Log* log) {
    if (log == nullptr) return settle_chance(game, state);
    while (game.awaits_chance(state)) {
        const size_t head = log->size();
        log->push_back(0);
        game.draw(state, log);
        (*log)[head] = -static_cast<int>(log->size() - head);
    }
}

// The row: each seat's features. The log may be null.
template <Game G>
void play_counted(Seats<G>& seats, Sitting<G>& sitting, std::span<int64_t> row, Log* log,
                  const StopFlag& stop) {
    const G& game = seats.game();
    auto& state = sitting.state;
    const auto features = [&](int seat) {
        return row.subspan(seat * game.num_features(), game.num_features());
    };
    settle_and_log(game, state, log);
    while (!game.is_over(state) && !stop.load(std::memory_order_relaxed)) {
        const bool is_first = sitting.actions == 0;
        const auto move = seats.choose(sitting, stop);
        game.count_move(state, move, is_first, features(game.player(state)));
        if (log != nullptr) log->push_back(game.number(move));
        game.apply(state, move);
        settle_and_log(game, state, log);
    }
    for (int seat = 0; seat < game.players(); ++seat) game.count_end(state, seat, features(seat));
}

// The row: the legal actions of all decisions together; each seat's standing after each round;
// and each seat's features.
template <Game G>
void play_traced(Seats<G>& seats, Sitting<G>& sitting, std::span<int64_t> row,
                 const StopFlag& stop) {
    const G& game = seats.game();
    auto& state = sitting.state;
    const int players = game.players();
    const auto features = [&](int seat) {
        return row.subspan(1 + players * kTracedRounds + seat * game.num_features(),
                           game.num_features());
    };
    typename G::MoveList moves;
    settle_chance(game, state);
    while (!game.is_over(state) && !stop.load(std::memory_order_relaxed)) {
        const int round = game.round(state);
        game.legal_moves(state, moves);
        row[0] += moves.size();
        const bool is_first = sitting.actions == 0;
        const auto move = seats.choose(sitting, stop);
        game.count_move(state, move, is_first, features(game.player(state)));
        advance(game, state, move);
        if (game.round(state) == round && !game.is_over(state)) continue;
        for (int seat = 0; seat < players; ++seat) {
            // The rounds that the game does not reach keep its final standing.
            const auto later =
                row.subspan(1 + seat * kTracedRounds, kTracedRounds).subspan(traced(round));
            std::ranges::fill(later, game.standing(state, seat));
        }
    }
    for (int seat = 0; seat < players; ++seat) game.count_end(state, seat, features(seat));
}

// Variances of the result, summed over the seats, times n * n * (n - 1) * (n - 1).
struct Spread {
    int64_t from_draw = 0;
    int64_t total = 0;
};

// Draws the waiting chance event n times, and plays each draw out with the same n sets of later
// chance and streams. A two-way analysis of variance then takes the sampling noise out.
template <Game G>
Spread branch(Seats<G>& seats, const Sitting<G>& from, uint64_t key, int n, const StopFlag& stop) {
    const G& game = seats.game();
    std::array<std::array<int64_t, kMaxBranches>, kMaxPlayers> by_draw{};
    std::array<std::array<int64_t, kMaxBranches>, kMaxPlayers> by_future{};
    int64_t squares = 0;
    for (int draw = 0; draw < n; ++draw) {
        Sitting<G> drawn = from;
        game.resample(drawn.state, DealKey(key, draw).chance());
        settle_chance(game, drawn.state);
        for (int future = 0; future < n; ++future) {
            const DealKey later(key, kMaxBranches + future);
            Sitting<G> played = drawn;
            game.resample(played.state, later.chance());
            seats.deal_streams(played, later, 0);
            seats.play_out(played, stop);
            const Outcome outcome = outcome_of(game, played.state);
            for (int seat = 0; seat < game.players(); ++seat) {
                // A lone player always wins, so there the score is the result.
                const int64_t result =
                    game.players() == 1 ? outcome.scores[0] : win_of(outcome, seat);
                by_draw[seat][draw] += result;
                by_future[seat][future] += result;
                squares += result * result;
            }
        }
    }
    int64_t draws = 0;
    int64_t futures = 0;
    int64_t totals = 0;
    for (int seat = 0; seat < game.players(); ++seat) {
        int64_t total = 0;
        for (int i = 0; i < n; ++i) {
            draws += by_draw[seat][i] * by_draw[seat][i];
            futures += by_future[seat][i] * by_future[seat][i];
            total += by_draw[seat][i];
        }
        totals += total * total;
    }
    return {n * draws - totals + futures - n * squares,
            (n - 1) * (n - 1) * squares - (totals - draws - futures + squares)};
}

// The row: the whole variance of the result, and then the variance that each round's draws cause.
template <Game G>
void play_branching(Seats<G>& seats, Sitting<G>& sitting, uint64_t key, int branches,
                    std::span<int64_t> row, const StopFlag& stop) {
    const G& game = seats.game();
    while (!game.is_over(sitting.state) && !stop.load(std::memory_order_relaxed)) {
        if (sitting.actions == 0 || game.awaits_chance(sitting.state)) {
            const Spread spread =
                branch(seats, sitting, mix(key + sitting.actions * kGamma), branches, stop);
            if (sitting.actions == 0) row[0] = spread.total;
            row[1 + traced(game.round(sitting.state))] += spread.from_draw;
            settle_chance(game, sitting.state);
        }
        if (!game.is_over(sitting.state)) game.apply(sitting.state, seats.choose(sitting, stop));
    }
}

}  // namespace boardsim::BOARDSIM_LEVEL
