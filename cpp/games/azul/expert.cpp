#include "games/azul/expert.hpp"

#include <algorithm>
#include <bit>

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

constexpr int kInfinity = 1 << 30;
// Added to a certain win, so that it beats any hope of a wider margin.
constexpr int kWin = 1000 * kPoint;
constexpr int kToTheEnd = 63;
// Below the root, greedy draws up a short list, and the evaluation picks from it what is searched.
constexpr int kShortList = 10;
constexpr int kWidth = 6;
constexpr int kLastPlyWidth = 5;
// With several rivals, none is expected to give up much of its own gain to do harm.
constexpr int kRivalWidth = 2;
// Later moves are first probed with one ply less, and at the root with two.
constexpr int kFullMoves = 2;
constexpr int kFullRootMoves = 3;
constexpr int kLikelyRootMoves = 8;
// Advice needs a value for every move, and not only the best.
constexpr int kAdviceScale = 8;

size_t table_size(int64_t nodes) {
    return std::bit_ceil(static_cast<size_t>(std::clamp<int64_t>(nodes / 4, 256, 1 << 18)));
}

}  // namespace

class Expert::Trial {
  public:
    Trial(Expert& expert, Move move)
        : expert_(expert),
          table_(expert.state_.table),
          mover_(expert.state_.player),
          marker_(expert.state_.marker),
          board_(expert.state_.boards[mover_]),
          outlook_(expert.outlooks_[mover_]) {
        expert.others_.valued().take_tiles(expert.state_, move);
        expert.outlooks_[mover_] = expert.evaluator_of(mover_).outlook(expert.state_, mover_);
        expert.budget_.spend();
    }

    ~Trial() {
        State& state = expert_.state_;
        state.table = table_;
        state.player = mover_;
        state.marker = marker_;
        state.boards[mover_] = board_;
        expert_.outlooks_[mover_] = outlook_;
    }

    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;

  private:
    Expert& expert_;
    Table table_;
    Seat mover_;
    Seat marker_;
    Board board_;
    Outlook outlook_;
};

Expert::Expert(const Azul& game, const AgentSpec& spec)
    : own_(game, spec),
      others_(game, plain_spec<Azul>()),
      own_values_(own_.valued(), spec.options),
      true_values_(game, spec.options, &own_values_),
      budget_(spec, "nodes"),
      table_(table_size(budget_.limit())) {}

Move Expert::choose(const State& state, const Context& context) {
    begin(state, context, 1);
    Rated rated;
    list_moves(rated, true);
    if (rated.moves.size() > 1) deepen(rated, false);
    return rated.moves[0];
}

Ranking Expert::rank(const State& state, const Context& context) {
    begin(state, context, kAdviceScale);
    Rated rated;
    list_moves(rated, false);
    deepen(rated, true);
    Ranking ranking;
    const int rivals = others_.valued().players() - 1;
    for (int i = 0; i < rated.moves.size(); ++i) {
        const int value = rated.values[i];
        const int certainty =
            std::abs(value) < kWin * rivals / 2 ? 0 : (value > 0 ? kWin : -kWin) * rivals;
        ranking.emplace_back(others_.valued().number(rated.moves[i]),
                             static_cast<double>(value - certainty) / (kPoint * rivals));
    }
    return ranking;
}

void Expert::begin(const State& state, const Context& context, int scale) {
    state_ = state;
    seat_ = state.player;
    budget_.begin(context, scale);
    empty_table();
    own_values_.begin_round();
    true_values_.begin_round();
    for (const Seat seat : Each<Seat>(others_.valued().players())) {
        outlooks_[seat] = evaluator_of(seat).outlook(state_, seat);
    }
}

void Expert::empty_table() {
    for (const uint32_t index : used_entries_) table_[index] = {};
    used_entries_.clear();
}

// With the greedy values. `merges` leaves out the moves from a factory that equals an earlier one.
void Expert::list_moves(Rated& rated, bool merges) const {
    (state_.player == seat_ ? own_ : others_).rate(state_, rated);
    unsigned repeats = 0;
    const auto& tiles = state_.table.tiles;
    for (int factory = 1; merges && factory < others_.valued().rules().factories; ++factory) {
        for (int earlier = 0; tiles[factory] != 0 && earlier < factory; ++earlier) {
            repeats |= bit_if(tiles[factory] == tiles[earlier], factory);
        }
    }
    if (repeats == 0) return;
    int kept = 0;
    for (int i = 0; i < rated.moves.size(); ++i) {
        rated.moves[kept] = rated.moves[i];
        rated.values[kept] = rated.values[i];
        kept += int{!has_bit(repeats, rated.moves[i].source)};
    }
    rated.moves.resize(kept);
}

// The searching seat's lead over the others together.
int Expert::evaluate() {
    const Rules& rules = others_.valued().rules();
    const Offer offer(rules, state_, outlooks_);
    const int own = own_values_.value(state_, seat_, outlooks_[seat_], offer);
    const bool is_over = offer.bucket == 0;
    int lead = 0;
    int verdict = 1;
    for (const Seat seat : Each<Seat>(rules.players)) {
        if (seat == seat_) continue;
        const int ahead = own - true_values_.value(state_, seat, outlooks_[seat], offer);
        lead += ahead;
        if (is_over)
            verdict = std::min(
                verdict, std::clamp(ahead + outlooks_[seat_].rows - outlooks_[seat].rows, -1, 1));
    }
    return lead + (is_over ? verdict * kWin * (rules.players - 1) : 0);
}

void Expert::rate_by_evaluation(Rated& rated) {
    const int sign = sign_of(state_.player);
    for (int i = 0; i < rated.moves.size(); ++i) {
        const Trial trial(*this, rated.moves[i]);
        rated.values[i] = sign * evaluate();
    }
}

// On the gray wall, each column is judged with the lines below it placed greedily.
void Expert::rate_placements(Rated& rated) {
    const Board before = state_.boards[seat_];
    for (int i = 0; i < rated.moves.size(); ++i) {
        state_.boards[seat_].tile(rated.moves[i].line, rated.moves[i].column());
        own_values_.begin_round();
        outlooks_[seat_] = own_values_.outlook(state_, seat_);
        rated.values[i] = evaluate();
        state_.boards[seat_] = before;
    }
}

// Sorts the root's moves, best first.
void Expert::deepen(Rated& rated, bool all_exact) {
    const int count = rated.moves.size();
    state_.phase == Phase::kTile ? rate_placements(rated) : rate_by_evaluation(rated);
    rated.keep_best(count);
    if (state_.phase == Phase::kTile) return;
    hit_horizon_ = prunes_ = true;
    for (int depth = 2; depth < kToTheEnd && (hit_horizon_ || prunes_) && !budget_.is_spent();
         ++depth) {
        if (!hit_horizon_) {
            // The likely moves are searched to the round's end, so the rest get their turn.
            prunes_ = false;
            empty_table();
        }
        hit_horizon_ = false;
        Rated deeper = rated;
        int alpha = -kInfinity;
        int best = 0;
        for (int i = 0; i < count; ++i) {
            const Trial trial(*this, rated.moves[i]);
            int value = alpha + 1;
            if (i > 0 && !all_exact) {
                const int reduction =
                    int{i >= kFullRootMoves && depth > 2} + int{i >= kLikelyRootMoves && depth > 3};
                value = value_after(seat_, depth - 1 - reduction, alpha, alpha + 1);
            }
            if (value > alpha) value = value_after(seat_, depth - 1, alpha, kInfinity);
            if (budget_.is_spent()) break;
            deeper.values[i] = value;
            if (value > alpha && !all_exact) {
                alpha = value;
                best = i;
            }
        }
        if (!all_exact) {
            // The other values are only bounds. The best move is sound even in an unfinished pass.
            std::rotate(rated.moves.begin(), rated.moves.begin() + best,
                        rated.moves.begin() + best + 1);
        } else if (!budget_.is_spent()) {
            rated = deeper;
            rated.keep_best(count);
        }
    }
}

// The value of the position after a move, to the player who made it.
int Expert::value_after(Seat mover, int depth, int alpha, int beta) {
    if (depth == 0 || state_.table.is_empty()) {
        hit_horizon_ |= !state_.table.is_empty();
        return sign_of(mover) * evaluate();
    }
    const bool is_ally = sign_of(mover) == sign_of(state_.player);
    return is_ally ? search(depth, alpha, beta) : -search(depth, -beta, -alpha);
}

uint64_t Expert::position_key() const {
    // A sum does not depend on which factory holds what.
    const int players = others_.valued().players();
    uint64_t key =
        mix(state_.table.tiles[kCenter] + kGamma * (1 + state_.player + 8 * state_.marker));
    for (const Source factory : Each<Source>(others_.valued().rules().factories)) {
        key += mix(state_.table.tiles[factory]);
    }
    for (const Seat seat : Each<Seat>(players)) {
        const Board& board = state_.boards[seat];
        key = mix(key + board.lines_code() + (uint64_t{board.floor_used} << 32));
    }
    return key | 1;
}

// Returns the value to the player to move.
int Expert::search(int depth, int alpha, int beta) {
    const uint64_t key = position_key();
    const auto index = static_cast<uint32_t>((key >> 32) & (table_.size() - 1));
    const Entry known = table_[index].key == key ? table_[index] : Entry{};
    if (known.depth >= depth &&
        (known.bound == kExact ||
         (known.bound == kAtLeast ? known.value >= beta : known.value <= alpha))) {
        hit_horizon_ |= known.depth < kToTheEnd;
        return known.value;
    }

    const Seat mover = state_.player;
    const bool outer_hit_horizon = std::exchange(hit_horizon_, false);
    Rated rated;
    list_moves(rated, true);
    if (mover != seat_ && others_.valued().players() > 2) {
        rated.keep_best(kRivalWidth);
    } else {
        const int width = depth == 1 ? kLastPlyWidth : kShortList;
        rated.keep_best(prunes_ ? width : rated.moves.size());
        if (depth > 1) {
            rate_by_evaluation(rated);
            rated.keep_best(prunes_ ? kWidth : rated.moves.size());
        }
    }
    if (auto* const found = std::ranges::find(rated.moves, known.best);
        known.key != 0 && found != rated.moves.end()) {
        std::rotate(rated.moves.begin(), found, found + 1);
    }

    Entry entry{key, -kInfinity, {}, 0, kAtMost};
    for (int i = 0; i < rated.moves.size() && entry.bound != kAtLeast; ++i) {
        const Trial trial(*this, rated.moves[i]);
        int value = alpha + 1;
        const bool is_probed = i > 0 && depth > 1;
        const int reduction = int{i >= kFullMoves && depth > 2};
        if (is_probed) value = value_after(mover, depth - 1 - reduction, alpha, alpha + 1);
        if (value > alpha && (!is_probed || reduction > 0 || value < beta)) {
            value = value_after(mover, depth - 1, alpha, beta);
        }
        if (budget_.is_spent()) return 0;
        if (value <= entry.value) continue;
        entry.value = value;
        entry.best = rated.moves[i];
        if (value > alpha) entry.bound = value >= beta ? kAtLeast : kExact;
        alpha = std::max(alpha, value);
    }
    entry.depth = hit_horizon_ ? depth : kToTheEnd;
    hit_horizon_ |= outer_hit_horizon;
    if (table_[index].key == 0) used_entries_.push_back(index);
    table_[index] = entry;
    return entry.value;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
