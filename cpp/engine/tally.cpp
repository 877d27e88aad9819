#include "engine/tally.hpp"

#include <algorithm>
#include <functional>
#include <span>

#include "core/fields.hpp"
#include "core/random.hpp"

namespace boardsim {
namespace {

uint64_t hash_game(uint64_t index, const Outcome& game, int players) {
    uint64_t hash = mix(index + kGamma);
    hash = mix(hash ^ (game.winners | (uint64_t{game.cut_short} << 7) |
                       (uint64_t{game.rounds} << 8) | (uint64_t{game.actions} << 32)));
    for (int seat = 0; seat < players; seat += 2) {
        const uint64_t first = static_cast<uint32_t>(game.scores[seat]);
        const uint64_t second = static_cast<uint32_t>(game.scores[seat + 1]);
        hash = mix(hash ^ (first | (second << 32)));
    }
    return hash;
}

void count_scores(Histogram& histogram, std::span<const Outcome> games, Seat seat) {
    for (const Outcome& game : games) {
        const int32_t score = game.scores[seat];
        if (static_cast<size_t>(score - histogram.lowest) >= histogram.counts.size()) [[unlikely]] {
            histogram.cover(score, score);
        }
        ++histogram.counts[score - histogram.lowest];
    }
}

void sum_parts(std::vector<int64_t>& sums, const Block& block) {
    const size_t width = sums.size();
    int64_t* __restrict const total = sums.data();
    size_t game = 0;
    // Each addition to the totals waits for the last one, so four games go into each.
    for (; game + 4 <= block.size; game += 4) {
        const int32_t* const parts = block.parts + game * width;
        for (size_t part = 0; part < width; ++part) {
            total[part] += int64_t{parts[part]} + parts[width + part] + parts[2 * width + part] +
                           parts[3 * width + part];
        }
    }
    for (size_t place = game * width; place < block.size * width; ++place)
        total[place % width] += block.parts[place];
}

}  // namespace

void Histogram::cover(int32_t low, int32_t high) {
    if (counts.empty()) lowest = low;
    if (low < lowest) {
        counts.insert(counts.begin(), lowest - low, 0);
        lowest = low;
    }
    counts.resize(std::max(counts.size(), static_cast<size_t>(high - lowest) + 1));
}

void Histogram::merge(const Histogram& other) {
    if (other.counts.empty()) return;
    cover(other.lowest, other.lowest + static_cast<int32_t>(other.counts.size()) - 1);
    const auto mine = counts.begin() + (other.lowest - lowest);
    std::transform(other.counts.begin(), other.counts.end(), mine, mine, std::plus{});
}

void Courses::add(uint64_t course) {
    ++games;
    const auto place = std::ranges::lower_bound(lowest, course);
    if (place == lowest.end() || *place != course) lowest.insert(place, course);
    if (lowest.size() > kKept) lowest.pop_back();
}

void Courses::merge(const Courses& other) {
    for (const uint64_t course : other.lowest) add(course);
    games += other.games - other.lowest.size();
}

uint64_t Courses::distinct() const {
    if (lowest.size() < kKept) return lowest.size();
    const auto estimate = (static_cast<unsigned __int128>(kKept - 1) << 64) / lowest.back();
    // It is good to about 4%, so a smaller shortfall than three times that shows no repeats.
    return estimate * 8 >= games * 7 ? games : std::max<uint64_t>(estimate, kKept);
}

Tally::Tally(int player_count, int parts_per_seat) : players(player_count) {
    require(players >= 1 && players <= kMaxPlayers && parts_per_seat >= 0, "no such tally");
    by_winners.resize(size_t{1} << std::max(4, players));
    scores.resize(players);
    parts.resize(static_cast<size_t>(players) * parts_per_seat);
}

void Tally::add(const Block& block) {
    const std::span<const Outcome> outcomes(block.outcomes, block.size);
    uint64_t index = block.first_deal;
    for (const Outcome& game : outcomes) {
        actions += game.actions;
        rounds += game.rounds;
        cut_short += game.cut_short;
        digest += hash_game(index++, game, players);
        ++by_winners[game.winners & (by_winners.size() - 1)];
    }
    for (const Seat seat : Each<Seat>(players)) count_scores(scores[seat], outcomes, seat);
    sum_parts(parts, block);
    for (const uint64_t course : block.courses) {
        if (course != kByChance) courses.add(course);
    }
    games += block.size;
}

void Tally::merge(const Tally& other) {
    games += other.games;
    actions += other.actions;
    rounds += other.rounds;
    cut_short += other.cut_short;
    digest += other.digest;
    courses.merge(other.courses);
    std::ranges::transform(by_winners, other.by_winners, by_winners.begin(), std::plus{});
    std::ranges::transform(parts, other.parts, parts.begin(), std::plus{});
    for (const Seat seat : Each<Seat>(players)) scores[seat].merge(other.scores[seat]);
}

}  // namespace boardsim
