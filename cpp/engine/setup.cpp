#include "engine/setup.hpp"

#include <algorithm>
#include <iterator>

namespace boardsim {

void Setup::check() const {
    require(game != nullptr, "a setup needs a game");
    require(foreign || std::ssize(agents) == game->players(), "every seat needs one agent");
    require(!first_action || (start && !start->awaits_chance() && probe == Probe::kNothing &&
                              start->copy()->try_apply(*first_action)),
            "the first action cannot be played");
    require(traced_rounds >= 1 && traced_rounds <= kMaxTracedRounds,
            "the number of traced rounds is out of range");
    require(probe != Probe::kBranch || (branches >= 2 && branches <= kMaxBranches),
            "the number of branches is out of range");
    require(probe != Probe::kCards || (cards.count() > 0 && !has_foreign_agent()),
            "a test of cards needs some cards, and built-in agents");
}

bool Setup::runs_python() const {
    return foreign || game->runs_python() ||
           std::ranges::any_of(agents, [](const AnyAgentSpec& agent) {
               return agent.foreign && agent.foreign->is_python;
           });
}

std::string Setup::simd_obstacle() const {
    return runs_python() ? "it runs no Python" : game->simd_obstacle(*this);
}

std::unique_ptr<Engine> Setup::make_engine() const {
    if (foreign) return foreign_engine(foreign, game->players(), game->parts_per_seat());
    if (simd) {
        const std::string obstacle = simd_obstacle();
        require(obstacle.empty(), obstacle);
    }
    return game->make_engine(*this);
}

}  // namespace boardsim
