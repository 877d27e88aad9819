#include "engine/compiled_agent.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "boardsim_agent.h"

// NOLINTNEXTLINE(readability-identifier-naming): the C interface names it.
struct boardsim_state {
    std::unique_ptr<boardsim::AnyState> inner;
    mutable std::optional<boardsim::Fields> fields;  // made when one is first read
};

// NOLINTNEXTLINE(readability-identifier-naming): the C interface names it.
struct boardsim_rng {
    boardsim::Stream& stream;
};

namespace boardsim {
namespace {

static_assert(kMostLegalActions == BOARDSIM_MAX_ITEMS, "compiled agents make room for so many");

using Seen = const boardsim_state*;

template <class List>
int write(const List& items, int* out, int capacity) {
    const int size = static_cast<int>(items.size());
    std::copy_n(items.begin(), std::clamp(capacity, 0, size), out);
    return size;
}

constexpr boardsim_api kApi{
    .version = BOARDSIM_AGENT_VERSION,
    .players = [](Seen state) { return state->inner->players(); },
    .player = [](Seen state) { return state->inner->is_over() ? -1 : int{state->inner->player()}; },
    .round = [](Seen state) { return state->inner->round(); },
    .score =
        [](Seen state, int seat) {
            if (seat < 0 || seat >= state->inner->players()) return 0;
            const auto parts = state->inner->score_parts(Seat{seat});
            return std::accumulate(parts.begin(), parts.end(), 0);
        },
    .legal_actions =
        [](Seen state, int* actions, int capacity) {
            const std::vector<int> legal = state->inner->legal_actions();
            // An agent that counts on BOARDSIM_MAX_ITEMS would read past its list.
            require(capacity != BOARDSIM_MAX_ITEMS || std::ssize(legal) <= capacity,
                    "over 512 actions are legal here; give the compiled agent's list more room");
            return write(legal, actions, capacity);
        },
    .read =
        [](Seen state, const char* field, int* numbers, int capacity) {
            if (!state->fields) state->fields = state->inner->position();
            const auto found = state->fields->find(field);
            return found == state->fields->end() ? -1 : write(found->second, numbers, capacity);
        },
    .copy = [](Seen state) { return new boardsim_state{state->inner->copy(), {}}; },
    .apply =
        [](boardsim_state* state, int action) {
            if (!state->inner->try_apply(action)) return -1;
            state->inner->settle_chance();
            state->fields.reset();
            return 0;
        },
    .resample = [](boardsim_state* state,
                   uint64_t seed) { state->inner->resample(DealKey(seed, 0).chance()); },
    .release = [](boardsim_state* state) { delete state; },
    .below = [](boardsim_rng* rng, uint32_t n) { return rng->stream.below(n); },
    .random = [](boardsim_rng* rng) { return rng->stream.random(); },
};

}  // namespace

int ask_compiled_agent(void* function, std::unique_ptr<AnyState> view, Stream& stream) {
    const boardsim_state state{std::move(view), {}};
    boardsim_rng rng{stream};
    return reinterpret_cast<boardsim_choose>(function)(&kApi, &state, &rng);
}

}  // namespace boardsim
