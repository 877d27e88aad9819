// A setup is one way of playing each deal: rules with a seating.
#pragma once

#include <memory>
#include <string>

#include "engine/any_game.hpp"
#include "engine/foreign_game.hpp"

namespace boardsim {

struct Setup : Arrangement {
    std::shared_ptr<const AnyGame> game;
    std::shared_ptr<const ForeignGame> foreign{};  // plays in place of the game and the agents

    void check() const;
    bool runs_python() const;
    // Why the SIMD engine cannot serve, or nothing if it can.
    std::string simd_obstacle() const;
    std::unique_ptr<Engine> make_engine() const;
};

}  // namespace boardsim
