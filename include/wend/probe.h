/** @file
 * A probe is a set of callbacks for line-of-sight, cost and clearance tests. Simplification and
 * smoothing see the world only through a probe. Spaces and meshes provide probes, and a game can
 * write one that wraps its own physics shape cast.
 */
#ifndef WEND_PROBE_H
#define WEND_PROBE_H

#include "wend/base.h"

WEND_BEGIN_C

/** A position, with the floor that it is on. */
typedef struct wend_spot {
    wend_vec2 position; /**< The position on the ground plane. */
    uint32_t place;     /**< Identifies the floor, or is 0 if unknown. Only the probe interprets
                             it. */
} wend_spot;

/** A forward declaration, because the callbacks take the probe as an argument. */
typedef struct wend_probe wend_probe;

/** Collision queries for one agent in one world. Each callback receives the probe, and can read its
 * context from there. */
struct wend_probe {
    uint32_t tag;       /**< ::WEND_TAG. */
    float radius;       /**< The agent's radius. Default 0. */
    float unit;         /**< The length that shaping treats as one cell. Default 1. */
    void *context;      /**< User data for the callbacks. */
    const void *detail; /**< More user data. A space's probe stores its filter here. */

    /** Returns true if the agent can move in a straight line from `a` to `b`, which may be equal.
     * This callback is required unless `walk` is set. */
    bool (*is_clear)(const wend_probe *probe, wend_vec2 a, wend_vec2 b);

    /** Optional. Returns the cost of a clear segment. If it is null, cost equals length. */
    double (*cost)(const wend_probe *probe, wend_vec2 a, wend_vec2 b);

    /** Optional. Returns the distance from `point` to the nearest wall, or `limit` if that is less.
     * The agent's radius is not subtracted. */
    float (*room)(const wend_probe *probe, wend_vec2 point, float limit);

    /** Optional, for worlds with overlapping floors. If set, it replaces `is_clear` and `cost`.
     *
     * Returns true if the agent can move in a straight line from `from` to `to` and arrive on the
     * floor `to->place`. If `to->place` is 0, any floor is accepted and the callback fills it in.
     * The callback also stores the segment's cost, unless `cost` is null. Paths that are shaped
     * with such a probe need marks, to hold each point's place. */
    bool (*walk)(const wend_probe *probe, wend_spot from, wend_spot *to, double *cost);

    /** Private to Wend. It is how a space's probe speeds shaping up and reports expensive ground.
     * If you replace `is_clear`, `cost` or `walk` in such a probe, it is ignored. */
    const struct wend_probe_tuning *tuning;
};

/** Returns a probe with no callbacks, for the game to fill in. */
static inline wend_probe wend_default_probe(void) {
    wend_probe probe = WEND_ZERO;
    probe.tag = WEND_TAG;
    probe.unit = 1;
    return probe;
}

WEND_END_C

#endif
