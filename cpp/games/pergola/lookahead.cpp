#include "games/pergola/lookahead.hpp"

#include <algorithm>
#include <optional>

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

// The tools that are searched: the best few, unless they seem far worse. Far ahead, only the best.
constexpr int kToolWidth = 2;
constexpr int kToolGap = 160;
constexpr int kLastGap = 96;
constexpr int kBranchingTurns = 4;

}  // namespace

Lookahead::Lookahead(const Planner& planner, const Care& care, PlanBook& book, int win_worth)
    : planner_(planner), care_(care), book_(book), win_worth_(win_worth) {
    book_.begin_search();
}

int Lookahead::lead_after(const State& guessed, const Plan& plan, int turns) {
    const Seat seat = planner_.seat();
    state_ = guessed;
    last_turn_ = turns;
    planner_.play(state_, plan);
    for (const Seat each : Each<Seat>(kMostSeats)) garden_keys_[each] = mix(each + 1);
    garden_keys_[seat] = PlanBook::key_of_garden(0, plan, state_.gardens[seat]);
    return search(1, -INT_MAX, INT_MAX);
}

// Alpha-beta over whole turns.
int Lookahead::search(int turn, int alpha, int beta) {
    // Step 1. Stop at the end of the game, or at the horizon.
    if (Pergola::is_over(state_)) return lead() + reward_of_win();
    if (turn > last_turn_) return lead();

    // Step 2. Plan a turn with each tool, and keep those that are worth a search.
    const Seat seat = state_.player;
    const Snapshot before(state_);
    const ToolPlans options = turn <= care_.large_turns ? plan_tools<LargeShape>(turn, before)
                                                        : plan_tools<SmallShape>(turn, before);
    const int width = std::min(options.size(), width_at(turn));
    const int least = options[0].worth - (turn == last_turn_ ? kLastGap : kToolGap);

    // Step 3. Play them, best first, until one shows that this line will be avoided.
    const bool is_own = seat == planner_.seat();
    const uint64_t garden_key = garden_keys_[seat];
    for (int i = 0; i < width && options[i].worth >= least && alpha < beta; ++i) {
        const PlanBook::Page& option = options[i];
        planner_.play(state_, option.plan);
        garden_keys_[seat] = PlanBook::key_of_garden(option.key, option.plan, state_.gardens[seat]);
        const int value = search(turn + 1, alpha, beta);
        before.restore(state_);
        if (is_own) {
            alpha = std::max(alpha, value);
        } else {
            beta = std::min(beta, value);
        }
    }
    garden_keys_[seat] = garden_key;
    return is_own ? alpha : beta;
}

// Best first.
template <class Shape>
Lookahead::ToolPlans Lookahead::plan_tools(int turn, const Snapshot& before) {
    const Rules& rules = planner_.game().rules();
    const Seat seat = state_.player;
    std::optional<int> rivals;
    const auto write = [&](Action tool, PlanBook::Page& page) {
        if (!rivals) rivals = planner_.mean_of_rivals<Shape>(state_, seat);
        const auto keep_best = [&](const Plan& plan, int lead) {
            if (lead + *rivals <= page.worth) return;
            page.worth = lead + *rivals;
            page.plan = plan;
        };
        const TurnBreadth& breadth = turn <= care_.near_turns ? care_.near_turn : kFarTurn;
        planner_.each_plan<Shape>(state_, tool, breadth, keep_best);
        before.restore(state_);
    };

    Pergola::MoveList tools;
    planner_.outlook(seat).greedy.allowed_moves(state_, tools);
    ToolPlans options;
    for (const Action tool : tools) {
        const uint64_t key =
            PlanBook::key_of_turn(rules, state_, garden_keys_[seat], tool - rules.actions.take);
        options.push_back(book_.find(key, [&](PlanBook::Page& page) { write(tool, page); }));
        for (int i = options.size() - 1; i > 0 && options[i - 1].worth < options[i].worth; --i) {
            std::swap(options[i - 1], options[i]);
        }
    }
    return options;
}

// One of several rivals plays for its own lead, and not against the searching seat.
int Lookahead::width_at(int turn) const {
    const bool is_one_of_many = state_.player != planner_.seat() && planner_.game().players() > 2;
    return is_one_of_many || turn > kBranchingTurns ? 1 : kToolWidth;
}

int Lookahead::lead() const {
    return planner_.value<LargeShape>(state_, planner_.seat()) -
           planner_.mean_of_rivals<LargeShape>(state_, planner_.seat());
}

// An even share of the win counts for nothing.
int Lookahead::reward_of_win() const {
    const int players = planner_.game().players();
    std::array<int32_t, kMostSeats> scores{};
    for (const Seat seat : Each<Seat>(players)) {
        scores[seat] = planner_.value<SmallShape>(state_, seat);
    }
    const unsigned winners = best_seats(scores, players, [](Seat) { return 0; });
    const int share = has_bit(winners, planner_.seat()) ? win_worth_ / std::popcount(winners) : 0;
    return share - win_worth_ / players;
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
