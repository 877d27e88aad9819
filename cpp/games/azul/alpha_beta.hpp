// Iterative-deepening alpha-beta toward the end of the round. All rivals play against the searching
// seat. So it suits two players, and with more it serves only to prove a win.
#pragma once

#include <optional>
#include <vector>

#include "games/azul/move_picker.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

class AlphaBeta {
  public:
    AlphaBeta(Lookahead& ahead, Budget& budget);

    // Forgets all that earlier searches found, so that a choice depends on its position alone.
    void begin();

    // Both take the moves best first, with a guess at their values.
    Move find_best(Rated root);
    // Sorts the moves by the lead that each brings, with a certain win or loss before that.
    void value_all(Rated& root);

    // Whether the move wins in this round, whatever the rivals do. False if the budget runs out.
    bool forces_win(Move move);

  private:
    enum Bound : uint8_t { kAtLeast, kAtMost, kExact };

    struct Window {
        int alpha;
        int beta;
    };

    // What is known of a position.
    struct Entry {
        bool settles(int wanted_depth, Window window) const;

        uint32_t check = 0;
        int32_t value = 0;
        int16_t depth = 0;
        uint16_t search = 0;  // the number of the search that wrote it
        Move best{};
        Bound bound = kAtMost;
    };

    // A position whose moves are being tried.
    struct Node {
        int depth;
        Window window;
        Entry entry;
        int tried = 0;
    };

    int search(int depth, Window window);
    std::optional<Move> if_legal(Move move) const;
    void try_listed_moves(Node& node, std::optional<Move> tried_first);
    bool is_refuted_by(Move move, int reduction, Node& node);
    int value_of(Move move, int depth, std::optional<int> reduction, Window window);
    int value_after(Seat mover, int depth, Window window);
    int sign_of(Seat seat) const { return seat == ahead_.seat() ? 1 : -1; }

    Lookahead& ahead_;
    Budget& budget_;
    std::vector<Entry> table_;
    uint16_t searches_ = 0;
    History history_;
    bool is_complete_ = true;  // no line was cut short or left out
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
