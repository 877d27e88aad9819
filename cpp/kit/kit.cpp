// The parts of a designer's game that need not be inlined, and its making.
#include <iterator>

#include "engine/game_adapter.hpp"
#include "engine/levels.hpp"
#include "kit/cards.hpp"
#include "kit/expert.hpp"
#include "kit/heuristic.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {
namespace {

Payoffs read_payoffs(const Fields& fields, int players) {
    const auto side_of = read_list(fields, "sides", {players, players}, {0, players - 1});
    return {side_of, static_cast<Aim>(read_number(fields, "aim", {0, 2}))};
}

}  // namespace

KitGame::KitGame(const Fields& fields, const std::map<std::string, Names>& names,
                 std::shared_ptr<const Methods> methods)
    : layout_(fields),
      payoffs_(read_payoffs(fields, players())),
      methods_(std::move(methods)),
      score_parts_(names.at("score_parts")),
      features_(names.at("features")),
      filters_(names.at("filters")),
      filters_of_(read_number(fields, "actions", {1, UINT16_MAX})),
      is_secret_(filters_of_.size()),
      names_role_(filters_of_.size()),
      feature_of_(
          read_list(fields, "feature_of", {num_actions(), num_actions()}, {0, num_features() - 1})),
      rules_(fields.at("rules")),
      roles_(read_number(fields, "roles", {0, num_features()})),
      role_slot_(
          read_number(fields, "role_slot", {0, roles_ > 0 ? layout_.size() - players() : 0})),
      seat_bonus_(read_list(fields, "seat_bonus", {0, players()}, {-100, 100})),
      most_actions_(read_number(fields, "most_actions", {1, INT32_MAX})),
      reads_round_(read_number(fields, "reads_round", {0, 1}) != 0),
      kernels_(&boardsim::learning_kernels(names.at("level").at(0))) {
    require(num_score_parts() >= 2 && num_score_parts() <= kScoreParts && num_filters() <= kFilters,
            "the game has too many names of some kind, or too few");
    seat_bonus_.resize(players());
    for (const int action :
         read_list(fields, "secret", {0, num_actions()}, {0, num_actions() - 1})) {
        is_secret_[action] = true;
    }
    for (const int action :
         read_list(fields, "names_role", {0, num_actions()}, {0, num_actions() - 1})) {
        names_role_[action] = true;
    }
    for (int filter = 0; filter < num_filters(); ++filter) {
        const std::string key = "filter " + filters_[filter];
        for (const int action :
             read_list(fields, key, {0, num_actions()}, {0, num_actions() - 1})) {
            filters_of_[action] |= uint64_t{1} << filter;
        }
    }
    const Names& parts = names.at("observation");
    const auto sizes = read_list(fields, "observation", {std::ssize(parts), std::ssize(parts)},
                                 {1, 2 * kMostSlots});
    for (size_t i = 0; i < parts.size(); ++i) observation_parts_.emplace_back(parts[i], sizes[i]);
    require(std::reduce(sizes.begin(), sizes.end()) == observation_size(),
            "the observation has other parts");
}

void KitGame::run(State& state, int action, Chance& chance) const {
    const Method method = action == State::kSetUp ? Method::kSetUp : Method::kApply;
    const Slots before = state.slots;
    const Stream first_chance = chance.stream;
    const auto refuse = [&](const std::string& complaint) {
        State failed = state;
        state.slots = failed.slots = before;
        chance.stream = failed.chance = first_chance;
        fail(failed, method, action, complaint);
    };
    if (state.actions >= most_actions_) refuse("endless");
    std::array io{reinterpret_cast<int64_t>(&chance)};
    const int64_t answer = call(method, state.slots, action, io);
    if (answer < 0) refuse("");
    if (const int slot = stray_slot(state.slots.begin()); slot >= 0) {
        refuse("range " + std::to_string(slot) + " " + std::to_string(state.slots[slot]));
    }
    const bool is_by_chance = state.course == kByChance || chance.draws > 0;
    state.course = is_by_chance ? kByChance : mix(state.course + action + kGamma);
    state.is_over = answer != 0;
    state.last_round = static_cast<int>(before[kRoundSlot]);
    state.actions += int{action != State::kSetUp};
    state.pending = State::kNothing;
    state.told.clear();
    remember(state, static_cast<Seat>(before[kPlayerSlot]), action);
}

bool KitGame::play_in_tree(State& state, Move move, Stream& stream, uint64_t& path) const {
    if (is_secret(move)) {
        const State before = state;
        advance(state, move);
        let_others_choose(before, state, stream);
        return false;
    }
    Chance chance{state.chance};
    run(state, move, chance);
    // With hidden hands, the same moves can lead to other legal ones.
    if (chance.draws > 0 || keeps_secrets()) path ^= view_key(state, player(state));
    return true;
}

State KitGame::before_set_up() const {
    State state;
    state.slots.assign(layout_.start.begin(), layout_.start.end());
    return state;
}

bool KitGame::step(const State& state, Move move, State& next, Tour* tour) const {
    Stream stream{{1, 2, 3, 4}};
    Chance chance{stream};
    chance.tour = tour;
    std::array io{reinterpret_cast<int64_t>(&chance)};
    next.slots = state.slots;
    const int64_t answer =
        call(move == kSetUp ? Method::kSetUp : Method::kApply, next.slots, move, io);
    // A line that no player might ever take is no reason to blame the game.
    if (answer < 0 || stray_slot(next.slots.begin()) >= 0) throw Unsolved(Obstacle::kFault);
    next.is_over = answer != 0;
    if (keeps_secrets()) next.memory = state.memory;
    remember(next, player(state), move);
    return chance.draws == 0;
}

uint64_t KitGame::key(const State& state) const {
    // Four sums, so that their multiplications overlap. The slots are filled up to whole groups.
    std::array<uint64_t, 4> sums{1, 2, 3, 4};
    if (!reads_round_) sums[kRoundSlot] -= state.slots[kRoundSlot];
    for (int first = 0; first < layout_.size(); first += 4) {
        for (int i = 0; i < 4; ++i) {
            sums[i] = std::rotl((sums[i] + state.slots[first + i]) * kGamma, 29);
        }
    }
    return mix(mix(mix(mix(sums[0]) + sums[1]) + sums[2]) + sums[3]);
}

uint32_t KitGame::play_at_random(State& state, SeatStreams& streams) const {
    settle_chance(*this, state);
    const State first = state;
    const SeatStreams first_streams = streams;
    if (methods_->queries_write || !play_in_place(state, streams)) {
        // This way keeps the position before each call, which the report of a fault needs.
        state = first;
        streams = first_streams;
        while (!state.is_over) advance(state, random_move(*this, state, streams[player(state)]));
    }
    return state.actions - first.actions;
}

bool KitGame::play_in_place(State& state, SeatStreams& streams) const {
    Methods::Entry* const entry = methods_->compiled;
    int64_t* const slots = state.slots.begin();
    const int64_t* const rules = rules_.data();
    Listed listed(num_actions());
    Chance chance{state.chance};
    auto io = reinterpret_cast<int64_t>(&chance);
    state.course = kByChance;
    for (; !state.is_over; ++state.actions) {
        Stream& stream = streams[player(state)];
        const int64_t count =
            entry(static_cast<int64_t>(Method::kList), slots, rules, 0, listed.data());
        if (count <= 0 || state.actions >= most_actions_) return false;
        state.last_round = static_cast<int>(slots[kRoundSlot]);
        const int64_t action = listed[static_cast<int>(stream.below(count))];
        const int64_t answer =
            entry(static_cast<int64_t>(Method::kApply), slots, rules, action, &io);
        if (answer < 0 || stray_slot(slots) >= 0) return false;
        state.is_over = answer != 0;
    }
    return true;
}

void KitGame::begin(State& state, int action) const {
    // If it draws, this try meets the very chance that `draw` will, and so cannot fail in vain.
    State tried = state;
    Chance chance{tried.chance, state.told};
    run(tried, action, chance);
    if (chance.draws > state.told.size()) {
        state.pending = action;
    } else {
        state = tried;
    }
}

void KitGame::draw(State& state, std::vector<int>* outcomes) const {
    Chance chance{state.chance, state.told, outcomes};
    run(state, state.pending, chance);
}

ChanceWeights KitGame::chance_weights(const State& state) const {
    State tried = state;
    std::vector<int> weights;
    Chance chance{tried.chance, state.told, nullptr, &weights};
    run(tried, state.pending, chance);
    ChanceWeights possible;
    for (int outcome = 0; outcome < std::ssize(weights); ++outcome) {
        if (weights[outcome] > 0) possible[outcome] = weights[outcome];
    }
    return possible;
}

void KitGame::guess(State& state, Seat viewer, Stream chance) const {
    if (hides() && !state.is_over) {
        const State known = state;
        if (!deal_blindly(state, viewer, chance)) {
            if (ask(known, Method::kIsPossible, 0, {}) == 0) {
                fail(known, Method::kIsPossible, 0, "impossible");
            }
            state.slots = known.slots;
            guesser(state, viewer, chance).rebuild();
        }
        if (layout_.shows()) layout_.forget_others_sights(state.slots.begin(), viewer);
        if (state.course != kByChance && state.slots != known.slots) state.course = kByChance;
    }
    state.chance = chance;
}

bool KitGame::deal_blindly(State& state, Seat viewer, Stream& chance) const {
    constexpr int kMostTries = 200;
    state.is_guessed = true;
    for (int tries = 0; tries < kMostTries; ++tries) {
        layout_.guess(state.slots.begin(), viewer, chance);
        if (ask(state, Method::kIsPossible, 0, {}) != 0) return true;
    }
    return false;
}

Guesser KitGame::guesser(State& state, Seat viewer, Stream& chance) const {
    // Its steps need not be positions of the game, so an error there only rules one out.
    const auto is_possible = [this](const Slots& slots) {
        return try_asking(slots, Method::kIsPossible, 0, {}) > 0;
    };
    return {layout_, viewer, state.slots, chance, is_possible};
}

void KitGame::let_others_choose(const State& before, State& next, Stream& stream) const {
    const auto has_scored = [&] {
        bool differs = false;
        for (const Seat seat : Each<Seat>(players())) {
            differs |= standing(next, seat) != standing(before, seat);
        }
        return differs;
    };
    // A choice that a later seat has begun goes on into the next round.
    const auto is_open = [&] {
        return round(next) == round(before) ||
               layout_.has_sealed(before.slots.begin(), next.slots.begin(), player(before));
    };
    unsigned have_chosen = 1U << player(before);
    while (!next.is_over && !has_bit(have_chosen, player(next)) && is_open() && !has_scored()) {
        const Action move = random_move(*this, next, stream);
        if (!is_secret(move)) return;
        have_chosen |= 1U << player(next);
        advance(next, move);
    }
}

std::optional<Action> KitGame::random_role(const State& state, Stream& stream) const {
    const int slot = role_slot_ + player(state);
    if (roles_ == 0 || state.slots[slot] != layout_.start[slot]) return std::nullopt;
    MoveList moves;
    MoveList choosing;
    legal_moves(state, moves);
    for (const Move move : moves) {
        State next = state;
        advance(next, move);
        if (names_role_[move] || next.slots[slot] != state.slots[slot]) choosing.push_back(move);
    }
    if (choosing.size() < 2) return std::nullopt;
    return choosing[static_cast<int>(stream.below(choosing.size()))];
}

uint64_t KitGame::view_key(const State& state, Seat seat) const {
    SmallList<int16_t, 2 * kUsualSlots> seen(observation_size());
    observe(state, seat, seen.data());
    uint64_t key = 0;
    for (int i = 0; i < observation_size(); ++i) key = (key + seen[i] + 1) * kGamma;
    return mix(key);
}

int32_t KitGame::score(const State& state, Seat seat, std::span<int32_t, kScoreParts> parts) const {
    std::array<int64_t, kScoreParts> given;
    const int own_parts = num_score_parts() - 1;
    ask(state, Method::kScore, seat, {given.data(), static_cast<size_t>(own_parts)});
    int64_t size = 0;
    int32_t total = parts[own_parts] = state.is_over ? seat_bonus_[seat] : 0;
    for (int part = 0; part < own_parts; ++part) {
        size += std::abs(std::clamp<int64_t>(given[part], -INT32_MAX, INT32_MAX));
        if (size > kMostPoints) fail(state, Method::kScore, seat, "too many points");
        total += parts[part] = static_cast<int32_t>(given[part]);
    }
    return total;
}

int32_t KitGame::standing(const State& state, Seat seat) const {
    std::array<int32_t, kScoreParts> parts;
    const int32_t total = score(state, seat, parts);
    return total - parts[num_score_parts() - 1];
}

int KitGame::tie_break(const State& state, Seat seat) const {
    std::array<int64_t, 1> given;
    ask(state, Method::kTieBreak, seat, given);
    if (!std::in_range<int32_t>(given[0])) fail(state, Method::kTieBreak, seat, "too many points");
    return static_cast<int>(given[0]);
}

bool KitGame::is_won(const State& state) const {
    // A game of rivals may have a helper of that name, which must not be taken for this.
    for (int seat = 1; seat < players(); ++seat) {
        if (standing(state, Seat{seat}) != standing(state, kFirstSeat)) {
            fail(state, Method::kIsWon, 0, "rivals");
        }
    }
    return ask(state, Method::kIsWon, 0, {}) != 0;
}

void KitGame::set_slots(State& state, std::span<const int64_t> slots) const {
    require(std::ssize(slots) == layout_.size(), "the position has other fields");
    Slots given;
    given.assign(slots.begin(), slots.end());
    require(stray_slot(given.begin()) < 0, "a field is out of its range");
    require(layout_.is_shown_truly(given.begin()),
            "a seat has been shown a card that is not there");
    state.slots = given;
    state.last_round = static_cast<int>(slots[kRoundSlot]);
    state.is_over = ask(state, Method::kIsOver, 0, {}) != 0;
}

void KitGame::drop_rules(Numbers& numbers, int first_slot) const {
    if (numbers.size() != first_slot + layout_.size() + rules_.size()) return;
    const auto first = numbers.begin() + first_slot + kRoundSlot + 1;
    numbers.erase(first, first + std::ssize(rules_));
}

void KitGame::migrate(Fields& position) const { drop_rules(position["slots"], 0); }

State KitGame::load(const Fields& position, Stream chance) const {
    require(position.contains("slots"), "the position has no slots");
    State state;
    set_slots(state, position.at("slots"));
    state.chance = chance;
    if (!position.contains("is_veiled") || state.is_over) return state;
    if (!deal_blindly(state, player(state), state.chance)) {
        Guesser finder = guesser(state, player(state), state.chance);
        require(finder.search(),
                "no deal of its hidden cards and secrets was found that is_possible accepts");
        finder.rebuild();
    }
    return state;
}

Numbers KitGame::hidden(const State& state) const {
    Numbers numbers(state.chance.state.begin(), state.chance.state.end());
    numbers.push_back(state.actions);
    numbers.push_back(0);
    numbers.push_back(state.last_round);
    numbers.insert(numbers.end(), state.slots.begin(), state.slots.end());
    if (!keeps_secrets()) return numbers;
    numbers.push_back(static_cast<int64_t>(state.memory.key));
    for (const auto& own : std::span(state.memory.latest).first(players())) {
        numbers.insert(numbers.end(), own.begin(), own.end());
    }
    return numbers;
}

void KitGame::restore_hidden(State& state, const Numbers& hidden) const {
    // Version 0.2 had no 0 before the round, and no memory.
    if (hidden.size() > 5 && hidden[5] != 0) {
        Numbers migrated = hidden;
        drop_rules(migrated, 6);
        migrated.insert(migrated.begin() + 5, 0);
        return restore_hidden(state, migrated);
    }
    const int64_t remembered = std::ssize(hidden) - 7 - layout_.size();
    require((remembered == 0 || remembered == 1 + Memory::kLength * players()) && hidden[5] == 0 &&
                hidden[6] >= 1 && hidden[6] <= UINT16_MAX,
            "what is hidden does not fit");
    set_slots(state, std::span(hidden).subspan(7, layout_.size()));
    const auto memory = std::span(hidden).last(remembered);
    state.memory = {{}, memory.empty() ? 0 : static_cast<uint64_t>(memory[0])};
    for (int i = 0; i + 1 < remembered; ++i) {
        state.memory.latest[i / Memory::kLength][i % Memory::kLength] =
            static_cast<uint16_t>(memory[i + 1]);
    }
    std::copy_n(hidden.begin(), 4, state.chance.state.begin());
    state.actions = static_cast<uint32_t>(hidden[4]);
    state.last_round = static_cast<int>(hidden[6]);
    state.is_guessed = false;
}

void KitGame::fail(const State& state, Method method, int64_t argument,
                   const std::string& complaint) const {
    const Fault fault{complaint,    method,
                      argument,     {state.slots.begin(), state.slots.end()},
                      state.chance, state.is_guessed};
    GameFailure failure("a designer's game has failed");
    failure.report = [methods = methods_, fault](auto deal) { methods->report(fault, deal); };
    throw failure;
}

std::shared_ptr<const KitGame> as_kit_game(const AnyGame& game) {
    const auto* const adapter = dynamic_cast<const GameAdapter<KitGame>*>(&game);
    require(adapter != nullptr, "it is not a designer's game");
    return adapter->game();
}

}  // namespace boardsim::BOARDSIM_LEVEL::kit

namespace boardsim {

std::shared_ptr<AnyGame> make_kit_game(const Fields& layout,
                                       const std::map<std::string, Names>& names,
                                       const std::shared_ptr<const Methods>& methods) {
    using Adapter = BOARDSIM_LEVEL::GameAdapter<BOARDSIM_LEVEL::kit::KitGame>;
    return std::make_shared<Adapter>(layout, names, methods);
}

}  // namespace boardsim
