// Iterative-deepening alpha-beta toward the end of the round, which hides nothing. All rivals play
// against the searching seat. So it suits two players, and with more it can only prove a win.
#pragma once

#include <vector>

#include "games/azul/lookahead.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

class AlphaBeta {
  public:
    // Added to a certain win, so that it beats any hope of a wider margin.
    static constexpr int kWin = 1 << 28;

    AlphaBeta(Lookahead& ahead, Budget& budget, const AgentSpec& spec);

    // The moves come best first, with a guess at their values. `find_best` brings the best to the
    // front, and `value_all` gives each its value and sorts them.
    void find_best(Rated& root);
    void value_all(Rated& root);

    // Forgets what earlier searches found.
    void begin();
    // Whether the move wins in this round, whatever the rivals do. False if the budget runs out.
    bool forces_win(Move move);

    // The searching seat's lead over its best rival.
    int evaluate();

  private:
    enum Bound : uint8_t { kAtLeast = 1, kAtMost = 2, kExact = 3 };

    struct Entry {
        uint32_t check;
        int32_t value;
        int16_t depth;
        uint16_t search;  // the number of the search that wrote it
        // The factory is known by its tiles, since the key does not tell which holds what.
        Move best;
        Bound bound;
    };

    struct Window {
        int alpha;
        int beta;
    };

    class Picker;

    int search(int depth, Window window);
    int value_after(Seat mover, int depth, Window window);
    int try_move(Move move, int depth, int reduction, bool is_first, Window window);
    int sign_of(Seat seat) const { return seat == ahead_.seat() ? 1 : -1; }
    int& history_of(Move move);

    Lookahead& ahead_;
    Budget& budget_;
    std::vector<Entry> table_;
    uint16_t searches_ = 0;
    std::array<int, 2 * 8 * 8 * 8> history_{};
    bool is_complete_ = true;  // no line was cut short or left out
    std::array<int, 32> P{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
