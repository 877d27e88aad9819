// What `skilled` and `expert` make of an Azul position: each board as it would stand if the round
// ended now, and the points that a fitted network expects it to add.
#pragma once

#include <array>
#include <vector>

#include "agents/network.hpp"
#include "agents/training.hpp"
#include "games/azul/heuristic.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

struct NetworkShape {
    static constexpr int kBoardFeatures = 160 + 160 + 32 + 175 + 125 + 3 + 2;
    static constexpr int kTableFeatures = 130 + 96 + 64 + 8 + 3 + 12 + 16;
    static constexpr int kFeatures = kBoardFeatures + kTableFeatures;
    static constexpr int kHidden = 32;
    static constexpr int kBuckets = 12;
    static constexpr int kHeads = 5;  // the score parts, without the seat's bonus
};

// All about a board that depends on its lines and wall alone.
struct Outlook {
    Network<NetworkShape>::Sums sums;
    int32_t wall_points;  // that this round's tiling will score
    int32_t bonus_points;
    uint8_t spilled;        // tiles that the gray wall has no space for
    uint8_t rounds_needed;  // at least, after this one, before the board ends the game
    uint8_t rows;
    uint8_t wall_tiles;
    std::array<uint8_t, kLines> line_state;  // the first feature for the line's room
    std::array<uint8_t, kLines> line_shift;  // to a started line's color in a PerColor, or past all
    PerColor most_room;                      // in any line that accepts the color
};

// All about the table that is the same for every board.
struct Offer {
    Offer(const Rules& rules, const State& state, const std::array<Outlook, kMaxPlayers>& outlooks);

    PerColor colors;    // all bits, for each color that is on the table
    PerColor for_line;  // the tiles of each color, as the features count them
    PerColor for_room;
    int piles;
    Seat starter;  // of the next round, if that is known
    // How far the game has come. Without it, a board that falls behind looks like an earlier round.
    int most_wall_tiles = 0;
    int bucket;
};

// Values one seat's board, by the point values that the seat plays for.
class Evaluator {
  public:
    Evaluator(const Azul& valued, const Fields& weights, const Evaluator* twin = nullptr);

    void survey(const Board& board, Outlook& outlook) const;

    // In 1/kPoint.
    int value(const State& state, Seat seat, const Outlook& outlook, const Offer& offer) const;

    static TrainingView<NetworkShape> training_view(const Azul& game, const State& state,
                                                    Seat seat);

  private:
    Rules rules_;
    Heuristic heuristic_;
    Network<NetworkShape> network_;
};

// For a search, which meets the same lines again and again.
class CachedEvaluator : public Evaluator {
  public:
    CachedEvaluator(const Azul& valued, const Fields& weights, const Evaluator* twin = nullptr);

    // Forgets the outlooks, which hold only while the walls stay as they are.
    void begin_round() { ++generation_; }
    const Outlook& outlook(const State& state, Seat seat);

  private:
    struct Cached {
        uint64_t key = 0;
        Outlook outlook;
    };

    std::vector<Cached> cache_;
    uint64_t generation_ = 1;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
