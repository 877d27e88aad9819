#include "games/pergola/expert.hpp"

#include <algorithm>

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

// Play needs only the best action. Advice needs a value in points for each.
enum class Purpose : uint8_t { kPlay, kAdvice };

// The plans that enter the race: an action's best, and its second if that is close. In play, those
// that seem far worse than the leader stay out. Gaps are in 1/kPoint.
constexpr int kSecondPlanGap = 48;
constexpr int kFirstGap = 96;
constexpr int kFirstToolGap = 320;
constexpr int kMostPlans = 6;

// A turn has several choices, so each gets only a part of the nodes.
constexpr int kToolShare = 2;
constexpr int kOtherShare = 8;

constexpr int kWinWorth = 8 * kPoint;

// Each stage has so many times the guesses of the last.
constexpr int kGrowth = 4;
// How many guesses the plans' first values count for, and the percent of a stage's that carry over.
constexpr int kToolPrior = 2;
constexpr int kOtherPrior = 4;
constexpr int kCarried = 66;
// In 1/kPoint: how far one guess may mislead, and how much a deeper stage may still change.
constexpr int kToolNoise = 128;
constexpr int kOtherNoise = 64;
constexpr int kSlack = 24;

struct Entrant {
    Plan plan;
    int64_t total;  // of its leads
    int latest = 0;
};

// The search for one action.
class Race {
  public:
    Race(const State& state, const Planner& planner, Budget& budget, Purpose purpose, uint64_t key)
        : state_(state),
          planner_(planner),
          budget_(budget),
          care_(care_for(budget)),
          purpose_(purpose),
          key_(key),
          is_tool_(state.agenda.front() == kTool) {}

    void run(PlanBook& book) {
        // Step 1. List the ways to finish the turn, and judge them as they stand.
        enter_plans();
        if (purpose_ == Purpose::kPlay) drop_unlikely_plans();
        if (is_decided() || is_last_turn()) return;

        // Step 2. Look one round further in each stage. The earlier stages saw less but had less
        // noise, so their result counts as some guesses of the next.
        Lookahead lookahead(planner_, care_, book, purpose_ == Purpose::kPlay ? kWinWorth : 0);
        reweigh(is_tool_ ? kToolPrior : kOtherPrior);
        int64_t guesses = care_.first_guesses;
        for (int rounds = 1;; ++rounds, guesses *= kGrowth) {
            for (int64_t i = 0; i < guesses; ++i) {
                // Step 3. Give all plans the same luck, so that they differ only by their merits.
                try_next_guess(lookahead, rounds * planner_.game().players());
                // Step 4. Spend nothing more on those that are clearly behind.
                if (purpose_ == Purpose::kPlay) drop_stragglers(rounds);
                if (is_decided()) return;
            }
            reweigh(guesses * kCarried / 100);
        }
    }

    // Each action that is left, by its best plan.
    Ranking ranking() const {
        Ranking ranking;
        for (const Entrant& entrant : entrants_) {
            const Action action = entrant.plan.first();
            if (std::ranges::count(ranking, action, &Ranking::value_type::first) > 0) continue;
            const int64_t mean_lead = entrant.total / weight_;
            ranking.emplace_back(action, static_cast<double>(mean_lead) / kPoint);
        }
        return ranking;
    }

    Action winner() const { return entrants_.front().plan.first(); }

  private:
    State next_guess() {
        State guessed = state_;
        planner_.game().resample(guessed, guess(key_, guesses_++));
        return guessed;
    }

    void enter_plans() {
        State guessed = next_guess();
        const Snapshot before(guessed);
        RatedMoves<Pergola> rated;
        planner_.outlook(state_.player).greedy.rate(guessed, rated);
        rated.keep_best(rated.moves.size());
        for (const Action action : rated.moves) {
            const TurnBreadth& breadth = (budget_.is_spent() ? kHasty : care_).own_turn;
            Entrant best{{}, INT_MIN};
            Entrant second = best;
            planner_.each_plan<LargeShape>(guessed, action, breadth,
                                           [&](const Plan& plan, int lead) {
                                               if (lead > best.total)
                                                   second = std::exchange(best, {plan, lead});
                                               if (lead < best.total && lead > second.total)
                                                   second = {plan, lead};
                                           });
            before.restore(guessed);
            entrants_.push_back(best);
            if (second.total >= best.total - kSecondPlanGap) entrants_.push_back(second);
        }
        sort_entrants();
    }

    void drop_unlikely_plans() {
        // Within a turn, plans of equal value are nearly always the same moves in another order.
        if (!is_tool_) {
            const auto twins = std::ranges::unique(entrants_, {}, &Entrant::total);
            entrants_.erase(twins.begin(), twins.end());
            entrants_.resize(std::min<size_t>(entrants_.size(), kMostPlans));
        }
        drop_behind(is_tool_ ? kFirstToolGap : kFirstGap);
    }

    void try_next_guess(Lookahead& lookahead, int turns) {
        const State guessed = next_guess();
        for (Entrant& entrant : entrants_) {
            // A guess counts only if every plan has met it.
            if (budget_.is_spent()) return;
            entrant.latest = lookahead.lead_after(guessed, entrant.plan, turns);
        }
        for (Entrant& entrant : entrants_) entrant.total += entrant.latest;
        ++weight_;
        sort_entrants();
    }

    // Luck grows with the root of the guesses. The slack is for what a later stage may find.
    void drop_stragglers(int rounds) {
        const int noise = is_tool_ ? kToolNoise : kOtherNoise;
        drop_behind(noise * (square_root(weight_) + 1) + kSlack * weight_ / rounds);
    }

    void drop_behind(int64_t gap) {
        while (entrants_.back().total < entrants_.front().total - gap) entrants_.pop_back();
    }

    void sort_entrants() { std::ranges::stable_sort(entrants_, std::greater{}, &Entrant::total); }

    void reweigh(int64_t weight) {
        for (Entrant& entrant : entrants_) entrant.total = entrant.total / weight_ * weight;
        weight_ = weight;
    }

    bool is_decided() const {
        const int share = purpose_ == Purpose::kAdvice ? 1 : is_tool_ ? kToolShare : kOtherShare;
        const auto agrees = [&](const Entrant& other) { return other.plan.first() == winner(); };
        return budget_.is_spent() || budget_.spent() >= budget_.limit() / share ||
               std::ranges::all_of(entrants_, agrees);
    }

    bool is_last_turn() const {
        const Rules& rules = planner_.game().rules();
        return state_.round == rules.turns && state_.player + 1 == rules.players;
    }

    const State& state_;
    const Planner& planner_;
    Budget& budget_;
    const Care& care_;
    Purpose purpose_;
    uint64_t key_;
    bool is_tool_;

    std::vector<Entrant> entrants_;  // best first
    int64_t weight_ = 1;             // of each total, in guesses
    uint64_t guesses_ = 0;
};

}  // namespace

Expert::Expert(const Pergola& game, const AgentSpec& spec)
    : own_(game, spec, spec), others_(game, plain_spec<Pergola>(), spec), budget_(spec, "nodes") {}

Action Expert::choose(const State& state, const Context& context) {
    budget_.begin(context);
    const Planner planner(own_, others_, state.player, budget_);
    Race race(state, planner, budget_, Purpose::kPlay, draw_key(context.stream));
    race.run(book_);
    return race.winner();
}

Ranking Expert::rank(const State& state, const Context& context) {
    budget_.begin(context);
    const Planner planner(own_, others_, state.player, budget_);
    Race race(state, planner, budget_, Purpose::kAdvice, draw_key(context.stream));
    race.run(book_);
    return race.ranking();
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
