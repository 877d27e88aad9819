// Remembers the best way to finish a turn. Gardens do not touch one another, so within one search
// the same garden meets the same tool under many guesses, and after many turns of the rivals.
#pragma once

#include <vector>

#include "games/pergola/options.hpp"
#include "games/pergola/planner.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

class PlanBook {
  public:
    struct Page {
        uint64_t key = 0;
        uint64_t search = 0;
        int worth = 0;  // the garden's value, and what the turn takes from the rivals'
        Plan plan;
    };

    // Forgets everything, so that no search depends on an earlier one.
    void begin_search() {
        pages_.resize(kPages);
        ++search_;
    }

    // `write(page)` fills in a page that is missing.
    const Page& find(uint64_t key, auto write) {
        Page& page = pages_[key % kPages];
        if (page.key != key || page.search != search_) {
            page = {key, search_, INT_MIN, {}};
            write(page);
        }
        return page;
    }

    // Stands for the garden of the player to move, and for all on the table that decides what they
    // may do with this space's tool.
    static uint64_t key_of_turn(const Rules& rules, const State& state, uint64_t garden_key,
                                int space) {
        const Tool& tool = rules.tools[state.supply.row[space]];
        const bool may_swap = state.gardens[state.player].owned[kSwapLantern] > 0 ||
                              tool[0] == kSwapLantern || tool[1] == kSwapLantern;
        uint64_t key = with(garden_key, (space * kItems + tool[0]) * kItems + tool[1]);
        if (may_swap || rules.action_order[space] == kBird) {
            const auto [first, second, third] = state.supply.tops;
            key = with(key, (first << 16 | second << 8 | third) * 8 + stack_options(state.supply));
        }
        if (may_swap || rules.action_order[space] == kFrog) {
            key = with(key, std::bit_cast<uint32_t>(state.supply.dragonflies_taken));
            for (int seat = 0; rules.frogs_block && seat < rules.players; ++seat) {
                key = with(key, state.gardens[seat].frog);
            }
        }
        // Far from the end of the supply, one turn cannot tell how far.
        const int plenty = kMostGained + state.gardens[state.player].unused_lanterns();
        for (int kind = 0; rules.limited_supply && kind < kInsects; ++kind) {
            const int left = insects_left(rules, state, static_cast<Insect>(kind));
            key = with(key, std::min(left, plenty + 1));
        }
        return key;
    }

    // Stands for the garden that a plan has led to. Its leaves show what a face-down one was.
    static uint64_t key_of_garden(uint64_t turn_key, const Plan& plan, const Garden& garden) {
        uint64_t actions = 0;
        for (int i = 0; i < plan.size; ++i) actions = (actions + plan.actions[i] + 1) * kGamma;
        return with(with(turn_key, actions), garden.leaves);
    }

  private:
    static constexpr size_t kPages = 8192;
    // Insects in a turn, but for those of lanterns from earlier turns: two items and an action.
    static constexpr int kMostGained = 3;

    static uint64_t with(uint64_t key, uint64_t detail) { return mix(key + (detail + 1) * kGamma); }

    std::vector<Page> pages_;
    uint64_t search_ = 0;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
