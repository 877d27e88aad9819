// What every agent is made from, is given, and gives back.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "agents/book.hpp"
#include "agents/weights.hpp"
#include "core/fields.hpp"
#include "core/random.hpp"
#include "core/stop.hpp"

namespace boardsim {

struct AgentSpec {
    std::string name;
    Fields options;
    std::shared_ptr<const Weights> weights = std::make_shared<const Weights>();
    std::shared_ptr<const Book> book = nullptr;
    // By action, whether an experiment has ruled it out for now.
    const std::vector<uint8_t>* barred = nullptr;
};

// What an agent gets beside the position. A search that is stopped may return any legal action.
struct Context {
    Stream& stream;
    const Stop& stop;
};

// Actions with their values in points, best first.
using Ranking = std::vector<std::pair<Action, double>>;

}  // namespace boardsim
