// One list of cards of a designer's game, for engine/card_probe.hpp.
#pragma once

#include "kit/game.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

class Cards {
  public:
    static constexpr bool kAreDrawn = true;

    Cards(const KitGame& game, const Fields& fields, int count)
        : game_(game),
          count_(count),
          card_of_(read_list(fields, "card_of", each_action(), {-1, count - 1})),
          takes_(read_list(fields, "takes", each_action(), {0, 1})),
          shared_piles_(read_slots(fields, "shared_piles", count)),
          own_piles_(read_slots(fields, "own_piles", count * game.players())),
          own_places_(read_slots(fields, "own_places", 1)),
          owners_(read_list(fields, "owners", {std::ssize(own_places_), std::ssize(own_places_)},
                            {0, game.players() - 1})) {}

    int card_of(const State& /*state*/, Action move) const { return card_of_[move]; }
    bool takes(Action move) const { return takes_[move] != 0; }
    bool holds(const State& state, Seat seat, int card) const {
        return held(state.slots, seat, card) > 0;
    }

    // Settles chance, and calls `note(seat, card, pile, is_kept)` for each draw from a pile of
    // these cards. The seat is one that has gained the card, or else the mover, as for an event.
    void draw(State& state, const auto& note) const {
        if (!KitGame::awaits_chance(state)) return;
        const Slots before = state.slots;
        const Seat mover = KitGame::player(state);
        const bool is_set_up = state.pending == State::kSetUp;
        std::vector<Chance::FromPile> draws;
        Chance chance{state.chance};
        chance.from_piles = &draws;
        game_.run(state, state.pending, chance);
        std::map<std::pair<Seat, int>, int> assigned;
        for (const auto& [card, pile] : draws) {
            if (std::ssize(pile) != count_) continue;
            std::optional<Seat> keeper;
            for (const Seat seat : Each<Seat>(game_.players())) {
                const int64_t gain = held(state.slots, seat, card) - held(before, seat, card);
                if (!keeper && gain > assigned[{seat, card}]) keeper = seat;
            }
            if (keeper) {
                ++assigned[{*keeper, card}];
                note(*keeper, card, pile, true);
            } else if (!is_set_up && is_from_shared_pile(before, state.slots, card, pile)) {
                note(mover, card, pile, false);
            }
        }
    }

  private:
    Range each_action() const { return {game_.num_actions(), game_.num_actions()}; }

    std::vector<int> read_slots(const Fields& fields, const char* name, int width) const {
        return read_list(fields, name, {0, kMostSlots}, {0, game_.layout().size() - width});
    }

    int64_t held(const Slots& slots, Seat seat, int card) const {
        int64_t count = 0;
        for (const int first : own_piles_) count += slots[first + seat * count_ + card];
        for (size_t i = 0; i < own_places_.size(); ++i) {
            count += int{owners_[i] == seat && slots[own_places_[i]] == card};
        }
        return count;
    }

    // Other things may have as many kinds.
    bool is_from_shared_pile(const Slots& before, const Slots& after, int card,
                             std::span<const int64_t> pile) const {
        return std::ranges::any_of(shared_piles_, [&](int first) {
            return after[first + card] < before[first + card] ||
                   std::equal(pile.begin(), pile.end(), before.begin() + first);
        });
    }

    const KitGame& game_;
    int count_;
    std::vector<int> card_of_;  // by action, as is the next
    std::vector<int> takes_;
    std::vector<int> shared_piles_;  // the first slot of each, as in the next
    std::vector<int> own_piles_;
    std::vector<int> own_places_;  // slots that hold one card's number
    std::vector<int> owners_;      // of those
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
