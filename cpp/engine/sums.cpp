#include "engine/sums.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/fields.hpp"

namespace boardsim {
namespace {

int64_t measure(const Term& term, const Block& block, size_t game, const Tally& tally) {
    const Outcome& outcome = block.outcomes[game];
    switch (term.measure) {
        case Measure::kWin:
            return block.payoffs->win_of(outcome.winners, Seat{term.place});
        case Measure::kScore:
            return outcome.scores[term.place];
        case Measure::kPart:
            return block.parts[game * tally.parts.size() + term.place];
        case Measure::kRounds:
            return outcome.rounds;
        case Measure::kActions:
            return outcome.actions;
        case Measure::kShared:
            return block.payoffs->sides_among(outcome.winners) > 1;
        case Measure::kCutShort:
            return outcome.cut_short;
    }
    return 0;
}

}  // namespace

Sums::Sums(std::vector<Tally> empty_tallies, const std::vector<Contrast>& contrasts)
    : tallies(std::move(empty_tallies)), moments(contrasts.size()) {
    require(!tallies.empty(), "a job needs a setup");
    for (const Contrast& contrast : contrasts) {
        for (const auto& [setup, measure, place, weight] : contrast) {
            require(setup >= 0 && setup < std::ssize(tallies), "a contrast names no setup");
            const auto size = measure == Measure::kPart ? std::ssize(tallies[setup].parts)
                                                        : tallies[setup].players;
            require(place >= 0 && place < size && weight >= -1000 && weight <= 1000,
                    "a contrast is out of range");
        }
    }
}

void Sums::add(std::span<const Block> blocks, const std::vector<Contrast>& contrasts) {
    for (size_t setup = 0; setup < tallies.size(); ++setup) tallies[setup].add(blocks[setup]);
    for (size_t i = 0; i < contrasts.size(); ++i) {
        for (size_t deal = 0; deal < blocks.front().size; ++deal) {
            int64_t value = 0;
            for (const Term& term : contrasts[i]) {
                value += term.weight * measure(term, blocks[term.setup], deal, tallies[term.setup]);
            }
            moments[i].total += value;
            moments[i].squares += __int128{value} * value;
        }
    }
}

void Sums::merge(const Sums& other) {
    require(std::ranges::equal(tallies, other.tallies, &Tally::has_shape_of) &&
                moments.size() == other.moments.size(),
            "the sums are of different jobs");
    for (size_t setup = 0; setup < tallies.size(); ++setup)
        tallies[setup].merge(other.tallies[setup]);
    for (size_t i = 0; i < moments.size(); ++i) {
        moments[i].total += other.moments[i].total;
        moments[i].squares += other.moments[i].squares;
    }
}

}  // namespace boardsim
