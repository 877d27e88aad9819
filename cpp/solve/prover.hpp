// Proves whether a side can force an ending of some worth, where there is neither chance nor
// secret.
//
// It is alpha-beta with a window of nothing, and a table. All depends on trying a winning move
// first.
#pragma once

#include <optional>

#include "core/game.hpp"
#include "core/stop.hpp"
#include "solve/solution.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class Prover {
  public:
    using State = G::State;
    // Without a limit, an answer is exact, and chance is an obstacle. With one, whatever lies past
    // it or depends on chance counts against the goal.
    static constexpr int kNoLimit = UINT8_MAX;

    struct Goal {
        Seat seat;
        int64_t worth;
    };

    explicit Prover(const G& game, const Book* book = nullptr)
        : game_(game), stakes_(game.payoffs(), game.players()), book_(book) {}

    // Forgets all. It may then play so many moves, after which it throws Unsolved.
    void begin(int64_t moves, const Stop& stop) {
        const auto buckets = static_cast<size_t>(std::clamp<int64_t>(moves / 32, 1, kMostBuckets));
        table_.assign(std::bit_floor(buckets), {});
        history_.assign(size_t{2} * game_.num_actions(), 0);
        for (size_t ply = 0; ply < plies_.size(); ++ply) plies_[ply]->forget(moves, ply);
        stop_ = &stop;
        played_ = searched_ = 0;
        limit_ = share_ = moves;
    }

    int64_t played() const { return played_; }

    // Whether the goal is reached within `depth` moves after this one.
    bool reaches_after(const State& state, Action move, Goal goal, int depth) {
        aim_at(goal);
        return after(state, move, 0, depth);
    }

    // Whether some search since the last call has stopped short of an ending.
    bool met_horizon() { return std::exchange(met_horizon_, false); }

    // Finds what the position is worth by asking for more and less. Returns a move that keeps that,
    // unless all are as bad as can be. If it `may_give_up`, a question that takes too long counts
    // as lost for the mover.
    std::optional<Action> best_move(const State& state, bool may_give_up) {
        const Payoffs& payoffs = game_.payoffs();
        const bool wants_more = stakes_.is_first_side(game_.player(state));
        const bool is_bounded = payoffs.aim() != Aim::kPoints;
        const int64_t unit = is_bounded ? payoffs.unit() / payoffs.sides() : 1;
        std::optional<Action> best;
        const auto reaches = [&](int64_t units) {
            aim_at({kFirstSeat, units * unit});
            if (may_give_up) limit_ = played_ + share_;
            ply_at(0).state = state;
            try {
                const bool is_reached = search(0, kNoLimit);
                if (is_reached == wants_more) best = ply_at(0).winner;
                return is_reached;
            } catch (const Unsolved&) {
                if (!may_give_up) throw;
                return !wants_more;
            }
        };
        int64_t low = 0;
        int64_t high = is_bounded ? payoffs.sides() + 1 : 1;
        if (!is_bounded && reaches(0)) {
            while (high < kMostWorth && reaches(high)) low = std::exchange(high, 2 * high);
        } else if (!is_bounded) {
            for (high = 0, low = -1; low > -kMostWorth && !reaches(low);)
                high = std::exchange(low, 2 * low);
        }
        while (high - low > 1) {
            const int64_t middle = low + (high - low + 1) / 2;
            (reaches(middle) ? low : high) = middle;
        }
        return best;
    }

    void write_long_proofs(Book& book) const {
        for (const Bucket& bucket : table_) {
            for (const Entry& entry : bucket.entries) {
                if (entry.work < kLongProof) continue;
                book.entries.emplace_back(entry.key, entry.move, int{entry.is_reached});
            }
        }
        book.has_proofs = true;
        book.sort();
    }

  private:
    static constexpr int64_t kMostBuckets = 1 << 22;
    static constexpr int64_t kMostWorth = int64_t{1} << 32;
    static constexpr size_t kDeepest = 250;
    static constexpr uint32_t kLongProof = 2000;
    // Random games order the moves where a proof is likely to take so many times as long as one.
    static constexpr int kWorkPerPlayout = 2000;
    static constexpr int kLeastPlayouts = 50;
    static constexpr int kMostPlayouts = 20'000;
    // The history is halved after so many positions, as a good move is good in one part of the
    // tree.
    static constexpr int kHistoryLife = 1000;

    struct Entry {
        uint64_t key;
        uint32_t work;
        uint16_t move;
        uint8_t depth;
        bool is_reached;
    };

    struct alignas(64) Bucket {
        std::array<Entry, 4> entries;
    };

    struct Ply {
        void forget(int64_t work, size_t ply) {
            winner = Action{0};
            usual_work = (work / 16) >> std::min<size_t>(ply, 62);
        }

        State state;
        G::MoveList moves;
        Action winner;  // the latest move with which the mover had its way here
        int64_t usual_work;
    };

    Ply& ply_at(size_t ply) {
        if (ply > kDeepest) throw Unsolved(Obstacle::kTooLarge);
        if (ply == plies_.size()) plies_.emplace_back(std::make_unique<Ply>())->forget(share_, ply);
        return *plies_[ply];
    }

    void aim_at(Goal goal) {
        goal_ = goal;
        salt_ = mix(goal.worth * kMaxPlayers + goal.seat + kGamma);
    }

    bool is_for_goal(const State& state) const {
        return game_.payoffs().sides_among((1U << goal_.seat) | (1U << game_.player(state))) == 1;
    }

    bool meets_goal(const State& end, int depth) {
        const Outcome ending = outcome_of(game_, end);
        return (depth == kNoLimit ? stakes_.worth(ending)
                                  : game_.payoffs().worth(ending, goal_.seat)) >= goal_.worth;
    }

    // Returns the answer, if that is known without a search.
    std::optional<bool> play(const State& state, Action move, State& next, int depth) {
        if (++played_ % 1024 == 0) stop_->poll();
        if (played_ > limit_ || stop_->is_requested()) throw Unsolved(Obstacle::kTooLarge);
        if (!game_.step(state, move, next)) {
            if (depth == kNoLimit) throw Unsolved(Obstacle::kChance);
            return false;
        }
        if (game_.is_over(next)) return meets_goal(next, depth);
        met_horizon_ |= depth == 0;
        return depth == 0 ? std::optional(false) : std::nullopt;
    }

    bool after(const State& state, Action move, size_t ply, int depth) {
        const auto known = play(state, move, ply_at(ply).state, depth);
        return known ? *known : search(ply, depth);
    }

    bool search(size_t ply, int depth) {
        Ply& here = *plies_[ply];
        Ply& below = ply_at(ply + 1);
        const bool wanted = is_for_goal(here.state);
        const int rest = depth == kNoLimit ? depth : depth - 1;
        // Most moves ignore a threat, and are refuted just as the one before was.
        if (game_.legal_move(here.state, here.winner) &&
            play(here.state, here.winner, below.state, rest) == wanted) {
            return wanted;
        }
        const uint64_t key = game_.key(here.state) ^ salt_;
        if (const auto known = look_up(key, depth, wanted, here.winner)) return *known;

        const int64_t began = played_;
        const bool has_way =
            ends_at_once(here, below, wanted, rest) || tries_all(ply, wanted, rest);
        const int64_t work = played_ - began;
        if (has_way) history_[2 * here.winner + int{wanted}] += std::bit_width<uint64_t>(work);
        if (++searched_ % kHistoryLife == 0) {
            for (int64_t& merit : history_) merit /= 2;
        }
        const bool is_reached = has_way == wanted;
        auto& entries = table_[key & (table_.size() - 1)].entries;
        auto place = std::ranges::find(entries, key, &Entry::key);
        if (place == entries.end()) place = std::ranges::min_element(entries, {}, &Entry::work);
        *place = {key, static_cast<uint32_t>(std::min<int64_t>(work, INT32_MAX)),
                  static_cast<uint16_t>(here.winner), static_cast<uint8_t>(depth), is_reached};
        return is_reached;
    }

    std::optional<bool> look_up(uint64_t key, int depth, bool wanted, Action& winner) const {
        const auto found = [&](bool is_reached, int move) {
            if (is_reached == wanted && move < game_.num_actions()) winner = Action{move};
            return is_reached;
        };
        for (const Entry& entry : table_[key & (table_.size() - 1)].entries) {
            const bool holds = entry.is_reached ? entry.depth <= depth : entry.depth >= depth;
            if (entry.key == key && holds) return found(entry.is_reached, entry.move);
        }
        if (book_ == nullptr || depth != kNoLimit) return std::nullopt;
        const auto proofs = book_->find(key);
        if (proofs.empty()) return std::nullopt;
        return found(proofs[0].weight != 0, proofs[0].action);
    }

    // Leaves the moves that need a search.
    bool ends_at_once(Ply& here, Ply& below, bool wanted, int rest) {
        game_.legal_moves(here.state, here.moves);
        int open = 0;
        for (const Action move : here.moves) {
            const auto known = play(here.state, move, below.state, rest);
            if (known == wanted) {
                here.winner = move;
                return true;
            }
            if (!known) here.moves[open++] = move;
        }
        here.moves.resize(open);
        return false;
    }

    bool tries_all(size_t ply, bool wanted, int rest) {
        Ply& here = *plies_[ply];
        const Ply& below = *plies_[ply + 1];
        auto& moves = here.moves;
        const auto bring_to = [&](int place, Action move) {
            const auto found = std::find(moves.begin() + place, moves.end(), move);
            if (found != moves.end()) std::rotate(moves.begin() + place, found, found + 1);
        };
        const int64_t playouts =
            std::min<int64_t>(here.usual_work / kWorkPerPlayout, kMostPlayouts);
        const bool is_heavy = rest == kNoLimit && playouts >= kLeastPlayouts && moves.size() > 1;
        if (is_heavy) {
            order_by_playouts(here, wanted, playouts);
        } else {
            order_by(moves, [&](Action move) {
                return 2 * history_[2 * move + int{wanted}] + history_[2 * move + int{!wanted}];
            });
            bring_to(0, here.winner);
        }
        const int64_t began = played_;
        bool has_way = false;
        for (int i = 0; i < moves.size() && !has_way; ++i) {
            has_way = after(here.state, moves[i], ply + 1, rest) == wanted;
            if (has_way) here.winner = moves[i];
            // The move that refuted this one is often the one to take first.
            if (!has_way && !is_heavy) bring_to(i + 1, below.winner);
        }
        here.usual_work += (played_ - began - here.usual_work) / 16;
        return has_way;
    }

    // Ties keep the order of the actions, so that every library sorts alike.
    static void order_by(G::MoveList& moves, const auto& merit) {
        std::ranges::sort(moves, {}, [&](Action move) { return std::pair(-merit(move), move); });
    }

    // A move is credited with every game in which its side made it, and a short game counts most.
    void order_by_playouts(Ply& here, bool wanted, int64_t playouts) {
        std::vector<std::array<int64_t, 2>> tallies(game_.num_actions(), {1, 2});
        std::vector<Action> own;
        std::array<State, 2> states;
        Stream stream = DealKey(game_.key(here.state), 0).chance();
        for (int64_t playout = 0; playout < playouts; ++playout) {
            own.assign(1, here.moves[static_cast<int>(playout % here.moves.size())]);
            auto end = play(here.state, own[0], states[0], kNoLimit);
            for (size_t i = 0; !end; ++i) {
                if (i == kDeepest) throw Unsolved(Obstacle::kTooLarge);
                const Action move = random_move(game_, states[i % 2], stream);
                if (is_for_goal(states[i % 2]) == wanted) own.push_back(move);
                end = play(states[i % 2], move, states[1 - i % 2], kNoLimit);
            }
            const int64_t weight = int64_t{1} << (16 - std::min<size_t>(own.size(), 16));
            for (const Action move : own) {
                tallies[move][0] += int{end == wanted} * weight;
                tallies[move][1] += weight;
            }
        }
        order_by(here.moves,
                 [&](Action move) { return (tallies[move][0] << 20) / tallies[move][1]; });
    }

    const G& game_;
    Stakes stakes_;
    const Book* book_;
    const Stop* stop_ = nullptr;
    std::vector<Bucket> table_;
    std::vector<std::unique_ptr<Ply>> plies_;
    std::vector<int64_t> history_;  // by action and side, how much it has been good for
    Goal goal_{};
    uint64_t salt_ = 0;
    int64_t played_ = 0;
    int64_t searched_ = 0;
    int64_t limit_ = 0;
    int64_t share_ = 0;
    bool met_horizon_ = false;
};

}  // namespace boardsim::BOARDSIM_LEVEL
