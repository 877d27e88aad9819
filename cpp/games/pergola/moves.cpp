// Listing, choosing and playing actions.
#include <utility>

#include "games/pergola/pergola.hpp"
#include "games/pergola/steps.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

Action random_action(const OptionGroups& groups, Stream& stream) {
    const ActionSet actions{groups};
    return actions[stream.below(actions.size())];
}

// Has one action, or some draws, to spend. At the next choice, it leaves the options in the state.
struct OneEvent {
    static constexpr bool kCanWait = true;
    int action;
    int draws;

    bool may_draw() { return draws-- > 0; }

    int choose(State& state, const OptionGroups& groups) {
        if (action == kWait) state.waiting = groups;
        return std::exchange(action, kWait);
    }

    int choose(State& state, Options options) {
        const int chosen = choose(state, OptionGroups{options});
        return chosen == kWait ? kWait : chosen - options.first;
    }

    int choose_or_take(State& state, Options options) {
        return std::has_single_bit(options.bits) ? std::countr_zero(options.bits)
                                                 : choose(state, options);
    }
};

struct RandomPlayers {
    static constexpr bool kCanWait = false;
    SeatStreams& streams;
    uint32_t actions = 0;
    Stream unused{};

    static bool may_draw() { return true; }

    int choose(const State& state, const OptionGroups& groups) {
        ++actions;
        return random_action(groups, streams[state.player]);
    }

    int choose(const State& state, Options options) {
        ++actions;
        return nth_bit(options.bits, streams[state.player].below(std::popcount(options.bits)));
    }

    // Without a branch: a draw below 1 is 0 anyway, and then the stream is put aside.
    int choose_or_take(const State& state, Options options) {
        const int count = std::popcount(options.bits);
        Stream stream = streams[state.player];
        const int chosen = nth_bit(options.bits, stream.below(count));
        const std::array<Stream*, 2> homes{&unused, &streams[state.player]};
        *homes[int{count > 1}] = stream;
        actions += int{count > 1};
        return chosen;
    }
};

}  // namespace

void Pergola::legal_moves(const State& state, MoveList& moves) {
    moves.clear();
    for (const Options& options : state.waiting) {
        for (const int offset : EachBit{options.bits})
            moves.push_back(Action{options.first + offset});
    }
}

Pergola::Move Pergola::random_move(const State& state, Stream& stream) {
    return random_action(state.waiting, stream);
}

std::optional<Pergola::Move> Pergola::legal_move(const State& state, Action number) {
    for (const Options& options : state.waiting) {
        const int offset = number - options.first;
        if (offset >= 0 && offset < 64 && has_bit(options.bits, offset)) return number;
    }
    return std::nullopt;
}

void Pergola::resume(State& state, int action, int draws) const {
    state.waiting = {};
    OneEvent event{action, draws};
    Steps(rules_, state, event).run();
}

void Pergola::apply(State& state, Move move) const { resume(state, move, 0); }

uint32_t Pergola::play_at_random(State& state, SeatStreams& streams) const {
    state.waiting = {};
    RandomPlayers players{streams};
    Steps(rules_, state, players).run();
    return players.actions;
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
