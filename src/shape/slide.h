/* Moves one corner of a path to where it is cheaper, using nothing but line-of-sight tests. Both
 * straightening and tightening do this. */
#ifndef WEND_SHAPE_SLIDE_H
#define WEND_SHAPE_SLIDE_H

#include "shape/sight.h"

/* A corner, and what has become of it. */
typedef struct wend_slide {
    wend_spot before, after;
    int count; /* 1, or 2 if the corner has been split */
    wend_spot at[2];
    wend_leg legs[3]; /* from `before` to `after` */
} wend_slide;

/* Replaces the corner by `count` points, if their legs are clear, cheaper, and on no costlier
 * terrain. */
bool wend_try_corner(wend_sight *sight, wend_slide *corner, const wend_spot *at, int count);

/* Slides the corner along each of its legs, to within `precision` of the farthest that it can
 * go. */
void wend_slide_corner(wend_sight *sight, wend_slide *corner, double precision);

/* Cuts the tip off the corner, if that saves a cost of at least `min_saving`. */
void wend_split_corner(wend_sight *sight, wend_slide *corner, double precision, double min_saving);

#endif
