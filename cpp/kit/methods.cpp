// What a designer's compiled methods call: their draws, and their memory.
#include "kit/methods.hpp"

namespace boardsim {
namespace {

// Or 0, if a weight is negative or they are too large together.
int64_t total_of(int64_t count, const int64_t* weights, int64_t stride) {
    if (weights == nullptr) return count;
    uint64_t total = 0;
    uint64_t bits = 0;
    for (int64_t i = 0; i < count; ++i) {
        total += weights[i * stride];
        bits |= weights[i * stride];
    }
    return (total | bits) > INT32_MAX ? 0 : static_cast<int64_t>(total);
}

// Which outcome a ticket below the total belongs to. A loop that stopped there could not be
// predicted.
int64_t place_of(int64_t ticket, int64_t count, const int64_t* weights, int64_t stride) {
    if (weights == nullptr) return ticket;
    constexpr int64_t kStretch = 32;
    int64_t place = 0;
    for (int64_t first = 0; ticket >= 0; first += kStretch) {
        for (int64_t i = first; i < std::min(first + kStretch, count); ++i) {
            ticket -= weights[i * stride];
            place += int{ticket >= 0};
        }
    }
    return place;
}

}  // namespace

int64_t* kit_scratch() noexcept {
    // It is not cleared, so only the pages that a game uses are ever mapped.
    thread_local const auto scratch =
        std::make_unique_for_overwrite<std::array<int64_t, kScratchWords>>();
    return scratch->data();
}

int64_t Chance::draw(Chance* chance, int64_t first, int64_t count, const int64_t* weights,
                     int64_t stride) noexcept {
    if (count < 1 || count > (weights == nullptr ? kMostSides : kMostKinds)) return -1;
    if (!chance->told.empty() || chance->log != nullptr || chance->first_weights != nullptr ||
        chance->tour != nullptr || chance->from_piles != nullptr) {
        return chance->draw_slowly(first, count, weights, stride);
    }
    const int64_t total = total_of(count, weights, stride);
    if (total == 0) return -1;
    ++chance->draws;
    return first + place_of(chance->stream.below(total), count, weights, stride);
}

[[gnu::noinline]] int64_t Chance::draw_slowly(int64_t first, int64_t count, const int64_t* weights,
                                              int64_t stride) {
    const auto weight_of = [&](int64_t i) { return weights == nullptr ? 1 : weights[i * stride]; };
    const int64_t total = total_of(count, weights, stride);
    if (total == 0) return -1;

    const size_t number = draws++;
    if (tour != nullptr) {
        const auto next_from = [&](int64_t place) {
            while (place < count && weight_of(place) == 0) ++place;
            return static_cast<int>(place < count ? place : -1);
        };
        if (number == tour->draws.size()) {
            tour->draws.push_back({next_from(0), 0});
            int64_t ways = weights == nullptr ? count : 0;
            for (int64_t i = 0; weights != nullptr && i < count; ++i) ways += int{weight_of(i) > 0};
            tour->ways *= static_cast<double>(ways);
        }
        Tour::Draw& drawn = tour->draws[number];
        if (drawn.place >= count) return -1;  // The code has chance of its own.
        drawn.next = next_from(drawn.place + 1);
        tour->likelihood *=
            static_cast<double>(weight_of(drawn.place)) / static_cast<double>(total);
        return first + drawn.place;
    }
    if (number < told.size()) {
        const int64_t place = told[number] - first;
        return place >= 0 && place < count && weight_of(place) > 0 ? first + place : -1;
    }
    if (number == told.size() && first_weights != nullptr) {
        first_weights->resize(first + count);
        for (int64_t i = 0; i < count; ++i) {
            (*first_weights)[first + i] = static_cast<int>(weight_of(i));
        }
    }
    const int64_t place = place_of(stream.below(total), count, weights, stride);
    if (from_piles != nullptr && weights != nullptr) {
        auto& pile = from_piles->emplace_back(FromPile{static_cast<int>(place), {}}).pile;
        for (int64_t i = 0; i < count; ++i) pile.push_back(weight_of(i));
    }
    if (log != nullptr) log->push_back(static_cast<int>(first + place));
    return first + place;
}

}  // namespace boardsim
