/* Measures how far a path could move sideways, which is how a margin is kept. It uses only
 * line-of-sight tests, so it works with any probe, and it sees expensive ground as well as
 * walls. */
#ifndef WEND_SHAPE_SIDE_ROOM_H
#define WEND_SHAPE_SIDE_ROOM_H

#include "shape/stage.h"

/* A short piece of a path. */
typedef struct wend_piece {
    wend_spot middle;
    wend_dvec2 direction; /* a unit vector */
    double half_length;   /* may be 0 */
    int peak;             /* terrain that costs more than this is an obstacle, */
    double mean_cost;     /* or more than this for each unit of length, if the probe has no peaks */
} wend_piece;

/* Returns how far the piece can move to its left, or to its right if `limit` is negative. The
 * result is from 0 to |limit|. */
double wend_side_room(wend_sight *sight, const wend_piece *piece, double limit);

/* Returns true if the leg between the spots `fresh` keeps the style's margin where there is room
 * for it, or at least keeps it as well as `old_leg` between the spots `old`. */
bool wend_leg_keeps_margin(wend_stage *stage, const wend_spot fresh[2], const wend_spot old[2],
                           wend_leg old_leg);

#endif
