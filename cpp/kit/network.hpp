// What the network of learning/learning.hpp makes of a position of a designer's game.
#pragma once

#include "kit/futures.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

// A value counts in these parts of a point, or of a hundredth of a win. A logit does too.
inline constexpr int kValueUnit = 256;
inline constexpr int kWholeWin = 100 * kValueUnit;

inline int final_value(const Payoffs& payoffs, const Outcome& ending, Seat seat) {
    const int whole = payoffs.aim() == Aim::kPoints ? kValueUnit : kWholeWin;
    return static_cast<int>(payoffs.worth(ending, seat) * whole / payoffs.unit());
}

// e^-gap, of 2^16.
inline int odds_of(int gap) {
    const int halvings = std::min(gap, 16 * kValueUnit) * 369 / 256;
    const int part = halvings % 256;
    return (65536 - 172 * part + 44 * part * part / 256) >> (halvings / 256);
}

// Returns a place, in proportion to the weights.
inline int draw_among(std::span<const int> weights, Stream& stream) {
    int64_t left = stream.below(std::reduce(weights.begin(), weights.end(), int64_t{0}));
    int place = 0;
    while ((left -= weights[place]) >= 0) ++place;
    return place;
}

// The seat's observation, each score from its own on, and its lead. In a game with secrets there
// follow the cards that it has not seen, and each seat's latest actions.
class Inputs {
  public:
    static int size(const KitGame& game) {
        const int remembered = game.layout().unseen_size() + Memory::kLength * game.players();
        return game.observation_size() + game.players() + 1 +
               (game.keeps_secrets() ? remembered : 0);
    }

    Inputs(const KitGame& game, const State& state, const Scores& scores, Seat seat)
        : numbers(size(game)) {
        const auto clamped = [](int64_t points) {
            return static_cast<int16_t>(std::clamp<int64_t>(points, -INT16_MAX, INT16_MAX));
        };
        game.observe(state, seat, numbers.data());
        int16_t* next = numbers.data() + game.observation_size();
        for (int later = 0; later < game.players(); ++later) {
            *next++ = clamped(scores[(seat + later) % game.players()]);
        }
        *next++ = clamped(game.payoffs().lead(scores, seat));
        if (!game.keeps_secrets()) return;
        game.layout().count_unseen(state.slots.begin(), seat, next);
        next += game.layout().unseen_size();
        for (int later = 0; later < game.players(); ++later) {
            next =
                std::ranges::copy(state.memory.latest[(seat + later) % game.players()], next).out;
        }
    }

    SmallList<int16_t, 3 * kUsualSlots> numbers;
};

// python/boardsim/agents/own_weights.py describes its arrays.
class Network {
  public:
    using Rows = SmallList<uint16_t, 3 * kUsualSlots>;

    Network(const KitGame& game, std::shared_ptr<const Weights> weights)
        : game_(game), weights_(std::move(weights)), settings_(weights_->array("settings", 7)) {
        const auto steps = weights_->array("steps", size_t{3} * Inputs::size(game));
        const int first_score = game.observation_size();
        int rows = 1;
        for (int input = 0; input < Inputs::size(game); ++input) {
            const Input cut{input, steps[3 * input], steps[3 * input + 1], steps[3 * input + 2],
                            rows - 1};
            require(cut.shift >= 0 && cut.shift < 16 && cut.steps >= 0, "steps is out of range");
            if (cut.steps > 0) inputs_.push_back(cut);
            uses_scores_ |=
                cut.steps > 0 && input >= first_score && input <= first_score + game.players();
            rows += cut.steps;
        }
        require(rows <= UINT16_MAX && spread() > 0, "the network is out of range");
        const Payoffs& payoffs = game.payoffs();
        const bool is_duel = payoffs.sides() == 2 && payoffs.aim() == Aim::kWin;
        asks_mover_ = !game.keeps_secrets() && (payoffs.sides() == 1 || is_duel);
        knows_seat_ = steps[3 * kSeatInput + 2] > 0;
        first_ = weights_->array("first_layer", size_t{learning::kFirst} * rows).data();
        second_ =
            weights_->array("second_layer", size_t{learning::kFirst} * learning::kSecond).data();
        const size_t heads = value_heads() + game.num_actions();
        heads_ = weights_->array("heads", heads * learning::kFeatures).data();
    }

    // How `skilled` plays by it. See `Skilled`.
    int sharpness() const { return settings_[4]; }
    int breadth() const { return settings_[5]; }
    int pull() const { return settings_[6]; }
    // A value head gives its distance from the mean in spreads.
    int64_t mean() const { return wide(0); }
    int64_t spread() const { return wide(2); }
    bool uses_scores() const { return uses_scores_; }

    // Whether the mover's value tells everybody's.
    bool asks_mover() const { return asks_mover_; }

    // A score may tell of hidden cards, so the seat goes by those of a guess.
    static Scores scores_seen(const KitGame& game, const State& state, Seat seat, Stream& stream) {
        if (!game.keeps_secrets()) return standings_in(game, state);
        State guessed = state;
        game.guess(guessed, seat, guess(draw_key(stream), 0));
        return standings_in(game, guessed);
    }

    void list_rows(const Inputs& inputs, Rows& rows) const {
        int count = 0;
        rows.resize(static_cast<int>(inputs_.size()));
        for (const auto& [place, low, shift, steps, row_before] : inputs_) {
            const int step = std::min((inputs.numbers[place] - low) >> shift, steps);
            rows[count] = static_cast<uint16_t>(row_before + step);
            count += int{step > 0};
        }
        rows.resize(count);
    }

    learning::Features activate(const Rows& rows) const {
        learning::Features features;
        game_.kernels().activate(first_, second_, {rows.begin(), rows.end()}, features);
        return features;
    }

    // What is good for one seat is bad for the other, so each has heads of its own: a pair for when
    // it is to move, and a pair for when it is not.
    int head_of(const State& state, Seat seat) const {
        return knows_seat_ ? 2 * (2 * seat + int{KitGame::player(state) != seat}) : 0;
    }

    // Times 2^kOutputBits.
    static constexpr int kOutputBits = learning::kFeatureBits + learning::kWeightBits;
    void read(const learning::Features& features, std::span<const int> heads, int* outputs) const {
        game_.kernels().read(features, heads_, heads, outputs);
    }

    void rate(const learning::Features& features, const KitGame::MoveList& moves,
              int* logits) const {
        KitGame::MoveList::Room<int> heads(moves.size());
        for (int i = 0; i < moves.size(); ++i) heads[i] = value_heads() + moves[i];
        read(features, heads, logits);
        for (int i = 0; i < moves.size(); ++i) logits[i] /= (1 << kOutputBits) / kValueUnit;
    }

    // The policy of the seat to move. Returns whether that seat is likely to win.
    bool rate(const State& state, Stream& stream, const KitGame::MoveList& moves,
              int* logits) const {
        const Seat seat = KitGame::player(state);
        const Scores scores = uses_scores_ ? scores_seen(game_, state, seat, stream) : Scores{};
        const learning::Features features = look(state, scores, seat);
        rate(features, moves, logits);
        int output = 0;
        read(features, std::array{head_of(state, seat)}, &output);
        return mean() + (output * spread() >> kOutputBits) > kWholeWin * 2 / 3;
    }

    // What the ending will be worth to the seat. Any secret in the state must be that seat's guess.
    int value(const State& state, Seat seat) const {
        if (state.is_over) return final_value(game_.payoffs(), outcome_of(game_, state), seat);
        if (state.course != kByChance && !game_.keeps_secrets()) {
            // The network has never been asked about a position that is won at once.
            KitGame::MoveList moves;
            game_.legal_moves(state, moves);
            if (winning_move(game_, state, moves))
                return as_seen_by(seat, KitGame::player(state), kWholeWin - 1);
        }
        const Seat viewer = asks_mover() ? KitGame::player(state) : seat;
        const Scores scores = uses_scores_ ? standings_in(game_, state) : Scores{};
        int output = 0;
        read(look(state, scores, viewer), std::array{head_of(state, viewer)}, &output);
        const int64_t value = mean() + (output * spread() >> kOutputBits);
        if (game_.payoffs().aim() == Aim::kPoints) {
            return static_cast<int>(std::clamp<int64_t>(value, -kMostValue, kMostValue));
        }
        // An open game must never seem better than a win, or a player would put the win off.
        const int64_t plausible = std::clamp<int64_t>(value, 4 * kValueUnit, 96 * kValueUnit);
        const int64_t beyond =
            std::clamp<int64_t>((value - plausible) / 8, -2 * kValueUnit, 2 * kValueUnit);
        return as_seen_by(seat, viewer, static_cast<int>(plausible + beyond));
    }

    Scores values(const State& state) const {
        Scores values{};
        for (const Seat seat : Each<Seat>(game_.players())) {
            const bool is_implied = asks_mover_ && seat != kFirstSeat;
            values[seat] =
                is_implied ? as_seen_by(seat, kFirstSeat, values[0]) : value(state, seat);
        }
        return values;
    }

    // Only where it `asks_mover`, for the same seat, or for a sure win.
    int as_seen_by(Seat seat, Seat viewer, int value) const {
        const bool are_partners = game_.payoffs().sides_among((1U << seat) | (1U << viewer)) == 1;
        return are_partners ? value : kWholeWin - value;
    }

  private:
    static constexpr int kSeatInput = 1;
    static constexpr int kMostValue = KitGame::kMostPoints * kValueUnit;

    // It has a row for each step above its lowest value, and a step is a power of two.
    struct Input {
        int place;
        int low;
        int shift;
        int steps;
        int row_before;
    };

    int value_heads() const { return 4 * game_.players(); }
    int64_t wide(int place) const {
        return int64_t{settings_[place]} * 32768 + settings_[place + 1];
    }

    learning::Features look(const State& state, const Scores& scores, Seat seat) const {
        Rows rows;
        list_rows(Inputs(game_, state, scores, seat), rows);
        return activate(rows);
    }

    const KitGame& game_;
    std::shared_ptr<const Weights> weights_;
    std::span<const int16_t> settings_;
    std::vector<Input> inputs_;
    const int16_t* first_ = nullptr;
    const int16_t* second_ = nullptr;
    const int16_t* heads_ = nullptr;
    bool uses_scores_ = false;
    bool knows_seat_ = false;
    bool asks_mover_ = false;
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
