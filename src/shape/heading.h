/* The state of the stage that joins a curve to its headings. heading.c describes the algorithm. */
#ifndef WEND_SHAPE_HEADING_H
#define WEND_SHAPE_HEADING_H

#include "shape/stage.h"

enum { WEND_MAX_SPLICE_POINTS = 200 };

/* New points for one end of a path, in the order of walking. */
typedef struct wend_splice {
    int dropped; /* they replace this many points next to the end */
    int count;
    bool turns_in_place;
    wend_spot spots[WEND_MAX_SPLICE_POINTS];
} wend_splice;

typedef struct wend_heading_joiner {
    wend_stage stage;
    wend_splice splices[2]; /* at the start, and at the end */
    int end;                /* which of them is being looked for, or 2 once both are known */
    double radius;          /* the turning radius to try next */
} wend_heading_joiner;

extern const wend_stage_steps wend_heading_steps;

static inline bool wend_has_heading(wend_vec2 heading) {
    return heading.x != 0 || heading.y != 0;
}

#endif
