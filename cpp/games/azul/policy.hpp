// A quick guess at which moves `expert` would consider: a sum of entries from small tables, which
// are fitted to its choices. What a tile would score and what the floor would cost are taken from
// the rules in force, so the guess follows changed point values.
//
// A move's *size* is the number of tiles that it takes. Each row of a table has an entry for every
// size, so that one vector rates all the ways to put one color in one line.
#pragma once

#include <array>
#include <vector>

#include "agents/skilled.hpp"
#include "agents/training.hpp"
#include "games/azul/heuristic.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

class Policy {
  public:
    // Larger moves count as the largest size.
    static constexpr int kSizes = 8;
    static constexpr int kRows = 947;
    static constexpr int kWeights = kRows * kSizes;

    struct BySize {
        using Lanes = int32_t __attribute__((vector_size(4 * kSizes)));
        Lanes lanes;
    };

    // What the rules pay and charge.
    struct Prices {
        explicit Prices(const Azul& game);

        Rules rules;
        Heuristic heuristic;
        int to_amount;  // from one of the heuristic's values, in 1/65536
        // By the floor spaces that are filled already, and by the room in the line.
        std::array<std::array<BySize, kLines + 1>, kMaxFloorSpaces + 1> floor{};
    };

    Policy(const Azul& valued, const AgentSpec& spec);

    const Prices& prices() const { return prices_; }
    const BySize* rows() const { return rows_.data(); }

    // Moves that may be taken: for each color, a set of sources and a set of destinations.
    struct Choice {
        std::array<uint16_t, kColors> sources;
        PerColor destinations;
    };

    static Choice allowed_choice(const Style<Azul>& style, const State& state);
    static Choice legal_choice(const State& state);

    // Every move, for a search. A rating that is kPolicyScale higher is e times as likely.
    void rate(const State& state, const Choice& choice, RatedMoves<Azul>& rated) const;

    // What a rating adds to the evaluation after a move, in 1/kPoint. The policy has learned from
    // searches, and so knows a little that one look at the move misses.
    static int in_points(int rating) { return rating * (kPoint * 3 / 4) / kPolicyScale; }

    // The few moves that are worth weighing, best first. Moves that differ only in their source
    // leave the same board, so only the best of them is listed.
    void list_favorites(const State& state, const Choice& choice, Breadth breadth,
                        RatedMoves<Azul>& favorites) const;

    // It has no moves if the policy has no say in this choice.
    static Decision decision(const Azul& game, const State& state, Move chosen);

  private:
    Prices prices_;
    std::vector<BySize> rows_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul
