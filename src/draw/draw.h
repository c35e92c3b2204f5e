/* What the drawing functions share. */
#ifndef WEND_DRAW_DRAW_H
#define WEND_DRAW_DRAW_H

#include "base/arithmetic.h"
#include "wend/draw.h"

/* Checks that the renderer is initialised, and that its view's minimum does not exceed its
 * maximum. */
wend_status wend_check_draw(const wend_draw *draw);

/* Returns the pen for ground of this cost, which must be at least 1. */
wend_pen wend_cost_pen(double cost);

static inline bool wend_draw_shows(const wend_draw *draw, wend_layer layer) {
    return !(draw->hidden_layers >> layer & 1);
}

/* These two skip hidden layers and missing callbacks. */
void wend_draw_polyline(const wend_draw *draw, wend_layer layer, const wend_vec2 *points,
                        int count);
void wend_draw_dot(const wend_draw *draw, wend_layer layer, wend_vec2 position);

#endif
