// Monte Carlo tree search, for any game and number of players.
//
// Each iteration draws all that is hidden again, descends by PUCT with the greedy values as priors,
// and lets greedy players finish the game. All arithmetic is in integers.
#pragma once

#include <cstdlib>
#include <unordered_map>
#include <vector>

#include "agents/greedy.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class MctsAgent {
  public:
    using State = G::State;

    MctsAgent(const G& game, const AgentSpec& spec)
        : own_(game, spec),
          others_(game, plain_spec<G>()),
          payoffs_(payoffs_of(game)),
          budget_(spec, "iterations") {}

    G::Move choose(const State& state, const Context& context) {
        search(state, context, false);
        return edges_.front().move;
    }

    Ranking rank(const State& state, const Context& context) {
        search(state, context, true);
        Ranking ranking;
        for (const Edge& edge : edges_) {
            ranking.emplace_back(game().number(edge.move),
                                 static_cast<double>(edge.lead) / edge.visits);
        }
        return ranking;
    }

  private:
    static constexpr int kFullReward = 4096;
    // Of a game that declares its payoffs, nothing is known of the size of the scores.
    static constexpr bool kKnowsScores = !requires(const G game) { game.payoffs(); };
    // The lead in points that earns half of the full reward.
    static constexpr int kHalfRewardLead = kKnowsScores ? 16 : 1;
    static constexpr int64_t kMostReward = int64_t{1} << 27;  // so that no sum overflows
    static constexpr int kPriorSum = 1 << 16;
    static constexpr int kMaxEdges = 20;
    static constexpr size_t kMaxNodes = 200'000;

    struct Edge {
        G::Move move;
        int32_t prior;
        int32_t visits = 0;
        int64_t reward = 0;  // both are sums, for the player who makes the move
        int64_t lead = 0;
    };

    struct Node {
        int first_edge;
        int edge_count;
        int32_t visits = 0;
        int64_t reward = 0;
    };

    struct Visit {
        Node* node;
        int edge;
        Seat seat;
    };

    const G& game() const { return others_.valued(); }
    const GreedyAgent<G>& player(Seat seat) const { return seat == seat_ ? own_ : others_; }

    // Leaves only the root's edges, the most visited first.
    void search(const State& state, const Context& context, bool tries_all) {
        seat_ = game().player(state);
        nodes_.clear();
        edges_.clear();
        full_reward_ = kFullReward;
        Node& root = expand(state, 0, G::MoveList::kCapacity, context.stream);
        const uint64_t key = draw_key(context.stream);
        budget_.begin(context);
        for (int edge = 0; tries_all && edge < root.edge_count; ++edge)
            iterate(state, root, edge, key);
        while (root.edge_count > 1 && !budget_.is_spent()) {
            iterate(state, root, select(root), key);
            budget_.spend();
            if (budget_.spent() % 8 == 0) budget_.look_up();
        }
        edges_.resize(root.edge_count);
        std::ranges::stable_sort(edges_, [](const Edge& a, const Edge& b) {
            return a.visits != b.visits ? a.visits > b.visits : a.reward > b.reward;
        });
    }

    Node& expand(const State& state, uint64_t path, int max_edges, Stream& stream) {
        const GreedyAgent<G>& mover = player(game().player(state));
        RatedMoves<G> rated;
        mover.rate(state, rated, &stream);
        rated.keep_best(max_edges);
        const Node node{static_cast<int>(edges_.size()), rated.moves.size()};
        // A move's weight halves with each point that it seems to lose.
        const auto weight = [&](int i) {
            const int64_t loss =
                int64_t{rated.values[0] - rated.values[i]} * 256 * 16 / mover.point();
            return 1 + (((32 - loss % 16) << 8) >> std::min<int64_t>(loss / 16, 20));
        };
        int64_t total = 0;
        for (int i = 0; i < node.edge_count; ++i) total += weight(i);
        for (int i = 0; i < node.edge_count; ++i) {
            edges_.push_back(
                {rated.moves[i], static_cast<int32_t>(1 + weight(i) * kPriorSum / total)});
        }
        return nodes_.emplace(path, node).first->second;
    }

    int select(const Node& node) const {
        if (node.visits == 0) return node.first_edge;
        const int64_t curiosity = full_reward_ / 2 * square_root(int64_t{node.visits} << 8);
        // An edge starts from its node's mean, as if it had had one visit with that reward.
        const int64_t mean = node.reward / node.visits;
        int best = node.first_edge;
        int64_t best_urge = INT64_MIN;
        for (int i = node.first_edge; i < node.first_edge + node.edge_count; ++i) {
            const Edge& edge = edges_[i];
            const int64_t urge = (edge.reward + mean + curiosity * edge.prior / (16 * kPriorSum)) /
                                 (1 + edge.visits);
            if (urge > best_urge) {
                best = i;
                best_urge = urge;
            }
        }
        return best;
    }

    void iterate(const State& root_state, Node& root, int edge, uint64_t key) {
        // The n-th visits of all root moves meet the same chance, so that their luck cancels.
        const DealKey sample(key, edges_[edge].visits);
        State state = root_state;
        game().resample(state, sample.chance());

        Stream stream = sample.seat(kFirstSeat);
        visits_.clear();
        uint64_t path = 0;
        for (Node* node = &root;; edge = select(*node)) {
            visits_.push_back({node, edge, game().player(state)});
            if (play_if_secret(state, edges_[edge].move, stream)) break;
            game().apply(state, edges_[edge].move);
            outcomes_.assign(1, edge - node->first_edge);
            while (game().awaits_chance(state)) game().draw(state, &outcomes_);
            for (const int event : outcomes_) path = mix(path + (event + 1) * kGamma);
            if (game().is_over(state)) break;
            // With hidden hands, the same path can lead to other legal moves.
            if constexpr (requires { game().view_key(state); }) path ^= game().view_key(state);
            if (const auto found = nodes_.find(path); found != nodes_.end()) {
                node = &found->second;
                continue;
            }
            if (edges_[edge].visits > 0 && nodes_.size() < kMaxNodes)
                expand(state, path, kMaxEdges, stream);
            break;
        }

        while (!game().is_over(state)) {
            advance(game(), state, player(game().player(state)).choose(state, stream));
        }
        back_up(state, root.visits == 0);
    }

    // The tree ends at a secret move, since in a node below it the others would know the move.
    bool play_if_secret([[maybe_unused]] State& state, [[maybe_unused]] G::Move move,
                        [[maybe_unused]] Stream& stream) const {
        if constexpr (requires { game().is_secret(move); }) {
            if (!game().is_secret(move)) return false;
            const State before = state;
            advance(game(), state, move);
            game().let_others_choose(before, state, stream);
            return true;
        }
        return false;
    }

    void back_up(const State& end, bool is_first) {
        Outcome ending{};
        std::array<int32_t, G::kScoreParts> parts{};
        for (const Seat seat : Each<Seat>(game().players())) {
            ending.scores[seat] = player(seat).valued().score(end, seat, parts);
        }
        if constexpr (!kKnowsScores) ending.winners = winners_of(game(), end, ending.scores);
        if (is_first) first_scores_ = ending.scores;
        for (const auto& [node, edge, seat] : visits_) {
            const int64_t reward = reward_of(ending, seat);
            ++node->visits;
            node->reward += reward;
            ++edges_[edge].visits;
            edges_[edge].reward += reward;
            edges_[edge].lead += payoffs_.lead(ending.scores, seat);
        }
    }

    int64_t reward_of(const Outcome& ending, Seat seat) {
        int64_t lead = payoffs_.lead(ending.scores, seat, kFullReward);
        // Without a rival, there is only the first playout to beat.
        if (payoffs_.aim() != Aim::kWin) lead -= payoffs_.lead(first_scores_, seat, kFullReward);
        const int64_t of_lead =
            lead * kFullReward / (std::abs(lead) + int64_t{kHalfRewardLead} * kFullReward);
        if constexpr (kKnowsScores) return of_lead;
        if (payoffs_.aim() == Aim::kPoints) {
            full_reward_ = std::clamp<int64_t>(std::abs(lead), full_reward_, kMostReward);
            return std::clamp(lead, -full_reward_, full_reward_);
        }
        const int64_t of_win = 2 * payoffs_.worth(ending, seat) * kFullReward / payoffs_.unit();
        return (3 * (of_win - kFullReward) + of_lead) / 4;
    }

    GreedyAgent<G> own_;
    GreedyAgent<G> others_;
    Payoffs payoffs_;
    Budget budget_;
    Seat seat_ = kFirstSeat;
    Scores first_scores_{};
    int64_t full_reward_ = kFullReward;         // it grows with the scores, if their size counts
    std::unordered_map<uint64_t, Node> nodes_;  // by a hash of the moves and chance that lead there
    std::vector<Edge> edges_;
    std::vector<Visit> visits_;
    std::vector<int> outcomes_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
