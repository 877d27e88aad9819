#include "core/totals.hpp"

#include <bit>
#include <cstdlib>
#include <iterator>
#include <utility>

#include "core/fields.hpp"

namespace boardsim {
namespace {

int64_t measure(const Term& term, const Block& block, size_t game, size_t parts_per_game) {
    const Outcome& outcome = block.outcomes[game];
    switch (term.measure) {
        case Measure::kWin:
            return win_of(outcome, term.index);
        case Measure::kScore:
            return outcome.scores[term.index];
        case Measure::kPart:
            return block.parts[game * parts_per_game + term.index];
        case Measure::kRounds:
            return outcome.rounds;
        case Measure::kActions:
            return outcome.actions;
        case Measure::kShared:
            return std::popcount(outcome.winners) > 1;
        case Measure::kCutShort:
            return outcome.cut_short;
    }
    return 0;
}

}  // namespace

Totals::Totals(std::vector<Tally> empty_tallies, const std::vector<Contrast>& contrasts)
    : arms(std::move(empty_tallies)), sums(contrasts.size()) {
    require(!arms.empty(), "a batch needs an arm");
    for (const Contrast& contrast : contrasts) {
        for (const auto& [arm, measure, index, weight] : contrast) {
            require(arm >= 0 && arm < std::ssize(arms), "a contrast names no arm");
            const auto size =
                measure == Measure::kPart ? std::ssize(arms[arm].parts) : arms[arm].players;
            require(index >= 0 && index < size && weight >= -1000 && weight <= 1000,
                    "a contrast is out of range");
        }
    }
}

void Totals::add(std::span<const Block> blocks, const std::vector<Contrast>& contrasts) {
    for (size_t arm = 0; arm < arms.size(); ++arm) arms[arm].add(blocks[arm]);
    for (size_t i = 0; i < contrasts.size(); ++i) {
        for (size_t deal = 0; deal < blocks.front().size; ++deal) {
            int64_t value = 0;
            for (const Term& term : contrasts[i]) {
                value += term.weight *
                         measure(term, blocks[term.arm], deal, arms[term.arm].parts.size());
            }
            sums[i].total += value;
            sums[i].squares += __int128{value} * value;
        }
    }
}

void Totals::merge(const Totals& other) {
    require(arms.size() == other.arms.size() && sums.size() == other.sums.size(),
            "the totals are of different batches");
    for (size_t arm = 0; arm < arms.size(); ++arm) arms[arm].merge(other.arms[arm]);
    for (size_t i = 0; i < sums.size(); ++i) {
        sums[i].total += other.sums[i].total;
        sums[i].squares += other.sums[i].squares;
    }
}

}  // namespace boardsim
