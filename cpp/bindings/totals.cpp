// Tallies and totals, which Python can take apart and put together again.
#include "core/totals.hpp"

#include <utility>

#include "bindings/bindings.hpp"
#include "core/fields.hpp"

namespace py = pybind11;
using namespace py::literals;

namespace boardsim {
namespace {

// Far beyond any score, and small enough that histograms always fit in memory.
constexpr int32_t kMostPoints = 1 << 23;

py::object to_python(__int128 value) {
    return (py::int_(static_cast<int64_t>(value >> 64)) << py::int_(64)) +
           py::int_(static_cast<uint64_t>(value));
}

__int128 from_python(const py::int_& value) {
    const auto high = (value >> py::int_(64)).cast<int64_t>();
    return (__int128{high} << 64) + (value & py::int_(UINT64_MAX)).cast<uint64_t>();
}

Histogram make_histogram(int32_t lowest, std::vector<uint64_t> counts) {
    require(lowest > -kMostPoints && lowest < kMostPoints && counts.size() < kMostPoints,
            "the scores are out of range");
    return {lowest, std::move(counts)};
}

Tally make_tally(uint64_t games, uint64_t actions, uint64_t rounds, uint64_t cut_short,
                 uint64_t digest, const decltype(Tally::by_winners)& by_winners,
                 std::vector<Histogram> scores, std::vector<int64_t> parts) {
    Tally tally(static_cast<int>(scores.size()), 0);
    tally.games = games;
    tally.actions = actions;
    tally.rounds = rounds;
    tally.cut_short = cut_short;
    tally.digest = digest;
    tally.by_winners = by_winners;
    tally.scores = std::move(scores);
    tally.parts = std::move(parts);
    return tally;
}

Totals make_totals(std::vector<Tally> arms,
                   const std::vector<std::pair<py::int_, py::int_>>& sums) {
    Totals totals(std::move(arms), {});
    for (const auto& [total, squares] : sums) {
        totals.sums.push_back({from_python(total), from_python(squares)});
    }
    return totals;
}

}  // namespace

void bind_totals(py::module_& module) {
    py::class_<Histogram>(module, "Histogram")
        .def(py::init(&make_histogram), "lowest"_a, "counts"_a)
        .def_readonly("lowest", &Histogram::lowest)
        .def_readonly("counts", &Histogram::counts);

    py::class_<Tally>(module, "Tally")
        .def(py::init(&make_tally), "games"_a, "actions"_a, "rounds"_a, "cut_short"_a, "digest"_a,
             "by_winners"_a, "scores"_a, "parts"_a)
        .def_readonly("games", &Tally::games)
        .def_readonly("actions", &Tally::actions)
        .def_readonly("rounds", &Tally::rounds)
        .def_readonly("cut_short", &Tally::cut_short)
        .def_readonly("digest", &Tally::digest)
        .def_readonly("by_winners", &Tally::by_winners)
        .def_readonly("scores", &Tally::scores)
        .def_readonly("parts", &Tally::parts);

    py::class_<Totals>(module, "Totals")
        .def(py::init(&make_totals))
        .def("merge", &Totals::merge)
        .def_property_readonly("deals", &Totals::deals)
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
    module.attr("WHOLE_WIN") = kWholeWin;
}

}  // namespace boardsim
