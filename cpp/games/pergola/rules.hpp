// The rules of Pergola that can be changed, with the edition, as tables.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "core/fields.hpp"
#include "core/outcome.hpp"
#include "games/pergola/types.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

struct Rate {
    Thing counts;
    int points;
    int per;

    int operator()(int things) const { return points * (things / per); }
};

struct Points {
    explicit Points(const Fields& fields);

    // Each of these is 0 at index 0.
    using ByCount = std::array<int, kMaxLevel + 2>;
    ByCount hollyhocks;  // by their number on a level
    ByCount butterfly;   // by level
    ByCount magnolia;    // by level
    ByCount ladybug;     // for each, by their number on the level
    int clematis_pair;
    int lavender_leaf;
    int leaf_color;
    std::array<int, kBeePerches> bee_plant{};  // for a plant with so many bees
    std::array<int, kDragonflies> dragonfly{};
    std::array<Rate, kJars> jar{};
    std::array<Rate, kBonuses> bonus{};

    // The jars, and then the bonuses.
    Rate rate(int place) const { return place < kJars ? jar[place] : bonus[place - kJars]; }
};

struct Leaf {
    uint8_t color;
    Insect insect;
    bool flutter;
};

// The items on some tools: a count for each plant, then one for all lanterns and one for all
// insects.
struct ItemCounts {
    static constexpr int kKinds = kDropLantern + 2;

    void add(Item item) { ++of[std::min<int>(item, kDropLantern) + int{is_insect(item)}]; }
    // Given single counts, GCC would keep each in a register of its own.
    void add(const ItemCounts& other) {
        using Half = uint16_t __attribute__((vector_size(16)));
        for (size_t first = 0; first < of.size(); first += 8) {
            Half sums;
            Half more;
            std::memcpy(&sums, &of[first], sizeof sums);
            std::memcpy(&more, &other.of[first], sizeof more);
            sums += more;
            std::memcpy(&of[first], &sums, sizeof sums);
        }
    }

    std::array<uint16_t, 16> of{};  // more than needed, to fill a register
};

struct Pond {
    explicit Pond(const Fields& fields);

    int pads;
    std::array<uint8_t, kMaxPads> kind{};  // an insect, or kInsects plus a condition
    std::array<uint32_t, kMaxPads> neighbors{};
    uint32_t insect_pads = 0;
    std::array<uint32_t, kConditions> pad_of{};  // as a bit, or 0 if there is none

    // For the agents.
    std::array<std::array<uint8_t, kMaxPads>, kConditions> jumps_to{};
    std::array<uint8_t, kMaxPads> insects_near{};  // a set
};

// Place 0 is the top.
struct Waterfall {
    explicit Waterfall(const Fields& fields);

    int bottom;
    int streams;
    std::array<Insect, kMaxPlaces> insect{};
    std::array<uint64_t, kMaxPlaces> leaving{};
    std::array<uint64_t, kMaxPlaces> blocked_by{};  // the streams that a drop here closes
    std::array<uint8_t, kMaxStreams> source{};
    std::array<uint8_t, kMaxStreams> target{};

    // For the agents.
    std::array<uint8_t, kMaxPlaces> steps_left{};
    std::array<uint8_t, kMaxPlaces> insects_near{};  // a set
};

// The number of the first action of each kind.
struct Numbering {
    Numbering(int levels, int pads, int streams);

    // Takes an action that lifts an insect.
    Insect lifted_by(int action) const {
        return static_cast<Insect>(int{action >= lift[kLadybug]} + int{action >= lift[kBee]});
    }

    int take;
    int first_item;
    int magnolia;
    int gift;
    std::array<int, kInsects> land{};
    int stop;
    std::array<int, kInsects> lift{};
    int jar;
    int keep;  // then three ways to use a lantern, and four swaps
    int stack;
    int choose;
    int bonus;
    int frog;
    int drop;
    int count;
};

struct Rules {
    explicit Rules(const Fields& fields);

    int players;
    int turns;
    std::array<SpaceAction, kSpaces> action_order{};
    int leaves_per_gift;
    uint64_t gift_at = 0;  // the counts of lavender leaves that give one
    int flutter_moves;
    int leaf_flutter_moves;
    bool leaves_face_up;
    bool frogs_block;
    bool swap_on_own_tool;
    bool jars_on_every_move;
    bool needs_both_clematis;
    bool limited_supply;
    std::array<int, kInsects> insects_in_box{};
    std::array<int, kConditions> pad_threshold{};
    int large_dragonflies;
    int medium_dragonflies;
    std::array<int, kJars + 1> jar_threshold{};  // by the jars filled; out of reach after the last
    std::array<int, kMostSeats> seat_bonus{};
    Points points;

    int tool_count;
    std::array<Tool, kMaxTools> tools{};
    std::array<uint8_t, kMaxTools> tool_type{};
    std::vector<uint8_t> deck;  // the tools in play, by type in the order drawn
    int leaf_count;
    std::array<Leaf, kMaxLeaves> leaves{};
    Pond pond;
    Waterfall waterfall;
    Numbering actions;

    std::array<ItemCounts, kMaxTools> tool_counts{};  // for the agents
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
