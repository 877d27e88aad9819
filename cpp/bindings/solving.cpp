// Solving a designer's game.
#include <chrono>

#include "bindings/interpreter.hpp"
#include "engine/any_game.hpp"
#include "kit/tools.hpp"

namespace py = pybind11;
using namespace py::literals;

namespace boardsim {
namespace {

// Returns the solution as a dict, or the number of its obstacle.
py::object solve(const AnyGame& game, int64_t most_moves) {
    LongCall call;
    Stop& stop = call.stop();
    // Taking the GIL from a busy thread takes milliseconds, so it is not done at every poll.
    stop.set_poll([&stop, next = std::chrono::steady_clock::now()]() mutable {
        if (stop.is_requested() || std::chrono::steady_clock::now() < next) return;
        next = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
        const py::gil_scoped_acquire acquire;
        raise_if_interrupted();
    });
    try {
        const Solution found =
            call.run(game.runs_python(), [&] { return solve_kit_game(game, most_moves, stop); });
        const auto entries = std::as_bytes(std::span(found.book->entries));
        const auto by_seat = [&](const auto& all) {
            return std::vector(all.begin(), all.begin() + game.players());
        };
        return py::dict(
            "method"_a = found.method, "win_share"_a = by_seat(found.win_share),
            "mean_score"_a = by_seat(found.mean_score), "error"_a = found.error,
            "positions"_a = found.positions, "has_proofs"_a = found.book->has_proofs,
            "book"_a = py::bytes(reinterpret_cast<const char*>(entries.data()), entries.size()));
    } catch (const Unsolved& unsolved) {
        raise_if_shut_down();
        return py::int_(static_cast<int>(unsolved.obstacle));
    }
}

Book read_book(std::string_view bytes, bool has_proofs) {
    Book book{std::vector<Book::Entry>(bytes.size() / sizeof(Book::Entry)), has_proofs};
    std::copy_n(bytes.begin(), book.entries.size() * sizeof(Book::Entry),
                reinterpret_cast<char*>(book.entries.data()));
    return book;
}

}  // namespace

void bind_solving(py::module_& module) {
    py::classh<Book>(module, "Book").def(py::init(&read_book));
    module.def("solve", &solve);
}

}  // namespace boardsim
