/* Snaps a start where the agent does not fit, for `walk_out`: see space/escape.c. */
#ifndef WEND_SPACE_ESCAPE_H
#define WEND_SPACE_ESCAPE_H

#include "space/nearest.h"

typedef enum wend_escape_phase {
    WEND_ESCAPE_MEASURING,     /* how far is the nearest cell that is no wall? */
    WEND_ESCAPE_NEAR_SIDE,     /* the nearest node that is about that deep in the wall */
    WEND_ESCAPE_ANY_SIDE,      /* failing that, the nearest on any side of the wall */
    WEND_ESCAPE_OTHER_REGIONS, /* the nearest in each other region */
    WEND_ESCAPE_OVER
} wend_escape_phase;

typedef struct wend_escape {
    const wend_space *space;
    wend_dvec2 start; /* in cells */
    wend_escape_phase phase;
    double wall_depth; /* how much of a way out by the near side may be in the wall */
    wend_nearest_scan nearest;
    int64_t work;
    /* The ends of the ways out, each in a region of its own. The first is the one to take unless it
     * leads nowhere, and is known from WEND_ESCAPE_OTHER_REGIONS on. */
    wend_snaps exits;
} wend_escape;

void wend_escape_begin(wend_escape *escape, const wend_space *space, wend_vec2 position);

/* Does a little of the work, and returns how many units that was. The phase must not be over. */
int64_t wend_escape_step(wend_escape *escape);

/* After an edit, returns true if the straight line from a position to a node still crosses no wall
 * but the one that it starts in. */
bool wend_is_still_way_out(const wend_space *space, wend_vec2 position, wend_vec2 node);

#endif
