// The self-play of fitting, and the trainers.
#include <unordered_set>

#include "bindings/interpreter.hpp"
#include "engine/levels.hpp"
#include "kit/tools.hpp"

namespace py = pybind11;
using namespace py::literals;

namespace boardsim {
namespace {

learning::Examples self_play(const AnyGame& game, const AnyAgentSpec& agent, uint64_t seed,
                             uint64_t first_deal, uint64_t deals, int slips, bool for_policy) {
    require(agent.foreign == nullptr, "only a native agent can be fitted");
    const AgentSpec& native = agent;
    const SelfPlay order{native, seed, first_deal, deals, slips, for_policy};
    LongCall call;
    const Stop& stop = call.stop();
    auto examples = call.run(game.runs_python(), [&] { return game.self_play(order, stop); });
    raise_if_shut_down();
    return examples;
}

using SharedWeights = std::shared_ptr<const Weights>;

learning::Examples drill(Practice& practice, SharedWeights policy, SharedWeights anchor,
                         const AnyAgentSpec* rival, int moves, float trace, float margin_weight,
                         float lead_center, float lead_spread, int restarts, bool removes_luck,
                         int sparring) {
    require(policy != nullptr, "it needs a policy");
    Drill order{std::move(policy), std::move(anchor), {},          moves,    trace,
                margin_weight,     lead_center,       lead_spread, restarts, removes_luck,
                sparring};
    if (rival != nullptr) order.rival = static_cast<const AgentSpec&>(*rival);
    LongCall call;
    Stop& stop = call.stop();
    if (practice.runs_python) stop.set_poll(raise_if_interrupted);
    auto examples = call.run(practice.runs_python, [&] { return practice.play(order, stop); });
    raise_if_shut_down();
    return examples;
}

void learn(learning::Trainer& trainer, const learning::Examples& examples, float rate, float trace,
           float entropy, float pull, float value_weight, float least_spread, int batch) {
    require(batch > 0, "a batch needs an example");
    const learning::Lesson lesson{rate, trace, entropy, pull, value_weight, least_spread, batch};
    LongCall call;
    Stop& stop = call.stop();
    stop.set_poll([] {
        const py::gil_scoped_acquire gil;
        raise_if_interrupted();
    });
    call.run(false, [&] { trainer.learn(examples, lesson, stop); });
    raise_if_shut_down();
}

// How many different views of a choice there are among the examples.
size_t count_views(const learning::Examples& examples) {
    std::unordered_set<uint64_t> keys;
    for (const learning::Example& example : examples.list) {
        uint64_t key = 0;
        for (const int row : examples.rows_of(example)) key = mix(key + row);
        if (example.moves > 0) keys.insert(key);
    }
    return keys.size();
}

// Of each view of a built-in game: its bucket or -1, and whether chance is next.
std::vector<std::pair<int, bool>> stages_of(const learning::Examples& examples) {
    std::vector<std::pair<int, bool>> stages;
    stages.reserve(examples.list.size());
    for (const learning::Example& view : examples.list) {
        stages.emplace_back(static_cast<int16_t>(view.head), view.moment.awaits_chance);
    }
    return stages;
}

}  // namespace

void bind_fitting(py::module_& module) {
    module.def("self_play", &self_play, "game"_a, "agent"_a, "seed"_a, "first_deal"_a, "deals"_a,
               "slips"_a, "for_policy"_a);

    py::class_<learning::Examples>(module, "Examples")
        .def(py::init())
        .def("extend", &learning::Examples::extend)
        .def("stages", &stages_of)
        .def("count_views", &count_views);
    py::class_<Practice>(module, "Practice")
        .def(py::init(&make_practice))
        .def("play", &drill, "policy"_a, "anchor"_a, "rival"_a, "moves"_a, "trace"_a,
             "margin_weight"_a, "lead_center"_a, "lead_spread"_a, "restarts"_a, "removes_luck"_a,
             "sparring"_a)
        .def("survey", [](const Practice& practice) {
            const Survey& seen = practice.survey;
            return std::tuple(seen.lows, seen.highs, seen.games, seen.sums);
        });
    py::class_<learning::Trainer>(module, "Trainer")
        .def(py::init([](const std::string& level, const std::vector<int>& steps,
                         const std::vector<int>& are_ordered, int value_heads, int actions,
                         const Weights& start) {
            const learning::Shape shape{steps, are_ordered, value_heads, actions};
            return learning_kernels(level).make_trainer(shape, start);
        }))
        .def(py::init([](const AnyGame& game, const Weights& start, uint64_t seed,
                         bool for_policy) { return game.make_trainer(start, seed, for_policy); }))
        .def("learn", &learn, "examples"_a, "rate"_a, "trace"_a = 0, "entropy"_a = 0, "pull"_a = 0,
             "value_weight"_a = 0, "least_spread"_a = 0, "batch"_a = 1)
        .def("weights", &learning::Trainer::weights, py::call_guard<py::gil_scoped_release>());
}

}  // namespace boardsim
