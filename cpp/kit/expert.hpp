// `expert` for a designer's game. It takes the shortest win that it can prove, or the move of the
// solution if it has one. Otherwise it searches by the network, among the moves not proved to lose.
//
// With secrets it does not search: its rivals would seem to know its cards, and it would never
// bluff.
#pragma once

#include "agents/tree_search.hpp"
#include "kit/skilled.hpp"
#include "solve/prover.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

// The tree search's evaluator, for one decision.
class Guide {
  public:
    static constexpr bool kJudgesByPlaying = false;

    // The first of the root's moves is the one that `skilled` would play.
    Guide(const KitGame& game, const Network& network, const Style<KitGame>& style, Seat seat,
          const KitGame::MoveList& at_root)
        : game_(game), network_(network), style_(style), seat_(seat), at_root_(at_root) {}

    void weigh(const State& state, bool is_root, Stream& stream, RatedMoves<KitGame>& rated) const {
        if (is_root) {
            rated.moves = at_root_;
        } else if (KitGame::player(state) == seat_) {
            style_.allowed_moves(state, rated.moves);
        } else {
            game_.legal_moves(state, rated.moves);
        }
        if (const auto win = is_root ? std::nullopt : winning_move(game_, state, rated.moves)) {
            rated.moves[0] = *win;
            rated.moves.resize(1);
        }
        network_.rate(state, stream, rated.moves, rated.make_room());
        const int best = rated.best_below(INT_MAX);
        if (is_root) rated.values[0] = best;
        rated.keep_best(is_root ? rated.moves.size() : kMostEdges);
        for (int i = 0; i < rated.moves.size(); ++i) {
            // A policy that was fitted to play is too sure of itself for a search. The noise at the
            // root keeps games without chance from all being the same.
            const int noise = is_root ? static_cast<int>(stream.below(kValueUnit)) : 0;
            rated.values[i] = kLeastOdds + odds_of((best - rated.values[i]) / 3 + noise);
        }
    }

    void judge(const State& state, Stream& /*stream*/, bool /*is_first*/) {
        values_ = network_.values(state);
        met_chance |= state.course == kByChance;
    }

    int64_t reward(Seat seat) const {
        return std::clamp<int64_t>((values_[seat] - network_.mean()) * kSpread / network_.spread(),
                                   -kMostReward, kMostReward);
    }
    int64_t lead(Seat seat) const { return values_[seat]; }
    static int64_t curiosity() { return kSpread; }

    bool met_chance = false;

  private:
    static constexpr int kSpread = 2048;
    static constexpr int kMostReward = 1 << 26;
    static constexpr int kMostEdges = 48;
    static constexpr int kLeastOdds = 1500;

    const KitGame& game_;
    const Network& network_;
    const Style<KitGame>& style_;
    Seat seat_;
    const KitGame::MoveList& at_root_;
    Scores values_{};
};

class Expert : Skilled {
  public:
    Expert(const KitGame& game, const AgentSpec& spec)
        : Skilled(game, spec),
          budget_(spec, "nodes"),
          book_(spec.book),
          prover_(game, book_.get()) {}

    Action choose(const State& state, const Context& context) {
        RatedMoves<KitGame> rated;
        style_.allowed_moves(state, rated.moves);
        if (rated.moves.size() == 1) return rated.moves[0];
        budget_.begin(context);
        if (const auto win = shortest_win(state, context, rated.moves)) return *win;
        if (const auto move = by_the_book(state, context)) return *move;

        rated.make_room();
        KitGame::MoveList moves = rated.moves;
        choose_among(state, context.stream, Breadth::kFavorites, rated);
        const Action favorite = rated.first_with(rated.best_below(INT_MAX));
        if (game_.keeps_secrets() || moves.size() == 1) return favorite;
        std::swap(moves[0], *std::ranges::find(moves, favorite));
        Guide guide(game_, network_, style_, KitGame::player(state), moves);
        const auto edges = tree_.search(game_, guide, state, context.stream, budget_, 0);
        const Edge& usual = *std::ranges::find(edges, favorite, &Edge::move);
        const bool is_luck = guide.met_chance && !is_clearly_better(edges[0], usual);
        return is_luck || edges[0].visits == 0 ? favorite : edges[0].move;
    }

    Ranking rank(const State& state, const Context& context) {
        RatedMoves<KitGame> rated;
        style_.allowed_moves(state, rated.moves);
        rated.make_room();
        KitGame::MoveList moves = rated.moves;
        budget_.begin(context);
        const auto win = shortest_win(state, context, moves);
        const auto best = win ? win : by_the_book(state, context);
        const auto share = static_cast<int>(
            std::min<int64_t>(budget_.size(kNodesPerMs) / (16 * rated.moves.size()), kMostSamples));
        if (game_.keeps_secrets()) {
            value_all(state, context.stream, rated, [&](int done) {
                budget_.look_up();
                return Futures::are_too_few(done) || (done < share && !budget_.is_spent());
            });
        } else {
            moves = rated.moves;
            Guide guide(game_, network_, style_, KitGame::player(state), moves);
            int place = 0;
            for (const Edge& edge :
                 tree_.search(game_, guide, state, context.stream, budget_, 1 + share)) {
                rated.moves[place] = edge.move;
                rated.values[place++] = static_cast<int>(edge.lead / edge.visits);
            }
        }
        rated.sort();
        if (best) {
            const int value = win ? kWholeWin : rated.values[0];
            rated.bring_forward(
                static_cast<int>(std::ranges::find(rated.moves, *best) - rated.moves.begin()), 0);
            rated.values[0] = value;
        }
        return rated.ranking(game_, in_points);
    }

  private:
    using Search = TreeSearch<KitGame, Guide>;
    using Edge = Search::Edge;

    static constexpr int kNodesPerMs = 2000;
    static constexpr int kMostSamples = 512;
    static constexpr int kDeepest = 60;
    static constexpr int64_t kMostProofMoves = 1'000'000;
    static constexpr int64_t kMovesFromBook = 150'000;

    // With chance, a search this small errs by more than good moves differ.
    static bool is_clearly_better(const Edge& one, const Edge& other) {
        if (std::min(one.visits, other.visits) < 4) return other.visits < 4 && one.visits >= 32;
        const auto mean = [](const Edge& edge) { return edge.reward / edge.visits; };
        const auto variance = [&](const Edge& edge) {
            return std::max<int64_t>(edge.squares / edge.visits - mean(edge) * mean(edge), 0) /
                   edge.visits;
        };
        return mean(one) - mean(other) > 2 * square_root(variance(one) + variance(other));
    }

    // It also drops the moves that lose sooner than the rest.
    std::optional<Action> shortest_win(const State& state, const Context& context,
                                       KitGame::MoveList& moves) {
        const Payoffs& payoffs = game_.payoffs();
        if (game_.keeps_secrets() || payoffs.aim() == Aim::kPoints) return std::nullopt;
        const Seat seat = KitGame::player(state);
        const Stakes stakes(payoffs, game_.players());
        const Seat rival = stakes.is_first_side(seat) ? stakes.rival() : kFirstSeat;
        prover_.begin(std::min(budget_.size(kNodesPerMs), kMostProofMoves) + moves.size(),
                      context.stop);
        try {
            prover_.met_horizon();
            for (int depth = 0; depth < kDeepest && (depth == 0 || prover_.met_horizon());
                 ++depth) {
                const auto wins_for = [&](Seat winner, Action move) {
                    return prover_.reaches_after(state, move, {winner, payoffs.unit()}, depth);
                };
                for (const Action move : moves) {
                    if (wins_for(seat, move)) return move;
                }
                KitGame::MoveList safe;
                for (const Action move : moves) {
                    if (payoffs.sides() != 2 || !wins_for(rival, move)) safe.push_back(move);
                }
                if (safe.empty()) break;
                moves = safe;
            }
        } catch (const Unsolved&) {  // NOLINT(bugprone-empty-catch): what is proved so far stands
        }
        return std::nullopt;
    }

    std::optional<Action> by_the_book(const State& state, const Context& context) {
        if (!book_) return std::nullopt;
        std::optional<Action> move;
        if (book_->has_proofs) {
            prover_.begin(kMovesFromBook, context.stop);
            move = prover_.best_move(state, true);
        } else if (const auto entries = book_->find(game_.book_key(state)); !entries.empty()) {
            std::vector<int> weights;
            for (const Book::Entry& entry : entries)
                weights.push_back(std::max<int>(entry.weight, 1));
            move = Action{entries[draw_among(weights, context.stream)].action};
        }
        return move ? move_if_legal(game_, state, *move) : std::nullopt;
    }

    Budget budget_;
    std::shared_ptr<const Book> book_;
    Prover<KitGame> prover_;
    Search tree_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
