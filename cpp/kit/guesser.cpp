#include "kit/guesser.hpp"

#include <iterator>

#include "agents/search.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {
namespace {

constexpr int kRepairs = 24;
constexpr int kStepsPerPlace = 32;
constexpr int kMostSteps = 20'000;
constexpr int kRelaxedDeals = 50;
constexpr int kStepsPerLevel = 100'000;
constexpr int kSearchSteps = 1'000'000;

}  // namespace

Guesser::Guesser(const Layout& layout, Seat viewer, Slots& slots, Stream& stream, Test is_possible)
    : layout_(layout),
      viewer_(viewer),
      slots_(slots),
      stream_(stream),
      repairs_(guess(draw_key(stream), 0)),
      is_possible_(std::move(is_possible)) {}

void Guesser::read_places() {
    groups_.clear();
    size_ = 0;
    for (const Layout::Unseen& unseen : layout_.unseen_by(viewer_)) {
        Group group{{}, unseen.values, unseen.are_piles};
        for (const Layout::Part part : unseen.parts) {
            const int slot = part.first;
            if (!unseen.are_piles && slots_[slot] >= 0 && part.known(slots_.begin(), 0) == 0) {
                group.places.push_back({slot, static_cast<int>(slots_[slot])});
            }
            for (int kind = 0; unseen.are_piles && kind < unseen.values; ++kind) {
                group.places.insert(group.places.end(), part.unknown(slots_.begin(), kind),
                                    {slot, kind});
            }
        }
        size_ += static_cast<int>(group.places.size());
        if (!group.places.empty()) groups_.push_back(std::move(group));
    }
}

void Guesser::set(const Group& group, Place& place, int value) {
    int64_t* const own = slots_.begin() + place.slot;
    if (group.are_cards) {
        --own[place.value];
        ++own[value];
    } else {
        *own = value;
    }
    place.value = value;
}

void Guesser::exchange(Group& group, int one, int other) {
    const int value = group.places[one].value;
    set(group, group.places[one], group.places[other].value);
    set(group, group.places[other], value);
}

bool Guesser::try_exchanges(Group& group, std::initializer_list<std::pair<int, int>> pairs) {
    bool matters = false;
    for (const auto& [one, other] : pairs) {
        const Place &first = group.places[one], &second = group.places[other];
        matters |= first.slot != second.slot && first.value != second.value;
        exchange(group, one, other);
    }
    if (!matters || is_possible_(slots_)) return true;
    for (auto pair = std::rbegin(pairs); pair != std::rend(pairs); ++pair) {
        exchange(group, pair->first, pair->second);
    }
    return false;
}

bool Guesser::try_value(Group& group, int place, int value) {
    const int before = group.places[place].value;
    set(group, group.places[place], value);
    if (value == before || is_possible_(slots_)) return true;
    set(group, group.places[place], before);
    return false;
}

void Guesser::rebuild() {
    read_places();
    for (Group& group : groups_) group.are_cards ? rebuild_cards(group) : rebuild_secrets(group);
    // Card by card, the first piles get too few of the cards that the later ones cannot take.
    for (int step = 0; step < std::min(size_ * kStepsPerPlace, kMostSteps); ++step) wander();
}

void Guesser::rebuild_cards(Group& group) {
    std::vector<int> left(group.values);
    for (const Place& place : group.places) ++left[place.value];
    std::vector<int> wanted;
    for (int place = 0; place < std::ssize(group.places); ++place) {
        // A kind that does not fit a pile will not fit it later either.
        if (place == 0 || group.places[place].slot != group.places[place - 1].slot) wanted = left;
        for (;;) {
            int value = group.places[place].value;
            if (const int total = std::reduce(wanted.begin(), wanted.end()); total > 0) {
                int card = static_cast<int>(stream_.below(total));
                for (value = 0; card >= wanted[value]; ++value) card -= wanted[value];
            }
            if (fetch(group, place, value)) {
                --left[value];
                wanted[value] -= int{wanted[value] > 0};
                break;
            }
            wanted[value] = 0;
        }
    }
}

void Guesser::rebuild_secrets(Group& group) {
    std::vector<int> values(group.values);
    for (int place = 0; place < std::ssize(group.places); ++place) {
        std::iota(values.begin(), values.end(), 0);
        for (int left = group.values;; --left) {
            int& value = values[stream_.below(left)];
            if (try_value(group, place, value) || fetch(group, place, value)) break;
            value = values[left - 1];
        }
    }
}

bool Guesser::fetch(Group& group, int place, int value) {
    const std::vector<Place>& places = group.places;
    const int size = static_cast<int>(places.size());
    int end = place;  // of its pile
    while (end < size && places[end].slot == places[place].slot) ++end;
    std::vector<int> sources;  // one in each pile that has the value
    for (int other = place; other < size; ++other) {
        const bool is_new = sources.empty() || places[sources.back()].slot != places[other].slot;
        if (places[other].value == value && is_new) sources.push_back(other);
    }
    for (const int source : sources) {
        std::vector<bool> is_tried(group.values);
        for (int own = place; own < end; ++own) {
            if (is_tried[places[own].value]) continue;
            is_tried[places[own].value] = true;
            if (try_exchanges(group, {{own, source}, {own, place}})) return true;
        }
    }
    // What makes room for it may have to go to a third pile, or another card may have to go too.
    const auto among = [&](int first, int last) {
        return first + static_cast<int>(repairs_.below(last - first));
    };
    for (int repair = 0; !sources.empty() && repair < kRepairs; ++repair) {
        const int source = sources[among(0, static_cast<int>(sources.size()))];
        const int own = among(place, end);
        const int second = repair % 2 == 0 ? source : among(place, end);
        if (second == own) continue;
        if (try_exchanges(group, {{own, source}, {second, among(end, size)}, {own, place}})) {
            return true;
        }
    }
    return false;
}

bool Guesser::wander() {
    Group& group = groups_[stream_.below(groups_.size())];
    const auto any = [&] { return static_cast<int>(stream_.below(group.places.size())); };
    // Each kind of step is as likely as the one that takes it back.
    const std::array picked{any(), any(), any(), any()};
    const auto [a, b, c, d] = picked;
    switch (stream_.below(group.are_cards ? 4 : 8)) {
        case 0:
        case 1:
            return try_exchanges(group, {{a, b}});
        case 2:
            return try_exchanges(group, {{a, b}, {b, c}});
        case 3:
            return try_exchanges(group, {{a, b}, {c, d}});
        default:
            return try_value(group, a, static_cast<int>(stream_.below(group.values)));
    }
}

bool Guesser::search() {
    const Slots real = slots_;
    const std::vector<std::vector<int>> fields = layout_.open_slots();
    steps_left_ = kSearchSteps;
    // One field at a time, and at last all of them.
    for (size_t relaxed = 0; relaxed <= fields.size(); ++relaxed) {
        slots_ = real;
        for (size_t field = 0; field < fields.size(); ++field) {
            if (field != relaxed && relaxed != fields.size()) continue;
            for (const int slot : fields[field]) slots_.begin()[slot] = layout_.start[slot];
        }
        for (int deal = 0; deal < kRelaxedDeals; ++deal) {
            layout_.guess(slots_.begin(), viewer_, stream_);
            if (!is_possible_(slots_)) continue;
            if (restore_step_by_step(real)) return true;
            break;
        }
    }
    slots_ = real;
    return false;
}

bool Guesser::restore_step_by_step(const Slots& real) {
    read_places();
    const auto try_number = [&](int slot, int64_t number) {
        const int64_t before = std::exchange(slots_.begin()[slot], number);
        if (is_possible_(slots_)) return true;
        slots_.begin()[slot] = before;
        return false;
    };
    const auto approach = [&](int slot) {
        const int64_t nearer = slots_[slot] + (real[slot] > slots_[slot] ? 1 : -1);
        return try_number(slot, real[slot]) || (nearer != real[slot] && try_number(slot, nearer));
    };
    std::vector<int> differing;
    for (const std::vector<int>& field : layout_.open_slots()) {
        std::ranges::copy_if(field, std::back_inserter(differing),
                             [&](int slot) { return slots_[slot] != real[slot]; });
    }
    for (int idle = 0; !differing.empty(); ++idle) {
        if (idle == kStepsPerLevel || --steps_left_ < 0 || groups_.empty()) return false;
        wander();
        const size_t place = stream_.below(differing.size());
        if (!approach(differing[place])) continue;
        idle = 0;
        if (slots_[differing[place]] == real[differing[place]]) {
            differing.erase(differing.begin() + static_cast<ptrdiff_t>(place));
        }
    }
    return true;
}

}  // namespace boardsim::BOARDSIM_LEVEL::kit
