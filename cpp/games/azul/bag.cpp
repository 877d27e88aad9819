// The deal (A4 to A6), from the chance stream or from outside.
#include <utility>

#include "games/azul/azul.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

void Azul::draw(State& state, std::vector<int>* outcomes) const {
    if (!state.table.is_empty()) require(false, "this deal was begun from outside");
    Stream chance = state.chance;
    PerColor up_to = running_totals(state.bag);
    unsigned left = total(state.bag);
    for (const Source factory : Each<Source>(rules_.factories)) {
        PerColor tiles = 0;
        uint32_t word = 0;
        for (int slot = 0; slot < rules_.tiles_per_factory; ++slot) {
            word = slot % 2 == 0 ? chance.word() : word << 16;
            if (left == 0) [[unlikely]] {
                left = total(state.lid);
                up_to = running_totals(std::exchange(state.lid, 0));
                if (left == 0) continue;
            }
            const PerColor later = exceeding(up_to, chance.below_from_half(left--, word >> 16));
            up_to -= later;
            tiles += later & -later;
            if (outcomes != nullptr) outcomes->push_back(std::countr_zero(later) / kFieldBits);
        }
        state.table.stock(factory, tiles);
    }
    state.bag = (up_to - (up_to << kFieldBits)) & (kField * kOneEach);
    state.chance = chance;
    state.phase = Phase::kTake;
}

ChanceWeights Azul::chance_weights(const State& state) {
    const PerColor supply = state.bag != 0 ? state.bag : state.lid;
    ChanceWeights weights;
    for (const Color color : kEachColor) {
        if (const unsigned count = of_color(supply, color); count > 0) {
            weights[color] = static_cast<int>(count);
        }
    }
    return weights;
}

void Azul::apply_chance(State& state, int outcome) const {
    const auto color = static_cast<Color>(outcome);
    int dealt = 0;
    for (const PerColor tiles : state.table.tiles) dealt += static_cast<int>(total(tiles));
    if (state.bag == 0) state.bag = std::exchange(state.lid, 0);
    state.bag -= in_color(1, color);
    state.table.stock(static_cast<Source>(dealt / rules_.tiles_per_factory), in_color(1, color));
    if (dealt + 1 == rules_.factories * rules_.tiles_per_factory || (state.bag | state.lid) == 0) {
        state.phase = Phase::kTake;
    }
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
