/* A swept-disc test of our own. A disc that moves along a segment covers a capsule, and there is
 * line of sight if the capsule overlaps no wall cell. Unlike a walk along a line of cells, this is
 * exact for any radius and any end points.
 *
 * The broad phase finds the runs of walls that the capsule might overlap, and only those go to the
 * narrow phase in capsule.c. For a short segment it is the bounding box, and is inline here,
 * because most legs of a curve need nothing more. For a long one it is a sweep (space/sweep.h). */
#ifndef WEND_SPACE_CAPSULE_H
#define WEND_SPACE_CAPSULE_H

#include "space/space.h"
#include "space/sweep.h"

/* How a disc fits along a segment. If it fits loosely, it does so with its wide radius too. */
typedef enum wend_fit { WEND_FIT_BLOCKED, WEND_FIT_TIGHT, WEND_FIT_LOOSE } wend_fit;

/* Tests any capsule, in cells. Unless `wall` is null, it gets a box of wall cells that is in the
 * way, which may lie just outside the grid. */
wend_fit wend_sweep_capsule(const wend_space *space, wend_pair middle, wend_pair half,
                            const wend_disc *disc, wend_box *wall);

/* Tests the agent's capsule against the walls in three rows from `top` down. The lowest bit of each
 * row is the cell at `left`. */
wend_fit wend_fit_rows(const wend_space *space, wend_pair middle, wend_pair half,
                       const uint64_t rows[3], int left, int top);

/* Tests the agent's capsule from a to b, which are in cells. */
WEND_INLINE wend_fit wend_fit_capsule(const wend_space *space, wend_pair a, wend_pair b) {
    wend_stroke stroke = wend_stroke_between(a, b);
    wend_pair extent =
        wend_pair_add(wend_pair_abs(stroke.half), wend_pair_both(space->disc.wide_radius));
    wend_pair high = wend_pair_add(stroke.middle, extent),
              low = wend_pair_sub(stroke.middle, extent);
    if (WEND_UNLIKELY(!wend_pair_le(extent, stroke.middle) ||
                      !wend_pair_le(high, wend_pair_from(space->size))))
        return wend_sweep_capsule(space, stroke.middle, stroke.half, &space->disc, NULL);
    int left = (int)wend_pair_x(low), columns = (int)wend_pair_x(high) - left + 1;
    int top = (int)wend_pair_y(low), bottom = (int)wend_pair_y(high);
    if (bottom - top > space->max_box_rows || columns > WEND_NEAR_BITS)
        return wend_sweep_capsule(space, stroke.middle, stroke.half, &space->disc, NULL);

    wend_fit fit = WEND_FIT_LOOSE;
    uint64_t mask = ((uint64_t)1 << columns) - 1;
    do {
        /* Reading a row twice is faster than a loop whose length is unpredictable. */
        const uint64_t *first = wend_line(space->walls, top);
        const uint64_t *second = first + (top < bottom ? space->walls.stride : 0);
        const uint64_t *third = second + (top + 1 < bottom ? space->walls.stride : 0);
        uint64_t rows[3] = {wend_bits_near(first, (uint64_t)left),
                            wend_bits_near(second, (uint64_t)left),
                            wend_bits_near(third, (uint64_t)left)};
        if ((rows[0] | rows[1] | rows[2]) & mask) {
            const uint64_t hits[3] = {rows[0] & mask, top < bottom ? rows[1] & mask : 0,
                                      top + 1 < bottom ? rows[2] & mask : 0};
            wend_fit found = wend_fit_rows(space, stroke.middle, stroke.half, hits, left, top);
            if (found == WEND_FIT_BLOCKED) return found;
            fit = found < fit ? found : fit;
        }
        top += 3;
    } while (WEND_UNLIKELY(top <= bottom));
    return fit;
}

#endif
