// `mcts`: the tree search, in which `greedy` suggests the moves and finishes each game.
#pragma once

#include <cstdlib>

#include "agents/greedy.hpp"
#include "agents/tree_search.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class Playouts {
  public:
    static constexpr bool kJudgesByPlaying = true;

    Playouts(const G& game, const AgentSpec& spec)
        : own_(game, spec), others_(game, plain_spec<G>()), payoffs_(payoffs_of(game)) {}

    const G& game() const { return others_.valued(); }

    void begin(Seat seat) {
        seat_ = seat;
        full_reward_ = kFullReward;
    }

    void weigh(const G::State& state, bool is_root, Stream& stream, RatedMoves<G>& rated) const {
        const GreedyAgent<G>& mover = player(game().player(state));
        mover.rate(state, rated, &stream);
        rated.keep_best(is_root ? rated.moves.size() : kMaxEdges);
        // A move's weight halves with each point that it seems to lose.
        const int best = rated.values[0];
        for (int i = 0; i < rated.moves.size(); ++i) {
            const int64_t loss = int64_t{best - rated.values[i]} * 256 * 16 / mover.point();
            const int64_t weight = ((32 - loss % 16) << 8) >> std::min<int64_t>(loss / 16, 20);
            rated.values[i] = static_cast<int>(1 + weight);
        }
    }

    void judge(G::State& state, Stream& stream, bool is_first) {
        while (!game().is_over(state)) {
            advance(game(), state, player(game().player(state)).choose(state, stream));
        }
        std::array<int32_t, G::kScoreParts> parts{};
        for (const Seat seat : Each<Seat>(game().players())) {
            ending_.scores[seat] = player(seat).valued().score(state, seat, parts);
        }
        if constexpr (!kKnowsScores) ending_.winners = winners_of(game(), state, ending_.scores);
        if (is_first) first_scores_ = ending_.scores;
    }

    int64_t reward(Seat seat) {
        int64_t ahead = payoffs_.lead(ending_.scores, seat, kFullReward);
        // Without a rival, there is only the first playout to beat.
        if (payoffs_.aim() != Aim::kWin) ahead -= payoffs_.lead(first_scores_, seat, kFullReward);
        const int64_t of_lead =
            ahead * kFullReward / (std::abs(ahead) + int64_t{kHalfRewardLead} * kFullReward);
        if constexpr (kKnowsScores) return of_lead;
        if (payoffs_.aim() == Aim::kPoints) {
            full_reward_ = std::clamp<int64_t>(std::abs(ahead), full_reward_, kMostReward);
            return std::clamp(ahead, -full_reward_, full_reward_);
        }
        const int64_t of_win = 2 * payoffs_.worth(ending_, seat) * kFullReward / payoffs_.unit();
        return (3 * (of_win - kFullReward) + of_lead) / 4;
    }

    int64_t lead(Seat seat) const { return payoffs_.lead(ending_.scores, seat); }
    int64_t curiosity() const { return full_reward_ / 2; }

  private:
    static constexpr int kFullReward = 4096;
    // Of a game that declares its payoffs, nothing is known of the size of the scores.
    static constexpr bool kKnowsScores = !requires(const G game) { game.payoffs(); };
    // The lead in points that earns half of the full reward.
    static constexpr int kHalfRewardLead = kKnowsScores ? 16 : 1;
    static constexpr int64_t kMostReward = int64_t{1} << 27;  // so that no sum overflows
    static constexpr int kMaxEdges = 20;

    const GreedyAgent<G>& player(Seat seat) const { return seat == seat_ ? own_ : others_; }

    GreedyAgent<G> own_;
    GreedyAgent<G> others_;
    Payoffs payoffs_;
    Seat seat_ = kFirstSeat;
    Outcome ending_{};
    Scores first_scores_{};
    int64_t full_reward_ = kFullReward;  // it grows with the scores, if their size counts
};

template <Game G>
class MctsAgent {
  public:
    MctsAgent(const G& game, const AgentSpec& spec)
        : playouts_(game, spec), budget_(spec, "iterations") {}

    G::Move choose(const G::State& state, const Context& context) {
        return search(state, context, 0).front().move;
    }

    Ranking rank(const G::State& state, const Context& context) {
        Ranking ranking;
        for (const auto& edge : search(state, context, 1)) {
            ranking.emplace_back(playouts_.game().number(edge.move),
                                 static_cast<double>(edge.lead) / edge.visits);
        }
        return ranking;
    }

  private:
    auto search(const G::State& state, const Context& context, int least_visits) {
        const G& game = playouts_.game();
        playouts_.begin(game.player(state));
        budget_.begin(context);
        return tree_.search(game, playouts_, state, context.stream, budget_, least_visits);
    }

    Playouts<G> playouts_;
    TreeSearch<G, Playouts<G>> tree_;
    Budget budget_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
