# Cython's view of boardsim_agent.h, which has the comments.

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int32_t, uint32_t, uint64_t

cdef extern from "boardsim_agent.h" nogil:
    const char* BOARDSIM_AGENT_CAPSULE
    enum:
        BOARDSIM_AGENT_VERSION
        MAX_ITEMS "BOARDSIM_MAX_ITEMS"

    ctypedef struct State "boardsim_state"
    ctypedef struct Rng "boardsim_rng"

    ctypedef struct Api "boardsim_api":
        uint32_t version
        int (*players)(const State* state) noexcept nogil
        int (*player)(const State* state) noexcept nogil
        int (*round)(const State* state) noexcept nogil
        int32_t (*score)(const State* state, int seat) noexcept nogil
        int (*legal_actions)(const State* state, int* actions, int capacity) noexcept nogil
        int (*read)(const State* state, const char* field, int* numbers, int capacity) noexcept nogil
        State* (*copy)(const State* state) noexcept nogil
        int (*apply)(State* state, int action) noexcept nogil
        void (*resample)(State* state, uint64_t seed) noexcept nogil
        void (*release)(State* state) noexcept nogil
        uint32_t (*below)(Rng* rng, uint32_t n) noexcept nogil
        double (*random)(Rng* rng) noexcept nogil

ctypedef int (*Choose)(const Api* api, const State* state, Rng* rng) except -1 nogil

cdef inline object make_agent(Choose choose):
    return PyCapsule_New(<void*>choose, BOARDSIM_AGENT_CAPSULE, NULL)
