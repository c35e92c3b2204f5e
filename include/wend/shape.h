/** @file
 * Shaping: from a raw path to key points, and from key points to a curve.
 *
 * What holds for every stage:
 * - It takes any polyline, also an empty one or one that Wend did not make, and never allocates.
 * - The ends, pinned points and links stay as they are, with their marks. An output without marks
 *   gets the same points, but a probe with `walk` needs marks on all but the final curve.
 * - With a probe, each new leg is tested as the very floats that are written. A leg of the input
 *   that the probe refuses, such as the way out of a wall, stays one leg with both its ends.
 * - After ::WEND_SHORT_BUFFER, `out->needed` is the capacity to come back with, and a path that
 *   `out` held is intact. For that, a stage runs twice if `out` holds a path and is smaller than
 *   the stage's bound. Set `out->count` to 0 to spare it the first run.
 * - "In place" means that `in` and `out` have the same `points`. Any other overlap is an error.
 */
#ifndef WEND_SHAPE_H
#define WEND_SHAPE_H

#include "wend/path.h"
#include "wend/probe.h"

WEND_BEGIN_C

#define WEND_MAX_PASSES 32        /**< The most passes of blending. */
#define WEND_MAX_POINTS 268435456 /**< The most points that a stage writes: 2^28. */

/** How a curve should look. */
typedef struct wend_style {
    uint32_t tag;         /**< ::WEND_TAG. */
    float segment_length; /**< The spacing of the curve's points. Bends widen in proportion.
                               Default 0, which means the probe's unit: one cell. */
    float strength;       /**< Of blending, from 0 (only interpolate) to 1. Default 0.8. */
    int passes;           /**< Of blending, from 0 (only interpolate) to ::WEND_MAX_PASSES. Bends
                               widen with the square root. Default 4. */
    bool tighten;         /**< For the calls of plan.h: run wend_tighten() too. Default false. */
    bool keys_only;       /**< For the calls of plan.h: stop before wend_smooth(). Default false. */
} wend_style;

/** A point to a cell, and bends some eight cells long. */
static inline wend_style wend_default_style(void) {
    wend_style style = WEND_ZERO;
    style.tag = WEND_TAG;
    style.strength = 0.8f;
    style.passes = 4;
    return style;
}

/** Drops points until none is left that the agent could skip, going straight and at no more cost.
 * (A path that doubles back on itself round more than 64 bends may keep some.)
 *
 * Works in place. A capacity of `in->count` is always enough. */
WEND_API wend_status wend_simplify(const wend_probe *probe, const wend_path *in, wend_path *out);

/** Pulls key points taut, as far as is clear and costs less: it slides corners up to the walls,
 * splits those that go round two places, and drops those that become needless. The result hugs
 * walls, where wend_simplify() keeps to the input's points.
 *
 * Works in place. `out` needs room for each corner twice: `2 * in->count` is always enough. */
WEND_API wend_status wend_tighten(const wend_probe *probe, const wend_path *in, wend_path *out);

/** Turns key points into a curve that keeps their clearance and costs at most 1.05 times as much.
 *
 * Corners swing wide where there is room, and are rounded as far as the walls allow. Away from
 * corners, legs stay straight. A pinned corner stays sharp.
 *
 * Does not work in place. ::WEND_TOO_LARGE if the bound below is over ::WEND_MAX_POINTS. */
WEND_API wend_status wend_smooth(const wend_probe *probe, const wend_style *style,
                                 const wend_path *in, wend_path *out);

/** A capacity that is always enough for wend_smooth(), without a call to the probe: a point for
 * each segment length and some twenty for each corner. 0 if wend_smooth() would refuse these. */
WEND_API int wend_smooth_bound(const wend_probe *probe, const wend_style *style,
                               const wend_path *in);

/** Drops points of a curve that lie within `tolerance` of a straight line between others, for small
 * buffers and network packets. With 0, only collinear points go. `probe` may be null; with one, no
 * new leg is blocked, or dearer by more than 0.01%.
 *
 * Works in place. A capacity of `in->count` is always enough. */
WEND_API wend_status wend_thin(const wend_probe *probe, float tolerance, const wend_path *in,
                               wend_path *out);

/** Cuts each leg into equal parts of about `segment_length`, which must be over 0. What is left
 * over of one leg counts towards the next, and the input's points stay.
 *
 * Does not work in place. ::WEND_TOO_LARGE if it would give over ::WEND_MAX_POINTS. */
WEND_API wend_status wend_interpolate(float segment_length, const wend_path *in, wend_path *out);

/** Moves each point in turn towards the middle of its neighbours, by the share `strength` (0 to 1),
 * and does so `passes` times (0 to ::WEND_MAX_PASSES). It knows no walls and may cut through them:
 * wend_smooth() is the safe way.
 *
 * Works in place. `out` needs a capacity of `in->count`. */
WEND_API wend_status wend_blend(float strength, int passes, const wend_path *in, wend_path *out);

WEND_END_C

#endif
