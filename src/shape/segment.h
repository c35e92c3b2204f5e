/* Line-of-sight and cost tests for one segment, through a probe's public callbacks. This is the
 * only place that chooses between a probe's `walk` and its `is_clear` and `cost`. */
#ifndef WEND_SHAPE_SEGMENT_H
#define WEND_SHAPE_SEGMENT_H

#include "base/vector.h"
#include "wend/probe.h"

#include <float.h>

/* Two costs count as equal if their relative difference is within a float's rounding error. */
#define WEND_COST_EPSILON FLT_EPSILON

/* Returns true if the agent can move in a straight line from `from` to `to`, and stores the cost.
 * Where floors overlap, a spot's `place` tells the probe which floor it is on, or is 0 if that is
 * unknown. This fills in the place of `to`. */
static inline bool wend_probe_segment(const wend_probe *probe, wend_spot from, wend_spot *to,
                                      double *cost) {
    if (probe->walk) {
        wend_spot reached = *to;
        if (!probe->walk(probe, from, &reached, cost)) return false;
        to->place = reached.place;
        return true;
    }
    if (!probe->is_clear(probe, from.position, to->position)) return false;
    *cost = probe->cost ? probe->cost(probe, from.position, to->position)
                        : wend_distance(from.position, to->position);
    return true;
}

static inline bool wend_cost_le(double cost, double other) {
    return cost <= other + other * WEND_COST_EPSILON;
}

/* Returns how far a point of the segment from a to b can appear to lie from it, once all three
 * points have been rounded to floats. */
static inline double wend_rounding_error(wend_vec2 a, wend_vec2 b) {
    double x = wend_maxd(fabsf(a.x), fabsf(b.x)), y = wend_maxd(fabsf(a.y), fabsf(b.y));
    return 2 * FLT_EPSILON * wend_maxd(x, y);
}

/* Rounds a new point to floats. This comes before probing, so that the probe tests exactly the
 * coordinates that will be written. */
static inline wend_spot wend_new_spot(wend_dvec2 position) {
    return (wend_spot){wend_narrow(position), 0};
}

static inline wend_spot wend_spot_between(wend_spot a, wend_spot b, double t) {
    return wend_new_spot(wend_lerp(wend_widen(a.position), wend_widen(b.position), t));
}

#endif
