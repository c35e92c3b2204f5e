/* The swept-disc test, which search, ray casts and shaping all rely on, and its kin. */
#ifndef WEND_GRID_SWEEP_H
#define WEND_GRID_SWEEP_H

#include "grid/space.h"

/* Can a disc go from a to b, all in cells? The answer is the same from b to a. If not, `wall`
 * (unless null) gets a block of wall in its way, which may lie just outside the grid. */
bool wend_sweep_cells(const wend_space *space, wend_point a, wend_point b, double radius,
                      wend_box *wall);

/* Can the agent go from a to b? Every move of the space passes, also after rounding to floats. */
bool wend_is_clear(const wend_space *space, wend_vec2 a, wend_vec2 b);

/* In cells, from a point to the nearest wall, or `limit` if that is less. */
double wend_room_at(const wend_space *space, wend_point point, double limit);

/* Length times terrain, in world units. Walls count as the cheapest terrain. */
double wend_segment_cost(const wend_space *space, wend_vec2 a, wend_vec2 b);

/* The sum of a filter over the moves between the nodes nearest to a segment, or negative if it
 * blocks one. The filter may be null. */
double wend_segment_toll(const wend_space *space, const wend_filter *filter, wend_vec2 a,
                         wend_vec2 b);

/* What a filter adds to a move, or negative if it blocks it. */
static inline double wend_move_toll(const wend_filter *filter, wend_cell from, wend_cell to) {
    float toll = filter->extra_cost(filter->context, from, to);
    return isfinite(toll) ? toll : WEND_BLOCKED;
}

static inline bool wend_filter_is_sound(const wend_filter *filter) {
    return !filter || filter->extra_cost;
}

#endif
