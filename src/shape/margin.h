/* The state of the stage that adds a margin. margin.c describes the algorithm. */
#ifndef WEND_SHAPE_MARGIN_H
#define WEND_SHAPE_MARGIN_H

#include "shape/stage.h"

enum { WEND_MAX_GATES = 176 };

/* A line across the input, which the output must pass within the room that it has. */
typedef struct wend_gate {
    wend_spot spot; /* on the input */
    wend_dvec2 left;
    double along;    /* the distance from the start of the section */
    double rooms[2]; /* to the right and to the left */
    double margin;   /* which is less than the style's in and near a narrow gap */
    bool is_closed;  /* true if the path must keep as near to `spot` as the margin allows */
    int next_key;    /* the index of the first input point after `spot` */
    int peak;        /* of the input from the previous gate to this one */
} wend_gate;

typedef struct wend_margin_keeper {
    wend_stage stage;
    wend_gate gates[WEND_MAX_GATES]; /* the last point that was written belongs to gates[0] */
    int gate_count;
    wend_spot anchor; /* that point */

    int index;           /* the leg being measured ends at this input point */
    wend_spot from;      /* its start */
    wend_key to;         /* its end */
    int piece, pieces;   /* the next piece of it, and their number */
    int peak;            /* of the input since the last gate */
    int fixed_index;     /* the next fixed point of the input */
    double done, length; /* from the start of the section to the leg, and to that point */
    bool is_section_read;
} wend_margin_keeper;

extern const wend_stage_steps wend_margin_steps;

#endif
