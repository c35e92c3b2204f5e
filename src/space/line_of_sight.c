/* The line-of-sight tests that the rest of the library calls. space/capsule.h has the geometry. */
#include "space/line_of_sight.h"

/* Returns the side of the grid that a capsule crosses, as a box of the cells beyond it. */
static wend_box crossed_side(const wend_space *space, wend_dvec2 a, wend_dvec2 b, double radius) {
    int width = space->width, height = space->height;
    if (wend_mind(a.x, b.x) < radius) return (wend_box){-1, 0, -1, height - 1};
    if (wend_maxd(a.x, b.x) + radius > width) return (wend_box){width, 0, width, height - 1};
    int y = wend_mind(a.y, b.y) < radius ? -1 : height;
    return (wend_box){0, y, width - 1, y};
}

bool wend_sweep_cells(const wend_space *space, wend_dvec2 a, wend_dvec2 b, double radius,
                      wend_box *wall) {
    wend_stroke stroke = wend_stroke_between(wend_pair_from(a), wend_pair_from(b));
    if (wend_is_capsule_inside(space, stroke, radius))
        return wend_sweep_capsule(space, stroke, &(wend_disc){radius, radius}, wall) !=
               WEND_FIT_BLOCKED;
    if (wall) *wall = crossed_side(space, a, b, radius);
    return false;
}

bool wend_is_barely_clear(const wend_space *space, wend_vec2 a, wend_vec2 b,
                          bool is_blocked_as_rounded) {
    const wend_grid_transform *transform = &space->transform;
    wend_dvec2 from = wend_to_cells(transform, a), to = wend_to_cells(transform, b);
    if (!is_blocked_as_rounded && wend_sweep_cells(space, from, to, space->radius, NULL))
        return true;
    /* Far from the origin, rounding to floats can move a node where the agent only just fits too
     * near to a wall. So try again with that rounding undone. */
    wend_dvec2 exact_from = wend_to_cells_exact(transform, a),
               exact_to = wend_to_cells_exact(transform, b);
    bool is_same = from.x == exact_from.x && from.y == exact_from.y && to.x == exact_to.x &&
                   to.y == exact_to.y;
    return !is_same && wend_sweep_cells(space, exact_from, exact_to, space->radius, NULL);
}

bool wend_line_of_sight(const wend_space *space, wend_vec2 a, wend_vec2 b) {
    return wend_fit_segment(space, a, b) != WEND_FIT_BLOCKED;
}
