// Monte Carlo tree search over an evaluator, for any game and number of players.
//
// Each iteration draws all that is hidden again, descends by PUCT, and has the evaluator judge
// where it ends up. All arithmetic is in integers. An evaluator has:
//
//     weigh(state, is_root, stream, rated)   the moves to try, each with a positive weight
//     judge(state, stream, is_first)         looks at a leaf, whose state it may play on
//     reward(seat), lead(seat)               of that leaf
//     curiosity()                            how much an unexplored move is worth, as a reward
//     kJudgesByPlaying                       if not, a second look at a leaf would tell nothing new
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "agents/rated_moves.hpp"
#include "agents/search.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G, class Evaluator>
class TreeSearch {
  public:
    using State = G::State;

    struct Edge {
        G::Move move;
        int32_t prior;
        int32_t visits = 0;
        int64_t reward = 0;  // these are sums, for the player who makes the move
        int64_t squares = 0;
        int64_t lead = 0;
    };

    // Returns the root's edges, the most visited first. Each gets at least `least_visits`.
    std::span<const Edge> search(const G& game, Evaluator& evaluator, const State& state,
                                 Stream& stream, Budget& budget, int least_visits) {
        game_ = &game;
        evaluator_ = &evaluator;
        nodes_.clear();
        edges_.clear();
        Node& root = expand(state, 0, stream);
        const uint64_t key = draw_key(stream);
        for (int pass = 0; pass < least_visits && (pass == 0 || !budget.is_spent()); ++pass) {
            for (int edge = 0; edge < root.edge_count; ++edge) iterate(state, root, edge, key);
            budget.look_up();
        }
        for (int done = 1; root.edge_count > 1 && !budget.is_spent(); ++done) {
            iterate(state, root, select(root), key);
            budget.spend(Evaluator::kJudgesByPlaying ? 1 : std::ssize(visits_));
            if (done % 8 == 0) budget.look_up();
        }
        edges_.resize(root.edge_count);
        std::ranges::stable_sort(edges_, [](const Edge& a, const Edge& b) {
            return a.visits != b.visits ? a.visits > b.visits : a.reward > b.reward;
        });
        return edges_;
    }

  private:
    static constexpr int kPriorSum = 1 << 16;
    static constexpr size_t kMaxNodes = 200'000;
    static constexpr int64_t kMostSquared = 1 << 15;  // so that no sum overflows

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

    Node& expand(const State& state, uint64_t path, Stream& stream) {
        RatedMoves<G> rated;
        evaluator_->weigh(state, nodes_.empty(), stream, rated);
        const Node node{static_cast<int>(edges_.size()), rated.moves.size()};
        int64_t total = 0;
        for (int i = 0; i < node.edge_count; ++i) total += rated.values[i];
        for (int i = 0; i < node.edge_count; ++i) {
            const int64_t prior = 1 + int64_t{rated.values[i]} * kPriorSum / total;
            edges_.push_back({rated.moves[i], static_cast<int32_t>(prior)});
        }
        return nodes_.emplace(path, node).first->second;
    }

    int select(const Node& node) const {
        if (node.visits == 0) return node.first_edge;
        const int64_t curiosity = evaluator_->curiosity() * square_root(int64_t{node.visits} << 8);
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
        game_->resample(state, sample.chance());

        Stream stream = sample.seat(kFirstSeat);
        visits_.clear();
        uint64_t path = 0;
        for (Node* node = &root;; edge = select(*node)) {
            visits_.push_back({node, edge, game_->player(state)});
            path = mix(path + (edge - node->first_edge + 1) * kGamma);
            if (!play(state, edges_[edge].move, stream, path) || game_->is_over(state)) break;
            if (const auto found = nodes_.find(path); found != nodes_.end()) {
                node = &found->second;
                continue;
            }
            if (edges_[edge].visits == 0 || nodes_.size() == kMaxNodes) break;
            node = &expand(state, path, stream);
            if (Evaluator::kJudgesByPlaying) break;
        }
        evaluator_->judge(state, stream, root.visits == 0);
        back_up();
    }

    // Adds what chance has brought to the path. Returns whether the tree may go on from here.
    bool play(State& state, G::Move move, [[maybe_unused]] Stream& stream, uint64_t& path) {
        if constexpr (requires { game_->play_in_tree(state, move, stream, path); }) {
            return game_->play_in_tree(state, move, stream, path);
        }
        game_->apply(state, move);
        outcomes_.clear();
        while (game_->awaits_chance(state)) game_->draw(state, &outcomes_);
        for (const int event : outcomes_) path = mix(path + (event + 1) * kGamma);
        return true;
    }

    void back_up() {
        for (const auto& [node, place, seat] : visits_) {
            const int64_t reward = evaluator_->reward(seat);
            const int64_t bounded = std::clamp(reward, -kMostSquared, kMostSquared);
            Edge& edge = edges_[place];
            ++node->visits;
            node->reward += reward;
            ++edge.visits;
            edge.reward += reward;
            edge.squares += bounded * bounded;
            edge.lead += evaluator_->lead(seat);
        }
    }

    const G* game_ = nullptr;
    Evaluator* evaluator_ = nullptr;
    std::unordered_map<uint64_t, Node> nodes_;  // by a hash of the moves and chance that lead there
    std::vector<Edge> edges_;
    std::vector<Visit> visits_;
    std::vector<int> outcomes_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
