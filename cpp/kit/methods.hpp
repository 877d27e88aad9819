// How the core calls a designer's game, whether it is compiled or interpreted. The other side is
// python/boardsim/kit/entry.py.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/fields.hpp"
#include "core/random.hpp"
#include "solve/solution.hpp"

namespace boardsim {

class AnyGame;

// Raise it with any change to this file's meaning, and the same number in entry.py.
inline constexpr int kKitVersion = 3;

enum class Method : uint8_t {
    kSetUp,    // returns whether the game is over; io[0] is the Chance
    kApply,    // the same, for the action in the argument
    kList,     // writes the legal actions to io, and returns their count
    kIsLegal,  // of the action in the argument
    kIsOver,
    kScore,       // writes the parts of the seat in the argument to io
    kTieBreak,    // writes that seat's tie-break to io
    kIsPossible,  // whether a guess at what is hidden could be true
    kIsWon,       // of a game that is over, and that all win or lose together
};

// What went wrong, with all that it takes to make the same call again.
struct Fault {
    std::string complaint;  // or nothing, if the designer's code raised
    Method method;
    int64_t argument;
    Numbers slots;
    Stream chance;
    bool is_guessed;
};

struct Methods {
    // `slots` are the numbers of one state, and `rules` those of the rules and tables. It returns a
    // negative number if the code raised.
    using Entry = int64_t(int64_t method, int64_t* slots, const int64_t* rules, int64_t argument,
                          int64_t* io);

    Entry* compiled = nullptr;
    bool queries_write = true;  // whether a method that may only look could change a slot
    std::function<int64_t(Method, std::span<int64_t>, int64_t, std::span<int64_t>)> interpreted;
    std::function<void(const Fault&, std::optional<uint64_t> deal)> report;
};

// The draws of one action. The first ones may be told, and the rest come from the stream.
struct Chance {
    static constexpr int kMostSides = 1000;
    static constexpr int kMostKinds = 10'000;

    struct FromPile {
        int kind;
        std::vector<int64_t> pile;  // as it was before
    };

    // Returns one of `count` outcomes from `first` on, or -1 if none can be drawn. Without weights,
    // all are equally likely. Compiled code calls this, so it throws nothing.
    static int64_t draw(Chance* chance, int64_t first, int64_t count, const int64_t* weights,
                        int64_t stride) noexcept;

    int64_t draw_slowly(int64_t first, int64_t count, const int64_t* weights, int64_t stride);

    Stream& stream;
    std::span<const int> told{};
    std::vector<int>* log = nullptr;  // gets the outcomes that were not told
    // Gets the weight of each outcome, from 0 on, of the first draw that was not told.
    std::vector<int>* first_weights = nullptr;
    Tour* tour = nullptr;  // decides every outcome
    std::vector<FromPile>* from_piles = nullptr;
    size_t draws = 0;
};

// Memory for the lists and arrays that compiled code makes during one call on this thread.
inline constexpr int kScratchWords = 4'000'000;
int64_t* kit_scratch() noexcept;

std::shared_ptr<AnyGame> make_kit_game(const Fields& layout,
                                       const std::map<std::string, Names>& names,
                                       const std::shared_ptr<const Methods>& methods);

}  // namespace boardsim
