// The self-play from which a designer's game is learned.
//
// Each seat has a trail of what it saw and chose. Its targets are TD(lambda) along that trail
// alone, so a value never rests on what another seat knows.
#include <cmath>
#include <deque>

#include "kit/heuristic.hpp"
#include "kit/skilled.hpp"
#include "kit/tools.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {
namespace {

using learning::Example;
using learning::Examples;

struct Table {
    State state;
    std::array<Examples, kMaxPlayers> trails;
    Seat learner = kFirstSeat;  // with its side, if there is a rival
    Seat last_mover = kFirstSeat;
    bool is_restarted = false;
    bool retries_win = false;
    bool deals_roles = false;  // Else it would never learn to play a role that it does not choose.
    std::deque<State> latest;  // only where the table plays against the game
};

class KitPractice final : public Practice {
  public:
    KitPractice(std::shared_ptr<const KitGame> game, uint64_t seed, int tables)
        : game_(std::move(game)),
          greedy_(*game_, plain_spec<KitGame>()),
          seed_(seed),
          stream_(DealKey(seed, 0).seat(kFirstSeat)),
          tables_(tables) {
        runs_python = game_->runs_python();
        survey.lows.assign(Inputs::size(*game_), INT16_MAX);
        survey.highs.assign(Inputs::size(*game_), INT16_MIN);
        for (Table& table : tables_) table.state.is_over = true;
    }

    Examples play(const Drill& drill, const Stop& stop) override {
        drill_ = &drill;
        policy_ = std::make_unique<Network>(*game_, drill.policy);
        anchor_ = drill.anchor ? std::make_unique<Network>(*game_, drill.anchor) : nullptr;
        rival_ =
            drill.rival ? std::make_unique<SkilledAgent<KitGame>>(*game_, *drill.rival) : nullptr;
        require(!anchor_ ||
                    drill.anchor->size_of("first_layer") == drill.policy->size_of("first_layer"),
                "the anchor has other rows");
        uses_.resize(drill.policy->size_of("first_layer") / learning::kFirst);
        shelf_of_.resize(uses_.size(), -1);
        for (Table& table : tables_) {
            // Scores that have never varied are still watched, at a few tables.
            takes_scores_ = policy_->uses_scores() || number_of(table) % 8 == 0;
            for (int i = 0; i < drill.moves / std::ssize(tables_) && !stop.is_requested(); ++i) {
                table.state.is_over ? deal(table) : move(table, stop);
            }
            for (Examples& trail : table.trails) hand_in_all_but_last(trail);
            stop.poll();
        }
        return std::exchange(finished_, {});
    }

  private:
    struct Worth {
        float of_ending;
        float of_margin;
    };

    static constexpr size_t kBeforeWin = 12;
    static constexpr size_t kMostBeforeWins = 1000;

    // Positions, in about 100 MB.
    size_t most_kept() const { return 12'000'000 / std::max(game_->layout().size(), kUsualSlots); }

    static void keep(const State& state, std::deque<State>& latest, size_t most) {
        if (latest.size() == most) latest.pop_front();
        latest.push_back(state);
    }

    void deal(Table& table) {
        const Stream chance = DealKey(seed_, ++deals_).chance();
        table.learner = Seat{static_cast<int>(deals_ % game_->players())};
        table.retries_win = false;
        table.deals_roles = deals_ / game_->players() % 2 == 0;
        table.is_restarted =
            !shelf_.empty() && static_cast<int>(stream_.below(100)) < drill_->restarts;
        if (!table.is_restarted) {
            table.state = game_->start(chance);
            settle_chance(*game_, table.state);
            return;
        }
        table.retries_win = !before_wins_.empty() && stream_.below(2) == 0;
        table.state = table.retries_win ? before_wins_[stream_.below(before_wins_.size())]
                                        : shelf_[stream_.below(shelf_.size())];
        table.state.chance = chance;
        if (table.state.course != kByChance && stream_.below(2) == 0) {
            table.state = game_->start(chance);
            settle_chance(*game_, table.state);
        }
        // A search asks about poor moves too, and without chance good play sees few positions.
        const bool is_certain = table.state.course != kByChance;
        while (!table.state.is_over && !game_->is_at_limit(table.state) &&
               stream_.below(is_certain ? 5 : 2) != 0) {
            game_->advance(table.state, random_move(*game_, table.state, stream_));
            if (!is_certain) break;
        }
    }

    void move(Table& table, const Stop& stop) {
        State& state = table.state;
        if (game_->is_at_limit(state)) return finish(table);
        const Seat mover = KitGame::player(state);
        if (!policy_->asks_mover() && stream_.below(game_->keeps_secrets() ? 8 : 2) == 0) {
            const Seat any{static_cast<int>(stream_.below(game_->players()))};
            const Seat waiting = game_->keeps_secrets() ? table.last_mover : any;
            if (waiting != mover && learns(table, waiting)) decide(table, waiting, no_moves_);
        }
        KitGame::MoveList moves;
        game_->legal_moves(state, moves);
        Action chosen = moves[0];
        // So a threat that is overlooked is always punished.
        if (const auto win = winning_move(*game_, state, moves)) {
            chosen = *win;
        } else if (const auto role =
                       table.deals_roles ? game_->random_role(state, stream_) : std::nullopt) {
            chosen = *role;
        } else if (!learns(table, mover)) {
            chosen = rivals_move(table, stop);
        } else if (moves.size() > 1) {
            chosen = moves[decide(table, mover, moves)];
        } else if (stream_.below(game_->keeps_secrets() ? 8 : 2) == 0) {
            decide(table, mover, no_moves_);
        }
        table.last_mover = mover;
        // A retry adds none, or the last positions of a win would crowd out the first.
        if (game_->payoffs().aim() == Aim::kSuccess && !table.retries_win) {
            keep(state, table.latest, kBeforeWin);
        }
        drill_->removes_luck ? advance_without_luck(table, chosen) : game_->advance(state, chosen);
        if (state.is_over) finish(table);
    }

    // Luck is how much better a draw has turned out than the network expected. It is 0 on average,
    // so taking it away leaves the same to be learned, with far less noise.
    void advance_without_luck(Table& table, Action chosen) {
        std::array<Mean, kMaxPlayers> expected{};
        const auto add = [&](const State& next, int64_t likelihood) {
            const Scores values = policy_->values(next);
            for (const Seat seat : Each<Seat>(game_->players()))
                expected[seat].add(values[seat], likelihood);
        };
        const Futures futures(*game_, draw_key(stream_), false, Futures::kFewKinds);
        const bool draws = futures.each_outcome(table.state, chosen, add);
        game_->advance(table.state, chosen);
        if (!draws) return;
        const Scores values = policy_->values(table.state);
        for (const Seat seat : Each<Seat>(game_->players())) {
            auto& trail = table.trails[seat].list;
            const auto luck = static_cast<float>(values[seat] - expected[seat].value());
            if (!trail.empty()) trail.back().luck += luck / static_cast<float>(policy_->spread());
        }
    }

    int64_t number_of(const Table& table) const { return &table - tables_.data(); }

    Action rivals_move(const Table& table, const Stop& stop) {
        if (rival_) return rival_->choose(table.state, {stream_, stop});
        if (number_of(table) < drill_->sparring) return greedy_.choose(table.state, stream_);
        return random_move(*game_, table.state, stream_);
    }

    bool learns(const Table& table, Seat seat) const {
        const bool has_rival = rival_ || number_of(table) < 2 * drill_->sparring;
        return !has_rival ||
               game_->payoffs().sides_among((1U << seat) | (1U << table.learner)) == 1;
    }

    // Adds to the seat's trail. Without moves, the position is there for its value alone.
    int decide(Table& table, Seat seat, const KitGame::MoveList& moves) {
        const State& state = table.state;
        const Scores scores =
            takes_scores_ ? Network::scores_seen(*game_, state, seat, stream_) : Scores{};
        const Inputs inputs(*game_, state, scores, seat);
        widen_ranges(inputs);
        Network::Rows rows;
        policy_->list_rows(inputs, rows);
        if (drill_->restarts > 0) shelve_if_rare(state, rows);
        const learning::Features features = policy_->activate(rows);

        Example example{};
        const int head = policy_->head_of(state, seat);
        std::array<int, 2> outputs{};
        policy_->read(features, std::array{head, head + 1}, outputs.data());
        example.head = static_cast<uint16_t>(head);
        example.worth = static_cast<float>(outputs[0]) / (1 << Network::kOutputBits);
        example.margin = static_cast<float>(outputs[1]) / (1 << Network::kOutputBits);

        KitGame::MoveList::Room<learning::Move> listed(moves.size());
        if (!moves.empty()) {
            KitGame::MoveList::Room<int> logits(moves.size());
            if (anchor_) anchor_->rate(anchor_->activate(rows), moves, logits.data());
            for (int i = 0; i < moves.size(); ++i) {
                listed[i] = {static_cast<uint16_t>(moves[i]),
                             anchor_ ? static_cast<float>(logits[i]) / kValueUnit : 0};
            }
            policy_->rate(features, moves, logits.data());
            const int best = std::ranges::max(logits);
            int total = 0;
            for (int& logit : logits) total += logit = odds_of(best - logit);
            example.chosen = static_cast<uint16_t>(draw_among(logits, stream_));
            example.likelihood =
                static_cast<float>(logits[example.chosen]) / static_cast<float>(total);
        }
        table.trails[seat].add(example, {rows.begin(), rows.end()}, listed);
        return example.chosen;
    }

    void widen_ranges(const Inputs& inputs) {
        int16_t* const lows = survey.lows.data();
        int16_t* const highs = survey.highs.data();
        const int16_t* const numbers = inputs.numbers.data();
        for (size_t i = 0, size = survey.lows.size(); i < size; ++i) {
            lows[i] = std::min(lows[i], numbers[i]);
            highs[i] = std::max(highs[i], numbers[i]);
        }
    }

    // The shelf has a place for each row, with the latest position of which it was the rarest.
    // Games that go on from there find a win that takes many right moves in a row.
    void shelve_if_rare(const State& state, const Network::Rows& rows) {
        int rarest = -1;
        for (const int row : rows) {
            ++uses_[row];
            if (rarest < 0 || uses_[row] < uses_[rarest]) rarest = row;
        }
        if (rarest < 0) return;
        if (shelf_of_[rarest] < 0 && shelf_.size() == most_kept()) {
            shelf_of_[rarest] = rarest % static_cast<int>(shelf_.size());
        } else if (shelf_of_[rarest] < 0) {
            shelf_of_[rarest] = static_cast<int>(shelf_.size());
            shelf_.emplace_back();
        }
        shelf_[shelf_of_[rarest]] = state;
    }

    // A game that has reached its limit of actions is a loss for all.
    void finish(Table& table) {
        const Payoffs& payoffs = game_->payoffs();
        const bool has_ended = std::exchange(table.state.is_over, true);
        const Outcome ending = has_ended ? outcome_of(*game_, table.state) : Outcome{};
        const bool counts = has_ended && !table.is_restarted;
        survey.games += int{counts};
        // A rare win is played again from the positions before it, until it has been learned.
        for (size_t i = 0; ending.winners != 0 && i < table.latest.size(); ++i) {
            keep(table.latest[i], before_wins_, std::min(kMostBeforeWins, most_kept()));
        }
        table.latest.clear();
        for (const Seat seat : Each<Seat>(game_->players())) {
            const double value = final_value(payoffs, ending, seat);
            const double lead =
                static_cast<double>(payoffs.lead(ending.scores, seat, kValueUnit)) / kValueUnit;
            const std::array seen{value, value * value, lead, lead * lead};
            for (size_t i = 0; counts && i < seen.size(); ++i) survey.sums[i] += seen[i];
            const double worth = (value - static_cast<double>(policy_->mean())) /
                                 static_cast<double>(policy_->spread());
            const double margin = (lead - drill_->lead_center) / drill_->lead_spread;
            const Worth result{static_cast<float>(worth),
                               static_cast<float>(margin / std::sqrt(1 + margin * margin))};
            Examples& trail = table.trails[seat];
            hand_in(trail, trail.list.size(), has_ended ? result : Worth{-1, -1});
            trail.clear();
        }
    }

    void hand_in(const Examples& trail, size_t count, Worth ahead) {
        while (count > 0) {
            const Example& seen = trail.list[--count];
            ahead.of_ending -= seen.luck;
            const Worth gain{ahead.of_ending - seen.worth, ahead.of_margin - seen.margin};
            Example example = seen;
            example.worth = ahead.of_ending;
            example.margin = ahead.of_margin;
            example.advantage = gain.of_ending + drill_->margin_weight * gain.of_margin;
            finished_.add(example, trail.rows_of(seen), trail.moves_of(seen));
            ahead = {seen.worth + drill_->trace * gain.of_ending,
                     seen.margin + drill_->trace * gain.of_margin};
        }
    }

    // The last has nothing to learn from yet, and so begins the trail of the next drill.
    void hand_in_all_but_last(Examples& trail) {
        if (trail.list.size() < 2) return;
        const Example last = trail.list.back();
        hand_in(trail, trail.list.size() - 1, {last.worth, last.margin});
        spare_.clear();
        spare_.add(last, trail.rows_of(last), trail.moves_of(last));
        std::swap(trail, spare_);
    }

    std::shared_ptr<const KitGame> game_;
    GreedyAgent<KitGame> greedy_;
    uint64_t seed_;
    uint64_t deals_ = 0;
    Stream stream_;
    std::vector<Table> tables_;
    std::vector<int64_t> uses_;  // by row, as is the next
    std::vector<int> shelf_of_;
    std::vector<State> shelf_;
    std::deque<State> before_wins_;
    Examples finished_;
    Examples spare_;
    const KitGame::MoveList no_moves_{};

    const Drill* drill_ = nullptr;
    std::unique_ptr<Network> policy_;
    std::unique_ptr<Network> anchor_;
    std::unique_ptr<SkilledAgent<KitGame>> rival_;
    bool takes_scores_ = false;
};

}  // namespace
}  // namespace boardsim::BOARDSIM_LEVEL::kit

namespace boardsim {

std::unique_ptr<Practice> make_practice(const AnyGame& game, uint64_t seed, int tables) {
    using namespace BOARDSIM_LEVEL::kit;  // NOLINT(google-build-using-namespace)
    require(tables > 0, "it needs a table");
    return std::make_unique<KitPractice>(as_kit_game(game), seed, tables);
}

}  // namespace boardsim
