// Solves a game without secrets from the graph of all its positions, which may have cycles.
//
// A lower and an upper bound on each position's worth are improved in turn until they meet.
#pragma once

#include <deque>

#include "solve/explorer.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class ValueIteration {
  public:
    static constexpr uint32_t kMostPositions = 4'000'000;

    ValueIteration(const G& game, int64_t most_moves, const Stop& stop)
        : game_(game), explorer_(game, most_moves, stop), stakes_(game.payoffs(), game.players()) {}

    Solution solve() {
        build();
        Solution solution{"value iteration"};
        solution.positions = std::ssize(nodes_) - 1;
        solution.error = converge();
        follow(solution);
        for (uint32_t number = 1; number < numbering_.size(); ++number) {
            if (is_ending(number)) continue;
            const Action move = choices_[nodes_[number].best].move;
            solution.book->entries.emplace_back(numbering_.key(number), move, 1);
        }
        solution.book->sort();
        return solution;
    }

  private:
    static constexpr size_t kMostEdges = 40'000'000;
    static constexpr size_t kMostWaitingNumbers = 100'000'000;
    static constexpr int64_t kMostWork = 8'000'000'000;
    static constexpr double kPrecision = 1e-8;

    // The choices of a node end where those of the next begin, and so do the edges of a choice.
    struct Node {
        uint32_t first_choice;
        uint32_t best;
        bool wants_more;
    };

    struct Choice {
        uint32_t first_edge;
        Action move;
    };

    struct Bounds {
        double low;
        double high;
    };

    bool is_ending(uint32_t number) const {
        return nodes_[number].first_choice == nodes_[number + 1].first_choice;
    }

    // The first node comes before the set-up. Endings that pay alike share one.
    void build() {
        auto state = game_.before_set_up();
        typename G::MoveList moves;
        numbering_.add(0);
        for (uint32_t number = 0; number < numbering_.size(); ++number) {
            const auto first = static_cast<uint32_t>(choices_.size());
            nodes_.push_back({first, first, true});
            if (number == 0) {
                add_choice(state, G::kSetUp);
                continue;
            }
            const typename G::Packed packed = std::move(waiting_.front());
            waiting_.pop_front();
            if (packed.empty()) continue;
            game_.unpack(packed, state);
            nodes_.back().wants_more = stakes_.is_first_side(game_.player(state));
            game_.legal_moves(state, moves);
            // A sure win makes the other moves needless. Without this, a game of dice in which one
            // may always roll on would have no end of positions.
            const auto win = std::ranges::find_if(moves, [&](Action m) { return wins(state, m); });
            for (const Action move : moves) {
                if (win == moves.end() || move == *win) add_choice(state, move);
            }
            const bool is_full = numbering_.size() > kMostPositions || targets_.size() > kMostEdges;
            if (is_full || waiting_.size() * packed.size() > kMostWaitingNumbers)
                throw Unsolved(Obstacle::kTooLarge);
        }
        nodes_.push_back({static_cast<uint32_t>(choices_.size()), 0, true});
        choices_.push_back({static_cast<uint32_t>(targets_.size()), Action{0}});
    }

    bool wins(const G::State& state, Action move) const {
        const Payoffs& payoffs = game_.payoffs();
        typename G::State next;
        return payoffs.aim() != Aim::kPoints && game_.step(state, move, next) &&
               game_.is_over(next) &&
               payoffs.worth(outcome_of(game_, next), game_.player(state)) == payoffs.unit();
    }

    void add_choice(const G::State& state, Action move) {
        const auto first = static_cast<uint32_t>(targets_.size());
        choices_.push_back({first, move});
        explorer_.each_way(state, move, [&](const G::State& next, double likelihood) {
            const bool is_over = game_.is_over(next);
            const Outcome ending = is_over ? outcome_of(game_, next) : Outcome{};
            const auto [target, is_new] =
                numbering_.add(is_over ? key_of(ending) : game_.key(next));
            if (is_new) {
                if (numbering_.size() > 2 * kMostPositions) throw Unsolved(Obstacle::kTooLarge);
                waiting_.push_back(is_over ? typename G::Packed{} : game_.pack(next));
                if (is_over) endings_.emplace_back(target, ending);
                latest_edge_.resize(target + 1, UINT32_MAX);
            }
            uint32_t& edge = latest_edge_[target];
            if (is_new || edge < first) {
                edge = static_cast<uint32_t>(targets_.size());
                targets_.push_back(target);
                likelihoods_.push_back(0);
            }
            likelihoods_[edge] += likelihood;
        });
    }

    // Returns the gap that is left.
    double converge() {
        if (endings_.empty()) throw Unsolved(Obstacle::kEndless);
        Bounds extremes{1e18, -1e18};
        for (const auto& [number, ending] : endings_) {
            const double value = stakes_.value(ending);
            extremes = {std::min(extremes.low, value), std::max(extremes.high, value)};
        }
        bounds_.assign(numbering_.size(), extremes);
        for (const auto& [number, ending] : endings_) {
            bounds_[number].low = bounds_[number].high = stakes_.value(ending);
        }
        const double range = extremes.high - extremes.low;
        for (double change = 1;;) {
            const double gap = bounds_[0].high - bounds_[0].low;
            // Positions that best play never reaches need their best moves too.
            if (gap <= kPrecision * range && change <= kPrecision * range)
                return std::max(gap, 0.0);
            if (change == 0) throw Unsolved(Obstacle::kEndless);
            spend_a_sweep();
            change = 0;
            for (uint32_t number = numbering_.size(); number-- > 0;) {
                if (!is_ending(number)) change = std::max(change, improve(number));
            }
        }
    }

    // A side takes the move that last improved the bound of which it can be sure. One that is
    // merely as good might lead round in a circle.
    double improve(uint32_t number) {
        Node& node = nodes_[number];
        const Bounds old = bounds_[number];
        Bounds next = node.wants_more ? Bounds{old.low, -1e18} : Bounds{1e18, old.high};
        for (uint32_t choice = node.first_choice; choice < nodes_[number + 1].first_choice;
             ++choice) {
            Bounds mean{0, 0};
            each_edge(choice, [&](uint32_t target, double likelihood) {
                mean.low += likelihood * bounds_[target].low;
                mean.high += likelihood * bounds_[target].high;
            });
            if (node.wants_more ? mean.low > next.low + 1e-13 : mean.high < next.high - 1e-13)
                node.best = choice;
            next = node.wants_more
                       ? Bounds{std::max(next.low, mean.low), std::max(next.high, mean.high)}
                       : Bounds{std::min(next.low, mean.low), std::min(next.high, mean.high)};
        }
        const Bounds own =
            bounds_[number] = {std::max(old.low, next.low), std::min(old.high, next.high)};
        const double change = std::max(own.low - old.low, old.high - own.high);
        return change > 1e-13 ? change : 0;
    }

    // Pours the chance of one game through the best moves, until all has come to an ending.
    void follow(Solution& solution) {
        std::vector<double> shares(numbering_.size());
        shares[0] = 1;
        for (double moving = 1; moving > 1e-12;) {
            spend_a_sweep();
            moving = 0;
            for (uint32_t number = 0; number < shares.size(); ++number) {
                if (is_ending(number) || shares[number] < 1e-30) continue;
                const double share = std::exchange(shares[number], 0);
                moving += share;
                each_edge(nodes_[number].best, [&](uint32_t target, double likelihood) {
                    shares[target] += share * likelihood;
                });
            }
        }
        for (const auto& [number, ending] : endings_)
            solution.add(game_.payoffs(), ending, shares[number]);
    }

    void each_edge(uint32_t choice, const auto& visit) const {
        for (uint32_t i = choices_[choice].first_edge; i < choices_[choice + 1].first_edge; ++i) {
            visit(targets_[i], likelihoods_[i]);
        }
    }

    void spend_a_sweep() {
        explorer_.check();
        // The least that one counts bounds their number in a tiny game.
        work_ += std::max<int64_t>(std::ssize(targets_), kMostWork / 100'000);
        if (work_ > kMostWork) throw Unsolved(Obstacle::kEndless);
    }

    const G& game_;
    Explorer<G> explorer_;
    Stakes stakes_;
    Numbering numbering_;
    std::deque<typename G::Packed> waiting_;  // an ending has an empty one
    std::vector<Node> nodes_;
    std::vector<Choice> choices_;
    std::vector<uint32_t> targets_;
    std::vector<double> likelihoods_;
    std::vector<uint32_t> latest_edge_;  // by its target
    std::vector<std::pair<uint32_t, Outcome>> endings_;
    std::vector<Bounds> bounds_;
    int64_t work_ = 0;
};

}  // namespace boardsim::BOARDSIM_LEVEL
