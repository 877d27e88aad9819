// What a designer's compiled methods call: their draws, and their memory.
#include "kit/methods.hpp"

namespace boardsim {

int64_t* kit_scratch() noexcept {
    // It is not cleared, so only the pages that a game uses are ever mapped.
    thread_local const auto scratch =
        std::make_unique_for_overwrite<std::array<int64_t, kScratchWords>>();
    return scratch->data();
}

int64_t Chance::draw(Chance* chance, int64_t first, int64_t count, const int64_t* weights,
                     int64_t stride) noexcept {
    if (count < 1 || count > (weights == nullptr ? kMostSides : kMostKinds)) return -1;
    if (weights != nullptr || !chance->told.empty() || chance->log != nullptr ||
        chance->first_weights != nullptr || chance->tour != nullptr) {
        return chance->draw_slowly(first, count, weights, stride);
    }
    ++chance->draws;
    return first + chance->stream.below(count);
}

[[gnu::noinline]] int64_t Chance::draw_slowly(int64_t first, int64_t count, const int64_t* weights,
                                              int64_t stride) {
    const auto weight_of = [&](int64_t i) { return weights == nullptr ? 1 : weights[i * stride]; };
    int64_t total = weights == nullptr ? count : 0;
    for (int64_t i = 0; weights != nullptr && i < count; ++i) {
        if (weight_of(i) < 0 || weight_of(i) > INT32_MAX - total) return -1;
        total += weight_of(i);
    }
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
    int64_t place = stream.below(total);
    if (weights != nullptr) {
        int64_t left = place;
        for (place = 0; left >= weight_of(place); ++place) left -= weight_of(place);
    }
    if (from_piles != nullptr && weights != nullptr) {
        auto& pile = from_piles->emplace_back(FromPile{static_cast<int>(place), {}}).pile;
        for (int64_t i = 0; i < count; ++i) pile.push_back(weight_of(i));
    }
    if (log != nullptr) log->push_back(static_cast<int>(first + place));
    return first + place;
}

}  // namespace boardsim
