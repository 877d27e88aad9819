// A probe is a watcher that measures one game for a study. Each is given that game's measurements.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/seats.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// Where a round is measured, counting from 0. Late rounds share the last place.
inline int traced_place(int round, int traced_rounds) { return std::min(round, traced_rounds) - 1; }

// Counts each seat's features.
template <Game G>
class FeatureProbe : public Watcher {
  public:
    FeatureProbe(const G& game, const Measurements& row)
        : game_(game), features_(row.features[0]), per_seat_(game.num_features()) {}

    void before_move(const Sitting<G>& sitting, G::Move move) const {
        game_.count_move(sitting.state, move, sitting.actions == 0,
                         features_of(game_.player(sitting.state)));
    }

    void at_end(const Sitting<G>& sitting) const {
        for (const Seat seat : Each<Seat>(game_.players())) {
            game_.count_end(sitting.state, seat, features_of(seat));
        }
    }

  protected:
    const G& game_;

  private:
    std::span<int32_t> features_of(Seat seat) const {
        return {features_ + seat * per_seat_, per_seat_};
    }

    int32_t* features_;
    size_t per_seat_;
};

// Also logs every action and chance event.
template <Game G>
class LogProbe : public FeatureProbe<G> {
  public:
    static constexpr bool kSettlesChance = true;

    LogProbe(const G& game, const Measurements& row)
        : FeatureProbe<G>(game, row), log_(*row.logs[0]) {}

    void before_move(const Sitting<G>& sitting, G::Move move) const {
        FeatureProbe<G>::before_move(sitting, move);
        log_.push_back(game_.number(move));
    }

    void settle(Sitting<G>& sitting) const {
        while (game_.awaits_chance(sitting.state)) {
            const size_t head = log_.size();
            log_.push_back(0);
            game_.draw(sitting.state, &log_);
            log_[head] = -static_cast<int>(log_.size() - head);
        }
    }

  private:
    using FeatureProbe<G>::game_;

    Log& log_;
};

// Also counts the legal actions of each decision and the options among them, and notes each seat's
// standing after each round.
template <Game G>
class TraceProbe : public FeatureProbe<G> {
  public:
    TraceProbe(const G& game, const Measurements& row, int traced_rounds)
        : FeatureProbe<G>(game, row),
          choices_(*row.choices[0]),
          standings_{row.standings[0], static_cast<size_t>(game.players())},
          offered_{row.offered[0], static_cast<size_t>(count_filters(game))},
          taken_{row.taken[0], offered_.width},
          traced_rounds_(traced_rounds) {}

    void before_move(const Sitting<G>& sitting, G::Move move) {
        FeatureProbe<G>::before_move(sitting, move);
        typename G::MoveList moves;
        game_.legal_moves(sitting.state, moves);
        choices_ += moves.size();
        count_options(sitting.state, moves, move);
        round_ = game_.round(sitting.state);
    }

    void after_move(const Sitting<G>& sitting) const {
        const bool is_over = game_.is_over(sitting.state);
        const int next_round = game_.round(sitting.state);
        if (next_round == round_ && !is_over) return;
        const int place = traced_place(round_, traced_rounds_);
        // The rounds that the game does not reach keep its final standing.
        const int end = is_over ? traced_rounds_ : std::min(next_round - 1, traced_rounds_);
        for (const Seat seat : Each<Seat>(game_.players())) {
            const int32_t standing = game_.standing(sitting.state, seat);
            for (int each = place; each < end; ++each) standings_[each][seat] = standing;
        }
    }

  private:
    using FeatureProbe<G>::game_;

    // An option is on offer only where the player can both take it and leave it.
    void count_options(const G::State& state, const G::MoveList& moves, G::Move chosen) const {
        const Seat seat = game_.player(state);
        for (int filter = 0; filter < count_filters(game_); ++filter) {
            const bool is_taken = game_.matches(state, chosen, filter);
            const auto differs = [&](G::Move move) {
                return game_.matches(state, move, filter) != is_taken;
            };
            if (std::none_of(moves.begin(), moves.end(), differs)) continue;
            offered_[seat][filter] += 1;
            taken_[seat][filter] += is_taken;
        }
    }

    int64_t& choices_;
    Column<int64_t> standings_;
    Column<int32_t> offered_;
    Column<int32_t> taken_;
    int traced_rounds_;
    int round_ = 0;  // in which the last move was made
};

// Variances of the result, summed over the seats, times n * n * (n - 1) * (n - 1).
struct Spread {
    int64_t from_draw = 0;
    int64_t total = 0;
};

// Draws the waiting chance event n times, and plays each draw out with the same n sets of later
// chance and streams. Returns the games by draw, then future.
template <Game G>
std::vector<Sitting<G>> play_branches(Seats<G>& seats, const Sitting<G>& from, uint64_t key, int n,
                                      const Stop& stop) {
    const G& game = seats.game();
    std::vector<Sitting<G>> games;
    games.reserve(static_cast<size_t>(n) * n);
    for (int draw = 0; draw < n; ++draw) {
        Sitting<G> drawn = from;
        redraw_future(game, drawn.state, DealKey(key, draw).chance());
        settle_chance(game, drawn.state);
        for (int future = 0; future < n && !stop.is_requested(); ++future) {
            const DealKey later(key, kMaxBranches + future);
            Sitting<G>& played = games.emplace_back(drawn);
            redraw_future(game, played.state, later.chance());
            seats.deal_streams(played, later);
            stop.poll();
            seats.play(played, stop);
        }
    }
    const auto go_on = [&](size_t i, const G::Move* move) { seats.play(games[i], stop, move); };
    seats.finish_together(games, go_on, stop);
    return games;
}

// A two-way analysis of variance takes the sampling noise out of those games.
template <Game G>
Spread spread_of(const G& game, const std::vector<Sitting<G>>& games, int n) {
    std::array<std::array<int64_t, kMaxBranches>, kMaxPlayers> by_draw{};
    std::array<std::array<int64_t, kMaxBranches>, kMaxPlayers> by_future{};
    int64_t squares = 0;
    const Payoffs payoffs = payoffs_of(game);
    for (size_t i = 0; i < games.size(); ++i) {
        const Outcome outcome = outcome_of(game, games[i].state);
        for (const Seat seat : Each<Seat>(game.players())) {
            const int64_t result = payoffs.worth(outcome, seat);
            by_draw[seat][i / n] += result;
            by_future[seat][i % n] += result;
            squares += result * result;
        }
    }
    int64_t draws = 0;
    int64_t futures = 0;
    int64_t squared_sums = 0;
    for (const Seat seat : Each<Seat>(game.players())) {
        int64_t total = 0;
        for (int i = 0; i < n; ++i) {
            draws += by_draw[seat][i] * by_draw[seat][i];
            futures += by_future[seat][i] * by_future[seat][i];
            total += by_draw[seat][i];
        }
        squared_sums += total * total;
    }
    return {n * draws - squared_sums + futures - n * squares,
            (n - 1) * (n - 1) * squares - (squared_sums - draws - futures + squares)};
}

// Measures the whole variance of the result, and the part of it that each round's draws cause.
template <Game G>
struct BranchProbe : Watcher {
    static constexpr bool kSettlesChance = true;

    void settle(Sitting<G>& sitting) const {
        const G& game = seats.game();
        const bool is_start = sitting.actions == 0;
        if (game.is_over(sitting.state) || !(is_start || game.awaits_chance(sitting.state))) return;
        const uint64_t own_key = mix(key + sitting.actions * kGamma);
        const auto games = play_branches(seats, sitting, own_key, branches, stop);
        const Spread spread = stop.is_requested() ? Spread{} : spread_of(game, games, branches);
        if (is_start) *row.variance[0] = spread.total;
        row.variance_by_round[0][traced_place(game.round(sitting.state), traced_rounds)] +=
            spread.from_draw;
        settle_chance(game, sitting.state);
    }

    Seats<G>& seats;
    const Measurements& row;
    uint64_t key;
    int branches;
    int traced_rounds;
    const Stop& stop;
};

}  // namespace boardsim::BOARDSIM_LEVEL
