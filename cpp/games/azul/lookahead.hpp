// The position that `expert` is looking at, within the round in which it must move.
#pragma once

#include <array>
#include <vector>

#include "agents/greedy.hpp"
#include "games/azul/evaluation.hpp"
#include "games/azul/policy.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

using Rated = RatedMoves<Azul>;

// What the evaluation expects each seat to score, in 1/kPoint.
struct Forecast {
    // Over the mean of the others.
    int lead_of(Seat seat, int players) const {
        int others = -scores[seat];
        for (const int score : scores) others += score;
        return scores[seat] - (players == 2 ? others : others / (players - 1));
    }

    std::array<int, kMostSeats> scores;
    int rounds_left;  // at least, after this one
    // A bit for each, if the game ends here. The scores are then exact, except that on the gray
    // wall everyone is taken to place their tiles as `greedy` would.
    unsigned winners = 0;
};

class Lookahead {
  public:
    // Listing and rating the moves takes as long as looking at so many positions.
    static constexpr int kCostOfListing = 2;

    Lookahead(const Azul& game, const AgentSpec& spec);

    void begin(const State& state);

    const State& state() const { return state_; }
    const Rules& rules() const { return game_->rules(); }
    // The seat that is searching.
    Seat seat() const { return seat_; }
    bool is_round_over() const { return state_.table.is_empty(); }
    int piles() const { return static_cast<int>(total(state_.table.source_counts())); }

    // Moves that the player's style allows, with the policy's ratings. A factory that equals an
    // earlier one is left out.
    void list_moves(Rated& rated) const;
    // The searching seat's moves from every factory, or its columns on the gray wall.
    void list_all_moves(Azul::MoveList& moves) const { style_.allowed_moves(state_, moves); }

    [[gnu::always_inline]] void play(Move move) {
        const Seat mover = state_.player;
        factories_key_ -= move.source == kCenter ? 0 : mix(state_.table.tiles[move.source]);
        game_->take_tiles(state_, move);
        lines_[mover] = state_.boards[mover].lines_code();
    }

    // Plays a move, and takes it back when it goes out of scope. No search looks into the lid, so
    // tiles stay there.
    class Trial {
      public:
        [[gnu::always_inline]] Trial(Lookahead& ahead, Move move)
            : ahead_(ahead),
              source_(move.source),
              mover_(ahead.state_.player),
              marker_(ahead.state_.marker),
              pile_(ahead.state_.table.tiles[source_]),
              center_(ahead.state_.table.tiles[kCenter]),
              holders_(ahead.state_.table.holders),
              holder_count_(ahead.state_.table.holder_count),
              factories_key_(ahead.factories_key_),
              lines_(ahead.lines_[mover_]),
              board_(ahead.state_.boards[mover_]) {
            ahead.play(move);
        }

        [[gnu::always_inline]] ~Trial() {
            State& state = ahead_.state_;
            state.table.tiles[source_] = pile_;
            state.table.tiles[kCenter] = center_;
            state.table.holders = holders_;
            state.table.holder_count = holder_count_;
            state.player = mover_;
            state.marker = marker_;
            state.boards[mover_] = board_;
            ahead_.factories_key_ = factories_key_;
            ahead_.lines_[mover_] = lines_;
        }

        Trial(const Trial&) = delete;
        Trial& operator=(const Trial&) = delete;

      private:
        Lookahead& ahead_;
        Source source_;
        Seat mover_;
        Seat marker_;
        PerColor pile_;
        PerColor center_;
        PerColor holders_;
        PerColor holder_count_;
        uint64_t factories_key_;
        uint64_t lines_;
        Board board_;
    };

    // Tells the positions of one round apart, but not which factory holds what.
    uint64_t key() const;

    Forecast forecast();

    // Added to a certain win, so that it beats any hope of a wider margin.
    static constexpr int kWin = 1 << 29;
    // The searching seat's lead, plus kWin if it has won alone, or less kWin if it has lost.
    int evaluate() {
        const Forecast expected = forecast();
        const int lead =
            std::clamp(expected.lead_of(seat_, rules().players), 1 - kWin / 2, kWin / 2 - 1);
        if (expected.winners == 0) return lead;
        return lead + kWin * (int{expected.winners == bit(seat_)} -
                              int{!has_bit(expected.winners, seat_)});
    }

    static int lead_in(int value) {
        return std::abs(value) < kWin / 2 ? value : value - (value > 0 ? kWin : -kWin);
    }

  private:
    using Values = Evaluator<LargeShape>;

    // A search meets the same lines again and again.
    struct Surveyed {
        uint64_t key = 0;
        Values::Survey survey;
    };

    const Values& values_of(Seat seat) const { return seat == seat_ ? own_values_ : true_values_; }
    const Values::Survey& survey_of(Seat seat);
    template <int kPlayers>
    Forecast forecast_for();

    const Azul* game_;
    Style<Azul> style_;
    Policy policy_;
    Values own_values_;
    Values true_values_;
    std::vector<Surveyed> surveyed_;
    // A survey holds only while the walls and the bag stay as they are.
    uint64_t generation_ = 0;

    State state_;
    Seat seat_ = kFirstSeat;
    uint64_t factories_key_ = 0;
    std::array<uint64_t, kMostSeats> lines_{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
