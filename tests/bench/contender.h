/* The pathfinders that the grid benchmark compares, all under one movement rule: eight ways, no
 * corner cutting, and a move pays half its length to each cell. */
#ifndef WEND_BENCH_CONTENDER_H
#define WEND_BENCH_CONTENDER_H

#include "scenario_set.h"

WEND_BEGIN_C

/* What one contender did on one scenario set. */
typedef struct outing {
    double *times; /* of each trip, in microseconds; given by the caller */
    double prepare_us;
    double bytes;    /* 0 if unknown */
    double expanded; /* a trip, or 0 if unknown */
    int wrong;       /* answers that are not optimal */
} outing;

typedef struct contender contender;

struct contender {
    const char *name;
    void (*run)(const contender *self, const scenario_set *level, outing *result);
    wend_method method;
    int landmarks;
};

void run_wend(const contender *self, const scenario_set *level, outing *result);

/* Times wend_plan(), from query to finished curve, at a radius of 0.4. A curve that is blocked is
 * wrong. */
void run_plan(const contender *self, const scenario_set *level, outing *result);

void run_libtcod(const contender *self, const scenario_set *level, outing *result);
void run_boost(const contender *self, const scenario_set *level, outing *result);

/* The cost of a step between neighbouring cells, or 0 if it is not allowed. */
static inline double step_cost(const scenario_set *level, int x, int y, int to_x, int to_y) {
    const uint8_t *row = level->terrain + y * level->width;
    const uint8_t *to_row = level->terrain + to_y * level->width;
    if (!row[x] || !row[to_x] || !to_row[x] || !to_row[to_x]) return 0;
    return (x != to_x && y != to_y ? 1.4142135623730951 : 1) * (row[x] + to_row[to_x]) / 2;
}

WEND_END_C

#endif
