// States to and from Fields. Tiles are counted per color, and lists run seat by seat.
#include <algorithm>

#include "games/azul/azul.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

constexpr int kEmpty = -1;
constexpr int kScoreLimit = 10'000'000;

void append_counts(Numbers& numbers, PerColor counts) {
    for (const Color color : kEachColor) numbers.push_back(of_color(counts, color));
}

std::vector<PerColor> read_piles(const Fields& fields, const std::string& name, int piles) {
    const int size = piles * kColors;
    const auto counts = read_list(fields, name, {size, size}, {0, 40});
    std::vector<PerColor> packed(piles);
    auto count = counts.begin();
    for (PerColor& pile : packed) {
        for (const Color color : kEachColor) pile += in_color(*count++, color);
    }
    return packed;
}

void append_board(Fields& fields, const Board& board) {
    for (const Line line : kEachLine) {
        const int count = line + 1 - board.room[line];
        fields["line_counts"].push_back(count);
        fields["line_colors"].push_back(count > 0 ? board.line_color[line] : kBlue);
        for (const Column column : kEachColumn) {
            const bool filled = ((board.wall.row_spaces(line) >> column) & 1) != 0;
            fields["walls"].push_back(filled ? int{board.wall.color_at(line, column)} : kEmpty);
        }
    }
    append_counts(fields["floors"], board.floor_tiles);
    fields["scores"].push_back(board.score);
    fields["floor_losses"].push_back(board.floor_loss);
}

Board read_board(const Rules& rules, const Fields& fields, Seat seat) {
    const auto read = [&](const char* name, int per_seat, Range values) {
        const int size = rules.players * per_seat;
        const auto all = read_list(fields, name, {size, size}, values);
        const int first = seat * per_seat;
        return std::vector<int>(all.begin() + first, all.begin() + first + per_seat);
    };
    const auto spaces = read("walls", kLines * kColors, {kEmpty, kColors - 1});
    const auto counts = read("line_counts", kLines, {0, kLines});
    const auto colors = read("line_colors", kLines, {0, kColors - 1});
    const auto floor = read("floors", kColors, {0, kMaxFloorSpaces});
    Board board;
    for (const Line line : kEachLine) {
        for (const Column column : kEachColumn) {
            const int color = spaces[line * kColors + column];
            if (color != kEmpty) board.wall.place(line, column, static_cast<Color>(color));
        }
        board.empty_line(line);
        if (counts[line] > 0)
            board.receive(rules, line, static_cast<Color>(colors[line]), counts[line]);
    }
    for (const Color color : kEachColor) board.drop(rules, color, floor[color]);
    board.score = read("scores", 1, {-kScoreLimit, kScoreLimit})[0];
    board.floor_loss = read("floor_losses", 1, {0, kScoreLimit})[0];
    return board;
}

}  // namespace

Fields Azul::position(const State& state) const {
    Fields fields{{"round", {state.round}},
                  {"phase", {static_cast<int>(state.phase)}},
                  {"player", {state.player}},
                  {"starter", {state.starter}},
                  {"marker", {state.marker == kNobody ? kEmpty : int{state.marker}}},
                  {"cut_short", {static_cast<int>(state.cut_short)}}};
    for (const Source factory : Each<Source>(rules_.factories)) {
        append_counts(fields["factories"], state.table.tiles[factory]);
    }
    append_counts(fields["center"], state.table.tiles[kCenter]);
    append_counts(fields["bag"], state.bag);
    append_counts(fields["lid"], state.lid);
    for (const Seat seat : Each<Seat>(rules_.players)) append_board(fields, state.boards[seat]);
    return fields;
}

State Azul::load(const Fields& position, Stream chance) const {
    const int last_seat = rules_.players - 1;
    State state = start(chance);
    state.round = read_number(position, "round", {1, rules_.max_rounds});
    state.phase = static_cast<Phase>(read_number(position, "phase", {0, 3}));
    state.player = Seat{read_number(position, "player", {0, last_seat})};
    state.starter = Seat{read_number(position, "starter", {0, last_seat})};
    state.cut_short = read_number(position, "cut_short", {0, 1}) != 0;
    const auto factories = read_piles(position, "factories", rules_.factories);
    for (const Source factory : Each<Source>(rules_.factories)) {
        state.table.stock(factory, factories[factory]);
    }
    state.table.tiles[kCenter] = read_piles(position, "center", 1)[0];
    state.bag = read_piles(position, "bag", 1)[0];
    state.lid = read_piles(position, "lid", 1)[0];
    for (const Seat seat : Each<Seat>(rules_.players)) {
        state.boards[seat] = read_board(rules_, position, seat);
    }
    if (const int holder = read_number(position, "marker", {kEmpty, last_seat}); holder != kEmpty) {
        state.marker = Seat{holder};
        state.boards[holder].take_marker(rules_);
    }

    const Board& mover = state.boards[state.player];
    require(state.table.is_empty() == (state.phase != Phase::kTake), "the table is out of phase");
    require(state.phase != Phase::kDeal || (state.bag | state.lid) != 0, "nothing is left to deal");
    require(state.phase != Phase::kTile || (rules_.has_blanks && mover.full_lines() != 0 &&
                                            next_placement(mover).columns != 0),
            "there is no tile to place");
    return state;
}

Numbers Azul::hidden(const State& state) {
    return {state.chance.state.begin(), state.chance.state.end()};
}

void Azul::restore_hidden(State& state, const Numbers& hidden) {
    require(hidden.size() == state.chance.state.size(), "a stream has four words");
    std::ranges::transform(hidden, state.chance.state.begin(),
                           [](int64_t word) { return static_cast<uint32_t>(word); });
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
