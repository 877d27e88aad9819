// Picks the solver for a game, and tells from some random games whether it is worth starting.
#pragma once

#include <set>

#include "solve/prover.hpp"
#include "solve/regret.hpp"
#include "solve/value_iteration.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// Rough sizes. Most err on the small side, so a game is seldom refused that could be solved.
struct Extent {
    bool has_chance = false;
    double tree = 0;       // the ways in which a game can go, by Knuth's estimate
    double positions = 0;  // by Chao's estimate, from how many were met once and how many twice
    double branching = 0;  // the moves to play for each position
    double bits = 0;       // to write a position down
};

template <Game G>
Extent survey(const G& game, int64_t moves, const Stop& stop) {
    Extent extent;
    Numbering numbering;
    std::vector<int> visits;
    std::vector<std::set<int32_t>> values;
    typename G::State scratch;
    typename G::MoveList legal;
    const auto ways_of = [&](const G::State& state, Action move) {
        Tour tour;
        extent.has_chance |= !game.step(state, move, scratch, &tour);
        return tour.ways;
    };
    const double deals = ways_of(game.before_set_up(), G::kSetUp);
    Stakes stakes(game.payoffs(), game.players());
    int64_t games = 0;
    int64_t played = 0;
    for (uint64_t deal = 0; games + played < moves; ++deal, ++games) {
        stop.poll();
        Stream stream = DealKey(0, deal).seat(kFirstSeat);
        auto state = game.start(DealKey(0, deal).chance());
        settle_chance(game, state);
        double tree = deals;
        for (; !game.is_over(state); ++played) {
            if (game.is_at_limit(state)) throw Unsolved(Obstacle::kTooLarge);
            const auto [number, is_new] = numbering.add(game.key(state));
            visits.resize(numbering.size());
            ++visits[number];
            const auto packed =
                is_new && !extent.has_chance ? game.pack(state) : typename G::Packed{};
            values.resize(std::max(values.size(), packed.size()));
            for (size_t i = 0; i < packed.size(); ++i) values[i].insert(packed[i]);
            game.legal_moves(state, legal);
            const Action move = legal[static_cast<int>(stream.below(legal.size()))];
            const double ways = legal.size() * ways_of(state, move);
            extent.branching += ways;
            tree = std::min(tree * ways, 1e30);
            advance(game, state, move);
        }
        extent.tree += tree;
        // A search sees few endings, and might miss that the sides are not opposed.
        stakes.worth(outcome_of(game, state));
    }
    const auto once = static_cast<double>(std::ranges::count(visits, 1));
    const auto twice = static_cast<double>(std::ranges::count(visits, 2));
    extent.positions = numbering.size() + once * (once - 1) / (2 * (twice + 1));
    extent.tree /= static_cast<double>(games);
    extent.branching /= static_cast<double>(played + 1);
    double patterns = 1;
    for (const auto& own : values)
        patterns = std::min(patterns * static_cast<double>(own.size()), 1e100);
    extent.bits = std::ilogb(patterns);
    return extent;
}

template <Game G>
Solution search(const G& game, int64_t most_moves, const Stop& stop) {
    Prover<G> prover(game);
    prover.begin(most_moves, stop);
    Solution solution{"search"};
    typename G::State state;
    game.step(game.before_set_up(), G::kSetUp, state);
    typename G::MoveList moves;
    while (!game.is_over(state)) {
        game.legal_moves(state, moves);
        const Action move = prover.best_move(state, false).value_or(moves[0]);
        if (!game.step(typename G::State(state), move, state)) throw Unsolved(Obstacle::kChance);
    }
    solution.add(game.payoffs(), outcome_of(game, state), 1);
    solution.positions = prover.played();
    prover.write_long_proofs(*solution.book);
    return solution;
}

// It plays no more than about `most_moves`, and throws Unsolved if it fails.
template <Game G>
Solution solve(const G& game, int64_t most_moves, const Stop& stop) {
    constexpr int kMostBits = 54;
    const int sides = game.payoffs().sides();
    if (sides > 2) throw Unsolved(Obstacle::kManySides);
    if (game.keeps_secrets() && sides < game.players())
        throw Unsolved(Obstacle::kPartnersWithSecrets);
    const Extent extent = survey(game, std::min<int64_t>(most_moves / 100, 100'000), stop);
    if (game.keeps_secrets()) {
        // The estimate counts each order in which the same cards can be dealt.
        if (extent.tree > 100.0 * RegretMinimization<G>::kMostPositions)
            throw Unsolved(Obstacle::kTooLarge);
        return RegretMinimization<G>(game, most_moves, stop).solve();
    }
    const bool fits_graph =
        extent.positions < ValueIteration<G>::kMostPositions / 8.0 &&
        extent.positions * extent.branching < static_cast<double>(most_moves) / 4;
    // A short try comes first, as a large table takes time to clear.
    for (const int64_t moves : {most_moves / 200, most_moves}) {
        if (extent.has_chance || (moves == most_moves && extent.bits > kMostBits)) break;
        try {
            return search(game, moves, stop);
        } catch (const Unsolved& unsolved) {
            if (unsolved.obstacle == Obstacle::kChance) break;
            if (unsolved.obstacle != Obstacle::kTooLarge) throw;
        }
    }
    // Without chance, the graph serves only a game that is too long or circular for the search.
    if (!fits_graph || (!extent.has_chance && extent.bits > kMostBits))
        throw Unsolved(Obstacle::kTooLarge);
    return ValueIteration<G>(game, most_moves / 3, stop).solve();
}

}  // namespace boardsim::BOARDSIM_LEVEL
