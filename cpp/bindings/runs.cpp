// Tallies and the batch runner.
#include <optional>
#include <tuple>
#include <utility>

#include "bindings/bindings.hpp"
#include "core/runner.hpp"

namespace py = pybind11;
using namespace py::literals;

namespace boardsim {
namespace {

// Python holds outcomes as raw bytes, so that importing this module does not import NumPy.
using Rows = std::tuple<py::buffer, py::buffer, py::buffer>;

// Keeps the buffers from being freed or resized while the core uses them.
class PinnedRows {
  public:
    PinnedRows(const Rows& rows, uint64_t games, size_t parts_per_game, size_t probe_width = 0)
        : outcomes_(pin(std::get<0>(rows), games, sizeof(Outcome))),
          parts_(pin(std::get<1>(rows), games, parts_per_game * sizeof(int32_t))),
          measurements_(pin(std::get<2>(rows), games, probe_width * sizeof(int64_t))) {}

    Outcome* outcomes() const { return static_cast<Outcome*>(outcomes_.ptr); }
    int32_t* parts() const { return static_cast<int32_t*>(parts_.ptr); }
    int64_t* measurements() const { return static_cast<int64_t*>(measurements_.ptr); }

  private:
    static py::buffer_info pin(const py::buffer& buffer, uint64_t games, size_t row_size) {
        py::buffer_info info = buffer.request(true);
        require(info.ndim == 1 && info.strides[0] == 1 &&
                    (row_size == 0 || info.size / row_size == games),
                "the buffer does not hold one row per game");
        return info;
    }

    py::buffer_info outcomes_;
    py::buffer_info parts_;
    py::buffer_info measurements_;
};

struct PythonArm {
    std::shared_ptr<const AnyGame> game;
    Lineup lineup;
    bool simd;
    std::optional<Rows> rows;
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
    for (const auto& [game, lineup, simd, rows] : arms) {
        Arm& arm = batch.arms.emplace_back(Arm{game, lineup, simd});
        require(rows || lineup.probe == Probe::kNothing, "a probe needs rows");
        if (!rows) continue;
        const int parts_per_game = game->players() * game->parts_per_seat();
        const PinnedRows& room =
            pinned.emplace_back(*rows, deals, parts_per_game, game->probe_width(lineup.probe));
        arm.outcomes = room.outcomes();
        arm.parts = room.parts();
        arm.measurements = room.measurements();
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
        blocks.push_back({first_deal, deals, room.outcomes(), room.parts()});
    }
    const std::vector<Contrast> contrasts = to_contrasts(lists);
    Totals totals(std::move(tallies), contrasts);
    totals.add(blocks, contrasts);
    return totals;
}

py::object to_python(__int128 value) {
    return (py::int_(static_cast<int64_t>(value >> 64)) << py::int_(64)) +
           py::int_(static_cast<uint64_t>(value));
}

}  // namespace

void bind_runs(py::module_& module) {
    py::class_<Histogram>(module, "Histogram")
        .def_readonly("lowest", &Histogram::lowest)
        .def_readonly("counts", &Histogram::counts);

    py::class_<Tally>(module, "Tally")
        .def_readonly("games", &Tally::games)
        .def_readonly("actions", &Tally::actions)
        .def_readonly("rounds", &Tally::rounds)
        .def_readonly("cut_short", &Tally::cut_short)
        .def_readonly("digest", &Tally::digest)
        .def_readonly("by_winners", &Tally::by_winners)
        .def_readonly("scores", &Tally::scores)
        .def_readonly("parts", &Tally::parts);

    py::class_<Totals>(module, "Totals")
        .def("merge", &Totals::merge)
        .def_readonly("arms", &Totals::arms)
        .def_property_readonly("sums", [](const Totals& totals) {
            py::list sums;
            for (const auto& [total, squares] : totals.sums)
                sums.append(py::make_tuple(to_python(total), to_python(squares)));
            return sums;
        });

    py::enum_<Measure>(module, "Measure")
        .value("WIN", Measure::kWin)
        .value("SCORE", Measure::kScore)
        .value("PART", Measure::kPart)
        .value("ROUNDS", Measure::kRounds)
        .value("ACTIONS", Measure::kActions)
        .value("SHARED", Measure::kShared)
        .value("CUT_SHORT", Measure::kCutShort);
    module.attr("TRACED_ROUNDS") = kTracedRounds;
    module.attr("WHOLE_WIN") = kWholeWin;
    module.attr("AgentFailure") = py::reinterpret_steal<py::object>(
        PyErr_NewException("boardsim._core.AgentFailure", nullptr, nullptr));

    py::class_<PythonArm>(module, "Arm")
        .def(py::init<std::shared_ptr<const AnyGame>, Lineup, bool, std::optional<Rows>>(),
             "game"_a.none(false), "lineup"_a, "simd"_a, "rows"_a);

    module.def("sum_rows", &sum_rows);
    module.def("run", &run, "arms"_a, "contrasts"_a, "seed"_a, "first_deal"_a, "deals"_a,
               "threads"_a, "progress"_a);
}

}  // namespace boardsim
