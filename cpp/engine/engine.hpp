// An engine plays the deals of one setup, a block at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/payoffs.hpp"
#include "core/stop.hpp"

namespace boardsim {

// A game's actions in order. A chance event with n outcomes is -1 - n, followed by them.
using Log = std::vector<int>;

// An array that has `width` items for each game. Without an array, the width is 0.
template <class Item>
struct Column {
    Item* items = nullptr;
    size_t width = 0;

    Item* operator[](size_t game) const { return items + game * width; }
    Column from(size_t game) const { return {(*this)[game], width}; }
};

// Room for what a probe measures, which must hold zeros at first.
struct Measurements {
    Column<int32_t> features;   // by seat, then feature
    Column<int64_t> choices;    // the legal actions of all decisions together
    Column<int64_t> standings;  // by round, then seat
    Column<int32_t> offered;    // by seat, then filter: decisions between an option and the rest
    Column<int32_t> taken;      // those of them that went for the option
    Column<int64_t> variance;
    Column<int64_t> variance_by_round;
    Column<Log> logs;
    Column<int32_t> cards;  // by seat, then card, then CardCount

    Measurements from(size_t game) const {
        return {features.from(game),          choices.from(game), standings.from(game),
                offered.from(game),           taken.from(game),   variance.from(game),
                variance_by_round.from(game), logs.from(game),    cards.from(game)};
    }
};

// The consecutive deals that a thread has claimed, and room for what comes of them.
struct Block {
    uint64_t first_deal;
    size_t size;
    Outcome* outcomes;
    int32_t* parts;  // by game, then seat, then score part
    Measurements measurements;
    // The runner adds these two.
    const Payoffs* payoffs = nullptr;
    std::span<const uint64_t> courses{};
};

// Each thread has its own.
class Engine {
  public:
    virtual ~Engine() = default;
    // Once a stop is requested it may return early, and the block is then worthless.
    virtual void play(uint64_t seed, const Block& block, const Stop& stop) = 0;
    // The games that it plays at once. A smaller block would take as long.
    virtual uint64_t width() const { return 1; }
    // Those of the last block, unless chance has a part in every game.
    virtual std::span<const uint64_t> courses() const { return {}; }
};

}  // namespace boardsim
