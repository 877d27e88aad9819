// Sums, to and from the plain data in which they are stored and sent.
#include "engine/sums.hpp"

#include <cstdlib>
#include <numeric>
#include <utility>

#include "bindings/bindings.hpp"
#include "core/fields.hpp"

namespace py = pybind11;
using namespace py::literals;

namespace boardsim {
namespace {

py::object to_python(__int128 value) {
    return (py::int_(static_cast<int64_t>(value >> 64)) << py::int_(64)) +
           py::int_(static_cast<uint64_t>(value));
}

__int128 from_python(const py::int_& value) {
    // The bits to spare keep a merge from overflowing.
    require(value.attr("bit_length")().cast<size_t>() <= 120, "a contrast is out of range");
    const auto high = (value >> py::int_(64)).cast<int64_t>();
    return (__int128{high} << 64) + (value & py::int_(UINT64_MAX)).cast<uint64_t>();
}

bool adds_up_to(const auto& counts, uint64_t games) {
    return std::accumulate(counts.begin(), counts.end(), __int128{0}) == games;
}

Histogram read_histogram(const py::handle& data, uint64_t games) {
    Histogram histogram{read_entry<int32_t>(data, "lowest"),
                        read_entry<std::vector<uint64_t>>(data, "counts")};
    require(std::abs(int64_t{histogram.lowest}) < kMostPoints &&
                histogram.lowest + std::ssize(histogram.counts) <= kMostPoints,
            "the scores are out of range");
    require(adds_up_to(histogram.counts, games), "the scores are of another number of games");
    return histogram;
}

Courses read_courses(const py::handle& data, uint64_t games) {
    Courses courses;
    for (const uint64_t course : read_entry<std::vector<uint64_t>>(data, "lowest")) {
        courses.add(course);
    }
    const auto count = read_entry<uint64_t>(data, "games");
    require(courses.games <= count && count <= games, "the courses are of other games");
    courses.games = count;
    return courses;
}

Tally read_tally(const py::handle& data) {
    const auto scores = read_entry<std::vector<py::object>>(data, "scores");
    Tally tally(static_cast<int>(scores.size()), 0);
    tally.games = read_entry<uint64_t>(data, "games");
    tally.actions = read_entry<uint64_t>(data, "actions");
    tally.rounds = read_entry<uint64_t>(data, "rounds");
    tally.cut_short = read_entry<uint64_t>(data, "cut_short");
    tally.digest = read_entry<uint64_t>(data, "digest");
    const auto by_winners = read_entry<std::vector<uint64_t>>(data, "by_winners");
    require(by_winners.size() == tally.by_winners.size(), "the results are of other seats");
    tally.by_winners = by_winners;
    tally.parts = read_entry<std::vector<int64_t>>(data, "parts");
    for (size_t seat = 0; seat < scores.size(); ++seat) {
        tally.scores[seat] = read_histogram(scores[seat], tally.games);
    }
    if (data.contains("courses")) tally.courses = read_courses(data["courses"], tally.games);
    require(tally.parts.size() % scores.size() == 0, "the seats have different score parts");
    require(adds_up_to(tally.by_winners, tally.games) && tally.cut_short <= tally.games,
            "the results are of another number of games");
    return tally;
}

Sums read_sums(const py::object& data) {
    std::vector<Tally> tallies;
    for (const py::object& tally : read_entry<std::vector<py::object>>(data, "tallies")) {
        tallies.push_back(read_tally(tally));
        require(tallies.back().games == tallies.front().games, "the tallies are of other deals");
    }
    Sums sums(std::move(tallies), {});
    using Pairs = std::vector<std::pair<py::int_, py::int_>>;
    for (const auto& [total, squares] : read_entry<Pairs>(data, "contrasts")) {
        sums.moments.push_back({from_python(total), from_python(squares)});
        require(sums.moments.back().squares >= 0, "a sum of squares is negative");
    }
    return sums;
}

py::dict tally_data(const Tally& tally) {
    py::list scores;
    for (const Histogram& histogram : tally.scores) {
        scores.append(py::dict("lowest"_a = histogram.lowest, "counts"_a = histogram.counts));
    }
    py::dict data("games"_a = tally.games, "actions"_a = tally.actions, "rounds"_a = tally.rounds,
                  "cut_short"_a = tally.cut_short, "digest"_a = tally.digest,
                  "by_winners"_a = tally.by_winners, "parts"_a = tally.parts, "scores"_a = scores);
    if (const auto& [games, lowest] = tally.courses; games > 0) {
        data["courses"] = py::dict("games"_a = games, "lowest"_a = lowest);
    }
    return data;
}

py::dict sums_data(const Sums& sums) {
    py::list tallies;
    for (const Tally& tally : sums.tallies) tallies.append(tally_data(tally));
    py::list contrasts;
    for (const auto& [total, squares] : sums.moments) {
        contrasts.append(std::array{to_python(total), to_python(squares)});
    }
    return py::dict("tallies"_a = tallies, "contrasts"_a = contrasts);
}

}  // namespace

void bind_sums(py::module_& module) {
    py::class_<Sums>(module, "Sums")
        .def(py::init(&read_sums))
        .def("merge", &Sums::merge)
        .def("to_data", &sums_data)
        .def("distinct_games",
             [](const Sums& sums, size_t setup) {
                 const Tally& tally = sums.tallies.at(setup);
                 return tally.games - tally.courses.games + tally.courses.distinct();
             })
        .def_property_readonly("deals", &Sums::deals);
    module.def("whole_win", &whole_win);
}

}  // namespace boardsim
