// The games that have ended in a round, kept apart from their lanes. They are handed in one by one
// during the next round's turns, which leave the CPU's scalar units idle.
#pragma once

#include <bit>
#include <span>

#include "engine/engine.hpp"
#include "games/azul/score.hpp"
#include "games/azul/simd/tiling.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

inline uint32_t filled_spaces(const Five& row_spaces, int lane) {
    uint32_t spaces = 0;
    FOR_FIVE(row) spaces |= uint32_t{row_spaces[row][lane]} << (kColors * row);
    return spaces;
}

inline int32_t floor_loss(const Rules& rules, const LanePoints& points, int lane) {
    return rules.clamp_score ? points.clamped_loss[lane]
                             : static_cast<int32_t>(points.unclamped_loss.get(lane));
}

template <int kPlayers>
struct Endings {
    struct Wall {
        Completed completed;
        LanePoints points;
        Five row_spaces;
    };

    // A17 to A20
    [[gnu::always_inline]] void hand_in_next(const Rules& rules, const Block& block) {
        const int lane = std::countr_zero(waiting);
        waiting &= waiting - 1;
        const size_t game = games.get(lane);
        Outcome& outcome = block.outcomes[game];
        std::array<int32_t, kMostSeats> scores{};
#pragma GCC unroll 4
        for (const Seat seat : Each<Seat>(kPlayers)) {
            const auto& [completed, points, row_spaces] = walls[seat];
            const int32_t loss = floor_loss(rules, points, lane);
            const Achievements done{points.wall[lane] - loss,
                                    loss,
                                    completed.rows[lane],
                                    completed.columns[lane],
                                    completed.colors[lane],
                                    rules.shapes.empty() ? 0 : filled_spaces(row_spaces, lane),
                                    rules.seat_bonus[seat]};
            int32_t* const parts = block.parts + (game * kPlayers + seat) * count_parts(rules);
            scores[seat] = fill_score_sheet(rules, done, std::span<int32_t, kParts>(parts, kParts));
        }
        for (const Seat seat : Each<Seat>(kMostSeats)) outcome.scores[seat] = scores[seat];
        outcome.actions = actions.get(lane);
        outcome.rounds = static_cast<uint16_t>(rounds.get(lane));
        outcome.winners = best_seats(scores, kPlayers, [&](Seat seat) {
            return rules.rank_in_tie(seat, walls[seat].completed.rows[lane]);
        });
        outcome.cut_short = ((complete >> lane) & 1) == 0;
    }

    void hand_in_rest(const Rules& rules, const Block& block) {
        while (waiting != 0) hand_in_next(rules, block);
    }

    std::array<Wall, kPlayers> walls;
    Words games;  // by their places in the block
    Words actions;
    Words rounds;
    uint64_t complete;  // a bit for each lane with enough complete rows
    uint64_t waiting;
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
