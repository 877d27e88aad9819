#include "games/azul/policy.hpp"

#include <algorithm>
#include <climits>

#include "games/azul/outlook.hpp"
#include "games/azul/policy_tables.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

using namespace policy;

// The next three take the terms of a rating, each a row or one of its entries, times an amount.

// Rates one source.
struct SourceRating {
    void add_entry(int row, int entry, int amount) { sum += rows[row].lanes[entry] * amount; }

    const BySize* rows;
    int sum = 0;
};

// Rates every size.
struct Ratings {
    void add(int row) { sums.lanes += rows[row].lanes * kWholeAmount; }
    void add(int row, int amount) { sums.lanes += rows[row].lanes * amount; }
    void add(int row, const BySize& amounts) { sums.lanes += rows[row].lanes * amounts.lanes; }

    const BySize* rows;
    BySize sums{};
};

// Lists the terms of one move.
struct MoveTerms {
    void add_entry(int row, int entry, int amount) {
        list.push_back({row * Policy::kSizes + entry, amount});
    }
    void add(int row, int amount = kWholeAmount) { add_entry(row, size, amount); }
    void add(int row, const BySize& amounts) { add(row, amounts.lanes[size]); }

    int size;
    TermList list;
};

// What the player to move sees, and the terms that follow from it.
class Situation {
  public:
    Situation(const Policy::Prices& prices, const State& state)
        : prices_(prices),
          rules_(prices.rules),
          state_(state),
          board_(state.boards[state.player]),
          wall_(board_.wall),
          own_room_(board_.most_room()),
          own_need_(board_.started_room()),
          rival_room_(state.boards[next_seat(state.player, rules_.players)].most_room()),
          rival_need_(state.boards[next_seat(state.player, rules_.players)].started_room()),
          is_crowd_(int{rules_.players > 2}),
          piles_(static_cast<int>(total(state.table.source_counts()))),
          turns_(std::min((piles_ - 1) / (rules_.players + 1), kTurns - 1)),
          started_(std::min(std::popcount(board_.started_lines()), 3)) {
        for (const PerColor source : state.table.tiles) tiles_ += source;
        int rounds = rules_.max_rounds - state.round + 1;
        for (const Seat seat : Each<Seat>(rules_.players)) {
            rounds = std::min(rounds, state.boards[seat].wall.rounds_to(rules_.rows_to_end));
        }
        stage_ = std::clamp(rounds - 1, 0, kStages - 1);
        Outlook unused{};
        tile_early(rules_, prices.heuristic, board_, wall_, unused);
    }

    // The lane for a move of this color from this source.
    int size_of(Color color, Source source) const {
        return lane_for(state_.table.tiles[source], color);
    }

    // The piles that stay, the tiles in the center that a player would have no room for, and the
    // marker.
    [[gnu::always_inline]] void ask_of_source(auto& terms, Color color, Source source) const {
        const PerColor center = state_.table.tiles[kCenter];
        const PerColor others = state_.table.tiles[source] & ~in_color(kField, color);
        const PerColor staying = center & all_if(source != kCenter);
        const int piles = piles_ - 1 - std::popcount(exceeding(others, 0) & exceeding(staying, 0));
        const int few = few_piles(piles);
        const auto unwanted = [&](PerColor room) {
            return std::min<int>(static_cast<int>(total(excess(staying + others, room))), 5);
        };
        terms.add_entry(kLeftToRival.at(is_crowd_, few), unwanted(rival_room_), kWholeAmount);
        terms.add_entry(kLeftToSelf.at(is_crowd_, few), unwanted(own_room_), kWholeAmount);
    }

    [[gnu::always_inline]] void ask_of_marker(auto& terms, Source source) const {
        const int takes = int{source == kCenter} & int{state_.marker == kNobody};
        const int cost = int{rules_.marker_penalty} * prices_.floor[board_.floor_used][0].lanes[0];
        const int starts = takes & int{rules_.starter == Starter::kMarker};
        terms.add_entry(kMarkerTaken.at(is_crowd_, stage_), turns_, starts * kWholeAmount);
        terms.add_entry(kMarkerCost.at(0), is_floor_free(), takes * cost);
    }

    // What taking it does to the next player.
    [[gnu::always_inline]] void ask_of_color(auto& terms, Color color) const {
        const int offered = lane_for(tiles_, color);
        terms.add(kDenial.at(is_crowd_, static_cast<int>(of_color(rival_need_, color)), offered));
        terms.add(kRivalsRoom.at(turns_, static_cast<int>(of_color(rival_room_, color)), offered));
    }

    [[gnu::always_inline]] void ask_of_line(auto& terms, Line line) const {
        const int room = board_.room[line];
        terms.add(kFilling.at(stage_, line, room));
        terms.add(kCrowding.at(turns_, started_, room));
        terms.add(kFloorCost.at(is_floor_free()), prices_.floor[board_.floor_used][room]);
    }

    // Whether the line can be finished, and what its tile would be worth. Not for the floor.
    [[gnu::always_inline]] void ask_of_tile(auto& terms, Color color, Line line) const {
        const Heuristic& heuristic = prices_.heuristic;
        const int room = board_.room[line];
        const Column column = heuristic.column_for(rules_, wall_, line, color);
        const int worth =
            column == kNoColumn ? 0 : heuristic.worth(rules_, wall_, line, column, color);
        const int is_second = int{room > line} & int{of_color(own_need_, color) > 0};
        terms.add(kFinishing.at(turns_, lane_for(tiles_, color), room));
        terms.add(kWallSpace.at(int{stage_ > 2}, column, is_second, room));
        terms.add(kTileWorth.at(std::min(stage_, 2), room), amount_of(prices_, worth));
    }

    MoveTerms terms_of(Move move) const {
        MoveTerms terms{size_of(move.color, move.source), {}};
        ask_of_source(terms, move.color, move.source);
        ask_of_marker(terms, move.source);
        ask_of_color(terms, move.color);
        ask_of_line(terms, move.line);
        if (move.line != kFloor) ask_of_tile(terms, move.color, move.line);
        return terms;
    }

  private:
    static int lane_for(PerColor tiles, Color color) {
        return std::min(static_cast<int>(of_color(tiles, color)), Policy::kSizes) - 1;
    }

    int is_floor_free() const { return int{rules_.clamp_score} & int{board_.score == 0}; }

    const Policy::Prices& prices_;
    const Rules& rules_;
    const State& state_;
    const Board& board_;
    Wall wall_;  // with the full lines tiled
    PerColor tiles_ = 0;
    PerColor own_room_;
    PerColor own_need_;
    PerColor rival_room_;  // of the next player
    PerColor rival_need_;
    int is_crowd_;
    int piles_;
    int turns_;
    int started_;
    int stage_;
};

// The ratings that are the same for every color, and how a color's own are added to them.
class Common {
  public:
    [[gnu::always_inline]] Common(const Situation& now, const BySize* rows)
        : now_(now), rows_(rows) {
        SourceRating marker{rows};
        now.ask_of_marker(marker, kCenter);
        marker_ = marker.sum;
        for (const Line line : Each<Line>(kDestinations)) {
            Ratings ratings{rows};
            now.ask_of_line(ratings, line);
            of_line_[line] = ratings.sums;
        }
    }

    [[gnu::always_inline]] int rate_source(Color color, Source source) const {
        SourceRating rating{rows_, source == kCenter ? marker_ : 0};
        now_.ask_of_source(rating, color, source);
        return rating.sum;
    }

    // Hands `take` each destination with its ratings, which begin at `start`.
    [[gnu::always_inline]] void rate_lines(Color color, unsigned destinations, const BySize& start,
                                           auto take) const {
        Ratings of_taking{rows_, start};
        now_.ask_of_color(of_taking, color);
        if (has_bit(destinations, kFloor)) {
            take(kFloor, BySize{of_taking.sums.lanes + of_line_[kFloor].lanes});
        }
        for (const Line line : EachBit<Line>{destinations & kAllFive}) {
            Ratings ratings = of_taking;
            now_.ask_of_tile(ratings, color, line);
            take(line, BySize{ratings.sums.lanes + of_line_[line].lanes});
        }
    }

  private:
    const Situation& now_;
    const BySize* rows_;
    int marker_;
    std::array<BySize, kDestinations> of_line_;
};

// For each size, the key of the color's best source, if it has one.
[[gnu::always_inline]] inline void find_sources(const Situation& now, const Common& common,
                                                Color color, unsigned sources, BySize& keys) {
    keys.lanes = SizeLanes{} + kNoKey;
    for (const Source source : EachBit<Source>{sources}) {
        const int rating = common.rate_source(color, source);
        const SizeLanes key = SizeLanes{} + ((rating << kSourceBits) + source);
        const SizeLanes own = kEachSize.lanes == now.size_of(color, source) ? key : keys.lanes;
        keys.lanes = own > keys.lanes ? own : keys.lanes;
    }
}

}  // namespace

Policy::Prices::Prices(const Azul& game)
    : rules(game.rules()),
      heuristic(game),
      to_amount((256 << 16) * kWholeAmount / heuristic.point()) {
    for (int filled = 0; filled <= rules.floor_spaces; ++filled) {
        for (int room = 0; room < kRooms; ++room) {
            for (int size = 0; size < kSizes; ++size) {
                const int after =
                    std::min(filled + std::max(size + 1 - room, 0), rules.floor_spaces);
                const int cost = rules.floor_cost[after] - rules.floor_cost[filled];
                floor[filled][room].lanes[size] = std::min(kWholeAmount * cost, kMostAmount);
            }
        }
    }
}

Policy::Policy(const Azul& valued, const AgentSpec& spec) : prices_(valued), rows_(kRows) {
    const auto list = spec.weights->array("policy", kWeights);
    const auto is_in_range = [](int weight) { return std::abs(weight) <= kMostPolicyWeight; };
    require(std::ranges::all_of(list, is_in_range), "a weight of the policy is too large");
    for (int i = 0; i < kWeights; ++i) rows_[i / kSizes].lanes[i % kSizes] = list[i];
}

Policy::Choice Policy::legal_choice(const State& state) {
    Choice choice{{}, state.boards[state.player].open};
    for (const Color color : kEachColor) choice.sources[color] = state.table.sources_of(color);
    return choice;
}

// Each filter looks at a move's source or at its color and line, never at both. So the allowed
// moves of a color are all pairs of some sources and some destinations.
Policy::Choice Policy::allowed_choice(const Style<Azul>& style, const State& state) {
    if (!style.has_filter()) return legal_choice(state);
    Choice choice{};
    Azul::MoveList moves;
    style.allowed_moves(state, moves);
    for (const auto [color, source, line] : moves) {
        choice.sources[color] |= bit(source);
        choice.destinations |= in_color(bit(line), color);
    }
    return choice;
}

void Policy::rate(const State& state, const Choice& choice, RatedMoves<Azul>& rated) const {
    const Situation now(prices_, state);
    const Common common(now, rows_.data());
    for (const Color color : kEachColor) {
        if (choice.sources[color] == 0) continue;
        const unsigned destinations = of_color(choice.destinations, color);
        std::array<BySize, kDestinations> by_line;
        common.rate_lines(color, destinations, BySize{},
                          [&](Line line, const BySize& sums) { by_line[line] = sums; });
        for (const Source source : EachBit<Source>{choice.sources[color]}) {
            const int of_source = common.rate_source(color, source);
            const int size = now.size_of(color, source);
            for (const Line line : EachBit<Line>{destinations}) {
                rated.values[rated.moves.size()] =
                    (by_line[line].lanes[size] + of_source) >> kAmountBits;
                rated.moves.push_back({color, source, line});
            }
        }
    }
}

void Policy::list_favorites(const State& state, const Choice& choice, Breadth breadth,
                            RatedMoves<Azul>& favorites) const {
    const Situation now(prices_, state);

    // Step 1. Rate what is the same for every color.
    const Common common(now, rows_.data());

    // Step 2. Rate each color in each line that accepts it, at every size that is on offer.
    std::array<BySize, kColors> sources;
    Podium podium;
    for (const Color color : kEachColor) {
        if (choice.sources[color] == 0) continue;
        find_sources(now, common, color, choice.sources[color], sources[color]);
        const SizeLanes is_offered = sources[color].lanes != kNoKey;
        const auto enter = [&](Line line, const BySize& ratings) {
            const SizeLanes tags = kEachSize.lanes + kSizes * (color * kDestinations + line);
            const SizeLanes sums = ratings.lanes & is_offered;
            podium.enter({is_offered != 0 ? ((sums >> kAmountBits) << kMoveBits) + tags : kNoKey});
        };
        common.rate_lines(color, of_color(choice.destinations, color),
                          BySize{sources[color].lanes >> kSourceBits}, enter);
    }

    // Step 3. Turn the best keys into moves.
    int key = podium.take_best();
    const int least = breadth == Breadth::kFavorites ? key - kHopelessKey : kNoKey + 1;
    for (; key >= least; key = podium.take_best()) {
        const auto tag = static_cast<uint8_t>(key);
        const auto color = static_cast<Color>(tag / kSizes / kDestinations);
        const int source = sources[color].lanes[tag % kSizes] & ((1 << kSourceBits) - 1);
        favorites.values[favorites.moves.size()] = key >> kMoveBits;
        favorites.moves.push_back(
            {color, static_cast<Source>(source), static_cast<Line>(tag / kSizes % kDestinations)});
        if (favorites.moves.size() == kFavorites) break;
    }
}

Decision Policy::decision(const Azul& game, const State& state, Move chosen) {
    Decision decision;
    if (state.phase != Phase::kTake) return decision;
    const Prices prices(game);
    const Situation now(prices, state);
    const auto& tiles = state.table.tiles;
    // Factories with the same tiles are one choice.
    const auto first_like = [&](Source source) {
        return source == kCenter
                   ? source
                   : static_cast<Source>(std::ranges::find(tiles, tiles[source]) - tiles.begin());
    };
    chosen.source = first_like(chosen.source);
    Azul::MoveList moves;
    game.legal_moves(state, moves);
    for (const Move move : moves) {
        if (move.source != first_like(move.source)) continue;
        if (move == chosen) decision.chosen = static_cast<int>(decision.moves.size());
        decision.moves.push_back(now.terms_of(move).list);
    }
    return decision;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
