// Designers' games.
#include <algorithm>
#include <utility>

#include "bindings/interpreter.hpp"
#include "engine/any_game.hpp"
#include "kit/methods.hpp"

namespace py = pybind11;

namespace boardsim {
namespace {

// The last owner of the methods may be a thread without the GIL.
void delete_with_gil(const Methods* methods) {
    const py::gil_scoped_acquire acquire;
    delete methods;
}

void copy_back(const py::handle& list, std::span<int64_t> numbers) {
    const auto given = list.cast<Numbers>();
    require(given.size() <= numbers.size(), "a method gave too many numbers");
    std::ranges::copy(given, numbers.begin());
}

// `entry` is the address of compiled code, or a function. That takes the method, the slots, the
// argument and the address of the Chance, and returns its answer, the slots and what it wrote.
std::shared_ptr<AnyGame> kit_game(const Fields& layout, const std::map<std::string, Names>& names,
                                  const py::object& entry, bool queries_write,
                                  const py::function& explain) {
    const std::shared_ptr<Methods> methods(new Methods, delete_with_gil);
    methods->queries_write = queries_write;
    if (py::isinstance<py::int_>(entry)) {
        methods->compiled = reinterpret_cast<Methods::Entry*>(PyLong_AsVoidPtr(entry.ptr()));
    } else {
        methods->interpreted = [function = entry](Method method, std::span<int64_t> slots,
                                                  int64_t argument, std::span<int64_t> io) {
            const bool draws = method == Method::kSetUp || method == Method::kApply;
            const py::tuple answer =
                call_python(function, py::make_tuple(static_cast<int>(method),
                                                     Numbers(slots.begin(), slots.end()), argument,
                                                     draws ? io[0] : 0));
            copy_back(answer[1], slots);
            copy_back(answer[2], io);
            return answer[0].cast<int64_t>();
        };
    }
    methods->report = [tell = explain](const Fault& fault, std::optional<uint64_t> deal) {
        Stream stream = fault.chance;
        Chance chance{stream};
        tell(fault.complaint, static_cast<int>(fault.method), fault.slots, fault.argument,
             reinterpret_cast<intptr_t>(&chance), deal, fault.is_guessed);
    };
    return make_kit_game(layout, names, methods);
}

int64_t kit_draw(const py::int_& chance, int64_t first, int64_t count, const Numbers& weights) {
    require(weights.empty() || std::ssize(weights) == count, "each outcome needs a weight");
    return Chance::draw(static_cast<Chance*>(PyLong_AsVoidPtr(chance.ptr())), first, count,
                        weights.empty() ? nullptr : weights.data(), 1);
}

}  // namespace

void set_error(const GameFailure& failure) {
    try {
        failure.report(failure.deal);
        py::set_error(PyExc_ValueError, failure.what());
    } catch (py::error_already_set& raised) {
        raised.restore();
    }
}

void bind_kit(py::module_& module) {
    module.def("kit_game", &kit_game);
    module.def("kit_draw", &kit_draw);
    module.attr("KIT_DRAW") = reinterpret_cast<intptr_t>(&Chance::draw);
    module.attr("KIT_SCRATCH") = reinterpret_cast<intptr_t>(&kit_scratch);
    module.attr("KIT_SCRATCH_WORDS") = kScratchWords;
    module.attr("KIT_VERSION") = kKitVersion;
    py::register_local_exception_translator([](std::exception_ptr error) {
        try {
            std::rethrow_exception(std::move(error));
        } catch (const GameFailure& failure) {
            set_error(failure);
        }
    });
}

}  // namespace boardsim
