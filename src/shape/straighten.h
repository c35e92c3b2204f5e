/* The state of straightening. straighten.c describes the algorithm. */
#ifndef WEND_SHAPE_STRAIGHTEN_H
#define WEND_SHAPE_STRAIGHTEN_H

#include "shape/stage.h"

enum { WEND_BAND_KEYS = 160 };

typedef struct wend_band_key {
    wend_key key;
    /* 1 or -1 if an obstacle holds the key while the path turns that way there. 0 if the key has
     * not been looked at, and may be slack. */
    int side;
} wend_band_key;

/* The keys are in a gap buffer, so that those around the current corner are cheap to replace:
 *
 *      0         1        taut_count     next                        WEND_BAND_KEYS
 *     +---------+--------+--------------+---------+-----------------+
 *     | written |  taut  |     gap      | corner  | the keys ahead  |
 *     +---------+--------+--------------+---------+-----------------+
 */
typedef struct wend_straightener {
    wend_stage stage;
    wend_band_key keys[WEND_BAND_KEYS];
    int taut_count, next;
    int next_index; /* the next input point to read */
    int edits_left; /* each input point allows some edits, so the stage is sure to end */
} wend_straightener;

extern const wend_stage_steps wend_straighten_steps;

#endif
