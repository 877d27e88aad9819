// The batch runner.
#include <optional>
#include <tuple>
#include <utility>

#include "bindings/bindings.hpp"
#include "bindings/pinned.hpp"
#include "core/runner.hpp"

namespace py = pybind11;
using namespace py::literals;

namespace boardsim {
namespace {

using Rows = std::tuple<py::buffer, py::buffer, py::buffer>;

struct PinnedRows {
    PinnedRows(const Rows& rows, uint64_t games, size_t parts_per_game, size_t probe_width = 0)
        : outcomes(std::get<0>(rows), games, 1),
          parts(std::get<1>(rows), games, parts_per_game),
          measurements(std::get<2>(rows), games, probe_width) {}

    Pinned<Outcome> outcomes;
    Pinned<int32_t> parts;
    Pinned<int64_t> measurements;
};

struct Logs {
    std::vector<Log> games;
};

struct PythonArm {
    std::shared_ptr<const AnyGame> game;
    Lineup lineup;
    bool simd;
    std::optional<Rows> rows;
    std::shared_ptr<Logs> logs;
};

using PythonContrasts = std::vector<std::vector<std::tuple<int, Measure, int, int>>>;

std::vector<Contrast> to_contrasts(const PythonContrasts& lists) {
    std::vector<Contrast> contrasts;
    for (const auto& terms : lists) {
        Contrast& contrast = contrasts.emplace_back();
        for (const auto& [arm, measure, index, weight] : terms)
            contrast.push_back({arm, measure, index, weight});
    }
    return contrasts;
}

// Returns the totals, and whether Ctrl-C stopped the batch.
std::pair<Totals, bool> run(const std::vector<PythonArm>& arms, const PythonContrasts& contrasts,
                            uint64_t seed, uint64_t first_deal, uint64_t deals, int threads,
                            const py::object& progress) {
    Batch batch{{}, seed, first_deal, deals, threads, to_contrasts(contrasts)};
    std::vector<PinnedRows> pinned;
    for (const auto& [game, lineup, simd, rows, logs] : arms) {
        Arm& arm = batch.arms.emplace_back(Arm{game, lineup, simd});
        require(rows || lineup.probe == Probe::kNothing, "a probe needs rows");
        if (!rows) continue;
        const int parts_per_game = game->players() * game->parts_per_seat();
        const PinnedRows& room =
            pinned.emplace_back(*rows, deals, parts_per_game, game->probe_width(lineup.probe));
        arm.outcomes = room.outcomes.data();
        arm.parts = room.parts.data();
        arm.measurements = room.measurements.data();
        if (!logs) continue;
        logs->games.assign(deals, {});
        arm.logs = logs->games.data();
    }

    bool interrupted = false;
    const Poll poll = [&](uint64_t finished) {
        const py::gil_scoped_acquire acquire;
        try {
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
            if (!progress.is_none()) progress(finished);
        } catch (const py::error_already_set& error) {
            if (!error.matches(PyExc_KeyboardInterrupt)) throw;
            interrupted = true;
        }
        return !interrupted;
    };
    try {
        const py::gil_scoped_release release;
        Totals totals = run_batch(batch, poll);
        return {std::move(totals), interrupted};
    } catch (const AgentFailure& failure) {
        py::set_error(py::module_::import("boardsim._core").attr("AgentFailure"),
                      py::make_tuple(failure.arm, failure.deal, failure.seat, failure.answer,
                                     failure.state->copy()));
        throw py::error_already_set();
    }
}

// The totals of games that Python has played, with one set of buffers for each arm.
Totals sum_rows(const std::vector<std::pair<int, int>>& shapes, const PythonContrasts& lists,
                uint64_t first_deal, uint64_t deals, const std::vector<Rows>& rows) {
    require(shapes.size() == rows.size(), "each arm needs its rows");
    std::vector<Tally> tallies;
    std::vector<PinnedRows> pinned;
    std::vector<Block> blocks;
    for (size_t arm = 0; arm < rows.size(); ++arm) {
        const Tally& tally = tallies.emplace_back(shapes[arm].first, shapes[arm].second);
        const PinnedRows& room = pinned.emplace_back(rows[arm], deals, tally.parts.size());
        blocks.push_back({first_deal, deals, room.outcomes.data(), room.parts.data()});
    }
    const std::vector<Contrast> contrasts = to_contrasts(lists);
    Totals totals(std::move(tallies), contrasts);
    totals.add(blocks, contrasts);
    return totals;
}

}  // namespace

void bind_runs(py::module_& module) {
    module.attr("TRACED_ROUNDS") = kTracedRounds;
    module.attr("AgentFailure") = py::reinterpret_steal<py::object>(
        PyErr_NewException("boardsim._core.AgentFailure", nullptr, nullptr));

    py::classh<Logs>(module, "Logs")
        .def(py::init())
        .def("of_game", [](const Logs& logs, size_t game) { return logs.games.at(game); });

    py::class_<PythonArm>(module, "Arm")
        .def(py::init<std::shared_ptr<const AnyGame>, Lineup, bool, std::optional<Rows>,
                      std::shared_ptr<Logs>>(),
             "game"_a.none(false), "lineup"_a, "simd"_a, "rows"_a, "logs"_a);

    module.def("sum_rows", &sum_rows);
    module.def("run", &run, "arms"_a, "contrasts"_a, "seed"_a, "first_deal"_a, "deals"_a,
               "threads"_a, "progress"_a);
}

}  // namespace boardsim
