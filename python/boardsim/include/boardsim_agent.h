/* The C interface for agents, version 1. docs/spec/agent-interface.md describes it.
 *
 * Later versions only add functions at the end of the table, and raise its version. */
#ifndef BOARDSIM_AGENT_H
#define BOARDSIM_AGENT_H

#include <stdint.h>

#define BOARDSIM_AGENT_VERSION 1
/* An agent is a Python capsule of this name that points to a boardsim_choose. */
#define BOARDSIM_AGENT_CAPSULE "boardsim.agent.v1"
/* No position of a built-in game has more legal actions, and no field more numbers. */
#define BOARDSIM_MAX_ITEMS 512

typedef struct boardsim_state boardsim_state;
typedef struct boardsim_rng boardsim_rng;

typedef struct boardsim_api {
    uint32_t version;

    int (*players)(const boardsim_state* state);
    int (*player)(const boardsim_state* state); /* -1 once the game is over */
    int (*round)(const boardsim_state* state);
    int32_t (*score)(const boardsim_state* state, int seat); /* 0 for a seat that is not there */
    /* These two write up to `capacity` items, and return how many there are. */
    int (*legal_actions)(const boardsim_state* state, int* actions, int capacity);
    int (*read)(const boardsim_state* state, const char* field, int* numbers, int capacity); /* or -1 */

    /* Copies are for looking ahead. Each must be released. */
    boardsim_state* (*copy)(const boardsim_state* state);
    int (*apply)(boardsim_state* state, int action); /* 0, or -1 for an illegal action */
    void (*resample)(boardsim_state* state, uint64_t seed);
    void (*release)(boardsim_state* state);

    uint32_t (*below)(boardsim_rng* rng, uint32_t n);
    double (*random)(boardsim_rng* rng);
} boardsim_api;

/* Returns a legal action, or -1 on failure. Several threads call it at once, without the GIL. */
typedef int (*boardsim_choose)(const boardsim_api* api, const boardsim_state* state, boardsim_rng* rng);

#endif
