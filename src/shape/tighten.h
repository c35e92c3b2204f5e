/* The state of tightening. tighten.c describes the algorithm. */
#ifndef WEND_SHAPE_TIGHTEN_H
#define WEND_SHAPE_TIGHTEN_H

#include "shape/stage.h"

typedef struct wend_tightener {
    wend_stage stage;
    int next;                   /* the next input point to read */
    wend_vertex corner;         /* the point before that, as it was read */
    wend_spot before;           /* the last point that was written */
    int section_start, section; /* where the current section starts, in the input and the output */
    int again, end; /* in a section's second round, the output points that are left to read */
} wend_tightener;

/* The output must have room for wend_tighten_bound() points. */
extern const wend_stage_steps wend_tighten_steps;

static inline int wend_tighten_bound(const wend_path *in) {
    return in->count + wend_max(in->count - 2, 0);
}

#endif
