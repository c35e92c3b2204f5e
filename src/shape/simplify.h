/* The state of the simplifier. simplify.c describes the algorithm. */
#ifndef WEND_SHAPE_SIMPLIFY_H
#define WEND_SHAPE_SIMPLIFY_H

#include "shape/stage.h"

/* This many key points are kept unwritten, because a later one may remove them. */
enum { WEND_PENDING_KEYS = 128 };

typedef struct wend_input_point {
    wend_spot spot;
    int index;
    double cost;  /* along the input, from the start of the section to this point */
    wend_leg run; /* the run that ends here */
} wend_input_point;

typedef struct wend_simplifier {
    wend_stage stage;
    wend_key keys[WEND_PENDING_KEYS]; /* keys[0] has already been written */
    int key_count;
    wend_input_point last_key; /* the latest key point */
    wend_input_point visible;  /* the farthest point so far that is visible from it */
    wend_leg shortcut;         /* the line between the two */
    int peak;                  /* of the input between the two */
    int visible_runs;          /* the number of run ends since last_key that were visible */
    int step_singly_until;     /* the end of a blocked run, which is read one segment at a time */
} wend_simplifier;

extern const wend_stage_steps wend_simplify_steps;

#endif
