// The base class of a native State. Its four members are all that a loop over one game calls, so
// they use Python's own C interface, which costs far less than a call through pybind11.
#include <array>
#include <iterator>
#include <utility>

#include "bindings/bindings.hpp"
#include "engine/any_state.hpp"

namespace py = pybind11;

namespace boardsim {
namespace {

struct Stepping {
    PyObject head;
    PyObject* owner;  // a _core.State, which keeps `state` alive
    AnyState* state;
};

Stepping& stepping(PyObject* self) { return *reinterpret_cast<Stepping*>(self); }

template <class Work>
PyObject* with_state(PyObject* self, const Work& work) {
    AnyState* const state = stepping(self).state;
    if (state == nullptr) {
        PyErr_SetString(PyExc_AttributeError, "this state holds no position");
        return nullptr;
    }
    try {
        return work(*state);
    } catch (py::error_already_set& raised) {
        raised.restore();
        return nullptr;
    } catch (const GameFailure& failure) {
        set_error(failure);
        return nullptr;
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_ValueError, error.what());
        return nullptr;
    }
}

PyObject* get_inner(PyObject* self, void*) {
    return with_state(self, [self](AnyState&) { return Py_NewRef(stepping(self).owner); });
}

int set_inner(PyObject* self, PyObject* owner, void*) {
    if (owner == nullptr || !py::isinstance<AnyState>(owner)) {
        PyErr_SetString(PyExc_TypeError, "a state needs a native position");
        return -1;
    }
    try {
        stepping(self).state = py::handle(owner).cast<AnyState*>();
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_TypeError, error.what());
        return -1;
    }
    Py_XDECREF(std::exchange(stepping(self).owner, Py_NewRef(owner)));
    return 0;
}

PyObject* get_is_over(PyObject* self, void*) {
    return with_state(self, [](AnyState& state) { return PyBool_FromLong(state.is_over()); });
}

PyObject* get_player(PyObject* self, void*) {
    return with_state(self, [](AnyState& state) {
        return PyLong_FromLong(state.is_over() ? -1 : int{state.player()});
    });
}

PyObject* new_number(int action) {
    // Kept for good, which saves a call for each legal action.
    static std::array<PyObject*, 1024> made{};
    if (action >= std::ssize(made)) return PyLong_FromLong(action);
    if (made[action] == nullptr) made[action] = PyLong_FromLong(action);
    Py_XINCREF(made[action]);
    return made[action];
}

PyObject* list_actions(PyObject* self, PyObject*) {
    return with_state(self, [](AnyState& state) -> PyObject* {
        std::array<int, kMostLegalActions> few;
        const int count = state.list_actions(few);
        const auto many = count > kMostLegalActions ? state.legal_actions() : std::vector<int>();
        const int* const actions = many.empty() ? few.data() : many.data();
        PyObject* list = PyList_New(count);
        for (int i = 0; list != nullptr && i < count; ++i) {
            PyObject* const number = new_number(actions[i]);
            PyList_SET_ITEM(list, i, number);
            if (number == nullptr) Py_CLEAR(list);
        }
        return list;
    });
}

PyObject* apply_action(PyObject* self, PyObject* action) {
    return with_state(self, [=](AnyState& state) {
        int overflow = 0;
        if (PyLong_CheckExact(action) &&
            state.try_apply(PyLong_AsLongLongAndOverflow(action, &overflow))) {
            state.settle_chance();
            return Py_NewRef(Py_None);
        }
        // Python reads names and NumPy's integers, and words the complaints.
        return PyObject_CallMethod(self, "_apply_slowly", "(O)", action);
    });
}

void free_stepping(PyObject* self) {
    PyTypeObject* const type = Py_TYPE(self);
    Py_XDECREF(stepping(self).owner);
    type->tp_free(self);
    Py_DECREF(type);
}

}  // namespace

void bind_stepping(py::module_& module) {
    static std::array<PyMethodDef, 3> methods{{
        {"legal_actions", list_actions, METH_NOARGS, "See State.legal_actions."},
        {"apply", apply_action, METH_O, "See State.apply."},
    }};
    static std::array<PyGetSetDef, 4> properties{{
        {"_inner", get_inner, set_inner, nullptr, nullptr},
        {"is_over", get_is_over, nullptr, "See State.is_over.", nullptr},
        {"player", get_player, nullptr, "See State.player.", nullptr},
    }};
    static std::array<PyType_Slot, 4> slots{{
        {Py_tp_methods, methods.data()},
        {Py_tp_getset, properties.data()},
        {Py_tp_dealloc, reinterpret_cast<void*>(free_stepping)},
    }};
    static PyType_Spec spec{"boardsim._core.Stepping", sizeof(Stepping), 0,
                            Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots.data()};
    module.attr("Stepping") = py::reinterpret_steal<py::object>(PyType_FromSpec(&spec));
}

}  // namespace boardsim
