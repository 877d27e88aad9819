// Tallies and the batch runner.
#include <optional>
#include <utility>

#include "bindings/bindings.hpp"
#include "core/runner.hpp"

namespace py = pybind11;
using namespace py::literals;

namespace boardsim {
namespace {

// Python holds outcomes as raw bytes, so that importing this module does not import NumPy.
using Rows = std::pair<py::buffer, py::buffer>;

// Keeps the two buffers from being freed or resized while the core uses them.
class PinnedRows {
  public:
    PinnedRows(const Rows& rows, uint64_t games, size_t parts_per_game)
        : outcomes_(pin(rows.first, games, sizeof(Outcome))),
          parts_(pin(rows.second, games, parts_per_game * sizeof(int32_t))) {}

    Outcome* outcomes() const { return static_cast<Outcome*>(outcomes_.ptr); }
    int32_t* parts() const { return static_cast<int32_t*>(parts_.ptr); }

  private:
    static py::buffer_info pin(const py::buffer& buffer, uint64_t games, size_t row_size) {
        py::buffer_info info = buffer.request(true);
        require(info.ndim == 1 && info.strides[0] == 1 && info.size / row_size == games,
                "the buffer does not hold one row per game");
        return info;
    }

    py::buffer_info outcomes_;
    py::buffer_info parts_;
};

struct PythonArm {
    std::shared_ptr<const AnyGame> game;
    Lineup lineup;
    bool simd;
    std::optional<Rows> rows;
};

// Returns the tallies, and whether Ctrl-C stopped the batch.
std::pair<std::vector<Tally>, bool> run(const std::vector<PythonArm>& arms, uint64_t seed,
                                        uint64_t first_deal, uint64_t deals, int threads,
                                        const py::object& progress) {
    Batch batch{{}, seed, first_deal, deals, threads};
    std::vector<PinnedRows> pinned;
    for (const auto& [game, lineup, simd, rows] : arms) {
        Arm& arm = batch.arms.emplace_back(Arm{game, lineup, simd});
        if (!rows) continue;
        const int parts_per_game = game->players() * game->parts_per_seat();
        const PinnedRows& room = pinned.emplace_back(*rows, deals, parts_per_game);
        arm.outcomes = room.outcomes();
        arm.parts = room.parts();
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
    const py::gil_scoped_release release;
    std::vector<Tally> tallies = run_batch(batch, poll);
    return {std::move(tallies), interrupted};
}

void add_rows(Tally& tally, uint64_t first_deal, uint64_t games, const Rows& rows) {
    const PinnedRows room(rows, games, tally.parts.size());
    tally.add({first_deal, games, room.outcomes(), room.parts()});
}

}  // namespace

void bind_runs(py::module_& module) {
    py::class_<Histogram>(module, "Histogram")
        .def_readonly("lowest", &Histogram::lowest)
        .def_readonly("counts", &Histogram::counts);

    py::class_<Tally>(module, "Tally")
        .def(py::init<int, int>())
        .def("add", &add_rows)
        .def("merge", &Tally::merge)
        .def_readonly("games", &Tally::games)
        .def_readonly("actions", &Tally::actions)
        .def_readonly("rounds", &Tally::rounds)
        .def_readonly("cut_short", &Tally::cut_short)
        .def_readonly("digest", &Tally::digest)
        .def_readonly("by_winners", &Tally::by_winners)
        .def_readonly("scores", &Tally::scores)
        .def_readonly("parts", &Tally::parts);

    py::class_<PythonArm>(module, "Arm")
        .def(py::init<std::shared_ptr<const AnyGame>, Lineup, bool, std::optional<Rows>>(),
             "game"_a.none(false), "lineup"_a, "simd"_a, "rows"_a);

    module.def("run", &run, "arms"_a, "seed"_a, "first_deal"_a, "deals"_a, "threads"_a,
               "progress"_a);
}

}  // namespace boardsim
