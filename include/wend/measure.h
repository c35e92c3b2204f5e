/** @file
 * Measures of any path: how long, how dear, how sharp and how near to walls it is.
 */
#ifndef WEND_MEASURE_H
#define WEND_MEASURE_H

#include "wend/path.h"
#include "wend/probe.h"

WEND_BEGIN_C

/** What wend_measure() finds. Links are left out: they have no length or cost, and make no turn. */
typedef struct wend_measures {
    double length;          /**< Of all legs. */
    double cost;            /**< As the probe says. A blocked leg counts as its length. */
    int blocked_legs;       /**< Legs that the probe refuses. */
    int turning_points;     /**< Inner points where the heading changes, by more than rounding to
                                 floats explains. A repeated point counts once. */
    double largest_turn;    /**< At one of those, in radians from 0 to pi. */
    double tightest_radius; /**< The least, over the inner points, of one cell divided by the angle
                                 between the chords to one cell of path before and after. So extra
                                 points cannot flatter it. Infinite for a straight path. */
    double least_clearance; /**< From the path to the nearest wall, too high by at most 1/1024 cell.
                                 The agent's radius is not taken off. -1 for an empty path, or
                                 without the probe's `room`. */
} wend_measures;

/** Measures a path. `probe` may be null: a cell is then 1 long, cost is length, and nothing is
 * blocked. ::WEND_TOO_LARGE if the clearance of over 2^28 cells of path would have to be found. */
WEND_API wend_status wend_measure(const wend_probe *probe, const wend_path *path,
                                  wend_measures *measures);

WEND_END_C

#endif
