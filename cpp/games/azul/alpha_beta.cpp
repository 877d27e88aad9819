#include "games/azul/alpha_beta.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

constexpr int kInfinity = 1 << 30;

// Depth counts in these parts of a move, so that a move can cost more the less likely it is.
constexpr int kPly = 64;
constexpr int kToTheEnd = INT16_MAX;
constexpr int kMostReduction = 6 * kPly;

int doublings(int rank) { return static_cast<int>(std::bit_width(static_cast<unsigned>(rank))); }

// The depth that a move loses for coming after so many others, and for its gap to the best rated.
int reduction_for(int rank, int gap) {
    return std::clamp(36 * doublings(rank) + 48 * gap / kPolicyScale - kPly / 2, 0, kMostReduction);
}

// The same at the root, where the gap is between values.
int root_reduction_for(int rank, int gap) {
    return std::min(28 * doublings(rank) + 20 * gap / kPoint, kMostReduction);
}

size_t table_size(int64_t nodes) {
    return std::bit_ceil(static_cast<size_t>(std::clamp<int64_t>(nodes / 2, 256, 1 << 17)));
}

}  // namespace

AlphaBeta::AlphaBeta(Lookahead& ahead, Budget& budget)
    : ahead_(ahead), budget_(budget), table_(table_size(budget.limit())) {}

void AlphaBeta::begin() {
    if (++searches_ == 0) {
        std::ranges::fill(table_, Entry{});
        searches_ = 1;
    }
    history_.clear();
}

Move AlphaBeta::find_best(Rated root) {
    const int count = root.moves.size();
    const int top = root.values[0];
    auto& gaps = root.values;
    for (int i = 0; i < count; ++i) gaps[i] = std::min(top - gaps[i], 20 * kPoint);

    is_complete_ = false;
    for (int depth = kPly; !is_complete_ && !budget_.is_spent(); depth += std::max(kPly, depth / 12)) {
        is_complete_ = true;
        int alpha = value_of(root.moves[0], depth, {}, {-kInfinity, kInfinity});
        for (int i = 1; i < count && !budget_.is_spent(); ++i) {
            const int reduction = root_reduction_for(i, gaps[i]);
            if (reduction >= depth) {
                is_complete_ = false;
                continue;
            }
            const int value = value_of(root.moves[i], depth, reduction, {alpha, kInfinity});
            if (value <= alpha || budget_.is_spent()) continue;
            // A new best move is sound even if this pass is never finished.
            alpha = value;
            gaps[i] = 0;
            root.bring_forward(i, 0);
        }
    }
    return root.moves[0];
}

void AlphaBeta::value_all(Rated& root) {
    is_complete_ = false;
    for (int depth = kPly; !is_complete_; depth += std::max(kPly, depth / 8)) {
        is_complete_ = true;
        Rated deeper = root;
        for (int i = 0; i < root.moves.size(); ++i) {
            deeper.values[i] = value_of(root.moves[i], depth, {}, {-kInfinity, kInfinity});
            if (budget_.is_spent()) return;
        }
        root = deeper;
        root.keep_best(root.moves.size());
    }
}

bool AlphaBeta::forces_win(Move move) {
    constexpr int kNoWin = Lookahead::kWin / 2;
    return value_of(move, kToTheEnd - 1, {}, {kNoWin, kNoWin + 1}) > kNoWin && !budget_.is_spent();
}

bool AlphaBeta::Entry::settles(int wanted_depth, Window window) const {
    if (depth < wanted_depth) return false;
    return bound == kExact || (bound == kAtLeast ? value >= window.beta : value <= window.alpha);
}

// Returns the value to the player to move.
int AlphaBeta::search(int depth, Window window) {
    // Step 1. Look the position up, since many orders of moves lead to it.
    const uint64_t key = ahead_.key();
    const auto check = static_cast<uint32_t>(key >> 32);
    Entry& slot = table_[key & (table_.size() - 1)];
    const bool is_known = slot.check == check && slot.search == searches_;
    if (is_known && slot.settles(depth, window)) {
        is_complete_ &= slot.depth == kToTheEnd;
        return slot.value;
    }

    // Step 2. Try the move that was best here before. Often no other needs to be listed.
    const bool was_complete = std::exchange(is_complete_, true);
    Node node{depth, window, {check, -kInfinity, 0, searches_}};
    const std::optional<Move> hint = is_known ? if_legal(slot.best) : std::nullopt;
    if (!hint || !is_refuted_by(*hint, 0, node)) {
        // Step 3. Try the others, the likeliest first.
        try_listed_moves(node, hint);
    }
    if (budget_.is_spent()) return 0;

    // Step 4. Keep what was found. If every move fell short, that says little about the best.
    if (hint && node.entry.bound == kAtMost) node.entry.best = *hint;
    node.entry.depth = static_cast<int16_t>(is_complete_ ? kToTheEnd : depth);
    is_complete_ &= was_complete;
    slot = node.entry;
    return node.entry.value;
}

// The key does not tell which factory holds what, so a move from the table may not fit.
std::optional<Move> AlphaBeta::if_legal(Move move) const {
    const State& state = ahead_.state();
    const bool fits = of_color(state.table.tiles[move.source], move.color) > 0 &&
                      has_bit(of_color(state.boards[state.player].open, move.color), move.line);
    return fits ? std::optional(move) : std::nullopt;
}

void AlphaBeta::try_listed_moves(Node& node, std::optional<Move> tried_first) {
    MovePicker picker(ahead_, history_);
    budget_.spend(Lookahead::kCostOfListing);
    FixedList<Move, 8> failures;
    while (picker.advance()) {
        const Move move = picker.move();
        if (move == tried_first) continue;
        const int reduction = reduction_for(node.tried, picker.gap());
        if (node.tried > 0 && reduction > node.depth + kPly) {
            is_complete_ = false;
            return;
        }
        if (is_refuted_by(move, reduction, node)) {
            if (node.tried == 1) return;
            const int lesson = std::min(16 + node.depth / 4, 128);
            history_.add(ahead_, move, lesson);
            for (const Move failure : failures) history_.add(ahead_, failure, -lesson);
            return;
        }
        if (failures.size() < decltype(failures)::kCapacity) failures.push_back(move);
    }
}

// Tries one more move. If that is too good for the other side to allow, the rest do not matter.
[[gnu::always_inline]] inline bool AlphaBeta::is_refuted_by(Move move, int reduction, Node& node) {
    const auto doubt = node.tried++ > 0 ? std::optional(reduction) : std::nullopt;
    const int value = value_of(move, node.depth - kPly, doubt, node.window);
    if (budget_.is_spent()) return true;
    if (value <= node.entry.value) return false;
    node.entry.value = value;
    node.entry.best = move;
    if (value > node.window.alpha) node.entry.bound = value >= node.window.beta ? kAtLeast : kExact;
    node.window.alpha = std::max(node.window.alpha, value);
    return node.entry.bound == kAtLeast;
}

// A move with a reduction is first only asked whether it beats the best so far, and less deeply.
int AlphaBeta::value_of(Move move, int depth, std::optional<int> reduction, Window window) {
    const Seat mover = ahead_.state().player;
    const Lookahead::Trial trial(ahead_, move);
    budget_.spend();
    if (reduction && depth > 0 && !ahead_.is_round_over()) {
        const Window probe{window.alpha, window.alpha + 1};
        const int value = value_after(mover, depth - *reduction, probe);
        if (value <= window.alpha || (*reduction == 0 && value >= window.beta)) return value;
    }
    return value_after(mover, depth, window);
}

// The value of the position after a move, to the player who made it.
int AlphaBeta::value_after(Seat mover, int depth, Window window) {
    if (depth <= 0 || ahead_.is_round_over()) {
        is_complete_ &= ahead_.is_round_over();
        return sign_of(mover) * ahead_.evaluate();
    }
    if (sign_of(mover) == sign_of(ahead_.state().player)) return search(depth, window);
    return -search(depth, {-window.beta, -window.alpha});
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
