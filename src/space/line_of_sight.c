/* The line-of-sight tests that the rest of the library calls. space/capsule.h has the geometry. */
#include "space/line_of_sight.h"

bool wend_sweep_cells(const wend_space *space, wend_dvec2 a, wend_dvec2 b, double radius,
                      wend_box *wall) {
    wend_stroke stroke = wend_stroke_between(wend_pair_from(a), wend_pair_from(b));
    return wend_sweep_capsule(space, stroke.middle, stroke.half, &(wend_disc){radius, radius},
                              wall) != WEND_FIT_BLOCKED;
}

bool wend_is_clear_unrounded(const wend_space *space, wend_vec2 a, wend_vec2 b) {
    const wend_grid_transform *transform = &space->transform;
    wend_dvec2 from = wend_to_cells(transform, a), to = wend_to_cells(transform, b);
    wend_dvec2 exact_from = wend_to_cells_exact(transform, a),
               exact_to = wend_to_cells_exact(transform, b);
    bool is_same = from.x == exact_from.x && from.y == exact_from.y && to.x == exact_to.x &&
                   to.y == exact_to.y;
    return !is_same && wend_sweep_cells(space, exact_from, exact_to, space->radius, NULL);
}

bool wend_line_of_sight(const wend_space *space, wend_vec2 a, wend_vec2 b) {
    return wend_fit_segment(space, a, b) != WEND_FIT_BLOCKED;
}
