// Streams, games and states.
#include <array>
#include <utility>

#include "bindings/bindings.hpp"
#include "engine/levels.hpp"

namespace py = pybind11;
using namespace py::literals;

namespace boardsim {
namespace {

uint32_t checked_below(Stream& stream, py::handle bound) {
    constexpr int64_t kLargest = int64_t{1} << 32;
    const Py_ssize_t n = PyIndex_Check(bound.ptr()) ? PyNumber_AsSsize_t(bound.ptr(), nullptr) : 0;
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    if (n < 1 || n > kLargest) throw py::value_error("below(n) needs an integer from 1 to 2**32");
    return stream.below(n);
}

void bind_stream(py::module_& module) {
    py::class_<Stream>(module, "Stream")
        .def(py::init([](const std::array<uint32_t, 4>& words) { return Stream{words}; }))
        .def_static("for_chance",
                    [](uint64_t seed, uint64_t deal) { return DealKey(seed, deal).chance(); })
        .def_static(
            "for_seat",
            [](uint64_t seed, uint64_t deal, uint8_t seat, uint64_t moment) {
                return DealKey(seed, deal).seat(Seat{seat}, moment);
            },
            "seed"_a, "deal"_a, "seat"_a, "moment"_a = 0)
        .def("word", &Stream::word)
        .def("words", [](const Stream& stream) { return stream.state; })
        .def("below", &checked_below, "n"_a)
        .def("random", &Stream::random)
        .def("resample_key", &Stream::resample_key);
}

void bind_state(py::module_& module) {
    py::classh<AnyState>(module, "State")
        .def("copy", &AnyState::copy)
        .def_property_readonly("player", &AnyState::player)
        .def_property_readonly("round", &AnyState::round)
        .def_property_readonly("is_over", &AnyState::is_over)
        .def_property_readonly("cut_short", &AnyState::cut_short)
        .def_property_readonly("awaits_chance", &AnyState::awaits_chance)
        .def("winners", &AnyState::winners)
        .def("rewards", &AnyState::rewards)
        .def("score_parts",
             [](const AnyState& state) {
                 py::list parts;
                 for (const Seat seat : Each<Seat>(state.players()))
                     parts.append(state.score_parts(seat));
                 return parts;
             })
        .def("legal_actions", &AnyState::legal_actions)
        .def("try_apply", &AnyState::try_apply)
        .def("settle_chance", &AnyState::settle_chance)
        .def("draw", &AnyState::draw)
        .def("chance_weights", &AnyState::chance_weights)
        .def("apply_chance", &AnyState::apply_chance)
        .def("resample", &AnyState::resample)
        .def("redraw_future", &AnyState::redraw_future)
        .def("observation", &AnyState::observation)
        .def("position", &AnyState::position)
        .def("hidden", &AnyState::hidden)
        .def("restore_hidden", &AnyState::restore_hidden);
}

}  // namespace

void bind_games(py::module_& module) {
    bind_stream(module);
    bind_state(module);

    py::classh<AnyGame>(module, "Game")
        .def_property_readonly("num_actions", &AnyGame::num_actions)
        .def_property_readonly("score_parts", &AnyGame::score_parts)
        .def_property_readonly("features", &AnyGame::features)
        .def_property_readonly("filters", &AnyGame::filters)
        .def_property_readonly("observation_parts", &AnyGame::observation_parts)
        .def("win_of",
             [](const AnyGame& game, uint8_t winners, int seat) {
                 require(seat >= 0 && seat < game.players(), "there is no such seat");
                 return game.payoffs().win_of(winners, Seat{seat});
             })
        .def("new_state", &AnyGame::new_state)
        .def("load_state", &AnyGame::load_state)
        .def("make_agent", &AnyGame::make_agent)
        .def("score_sheet", &AnyGame::score_sheet);

    module.def("cpu_levels", &cpu_levels);
    module.def("make_game", &make_game);
}

}  // namespace boardsim
