# The agent of python_agent.py in Cython, which plays on all cores. run_cython_agent.py builds it.

from boardsim_agent cimport MAX_ITEMS, Api, Rng, State, make_agent

cdef enum:
    COLORS = 5
    LINES = 5


cdef int choose(const Api* api, const State* state, Rng* rng) except -1 nogil:
    cdef int actions[MAX_ITEMS]
    cdef int piles[MAX_ITEMS]
    cdef int in_lines[MAX_ITEMS]
    cdef int count = api.legal_actions(state, actions, MAX_ITEMS)
    # The center follows the factories, as it does in the actions' numbers.
    cdef int in_factories = api.read(state, "factories", piles, MAX_ITEMS)
    if in_factories < 0:
        with gil:
            raise ValueError("this agent plays only Azul")
    api.read(state, "center", piles + in_factories, COLORS)
    api.read(state, "line_counts", in_lines, MAX_ITEMS)
    cdef int* own_lines = in_lines + LINES * api.player(state)
    cdef int sources = in_factories // COLORS + 1

    cdef int i, color, source, line, taken, kept, value
    cdef int best = -1000
    cdef int ties = 0
    for i in range(count):
        line = actions[i] % 6
        source = actions[i] // 6 % sources
        color = actions[i] // 6 // sources
        taken = piles[COLORS * source + color]
        kept = min(taken, line + 1 - own_lines[line]) if line < LINES else 0
        value = kept - (taken - kept)
        if value > best:
            best, ties = value, 0
        if value == best:
            actions[ties] = actions[i]
            ties += 1
    return actions[api.below(rng, ties)]


agent = make_agent(choose)
