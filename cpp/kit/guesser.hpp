// Deals what a seat cannot see so that the designer's `is_possible` accepts it, at any odds.
#pragma once

#include <functional>
#include <vector>

#include "kit/state.hpp"

namespace boardsim::BOARDSIM_LEVEL::kit {

class Guesser {
  public:
    using Test = std::function<bool(const Slots&)>;

    Guesser(const Layout& layout, Seat viewer, Slots& slots, Stream& stream, Test is_possible);

    // Turns a possible deal into another. Each card is drawn from what the viewer knows alone. The
    // first deal only proves that the cards so far can be completed, so it leaves no trace, unless
    // no exchange of a few cards leads away from it.
    void rebuild();

    // Looks for a possible deal where none is known. It begins with the open fields as they are at
    // the start, when nothing has been shown, and brings them back one step at a time.
    bool search();

  private:
    // One card of a hidden pile, or one secret.
    struct Place {
        int slot;  // the first of the pile, or the secret's own
        int value;
    };

    // Places that can exchange their values: those of one pool of piles, or of one kit.Secret.
    struct Group {
        std::vector<Place> places;
        int values;
        bool are_cards;
    };

    void read_places();
    void set(const Group& group, Place& place, int value);
    void exchange(Group& group, int one, int other);
    // Makes the exchanges, and takes them back unless the deal is then possible.
    bool try_exchanges(Group& group, std::initializer_list<std::pair<int, int>> pairs);
    bool try_value(Group& group, int place, int value);

    void rebuild_cards(Group& group);
    void rebuild_secrets(Group& group);
    // Brings this value to that place, by exchanges among it and the later places.
    bool fetch(Group& group, int place, int value);
    // One step of a walk that visits all possible deals equally often.
    bool wander();
    bool restore_step_by_step(const Slots& real);

    const Layout& layout_;
    Seat viewer_;
    Slots& slots_;
    Stream& stream_;
    Stream repairs_;  // How much of it is used depends on the first deal.
    Test is_possible_;
    std::vector<Group> groups_;
    int size_ = 0;
    int steps_left_ = 0;
};

}  // namespace boardsim::BOARDSIM_LEVEL::kit
