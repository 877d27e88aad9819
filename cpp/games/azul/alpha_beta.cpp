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

size_t table_size(int64_t nodes) {
    return std::bit_ceil(static_cast<size_t>(std::clamp<int64_t>(nodes / 2, 256, 1 << 16)));
}

}  // namespace

// Yields the moves, the likeliest first.
class AlphaBeta::Picker {
  public:
    Picker(AlphaBeta& search, int depth) {
        auto& P = search.P;
        search.ahead_.list_moves(rated_);
        count_ = rated_.moves.size();
        for (int i = 0; i < count_; ++i) {
            keys_[i] = (rated_.values[i] + (search.history_of(rated_.moves[i]) * P[8] >> 8)) * 512 + i;
        }
        pad();
        if (depth >= P[4] && count_ > 1) {
            // refine
            const int sign = search.sign_of(search.ahead_.state().player);
            std::array<int, 64> picked; std::array<int, 64> gain;
            int n = 0; int top = INT_MIN;
            const int most = std::min(48, P[5] + depth * P[9] / 256);
            while (n < most && advance()) {
                const Lookahead::Trial trial(search.ahead_, move());
                search.budget_.spend();
                gain[n] = sign * search.evaluate();
                top = std::max(top, gain[n]);
                picked[n++] = last_;
            }
            if (n == 0) __builtin_unreachable();
            const int first = picked[0] >> 9;
            int lowest = 0;
            for (int i = 0; i < n; ++i) {
                const int loss = std::min(top - gain[i], 10 * kPoint);
                const int rating = ((picked[i] >> 9) - first) * P[7] / 16 - loss * P[6] / 16;
                lowest += rating - ((picked[i] >> 9) - first);
                picked[i] = rating * 512 + (picked[i] & 511);
            }
            for (int i = 0; i < count_; ++i) keys_[i] += (lowest / n - first - 256) * 512;
            for (int i = 0; i < n; ++i) keys_[picked[i] & 511] = picked[i];
            last_ = INT_MAX;
        }
    }

    bool advance() {
        int best = INT_MIN;
        for (int i = 0; i < count_; i += 16) {
            for (int j = 0; j < 16; ++j) best = std::max(best, keys_[i + j] < last_ ? keys_[i + j] : INT_MIN);
        }
        if (last_ == INT_MAX) first_ = best;
        last_ = best;
        return best != INT_MIN;
    }

    Move move() const { return rated_.moves[last_ & 511]; }
    int gap() const { return (first_ >> 9) - (last_ >> 9); }

  private:
    void pad() { for (int j = 0; j < 16; ++j) keys_[count_ + j] = INT_MIN; }
    Rated rated_;
    std::array<int, Azul::MoveList::kCapacity + 16> keys_;
    int count_;
    int first_ = 0;
    int last_ = INT_MAX;
};

AlphaBeta::AlphaBeta(Lookahead& ahead, Budget& budget, const AgentSpec& spec)
    : ahead_(ahead), budget_(budget), table_(table_size(budget.limit())) {
    P = {32, 32, 64, 32, 128, 6, 32, 8, 64, 2, 4, 0, 16, 16, 16, 0, 0, 8, 32};
    for (int i = 0; i < 32; ++i) if (auto f = spec.options.find("p" + std::to_string(i)); f != spec.options.end()) P[i] = static_cast<int>(f->second[0]);
}

void AlphaBeta::begin() {
    if (++searches_ == 0) {
        std::ranges::fill(table_, Entry{});
        searches_ = 1;
    }
    history_.fill(0);
}

int& AlphaBeta::history_of(Move move) {
    const State& state = ahead_.state();
    const int size = std::min<int>(of_color(state.table.tiles[move.source], move.color), 7);
    return history_[((int{state.player == ahead_.seat()} * 8 + move.color) * 8 + move.line) * 8 + size];
}

int AlphaBeta::evaluate() {
    const Forecast forecast = ahead_.forecast();
    int rival = INT_MIN;
    for (const Seat seat : Each<Seat>(ahead_.rules().players)) {
        rival = std::max(rival, seat == ahead_.seat() ? INT_MIN : forecast.scores[seat]);
    }
    const int lead = forecast.scores[ahead_.seat()] - rival;
    if (forecast.is_final) return lead + kWin * std::clamp(lead, -1, 1);
    return lead * (forecast.rounds_left == 0 ? P[12] : forecast.rounds_left == 1 ? P[13] : 16) / 16;
}

void AlphaBeta::find_best(Rated& root) {
    begin();
    const Seat seat = ahead_.seat();
    const int count = root.moves.size();
    const int top = root.values[0];
    for (int i = 0; i < count; ++i) root.values[i] = std::min(top - root.values[i], 20 * kPoint);
    is_complete_ = false;
    for (int depth = 2 * kPly; !is_complete_ && !budget_.is_spent(); depth += std::max(P[18], depth / 12)) {
        is_complete_ = true;
        int alpha = -kInfinity;
        for (int i = 0; i < count; ++i) {
            const int reduction = i == 0 ? 0 : std::min(root.values[i] * P[17] / 64 + P[14] * int(std::bit_width(unsigned(i))), 5 * kPly);
            if (depth - reduction <= kPly) { is_complete_ = false; continue; }
            const int value = try_move(root.moves[i], depth - kPly, reduction, i == 0, {alpha, kInfinity});
            if (budget_.is_spent()) break;
            if (value <= alpha) continue;
            alpha = value;
            root.values[i] = 0;
            std::rotate(root.moves.begin(), root.moves.begin() + i, root.moves.begin() + i + 1);
            std::rotate(root.values.begin(), root.values.begin() + i, root.values.begin() + i + 1);
        }
    }
    (void)seat;
}

void AlphaBeta::value_all(Rated& root) {
    begin();
    is_complete_ = false;
    for (int depth = kPly; !is_complete_; depth += std::max(kPly, depth / 8)) {
        is_complete_ = true;
        Rated deeper = root;
        for (int i = 0; i < root.moves.size(); ++i) {
            deeper.values[i] = try_move(root.moves[i], depth, 0, true, {-kInfinity, kInfinity});
            if (budget_.is_spent()) return;
        }
        root = deeper;
        root.keep_best(root.moves.size());
    }
}

bool AlphaBeta::forces_win(Move move) {
    const int value = try_move(move, kToTheEnd - 1, 0, true, {kWin / 2, kWin / 2 + 1});
    return value > kWin / 2 && !budget_.is_spent();
}

// A later move is first only asked whether it beats the best so far, and less deeply.
int AlphaBeta::try_move(Move move, int depth, int reduction, bool is_first, Window window) {
    const Seat mover = ahead_.state().player;
    const Lookahead::Trial trial(ahead_, move);
    budget_.spend();
    if (is_first || depth <= 0 || ahead_.is_round_over()) return value_after(mover, depth, window);
    const Window probe{window.alpha, window.alpha + 1};
    int value = value_after(mover, depth - reduction, probe);
    if (value > window.alpha && (reduction > P[19] || (value < window.beta && window.beta > probe.beta))) {
        value = value_after(mover, depth, window);
    }
    return value;
}

// The value of the position after a move, to the player who made it.
int AlphaBeta::value_after(Seat mover, int depth, Window window) {
    if (ahead_.is_round_over()) return sign_of(mover) * evaluate();
    if (depth <= 0 && ahead_.piles() > P[11]) {
        is_complete_ = false;
        return sign_of(mover) * evaluate();
    }
    depth = std::max(depth, 1);
    if (sign_of(mover) == sign_of(ahead_.state().player)) return search(depth, window);
    return -search(depth, {-window.beta, -window.alpha});
}

// Returns the value to the player to move.
int AlphaBeta::search(int depth, Window window) {
    // Step 1. Look the position up, since many orders of moves lead to it.
    const uint64_t key = ahead_.key();
    Entry& slot = table_[key & (table_.size() - 1)];
    const auto check = static_cast<uint32_t>(key >> 32);
    const bool is_known = slot.check == check && slot.search == searches_;
    const Entry known = slot;
    if (is_known && known.depth >= depth &&
        (known.bound == kExact || (known.bound == kAtLeast ? known.value >= window.beta
                                                           : known.value <= window.alpha))) {
        is_complete_ &= known.depth == kToTheEnd;
        return known.value;
    }
    const State& state = ahead_.state();

    if (P[15] > 0 && depth <= P[15] && window.beta == window.alpha + 1) {
        const int value = sign_of(state.player) * evaluate();
        if (value - P[16] - depth * P[20] / 64 >= window.beta) { is_complete_ = false; return value - P[16]; }
        if (P[21] > 0 && value + P[21] + depth * P[20] / 64 <= window.alpha) { is_complete_ = false; return value + P[21]; }
    }

    const bool was_complete = std::exchange(is_complete_, true);
    Entry entry{check, -kInfinity, 0, searches_, {}, kAtMost};
    const int next_depth = depth - kPly * std::min(ahead_.piles(), P[10]) / P[10];
    int tried = 0;
    const auto cuts = [&](Move move, int reduction) {
        const int value = try_move(move, next_depth, reduction, tried++ == 0, window);
        if (budget_.is_spent()) return true;
        if (value <= entry.value) return false;
        entry.value = value;
        entry.best = move;
        if (value > window.alpha) entry.bound = value >= window.beta ? kAtLeast : kExact;
        window.alpha = std::max(window.alpha, value);
        return entry.bound == kAtLeast;
    };

    // Step 2. Try the move that was best here before. Often no other needs to be listed.
    const Move hint = known.best;
    const bool has_hint = is_known && of_color(state.table.tiles[hint.source], hint.color) > 0 &&
                          has_bit(of_color(state.boards[state.player].open, hint.color), hint.line);
    if (!has_hint || !cuts(hint, 0)) {
        // Step 3.
        Picker picker(*this, depth);
        std::array<Move, 8> failed; int fails = 0;
        while (picker.advance()) {
            if (has_hint && picker.move() == hint) continue;
            const int reduction = tried == 0 ? 0 : std::min(picker.gap() * P[0] / 256 + P[1] * int(std::bit_width(unsigned(tried))) - P[3], 6 * kPly);
            if (reduction > depth + P[2]) { is_complete_ = false; break; }
            if (cuts(picker.move(), std::max(reduction, 0))) {
                const int bonus = std::min(32 + depth / 2, 256);
                if (tried > 1) {
                int& good = history_of(picker.move());
                good += bonus - good * bonus / 1024;
                for (int i = 0; i < fails; ++i) { int& bad = history_of(failed[i]); bad -= bonus + bad * bonus / 1024; }
                }
                break;
            }
            if (fails < 8) failed[fails++] = picker.move();
        }
    }
    if (budget_.is_spent()) return 0;

    entry.depth = static_cast<int16_t>(is_complete_ ? kToTheEnd : depth);
    if (entry.bound == kAtMost && has_hint && P[22]) entry.best = hint;
    is_complete_ &= was_complete;
    slot = entry;
    return entry.value;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
