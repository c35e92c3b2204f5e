/* Line of sight for an agent with a radius, and the distance to the nearest wall. Snapping, ray
 * casts and shaping all rely on this one test. */
#ifndef WEND_SPACE_LINE_OF_SIGHT_H
#define WEND_SPACE_LINE_OF_SIGHT_H

#include "space/capsule.h"

/* Returns true if a disc can move from a to b without touching a wall. All arguments are in cells,
 * and the answer is the same from b to a. Otherwise, unless `wall` is null, it gets a box of wall
 * cells that is in the way, which may lie just outside the grid. */
bool wend_sweep_cells(const wend_space *space, wend_dvec2 a, wend_dvec2 b, double radius,
                      wend_box *wall);

/* Returns true if the agent can move straight from a to b. Every move between two nodes passes this
 * test, even after their positions have been rounded to floats. */
bool wend_line_of_sight(const wend_space *space, wend_vec2 a, wend_vec2 b);

/* The rare cases of wend_fit_segment(): a segment at the grid's edge, or one whose ends are nodes
 * that floats cannot hold. */
bool wend_is_barely_clear(const wend_space *space, wend_vec2 a, wend_vec2 b,
                          bool is_blocked_as_rounded);

WEND_INLINE wend_pair wend_pair_in_cells(const wend_space *space, wend_vec2 position) {
    wend_pair offset =
        wend_pair_sub(wend_pair_widen(position), wend_pair_from(space->transform.origin));
    return wend_pair_mul(offset, wend_pair_both(space->transform.cells_per_unit));
}

/* The test behind wend_line_of_sight(). If the agent fits loosely, it also fits between any two
 * points of the segment after they have been rounded to floats. */
WEND_INLINE wend_fit wend_fit_segment(const wend_space *space, wend_vec2 a, wend_vec2 b) {
    wend_stroke stroke =
        wend_stroke_between(wend_pair_in_cells(space, a), wend_pair_in_cells(space, b));
    bool is_inside = wend_is_capsule_inside(space, stroke, space->disc.wide_radius);
    if (is_inside) {
        wend_fit fit = wend_fit_capsule(space, stroke);
        if (fit != WEND_FIT_BLOCKED || space->has_exact_nodes) return fit;
    }
    return wend_is_barely_clear(space, a, b, is_inside) ? WEND_FIT_TIGHT : WEND_FIT_BLOCKED;
}

/* Returns the distance from a point to the nearest wall, up to `limit`. All are in cells. */
double wend_clearance_at(const wend_space *space, wend_dvec2 point, double limit);

#endif
