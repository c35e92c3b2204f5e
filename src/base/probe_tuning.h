/* What a probe of Wend's own can offer the shaping stages beyond its public callbacks: more detail
 * about a leg, many legs in one call, and a look at the corners of obstacles. A space's probe has a
 * tuning (space/probe.c), and the stages reach it through shape/sight.h. */
#ifndef WEND_BASE_PROBE_TUNING_H
#define WEND_BASE_PROBE_TUNING_H

#include "wend/probe.h"

/* What a test has found out about a leg that is clear. */
typedef struct wend_leg {
    double cost;
    int peak; /* the cost of the most expensive terrain under it, or 0 if the probe cannot tell */
    /* True if the leg has a little clearance to spare. It can then be divided at any points,
     * rounded to floats, and the parts are clear too. */
    bool is_divisible;
    bool is_uniform; /* true if it is known to cost `peak` for each unit of its length */
} wend_leg;

/* A corner of a path, with the points before and after it. Both its legs are clear. */
typedef struct wend_corner {
    wend_vec2 before, at, after;
    int peak; /* terrain that costs more than this counts as an obstacle */
} wend_corner;

enum { WEND_MAX_WRAP_POINTS = 40 };

struct wend_probe_tuning {
    /* A game may copy a probe and replace a callback. The tuning applies only while the probe still
     * has these two. */
    bool (*is_clear)(const wend_probe *probe, wend_vec2 a, wend_vec2 b);
    double (*cost)(const wend_probe *probe, wend_vec2 a, wend_vec2 b);

    /* Gives the same answers as is_clear() and cost(). */
    bool (*test_leg)(const wend_probe *probe, wend_vec2 a, wend_vec2 b, wend_leg *leg);

    /* Tests `count` short legs, of which legs[i] leads from spots[i] to spots[i + 1]. Returns the
     * index of the first that is blocked, or `count`. */
    int (*test_legs)(const wend_probe *probe, const wend_spot *spots, int count, wend_leg *legs);

    /* Proposes points to replace a corner: the shortest line from `before` to `after` that keeps
     * the obstacles inside the corner on the same side. Returns their number, or -1 if there are
     * more than WEND_MAX_WRAP_POINTS. The caller must test the new legs. */
    int (*wrap)(const wend_probe *probe, const wend_corner *corner, wend_vec2 *points);

    /* Returns the last point of the clear leg from a to b up to which the terrain costs the same as
     * at a. `cost` receives that cost. */
    wend_vec2 (*cross_terrain)(const wend_probe *probe, wend_vec2 a, wend_vec2 b, int *cost);
};

#endif
