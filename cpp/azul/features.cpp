// What a balance study measures, in the order of games/azul/features.py.
#include "azul/azul.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

constexpr int kFirstOpening = kLines * kColors;

}  // namespace

int Azul::num_features() const { return kFirstOpening + rules_.tiles_per_factory * kDestinations; }

void Azul::count_move(const State& state, Move move, bool is_first,
                      std::span<int64_t> features) const {
    if (!is_first || move.source >= kCenter) return;
    const int tiles =
        std::min<int>(static_cast<int>(of_color(state.table.tiles[move.source], move.color)),
                      rules_.tiles_per_factory);
    ++features[kFirstOpening + (tiles - 1) * kDestinations + move.line];
}

void Azul::count_end(const State& state, int seat, std::span<int64_t> features) {
    for (const int space : EachBit{state.boards[seat].wall.by_row}) features[space] = 1;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
