/** @file
 * Probes: all that shaping knows of the world. A space gives one, a mesh gives one, and a game can
 * wrap its own shape cast.
 */
#ifndef WEND_PROBE_H
#define WEND_PROBE_H

#include "wend/base.h"

WEND_BEGIN_C

/** A position, with the floor that it is on. */
typedef struct wend_spot {
    wend_vec2 position; /**< Where. */
    uint32_t place;     /**< A token that only the probe's owner reads, or 0 if not yet known. */
} wend_spot;

/** Declared ahead, because its callbacks take it. */
typedef struct wend_probe wend_probe;

/** Questions about one agent in one world. Each callback gets the probe, and so its context. */
struct wend_probe {
    uint32_t tag;       /**< ::WEND_TAG. */
    float radius;       /**< The agent's radius. Default 0. */
    float unit;         /**< The length that shaping treats as one cell. Default 1. */
    void *context;      /**< For the callbacks. */
    const void *detail; /**< A second pointer for the callbacks. A space keeps its filter here. */

    /** Can the agent go straight from `a` to `b`? They may be equal. Required without `walk`. */
    bool (*is_clear)(const wend_probe *probe, wend_vec2 a, wend_vec2 b);

    /** Optional: what a clear segment costs. Without it, cost is length. */
    double (*cost)(const wend_probe *probe, wend_vec2 a, wend_vec2 b);

    /** Optional: the distance from `point` to the nearest wall, or `limit` if that is less. The
     * agent's radius is not taken off. */
    float (*room)(const wend_probe *probe, wend_vec2 point, float limit);

    /** Optional, for worlds where floors overlap, and then used in place of `is_clear` and `cost`.
     * Can the agent go straight from `from` to `to`, arriving on the floor of `to->place`? If that
     * is 0, any floor will do and the callback fills it in. It stores the cost unless `cost` is
     * null. Paths shaped over such a probe need marks, which carry each point's place. */
    bool (*walk)(const wend_probe *probe, wend_spot from, wend_spot *to, double *cost);
};

/** A probe with no callbacks, for the game to fill. */
static inline wend_probe wend_default_probe(void) {
    wend_probe probe = WEND_ZERO;
    probe.tag = WEND_TAG;
    probe.unit = 1;
    return probe;
}

WEND_END_C

#endif
