// What a game must offer. A game object holds the rules and never changes; a state is a value.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "core/fields.hpp"
#include "core/payoffs.hpp"
#include "core/random.hpp"
#include "core/types.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// A `Move` is an action in whatever form the game plays fastest. Outside the game, its number
// stands for it, as an Action.
template <class G>
concept Game =
    std::copyable<typename G::State> &&
    requires(const G game, G::State state, const G::State seen, G::Move move, G::MoveList moves,
             Stream stream, Seat seat, Action action, int outcome, Fields position, Numbers hidden,
             std::span<int32_t, G::kScoreParts> parts, std::vector<int>* outcomes) {
        { game.players() } -> std::same_as<int>;
        { game.num_actions() } -> std::same_as<int>;
        { game.start(stream) } -> std::same_as<typename G::State>;

        { game.player(seen) } -> std::same_as<Seat>;
        { game.round(seen) } -> std::same_as<int>;
        { game.is_over(seen) } -> std::same_as<bool>;
        { game.cut_short(seen) } -> std::same_as<bool>;

        // In ascending order of their numbers. Unless the game is over or awaits chance, there
        // must be at least one.
        game.legal_moves(seen, moves);
        { game.number(move) } -> std::same_as<Action>;
        // The move with this number, which is below num_actions(), if it is legal.
        { game.legal_move(seen, action) } -> std::same_as<std::optional<typename G::Move>>;
        // Plays up to the next choice or chance event.
        game.apply(state, move);

        { game.awaits_chance(seen) } -> std::same_as<bool>;
        // Settles one chance event from what is hidden, and lists its outcomes unless given null.
        game.draw(state, outcomes);
        { game.chance_weights(seen) } -> std::same_as<ChanceWeights>;
        game.apply_chance(state, outcome);
        // Afterwards, what is hidden depends on the visible position and the stream alone.
        game.resample(state, stream);

        { game.score_part_names() } -> std::same_as<Names>;
        // Writes one seat's score parts, and returns their sum.
        { game.score(seen, seat, parts) } -> std::same_as<int32_t>;
        // Decides between equal scores. Seats that are equal in this too share the win.
        { game.tie_break(seen, seat) } -> std::same_as<int>;

        // For a balance study: the score with all that is earned so far, and the game's features.
        { game.standing(seen, seat) } -> std::same_as<int32_t>;
        { game.num_features() } -> std::same_as<int>;
        { game.feature_names() } -> std::same_as<Names>;
        game.count_move(seen, move, true, std::span<int32_t>());
        game.count_end(seen, seat, std::span<int32_t>());

        // For agents: a Heuristic that rates moves, and the options of a Style. What a fit needs
        // is optional (engine/self_play.hpp).
        typename G::Heuristic;
        typename G::Skilled;
        typename G::Expert;
        { game.filter_names() } -> std::same_as<Names>;
        { game.matches(seen, move, G::kFilters - 1) } -> std::same_as<bool>;
        { game.reweighed(std::vector<int>(G::kScoreParts)) } -> std::same_as<G>;

        // For learners: what is visible, with the given seat first, written over zeros.
        { game.observation_size() } -> std::same_as<int>;
        { game.observation_parts() } -> std::same_as<ObservationParts>;
        game.observe(seen, seat, static_cast<int16_t*>(nullptr));

        { game.position(seen) } -> std::same_as<Fields>;
        { game.load(position, stream) } -> std::same_as<typename G::State>;
        { game.hidden(seen) } -> std::same_as<Numbers>;
        game.restore_hidden(state, hidden);
    };

// A game whose counts are known only at run time has their limits as kScoreParts and kFilters.
template <Game G>
int count_score_parts([[maybe_unused]] const G& game) {
    if constexpr (requires { game.num_score_parts(); }) return game.num_score_parts();
    return G::kScoreParts;
}

template <Game G>
int count_filters([[maybe_unused]] const G& game) {
    if constexpr (requires { game.num_filters(); }) return game.num_filters();
    return G::kFilters;
}

// Draws again all that is still to come. What some seat has already seen stays as it is.
template <Game G>
void redraw_future(const G& game, typename G::State& state, Stream stream) {
    if constexpr (requires { game.redraw_future(state, stream); }) {
        game.redraw_future(state, stream);
    } else {
        game.resample(state, stream);
    }
}

// Takes any number, such as an answer from outside.
template <Game G>
std::optional<typename G::Move> move_if_legal(const G& game, const typename G::State& state,
                                              int64_t number) {
    if (number < 0 || number >= game.num_actions()) return std::nullopt;
    return game.legal_move(state, static_cast<Action>(number));
}

[[noreturn, gnu::noinline, gnu::cold]] inline void refuse_dead_end() {
    throw std::invalid_argument("the game is not over, but the player to move has no legal action");
}

// The legal moves of a player who must now choose one.
template <Game G>
void list_choices(const G& game, const typename G::State& state, typename G::MoveList& moves) {
    game.legal_moves(state, moves);
    if (moves.size() < 1) refuse_dead_end();
}

// A game that always has a legal move may have a faster way to the same choice.
template <Game G>
G::Move random_move(const G& game, const typename G::State& state, Stream& stream) {
    if constexpr (requires { game.random_move(state, stream); }) {
        return game.random_move(state, stream);
    } else {
        typename G::MoveList moves;
        list_choices(game, state, moves);
        return moves[stream.below(moves.size())];
    }
}

template <Game G>
void settle_chance(const G& game, typename G::State& state) {
    while (game.awaits_chance(state)) game.draw(state, nullptr);
}

// Plays up to the next choice. A game may have a faster way.
template <Game G>
void advance(const G& game, typename G::State& state, typename G::Move move) {
    if constexpr (requires { game.advance(state, move); }) {
        game.advance(state, move);
    } else {
        game.apply(state, move);
        settle_chance(game, state);
    }
}

using SeatStreams = std::array<Stream, kMaxPlayers>;

// Plays to the end with random moves, and returns their number. A game may have a faster way.
template <Game G>
uint32_t play_at_random(const G& game, typename G::State& state, SeatStreams& streams) {
    if constexpr (requires { game.play_at_random(state, streams); }) {
        return game.play_at_random(state, streams);
    } else {
        uint32_t actions = 0;
        settle_chance(game, state);
        for (; !game.is_over(state); ++actions) {
            advance(game, state, random_move(game, state, streams[game.player(state)]));
        }
        return actions;
    }
}

// A game with teams or another aim than the win has its own, and `is_won` if that decides.
template <Game G>
Payoffs payoffs_of(const G& game) {
    if constexpr (requires { game.payoffs(); }) return game.payoffs();
    return Payoffs(game.players());
}

template <Game G>
uint8_t winners_of(const G& game, const typename G::State& state, const Scores& scores) {
    const auto tie_break = [&](Seat seat) { return game.tie_break(state, seat); };
    if constexpr (requires { game.payoffs(); }) {
        return game.payoffs().winners(scores, tie_break, [&] { return game.is_won(state); });
    } else {
        return best_seats(scores, game.players(), tie_break);
    }
}

// `parts` has room for the score parts of all seats.
template <Game G>
Outcome outcome_of(const G& game, const typename G::State& state, uint32_t actions,
                   int32_t* parts) {
    Outcome outcome{
        {}, actions, static_cast<uint16_t>(game.round(state)), 0, game.cut_short(state)};
    for (const Seat seat : Each<Seat>(game.players())) {
        const std::span<int32_t, G::kScoreParts> own(parts + seat * count_score_parts(game),
                                                     G::kScoreParts);
        outcome.scores[seat] = game.score(state, seat, own);
    }
    outcome.winners = winners_of(game, state, outcome.scores);
    return outcome;
}

template <Game G>
Outcome outcome_of(const G& game, const typename G::State& state) {
    std::array<int32_t, kMaxPlayers * G::kScoreParts> parts;
    return outcome_of(game, state, 0, parts.data());
}

}  // namespace boardsim::BOARDSIM_LEVEL
