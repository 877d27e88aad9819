// Azul as a Game. What runs on every move is here, so that it inlines; the rest is in the
// files beside it.
#pragma once

#include <bit>
#include <memory>
#include <optional>
#include <string>

#include "core/bits.hpp"
#include "core/fixed_list.hpp"
#include "core/game.hpp"
#include "core/observation.hpp"
#include "engine/arrangement.hpp"
#include "engine/engine.hpp"
#include "games/azul/score.hpp"
#include "games/azul/state.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

class Heuristic;
class Policy;
class Skilled;
class Expert;

class Azul {
  public:
    using Heuristic = azul::Heuristic;
    using Policy = azul::Policy;
    using Skilled = azul::Skilled;
    using Expert = azul::Expert;
    using State = azul::State;
    using Move = azul::Move;
    using MoveList = FixedList<Move, kColors*(kMaxFactories + 1) * kDestinations>;
    static constexpr int kScoreParts = kParts;
    static constexpr int kFilters = kDestinations + 1;

    explicit Azul(const Fields& fields) : rules_(fields) {
        observation_size_ = size_of(observation_parts());
    }

    const Rules& rules() const { return rules_; }
    int players() const { return rules_.players; }
    int num_actions() const { return take_actions() + (rules_.has_blanks ? kLines * kColors : 0); }

    State start(Stream chance) const {
        State state;
        state.bag = rules_.tiles_per_color * kOneEach;
        state.chance = chance;
        return state;
    }

    static Seat player(const State& state) { return state.player; }
    static int round(const State& state) { return state.round; }
    static bool is_over(const State& state) { return state.phase == Phase::kOver; }
    static bool cut_short(const State& state) { return state.cut_short; }

    void legal_moves(const State& state, MoveList& moves) const;
    Move random_move(const State& state, Stream& stream) const;
    Action number(Move move) const;
    std::optional<Move> legal_move(const State& state, Action number) const;
    void apply(State& state, Move move) const;
    // The same for a move that takes tiles, but it leaves the round open when the table is empty.
    void take_tiles(State& state, Move move) const;

    static bool awaits_chance(const State& state) { return state.phase == Phase::kDeal; }
    void draw(State& state, std::vector<int>* outcomes) const;
    static ChanceWeights chance_weights(const State& state);
    void apply_chance(State& state, int outcome) const;
    static void resample(State& state, Stream chance) { state.chance = chance; }

    int num_score_parts() const { return count_parts(rules_); }
    Names score_part_names() const;
    int32_t score(const State& state, Seat seat, std::span<int32_t, kParts> parts) const;
    int tie_break(const State& state, Seat seat) const {
        return rules_.rank_in_tie(seat, state.boards[seat].wall.complete_rows());
    }

    static Names filter_names();
    static bool matches(const State& state, Move move, int filter) {
        if (move.is_placement()) return false;
        if (filter < kLines) return move.line == filter;
        if (filter == kFloor) {
            const unsigned lines = of_color(state.boards[state.player].open, move.color) & kAllFive;
            return move.line == kFloor && lines != 0;
        }
        return move.source == kCenter && state.marker == kNobody;
    }
    Azul reweighed(const std::vector<int>& weights) const;

    int32_t standing(const State& state, Seat seat) const;
    int num_features() const;
    Names feature_names() const;
    void count_move(const State& state, Move move, bool is_first,
                    std::span<int32_t> features) const;
    static void count_end(const State& state, Seat seat, std::span<int32_t> features);
    // The same two, for the SIMD kernel.
    static void count_opening(int tiles, int destination, std::span<int32_t> features);
    static void count_wall(uint32_t spaces, std::span<int32_t> features);

    int observation_size() const { return observation_size_; }
    ObservationParts observation_parts() const;
    void observe(const State& state, Seat seat, int16_t* observation) const;
    void mark_legal(const State& state, bool* mask) const;

    Fields position(const State& state) const;
    State load(const Fields& position, Stream chance) const;
    static Numbers hidden(const State& state);
    static void restore_hidden(State& state, const Numbers& hidden);

    std::string simd_obstacle(const Arrangement& arrangement) const;
    std::unique_ptr<Engine> simd_engine(const Arrangement& arrangement) const;

  private:
    struct Placement {
        Line line;
        unsigned columns;
    };

    Placement next_placement(const Board& board) const {
        const Line line = *EachBit<Line>{board.full_lines()};
        return {line, board.wall.choices(rules_, line, board.line_color[line])};
    }

    int take_actions() const { return kColors * (rules_.factories + 1) * kDestinations; }
    void tile_walls(State& state) const;
    bool find_gray_choice(State& state) const;
    void end_round(State& state) const;

    Rules rules_;
    int observation_size_ = 0;
};

inline void Azul::legal_moves(const State& state, MoveList& moves) const {
    moves.clear();
    const Board& board = state.boards[state.player];
    if (state.phase == Phase::kTile) {
        const auto [line, columns] = next_placement(board);
        for (const Column column : EachBit<Column>{columns})
            moves.push_back(Move::place(line, column));
    } else if (state.phase == Phase::kTake) {
        for (const Color color : kEachColor) {
            for (const Source source : EachBit<Source>{state.table.sources_of(color)}) {
                for (const Line destination : EachBit<Line>{of_color(board.open, color)}) {
                    moves.push_back({color, source, destination});
                }
            }
        }
    }
}

// Finds the move by counting, without a list: each color has sources times destinations.
inline Move Azul::random_move(const State& state, Stream& stream) const {
    const Board& board = state.boards[state.player];
    if (state.phase == Phase::kTile) [[unlikely]] {
        const auto [line, columns] = next_placement(board);
        return Move::place(line, nth_bit<Column>(columns, stream.below(std::popcount(columns))));
    }
    const PerColor widths = set_sizes(board.open);
    const PerColor up_to = multiply_each(state.table.source_counts(), widths) * kOneEach;
    const unsigned chosen = stream.below(of_color(up_to, kWhite));
    const int shift = std::countr_zero(exceeding(up_to, chosen));
    const unsigned within = chosen - (((up_to << kFieldBits) >> shift) & kField);
    const unsigned width = (widths >> shift) & kField;
    // Exact for the at most 13 * 6 moves of one color, and faster than a division.
    static constexpr std::array<uint16_t, 7> kReciprocal{0, 1024, 512, 342, 256, 205, 171};
    const unsigned nth_source = (within * kReciprocal[width]) >> 10;
    const unsigned sources = ((state.table.holders >> shift) & kField) | (1U << kCenter);
    return {static_cast<Color>(static_cast<unsigned>(shift) / kFieldBits),
            nth_bit<Source>(sources, nth_source),
            nth_bit<Line>((board.open >> shift) & kField, within - nth_source * width)};
}

inline Action Azul::number(Move move) const {
    if (move.is_placement()) return Action{take_actions() + move.line * kColors + move.column()};
    const int place = move.source == kCenter ? rules_.factories : int{move.source};
    return Action{(move.color * (rules_.factories + 1) + place) * kDestinations + move.line};
}

inline std::optional<Move> Azul::legal_move(const State& state, Action number) const {
    const Board& board = state.boards[state.player];
    if (const int space = number - take_actions(); space >= 0) {
        if (state.phase != Phase::kTile) return std::nullopt;
        const auto [line, columns] = next_placement(board);
        const auto column = static_cast<Column>(space % kColors);
        if (space / kColors != line || !has_bit(columns, column)) return std::nullopt;
        return Move::place(line, column);
    }
    const auto destination = static_cast<Line>(number % kDestinations);
    const auto color = static_cast<Color>(number / kDestinations / (rules_.factories + 1));
    const int place = number / kDestinations % (rules_.factories + 1);
    const Source source = place == rules_.factories ? kCenter : static_cast<Source>(place);
    const bool is_legal = state.phase == Phase::kTake &&
                          of_color(state.table.tiles[source], color) > 0 &&
                          ((of_color(board.open, color) >> destination) & 1) != 0;
    return is_legal ? std::optional(Move{color, source, destination}) : std::nullopt;
}

inline void Azul::apply(State& state, Move move) const {
    if (move.is_placement()) [[unlikely]] {
        state.lid += state.boards[state.player].tile(rules_, move.line, move.column());
    } else {
        take_tiles(state, move);
    }
    if (state.table.is_empty()) tile_walls(state);
}

inline void Azul::take_tiles(State& state, Move move) const {
    const Seat player = state.player;
    Board& board = state.boards[player];
    const int count = state.table.take(move.source, move.color);
    const bool takes_marker = (move.source == kCenter) & (state.marker == kNobody);
    state.marker = Seat{state.marker + int{takes_marker} * (player - kNobody)};
    board.take_marker(rules_, takes_marker);
    state.lid += board.receive(rules_, move.line, move.color, count);
    state.player = next_seat(player, rules_.players);
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
