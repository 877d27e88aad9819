#include "games/pergola/expert.hpp"

#include <algorithm>

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

// Chains of lanterns can make a turn endless to search. Past this, it is finished greedily.
constexpr int kMaxNodesInTurn = 600;

// The tools that are searched at each later turn: the best few, unless they seem far worse.
constexpr int kToolWidth = 2;
constexpr int kToolGap = 3 * kPoint;
constexpr int kMaxTurnsAhead = 6;

// How many of greedy's favorites are searched within the turn that is being decided.
int width_at(int step) {
    if (step == kSettle || step >= kGainInsect) return 2;
    return step >= kFlutterStep && step < kDouble ? 3 : 4;
}

}  // namespace

Expert::Expert(const Pergola& game, const AgentSpec& spec)
    : own_(game, spec),
      others_(game, plain_spec<Pergola>()),
      own_values_(own_.valued(), spec),
      true_values_(game, spec),
      budget_(spec, "nodes") {}

Action Expert::choose(const State& state, const Context& context) {
    return weigh(state, context, true).front().action;
}

Ranking Expert::rank(const State& state, const Context& context) {
    Ranking ranking;
    for (const Candidate& candidate : weigh(state, context, false)) {
        ranking.emplace_back(candidate.action, static_cast<double>(candidate.mean()) / kPoint);
    }
    return ranking;
}

// Returns the candidates that are left, best first.
std::vector<Expert::Candidate> Expert::weigh(const State& state, const Context& context,
                                             bool drops_any) {
    seat_ = state.player;
    budget_.begin(context);
    const uint64_t key = draw_key(context.stream);
    RatedMoves<Pergola> rated;
    own_.rate(state, rated);
    rated.keep_best(rated.moves.size());
    std::vector<Candidate> candidates;
    for (const Action action : rated.moves) candidates.push_back({action});

    const bool is_last = state.round == game().rules().turns && seat_ + 1 == game().players();
    const bool looks_ahead = state.agenda.front() == kTool && !is_last;
    // A face-down leaf is the only thing that a turn can be unsure of.
    const int plain_samples = game().rules().leaves_face_up ? 1 : 4;
    for (int sample = 0; sample == 0 || (candidates.size() > 1 && !budget_.is_spent()); ++sample) {
        if (sample >= plain_samples && !looks_ahead) break;
        const int turns =
            sample < plain_samples ? 0 : std::min(2 * game().players(), kMaxTurnsAhead);
        for (Candidate& candidate : candidates) {
            candidate.total += look_ahead(state, candidate.action, guess(key, sample), turns);
            ++candidate.samples;
        }
        std::ranges::stable_sort(candidates, std::greater{}, &Candidate::total);
        // The more samples there are, the smaller the gap that rules a candidate out.
        const int64_t gap = kPoint * (8 + int64_t{sample} * 3 / 8);
        while (drops_any && sample >= plain_samples &&
               candidates.back().total < candidates.front().total - gap)
            candidates.pop_back();
        budget_.look_up();
    }
    return candidates;
}

// The searching seat's lead after its turn and `turns` more.
int Expert::look_ahead(const State& root, Action action, Stream chance, int turns) {
    state_ = root;
    game().resample(state_, chance);
    return value_after(finish_turn(action, true), seat_, turns, -INT_MAX, INT_MAX);
}

int Expert::value_after(const BestTurn& turn, Seat seat, int turns, int alpha, int beta) {
    restore(turn.end, seat);
    if (turns == 0 || Pergola::is_over(state_)) return lead(seat, turn.value);
    return search_tools(turns, alpha, beta);
}

// Alpha-beta over the tools, with all the other players against the searching seat.
int Expert::search_tools(int turns, int alpha, int beta) {
    const Seat seat = state_.player;
    const Snapshot before{state_, state_.gardens[seat]};
    Pergola::MoveList tools;
    (seat == seat_ ? own_ : others_).allowed_moves(state_, tools);
    std::array<BestTurn, kSpaces> ends;
    std::array<const BestTurn*, kSpaces> order{};
    for (int i = 0; i < tools.size(); ++i) {
        ends[i] = finish_turn(tools[i], false);
        restore(before, seat);
        int place = i;
        for (; place > 0 && order[place - 1]->value < ends[i].value; --place)
            order[place] = order[place - 1];
        order[place] = &ends[i];
    }
    const int width = std::min(tools.size(), turns == 1 ? 1 : kToolWidth);
    int best = seat == seat_ ? -INT_MAX : INT_MAX;
    for (int i = 0; i < width && alpha < beta && order[0]->value - order[i]->value <= kToolGap;
         ++i) {
        const int value = value_after(*order[i], seat, turns - 1, alpha, beta);
        if (seat == seat_) {
            alpha = std::max(alpha, best = std::max(best, value));
        } else {
            beta = std::min(beta, best = std::min(best, value));
        }
    }
    restore(before, seat);
    return best;
}

// The best way to finish the turn after this action. It leaves the state at some other end.
Expert::BestTurn Expert::finish_turn(Action action, bool is_own_turn) {
    BestTurn best;
    turn_began_ = budget_.spent() + 1;
    search_turn(state_.player, action, is_own_turn, best);
    return best;
}

void Expert::search_turn(Seat seat, Action action, bool is_own_turn, BestTurn& best) {
    advance(game(), state_, action);
    budget_.spend();
    if (state_.taken == kNone) {
        if (const int value = value_of(seat); value > best.value)
            best = {value, {state_, state_.gardens[seat]}};
        return;
    }
    RatedMoves<Pergola> rated;
    (seat == seat_ ? own_ : others_).rate(state_, rated);
    rated.keep_best(is_own_turn ? width_at(state_.agenda.front()) : 1);
    if (rated.moves.size() == 1) return search_turn(seat, rated.moves[0], is_own_turn, best);
    const Snapshot before{state_, state_.gardens[seat]};
    for (int i = 0; i < rated.moves.size(); ++i) {
        if (i > 0 && budget_.spent() - turn_began_ > kMaxNodesInTurn) return;
        if (i > 0) restore(before, seat);
        search_turn(seat, rated.moves[i], is_own_turn, best);
    }
}

void Expert::restore(const Snapshot& snapshot, Seat seat) {
    static_cast<TurnState&>(state_) = snapshot.turn;
    state_.gardens[seat] = snapshot.garden;
}

// Over the mean of the others. The value of the seat that has just moved is known.
int Expert::lead(Seat mover, int movers_value) const {
    const auto value = [&](Seat seat) { return seat == mover ? movers_value : value_of(seat); };
    int others = 0;
    for (const Seat seat : Each<Seat>(game().players())) others += seat == seat_ ? 0 : value(seat);
    return value(seat_) - others / std::max(1, game().players() - 1);
}

int Expert::value_of(Seat seat) const {
    return seat == seat_ ? own_values_.value(own_.valued().rules(), state_, seat)
                         : true_values_.value(game().rules(), state_, seat);
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
