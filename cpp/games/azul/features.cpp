// What a balance study measures.
#include "games/azul/azul.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

constexpr int kFirstOpening = kLines * kColors;

}  // namespace

int Azul::num_features() const { return kFirstOpening + rules_.tiles_per_factory * kDestinations; }

Names Azul::feature_names() const {
    using std::to_string;
    Names names;
    for (int row = 1; row <= kLines; ++row) {
        for (int column = 1; column <= kColors; ++column) {
            names.push_back("wall row " + to_string(row) + " column " + to_string(column));
        }
    }
    for (int tiles = 1; tiles <= rules_.tiles_per_factory; ++tiles) {
        const auto move = "opening move " + to_string(tiles) + (tiles == 1 ? " tile" : " tiles");
        for (int line = 1; line <= kLines; ++line) {
            names.push_back(move + " to line " + to_string(line));
        }
        names.push_back(move + " to the floor");
    }
    return names;
}

void Azul::count_move(const State& state, Move move, bool is_first,
                      std::span<int32_t> features) const {
    if (!is_first || move.source >= kCenter) return;
    const int tiles =
        std::min<int>(static_cast<int>(of_color(state.table.tiles[move.source], move.color)),
                      rules_.tiles_per_factory);
    count_opening(tiles, move.line, features);
}

void Azul::count_opening(int tiles, int destination, std::span<int32_t> features) {
    ++features[kFirstOpening + (tiles - 1) * kDestinations + destination];
}

void Azul::count_end(const State& state, Seat seat, std::span<int32_t> features) {
    count_wall(state.boards[seat].wall.by_row, features);
}

void Azul::count_wall(uint32_t spaces, std::span<int32_t> features) {
    for (int space = 0; space < kFirstOpening; ++space)
        features[space] = static_cast<int32_t>((spaces >> space) & 1);
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
