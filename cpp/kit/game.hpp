// A designer's game as a Game. Its rules are the designer's methods, which this never trusts.
#pragma once

#include <cstdlib>
#include <memory>
#include <utility>

#include "core/failure.hpp"
#include "core/fixed_list.hpp"
#include "kit/guesser.hpp"
#include "kit/methods.hpp"
#include "kit/state.hpp"
#include "learning/learning.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

class Cards;
class Heuristic;
class Skilled;
class Expert;

class KitGame {
  public:
    using State = kit::State;
    using Move = Action;
    using MoveList = SmallList<Move, kMostLegalActions>;
    using Cards = kit::Cards;
    using Heuristic = kit::Heuristic;
    using Skilled = kit::Skilled;
    using Expert = kit::Expert;

    static constexpr int kScoreParts = 17;
    static constexpr int kFilters = 64;
    static constexpr int kMostPoints = 1'000'000;

    KitGame(const Fields& fields, const std::map<std::string, Names>& names,
            std::shared_ptr<const Methods> methods);

    int players() const { return layout_.players; }
    const Payoffs& payoffs() const { return payoffs_; }
    int num_actions() const { return static_cast<int>(filters_of_.size()); }
    bool runs_python() const { return methods_->compiled == nullptr; }
    bool hides() const { return layout_.hides(); }
    bool keeps_secrets() const { return layout_.keeps_secrets(); }
    const Layout& layout() const { return layout_; }
    const learning::Kernels& kernels() const { return *kernels_; }
    bool is_at_limit(const State& state) const { return state.actions >= most_actions_; }

    State start(Stream chance) const {
        State state;
        state.chance = chance;
        state.slots.assign(layout_.start.begin(), layout_.start.end());
        begin(state, State::kSetUp);
        return state;
    }

    static Seat player(const State& state) { return static_cast<Seat>(state.slots[kPlayerSlot]); }
    static int round(const State& state) {
        return state.is_over ? state.last_round : static_cast<int>(state.slots[kRoundSlot]);
    }
    static bool is_over(const State& state) { return state.is_over; }
    static uint64_t course(const State& state) { return state.course; }
    static bool cut_short(const State& /*state*/) { return false; }

    void legal_moves(const State& state, MoveList& moves) const {
        moves.clear();
        if (state.is_over || awaits_chance(state)) return;
        Listed listed(num_actions());
        const int64_t count = ask(state, Method::kList, 0, listed);
        if (count == 0) fail(state, Method::kList, 0, "no legal action");
        moves.resize(static_cast<int>(count));
        for (int i = 0; i < count; ++i) moves[i] = static_cast<Action>(listed[i]);
    }

    static Action number(Move move) { return move; }

    std::optional<Move> legal_move(const State& state, Action action) const {
        if (state.is_over || awaits_chance(state)) return std::nullopt;
        return ask(state, Method::kIsLegal, action, {}) != 0 ? std::optional(action) : std::nullopt;
    }

    void apply(State& state, Move move) const { begin(state, move); }

    void advance(State& state, Move move) const {
        Chance chance{state.chance};
        run(state, move, chance);
    }

    uint32_t play_at_random(State& state, SeatStreams& streams) const;
    bool is_secret(Move move) const { return is_secret_[move]; }
    // Where all choose at once, only the last seat would see what its choice comes to. So after a
    // secret move from `before`, an agent imagines the seats that have yet to choose doing so at
    // random, just as it guesses at those that have chosen.
    void let_others_choose(const State& before, State& next, Stream& stream) const;

    // The tree ends at a secret move, since in a node below it the others would know the move.
    bool play_in_tree(State& state, Move move, Stream& stream, uint64_t& path) const;

    // Runs an action, or the set-up. If that fails, the state stays as it was.
    void run(State& state, int action, Chance& chance) const;

    static bool awaits_chance(const State& state) { return state.pending != State::kNothing; }
    void draw(State& state, std::vector<int>* outcomes) const;
    ChanceWeights chance_weights(const State& state) const;

    void apply_chance(State& state, int outcome) const {
        state.told.push_back(outcome);
        begin(state, state.pending);
    }

    void resample(State& state, Stream chance) const { guess(state, player(state), chance); }
    // Draws again all that this seat cannot see, so that `is_possible` accepts it.
    void guess(State& state, Seat viewer, Stream chance) const;
    static void redraw_future(State& state, Stream chance) { state.chance = chance; }
    // A hash of what this seat sees.
    uint64_t view_key(const State& state, Seat seat) const;

    // These are what solve/ needs. The position before the set-up has kSetUp as its only move.
    static constexpr Move kSetUp{State::kSetUp};
    using Packed = std::vector<int32_t>;
    State before_set_up() const;
    // Plays the move as the tour has its draws, or with some draws if there is none. Returns
    // whether it has drawn nothing.
    bool step(const State& state, Move move, State& next, Tour* tour = nullptr) const;
    // Positions with the same key go on alike. The round counts only if the game's code reads it.
    uint64_t key(const State& state) const;
    // What the mover has to go by.
    uint64_t book_key(const State& state) const {
        return keeps_secrets() ? view_key(state, player(state)) ^ state.memory.key : key(state);
    }
    static Packed pack(const State& state) { return {state.slots.begin(), state.slots.end()}; }
    static void unpack(const Packed& packed, State& state) {
        state.slots.assign(packed.begin(), packed.end());
    }

    int num_score_parts() const { return static_cast<int>(score_parts_.size()); }
    Names score_part_names() const { return score_parts_; }
    int32_t score(const State& state, Seat seat, std::span<int32_t, kScoreParts> parts) const;
    // The score without the seat's bonus.
    int32_t standing(const State& state, Seat seat) const;
    int tie_break(const State& state, Seat seat) const;
    bool is_won(const State& state) const;

    int num_features() const { return static_cast<int>(features_.size()); }
    Names feature_names() const { return features_; }
    void count_move(const State& /*state*/, Move move, bool /*is_first*/,
                    std::span<int32_t> counts) const {
        ++counts[feature_of_[move]];
    }
    // The last features are the roles.
    void count_end(const State& state, Seat seat, std::span<int32_t> counts) const {
        const int64_t role = roles_ > 0 ? state.slots[role_slot_ + seat] : -1;
        if (role >= 0) counts[num_features() - roles_ + role] = 1;
    }
    // If the mover is to choose a role, any of the moves that do so.
    std::optional<Move> random_role(const State& state, Stream& stream) const;

    int num_filters() const { return static_cast<int>(filters_.size()); }
    Names filter_names() const { return filters_; }
    bool matches(const State& /*state*/, Move move, int filter) const {
        return ((filters_of_[move] >> filter) & 1) != 0;
    }
    KitGame reweighed(const std::vector<int>& /*weights*/) const { return *this; }

    int observation_size() const { return layout_.observation_size(); }
    ObservationParts observation_parts() const { return observation_parts_; }
    void observe(const State& state, Seat seat, int16_t* out) const {
        layout_.observe(state.slots.begin(), seat, out);
    }

    // It has what is hidden too, which Python leaves out of what it shows.
    static Fields position(const State& state) {
        return {{"slots", {state.slots.begin(), state.slots.end()}}, {"is_over", {state.is_over}}};
    }
    // Brings a position that an earlier version has stored into today's form.
    void migrate(Fields& position) const;
    State load(const Fields& position, Stream chance) const;
    Numbers hidden(const State& state) const;
    void restore_hidden(State& state, const Numbers& hidden) const;

  private:
    using Listed = SmallList<int64_t, 4 * kMostLegalActions>;

    int64_t call(Method method, Slots& slots, int64_t argument, std::span<int64_t> io) const {
        if (runs_python()) [[unlikely]]
            return methods_->interpreted(method, slots, argument, io);
        return methods_->compiled(static_cast<int64_t>(method), slots.begin(), rules_.data(),
                                  argument, io.data());
    }

    int stray_slot(const int64_t* slots) const { return layout_.stray_slot(slots, *kernels_); }

    // Calls a method that may only look.
    int64_t ask(const State& state, Method method, int64_t argument, std::span<int64_t> io) const {
        const int64_t answer = try_asking(state.slots, method, argument, io);
        if (answer < 0) fail(state, method, argument, answer == kChanged ? "changed a field" : "");
        return answer;
    }

    static constexpr int64_t kChanged = -2;
    int64_t try_asking(const Slots& slots, Method method, int64_t argument,
                       std::span<int64_t> io) const {
        if (!methods_->queries_write) return call(method, const_cast<Slots&>(slots), argument, io);
        Slots copy = slots;
        const int64_t answer = call(method, copy, argument, io);
        return answer < 0 || copy == slots ? answer : kChanged;
    }

    void remember(State& state, Seat mover, int action) const {
        if (keeps_secrets() && action != State::kSetUp && !is_secret_[action]) {
            state.memory.add(mover, action);
        }
    }

    // Runs the action if it needs no more chance than has been told, or else leaves it pending.
    void begin(State& state, int action) const;
    // Returns false, and leaves the state unusable, at any fault.
    bool play_in_place(State& state, SeatStreams& streams) const;
    // Returns whether one of some deals that heed nothing has turned out to be possible.
    bool deal_blindly(State& state, Seat viewer, Stream& chance) const;
    Guesser guesser(State& state, Seat viewer, Stream& chance) const;
    // Version 0.2 had the rules among the slots, after the round.
    void drop_rules(Numbers& numbers, int first_slot) const;
    void set_slots(State& state, std::span<const int64_t> slots) const;
    [[noreturn]] void fail(const State& state, Method method, int64_t argument,
                           const std::string& complaint) const;

    Layout layout_;
    Payoffs payoffs_;
    std::shared_ptr<const Methods> methods_;
    Names score_parts_;
    Names features_;
    Names filters_;
    ObservationParts observation_parts_;
    std::vector<uint64_t> filters_of_;  // by action, a bit for each filter
    std::vector<bool> is_secret_;
    std::vector<bool> names_role_;
    std::vector<int> feature_of_;
    Numbers rules_;
    int roles_;
    int role_slot_;
    std::vector<int> seat_bonus_;
    uint32_t most_actions_;
    bool reads_round_;
    const learning::Kernels* kernels_;
};

// For a game that `make_kit_game` has made.
std::shared_ptr<const KitGame> as_kit_game(const AnyGame& game);

}  // namespace boardsim::BOARDSIM_LEVEL::kit
