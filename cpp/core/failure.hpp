// A fault in a game that a designer has written.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>

namespace boardsim {

struct GameFailure : std::runtime_error {
    using std::runtime_error::runtime_error;

    // Whoever plays the game fills this in, on the failure's way out.
    std::optional<uint64_t> deal;
    // Reports the failure to the designer, given that.
    std::function<void(std::optional<uint64_t>)> report;
};

// Does some work on one deal, so that a failure can name it.
template <class Work>
void on_deal(uint64_t deal, const Work& work) {
    try {
        work();
    } catch (GameFailure& failure) {
        if (!failure.deal) failure.deal = deal;
        throw;
    }
}

}  // namespace boardsim
