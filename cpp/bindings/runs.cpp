// Setups, and running a job.
#include <map>
#include <tuple>
#include <utility>

#include "bindings/arrays.hpp"
#include "bindings/interpreter.hpp"
#include "engine/any_game.hpp"
#include "engine/runner.hpp"

namespace py = pybind11;
using namespace py::literals;

namespace boardsim {
namespace {

template <class Value>
Value named(const std::string& name, const char* kind, const std::map<std::string, Value>& values) {
    require(values.contains(name), std::string("there is no ") + kind + " " + name);
    return values.at(name);
}

Probe probe_named(const std::string& name) {
    return named<Probe>(name, "probe",
                        {{"nothing", Probe::kNothing},
                         {"features", Probe::kFeatures},
                         {"log", Probe::kLog},
                         {"trace", Probe::kTrace},
                         {"branch", Probe::kBranch},
                         {"cards", Probe::kCards},
                         {"roles", Probe::kRoles}});
}

Measure measure_named(const std::string& name) {
    return named<Measure>(name, "measure",
                          {{"WIN", Measure::kWin},
                           {"SCORE", Measure::kScore},
                           {"PART", Measure::kPart},
                           {"ROUNDS", Measure::kRounds},
                           {"ACTIONS", Measure::kActions},
                           {"SHARED", Measure::kShared},
                           {"CUT_SHORT", Measure::kCutShort}});
}

Setup native_setup(std::shared_ptr<const AnyGame> game, std::vector<AnyAgentSpec> agents,
                   const AnyState* start, std::optional<int> first_action, bool simd,
                   const std::string& probe, int traced_rounds, int branches, const Fields& cards) {
    Setup setup{{.agents = std::move(agents),
                 .start = start != nullptr ? start->copy() : nullptr,
                 .first_action = first_action,
                 .simd = simd,
                 .probe = probe_named(probe),
                 .traced_rounds = traced_rounds,
                 .branches = branches,
                 .cards = cards.empty() ? CardTest() : CardTest(cards)},
                std::move(game)};
    setup.check();
    return setup;
}

Setup foreign_setup(std::shared_ptr<const AnyGame> game, const py::function& play) {
    const auto play_one = [play](uint64_t seed, uint64_t deal) {
        const py::object end = call_python(play, py::make_tuple(seed, deal));
        return ForeignOutcome{
            read_entry<std::vector<std::vector<int32_t>>>(end, "score_parts"),
            read_entry<std::vector<Seat>>(end, "winners"), read_entry<uint16_t>(end, "rounds"),
            read_entry<uint32_t>(end, "moves"), read_entry<bool>(end, "cut_short")};
    };
    Setup setup{{}, std::move(game), std::make_shared<ForeignGame>(play_one)};
    setup.check();
    return setup;
}

using PythonContrasts = std::vector<std::vector<std::tuple<int, std::string, int, int>>>;

std::vector<Contrast> to_contrasts(const PythonContrasts& lists) {
    std::vector<Contrast> contrasts;
    for (const auto& terms : lists) {
        Contrast& contrast = contrasts.emplace_back();
        for (const auto& [setup, measure, place, weight] : terms) {
            contrast.push_back({setup, measure_named(measure), place, weight});
        }
    }
    return contrasts;
}

// Owns the memory that one setup's Rows point to.
class KeptRows {
  public:
    KeptRows(const Setup& setup, size_t games)
        : arrays_(games), games_(games), keeps_logs_(setup.probe == Probe::kLog) {
        const size_t players = setup.game->players();
        const size_t parts = setup.game->parts_per_seat();
        rows = {arrays_.add_zeros<int64_t>("index"),
                arrays_.add_zeros<int32_t>("scores", {players}),
                arrays_.add_zeros<int32_t>("score_parts", {players, parts}),
                arrays_.add_zeros<bool>("winners", {players}),
                arrays_.add_zeros<int32_t>("rounds"),
                arrays_.add_zeros<int32_t>("moves"),
                arrays_.add_zeros<bool>("cut_short"),
                add_measurements(setup)};
    }

    py::dict first(size_t games) {
        py::dict columns;
        for (const auto& [name, array] : arrays_.by_name) {
            columns[name] = games == games_ ? py::reinterpret_borrow<py::object>(array)
                                            : array[py::slice(0, py::ssize_t_cast(games), 1)];
        }
        if (keeps_logs_) {
            py::list logs;
            for (size_t game = 0; game < games; ++game) logs.append(std::exchange(logs_[game], {}));
            columns["logs"] = logs;
        }
        return columns;
    }

    Rows rows;

  private:
    Measurements add_measurements(const Setup& setup) {
        const size_t players = setup.game->players();
        const size_t rounds = setup.traced_rounds;
        Measurements room;
        if (setup.probe != Probe::kNothing && setup.probe != Probe::kBranch &&
            setup.probe != Probe::kCards) {
            const size_t features = setup.game->features().size();
            room.features = arrays_.add_zeros<int32_t>("features", {players, features});
        }
        if (setup.probe == Probe::kTrace) {
            room.choices = arrays_.add_zeros<int64_t>("choices");
            room.standings = arrays_.add_zeros<int64_t>("standings", {rounds, players});
            const size_t filters = setup.game->filters().size();
            room.offered = arrays_.add_zeros<int32_t>("offered", {players, filters});
            room.taken = arrays_.add_zeros<int32_t>("taken", {players, filters});
        }
        if (setup.probe == Probe::kBranch) {
            room.variance = arrays_.add_zeros<int64_t>("variance");
            room.variance_by_round = arrays_.add_zeros<int64_t>("variance_by_round", {rounds});
        }
        if (setup.probe == Probe::kCards) {
            const size_t cards = setup.cards.count();
            room.cards = arrays_.add_zeros<int32_t>("cards", {players, cards, kCardCounts});
        }
        if (keeps_logs_) {
            logs_.resize(games_);
            room.logs = {logs_.data(), 1};
        }
        return room;
    }

    Arrays arrays_;
    size_t games_;
    bool keeps_logs_;
    std::vector<Log> logs_;
};

// Ctrl-C is no error, as long as the caller can tell it from the deals that are missing.
void raise_unless_interrupted(const std::exception_ptr& error, bool is_complete) {
    try {
        if (error) std::rethrow_exception(error);
        if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    } catch (const py::error_already_set& raised) {
        if (is_complete || !raised.matches(PyExc_KeyboardInterrupt)) throw;
    } catch (const AgentFailure&) {
        if (PyErr_ExceptionMatches(PyExc_KeyboardInterrupt) == 0) throw;
        PyErr_Clear();
    }
}

py::tuple run(std::vector<Setup> setups, const PythonContrasts& contrasts, uint64_t seed,
              uint64_t first_deal, uint64_t deals, int threads, bool keep_rows,
              const py::object& progress) {
    LongCall call;
    Job job{std::move(setups), to_contrasts(contrasts), seed, first_deal, deals, threads};
    std::list<KeptRows> kept;
    for (const Setup& setup : job.setups) {
        if (keep_rows) job.rows.push_back(kept.emplace_back(setup, deals).rows);
    }

    const bool keeps_gil = job.runs_python();
    const Progress report = [&](uint64_t finished) {
        const py::gil_scoped_acquire acquire;
        if (keeps_gil) yield_gil();
        raise_if_interrupted();
        if (!progress.is_none()) call_python(progress, py::make_tuple(finished));
    };
    JobResult result = call.run(keeps_gil, [&] { return run_job(job, call.stop(), report); });
    raise_if_shut_down();
    raise_unless_interrupted(result.error, result.sums.deals() == deals);

    py::list rows;
    for (KeptRows& each : kept) rows.append(each.first(result.sums.deals()));
    return py::make_tuple(std::move(result.sums), rows, result.threads);
}

}  // namespace

void bind_runs(py::module_& module) {
    py::class_<Setup>(module, "Setup")
        .def(py::init(&native_setup), "game"_a, "agents"_a, py::kw_only(), "start"_a = py::none(),
             "first_action"_a = py::none(), "simd"_a = false, "probe"_a = "nothing",
             "traced_rounds"_a = 30, "branches"_a = 0, "cards"_a = Fields())
        .def_static("foreign", &foreign_setup)
        .def("simd_obstacle", &Setup::simd_obstacle);

    module.def("run", &run, "setups"_a, "contrasts"_a, py::kw_only(), "seed"_a, "first_deal"_a,
               "deals"_a, "threads"_a, "keep_rows"_a = false, "progress"_a = py::none());
}

}  // namespace boardsim
