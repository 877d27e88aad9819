// Solves a game of one or two seats with secrets, by discounted counterfactual regret minimization.
//
// A *decision* is all the positions that a seat cannot tell apart, by all that it has ever seen.
// A *line* is one move of one decision, and stands for the seat's own moves that lead up to it.
// Line 0 has no move yet. The game is then a list of endings, each with a line of either seat.
#pragma once

#include <cmath>
#include <map>

#include "solve/explorer.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class RegretMinimization {
  public:
    static constexpr int64_t kMostPositions = 6'000'000;

    RegretMinimization(const G& game, int64_t most_moves, const Stop& stop)
        : game_(game),
          explorer_(game, std::min(most_moves, 2 * kMostPositions), stop),
          stakes_(game.payoffs(), game.players()) {}

    Solution solve() {
        Solution solution{"regret minimization"};
        branch(game_.before_set_up(), G::kSetUp, {});
        solution.positions = positions_;
        solution.error = converge();
        const std::array plans{seats_[0].mean_plan(), seats_[1].mean_plan()};
        for (const Ending& ending : endings_) {
            const double reach = plans[0][ending.lines[0]] * plans[1][ending.lines[1]];
            solution.add(game_.payoffs(), outcomes_[ending.outcome], ending.likelihood * reach);
        }
        for (int seat = 0; seat < 2; ++seat) seats_[seat].write(plans[seat], *solution.book);
        solution.book->sort();
        return solution;
    }

  private:
    static constexpr int kDeepest = 200;
    static constexpr int64_t kMostWork = 6'000'000'000;
    static constexpr int kMostIterations = 200'000;
    // As shares of the range of the payoffs.
    static constexpr double kWantedGap = 2e-5;
    static constexpr double kMostGap = 2e-3;

    using Numbers = std::vector<double>;  // by line

    struct Decision {
        uint32_t parent;  // the line that leads here
        uint32_t first_line;
        uint32_t end_line;
        uint64_t book_key;
    };

    // A decision comes after the one that leads to it.
    struct Player {
        // How likely the seat is to play each line, if it chooses in proportion to these weights.
        Numbers plan_of(const Numbers& weights) const {
            Numbers reach(moves.size(), 1);
            for (const auto& [parent, first, end, key] : decisions) {
                double total = 0;
                for (uint32_t i = first; i < end; ++i) total += std::max(weights[i], 0.0);
                for (uint32_t i = first; i < end; ++i) {
                    const double share =
                        total > 0 ? std::max(weights[i], 0.0) / total : 1.0 / (end - first);
                    reach[i] = reach[parent] * share;
                }
            }
            return reach;
        }

        Numbers mean_plan() const { return plan_of(played); }

        double best_reply(Numbers gains) const {
            for (auto each = decisions.rbegin(); each != decisions.rend(); ++each) {
                gains[each->parent] +=
                    *std::max_element(&gains[each->first_line], gains.data() + each->end_line);
            }
            return gains[0];
        }

        void learn(Numbers gains, double iteration) {
            const double age = iteration * std::sqrt(iteration);
            for (auto each = decisions.rbegin(); each != decisions.rend(); ++each) {
                const auto [parent, first, end, key] = *each;
                double total = 0;
                double weighted = 0;
                double plain = 0;
                for (uint32_t i = first; i < end; ++i) {
                    total += std::max(regrets[i], 0.0);
                    weighted += std::max(regrets[i], 0.0) * gains[i];
                    plain += gains[i];
                }
                const double mean = total > 0 ? weighted / total : plain / (end - first);
                for (uint32_t i = first; i < end; ++i) {
                    const double regret = regrets[i] + gains[i] - mean;
                    regrets[i] = std::abs(regret) < 1e-100
                                     ? 0
                                     : regret * (regret > 0 ? age / (age + 1) : 0.5);
                }
                gains[parent] += mean;
            }
            plan = plan_of(regrets);
            for (size_t i = 0; i < plan.size(); ++i) played[i] += iteration * iteration * plan[i];
        }

        // Decisions that an agent cannot tell apart are pooled, by how often they come up.
        void write(const Numbers& mean, Book& book) const {
            std::map<uint64_t, std::map<Action, double>> pooled;
            for (const auto& [parent, first, end, key] : decisions) {
                for (uint32_t i = first; i < end; ++i) pooled[key][moves[i]] += mean[i];
            }
            for (const auto& [key, own] : pooled) {
                double total = 1e-300;
                for (const auto& [move, weight] : own) total += weight;
                for (const auto& [move, weight] : own) {
                    const auto parts = static_cast<int>(weight / total * UINT16_MAX);
                    if (parts > 0) book.entries.emplace_back(key, move, parts);
                }
            }
        }

        Numbering numbering;
        std::vector<Decision> decisions;
        std::vector<Action> moves{Action{0}};
        Numbers regrets, played, plan;
    };

    struct Ending {
        std::array<uint32_t, 2> lines;
        uint32_t outcome;
        double likelihood;
        double gain;  // of the first seat, times the likelihood
    };

    struct Path {
        std::array<uint64_t, 2> recalled{};  // a hash of all that each seat has seen and done
        std::array<uint32_t, 2> lines{};
        double likelihood = 1;
        int depth = 0;
    };

    // Ways that lead to the same position, such as two orders of a deal, go on as one.
    void branch(const G::State& state, Action move, const Path& path) {
        if (path.depth > kDeepest) throw Unsolved(Obstacle::kTooLarge);
        struct Way {
            G::Packed position;
            bool is_over;
            double likelihood;
        };
        std::vector<Way> ways;
        Numbering numbering;
        const auto next = std::make_unique<typename G::State>();
        explorer_.each_way(state, move, [&](const G::State& reached, double likelihood) {
            const auto [number, is_new] = numbering.add(game_.key(reached));
            if (is_new && ++positions_ > kMostPositions) throw Unsolved(Obstacle::kTooLarge);
            if (is_new) ways.push_back({game_.pack(reached), game_.is_over(reached), 0});
            if (is_new && number == 0) *next = reached;
            ways[number].likelihood += likelihood;
        });
        for (const Way& way : ways) {
            game_.unpack(way.position, *next);
            next->is_over = way.is_over;
            visit(*next,
                  {path.recalled, path.lines, path.likelihood * way.likelihood, path.depth + 1});
        }
    }

    void visit(const G::State& state, Path path) {
        if (game_.is_over(state)) {
            const Outcome ending = outcome_of(game_, state);
            const auto [number, is_new] = outcome_numbers_.add(key_of(ending));
            if (is_new) outcomes_.push_back(ending);
            const double gain = path.likelihood * stakes_.value(ending);
            endings_.push_back({path.lines, number, path.likelihood, gain});
            return;
        }
        for (const Seat seat : Each<Seat>(game_.players())) {
            path.recalled[seat] = mix(path.recalled[seat] + kGamma) ^ game_.view_key(state, seat);
        }
        const Seat mover = game_.player(state);
        Player& player = seats_[mover];
        typename G::MoveList moves;
        game_.legal_moves(state, moves);
        const auto [number, is_new] =
            player.numbering.add(mix(path.recalled[mover] ^ state.memory.key));
        if (is_new) {
            const auto first = static_cast<uint32_t>(player.moves.size());
            player.moves.insert(player.moves.end(), moves.begin(), moves.end());
            const auto end = static_cast<uint32_t>(player.moves.size());
            player.decisions.push_back({path.lines[mover], first, end, game_.book_key(state)});
        }
        const Decision decision = player.decisions[number];
        // If the moves differ, they tell of something hidden, and the game fails its check.
        const auto known =
            std::span(player.moves).first(decision.end_line).subspan(decision.first_line);
        if (!std::ranges::equal(moves, known)) throw Unsolved(Obstacle::kFault);
        const uint64_t recalled = path.recalled[mover];
        for (int i = 0; i < moves.size(); ++i) {
            path.lines[mover] = decision.first_line + i;
            path.recalled[mover] = recalled + i;
            branch(state, moves[i], path);
        }
    }

    // What each line of this seat earns at once, against the other's plan.
    Numbers gains_of(int seat, const Numbers& other) const {
        Numbers gains(seats_[seat].moves.size());
        for (const Ending& ending : endings_) {
            gains[ending.lines[seat]] +=
                (seat == 0 ? ending.gain : -ending.gain) * other[ending.lines[1 - seat]];
        }
        return gains;
    }

    // Returns what both seats together could still gain by a best reply. The value is within that.
    double converge() {
        const auto value_of = [&](const Outcome& ending) { return stakes_.value(ending); };
        const auto [lowest, highest] = std::ranges::minmax(outcomes_, {}, value_of);
        const double range = value_of(highest) - value_of(lowest);
        auto work = std::ssize(endings_);
        for (Player& player : seats_) {
            player.regrets = player.played = Numbers(player.moves.size());
            player.plan = player.plan_of(player.regrets);
            work += 3 * std::ssize(player.moves);
        }
        const int64_t most = std::min<int64_t>(kMostWork / (2 * work), kMostIterations);
        for (int iteration = 1;; ++iteration) {
            explorer_.check();
            for (int seat = 0; seat < 2; ++seat) {
                seats_[seat].learn(gains_of(seat, seats_[1 - seat].plan), iteration);
            }
            if (iteration % 32 != 0) continue;
            const double gap = seats_[0].best_reply(gains_of(0, seats_[1].mean_plan())) +
                               seats_[1].best_reply(gains_of(1, seats_[0].mean_plan()));
            const double allowed = (iteration < most ? kWantedGap : kMostGap) * range + 1e-9;
            if (gap <= allowed) return std::max(gap, 0.0);
            if (iteration >= most) throw Unsolved(Obstacle::kTooLarge);
        }
    }

    const G& game_;
    Explorer<G> explorer_;
    Stakes stakes_;
    std::array<Player, 2> seats_;
    std::vector<Ending> endings_;
    Numbering outcome_numbers_;
    std::vector<Outcome> outcomes_;
    int64_t positions_ = 0;
};

}  // namespace boardsim::BOARDSIM_LEVEL
