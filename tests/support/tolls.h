/* A seeded filter that blocks some moves and charges for others, differently each way. */
#ifndef WEND_TESTS_TOLLS_H
#define WEND_TESTS_TOLLS_H

#include "support/random.h"
#include "wend/wend.h"

typedef struct tolls {
    uint64_t seed;
    float unit; /* each toll is a small multiple of this */
} tolls;

static inline float toll_between(void *context, wend_cell from, wend_cell to) {
    const tolls *gates = context;
    int move = 3 * (to.y - from.y + 1) + to.x - from.x + 1;
    rng r = {gates->seed + ((uint64_t)to.y << 24 | (uint64_t)to.x << 4 | (uint64_t)move)};
    int draw = random_int(&r, 0, 15);
    return draw == 0 ? WEND_MOVE_FORBIDDEN : draw < 4 ? (float)draw * gates->unit : 0;
}

static inline wend_filter tolls_filter(tolls *gates) {
    return (wend_filter){toll_between, gates};
}

#endif
