/* A swept-disc test of our own. A disc that moves along a segment covers a capsule, and there is
 * line of sight if the capsule overlaps no wall cell. Unlike a walk along a line of cells, this is
 * exact for any radius and any end points.
 *
 * A broad phase finds the runs of walls that the capsule might overlap, and only those go to the
 * narrow phase, wend_fit_run(). For a short segment the broad phase is the bounding box, and for a
 * long one it is a sweep (space/sweep.h). All lengths are in cells. It is all inline, because
 * shaping spends half its time here. */
#ifndef WEND_SPACE_CAPSULE_H
#define WEND_SPACE_CAPSULE_H

#include "space/space.h"
#include "space/sweep.h"

/* How a disc fits along a segment. If it fits loosely, it does so with its wide radius too. */
typedef enum wend_fit { WEND_FIT_BLOCKED, WEND_FIT_TIGHT, WEND_FIT_LOOSE } wend_fit;

/* Where the rule for diagonals allows cutting corners, a segment needs more than this slope to do
 * so. A flatter one runs along the wall and not past its corner. */
#define WEND_MIN_GRAZE_SLOPE (1.0 / 64)

/* Returns true if the rule for diagonals lets a segment touch the cell corner (x, y). One wall at
 * the corner may be cut. WEND_DIAGONALS_ALWAYS also allows two that meet only at the corner. */
static inline bool wend_may_cut_corner(wend_diagonals rule, const wend_bits *walls, wend_pair half,
                                       int x, int y) {
    double run = fabs(wend_pair_x(half)), rise = fabs(wend_pair_y(half));
    if (wend_mind(run, rise) <= WEND_MIN_GRAZE_SLOPE * wend_maxd(run, rise)) return false;
    int falling = wend_bit(*walls, x - 1, y - 1) + wend_bit(*walls, x, y);
    int rising = wend_bit(*walls, x, y - 1) + wend_bit(*walls, x - 1, y);
    return falling + rising == 1 || (rule == WEND_DIAGONALS_ALWAYS && !(falling && rising));
}

/* Returns the squared distance from the origin to a box. */
WEND_INLINE double wend_distance_sq_to_box(wend_pair centre, wend_pair half_size) {
    wend_pair gap =
        wend_pair_max(wend_pair_sub(wend_pair_abs(centre), half_size), wend_pair_both(0));
    return wend_pair_dot(gap, gap);
}

/* Tests a capsule against the rectangle of the cells `first` to `last` in one line of `walls`. */
WEND_INLINE wend_fit wend_fit_run(const wend_space *space, const wend_bits *walls,
                                  wend_stroke stroke, const wend_disc *disc, int first, int last,
                                  int line) {
    wend_pair half = stroke.half,
              size = wend_pair_mul(wend_pair_of(last + 1 - first, 1), wend_pair_both(0.5));
    wend_pair centre = wend_pair_sub(wend_pair_add(wend_pair_of(first, line), size), stroke.middle);
    wend_pair normal = wend_pair_mul(wend_pair_swapped(half), wend_pair_of(-1, 1));
    double length_sq = wend_pair_dot(half, half), side = wend_pair_dot(normal, centre);
    /* This is the distance from the segment's line to the run's nearest corner, times the length of
     * `half`. It is negative if the line crosses the run. */
    double separation = fabs(side) - wend_pair_dot(size, wend_pair_abs(normal));
    wend_pair from_corner = wend_pair_signed(size, wend_pair_mul(normal, wend_pair_both(side)));
    if (WEND_UNLIKELY(space->agent.diagonals >= WEND_DIAGONALS_ONE_CORNER) &&
        separation * separation < disc->radius * disc->radius * length_sq &&
        wend_may_cut_corner(space->agent.diagonals, walls, half,
                            wend_pair_x(from_corner) < 0 ? last + 1 : first,
                            line + (wend_pair_y(from_corner) < 0)))
        return WEND_FIT_TIGHT;

    /* The segment may cross the run, or pass its nearest corner. Otherwise one of its ends is the
     * nearest point. */
    double distance_sq;
    if (separation <= 0 &&
        wend_pair_le(wend_pair_abs(centre), wend_pair_add(size, wend_pair_abs(half))))
        return WEND_FIT_BLOCKED;
    if (separation > 0 &&
        fabs(wend_pair_dot(half, wend_pair_sub(centre, from_corner))) <= length_sq)
        distance_sq = separation * separation / length_sq;
    else
        distance_sq = wend_mind(wend_distance_sq_to_box(wend_pair_sub(centre, half), size),
                                wend_distance_sq_to_box(wend_pair_add(centre, half), size));
    return (wend_fit)((distance_sq >= disc->radius * disc->radius) +
                      (distance_sq >= disc->wide_radius * disc->wide_radius));
}

/* Tests a capsule against each run of walls in `hits`, and lowers `fit` to the worst. Unless `wall`
 * is null, it gets a run that blocks the capsule. */
WEND_INLINE wend_fit wend_fit_hits(const wend_space *space, const wend_bits *walls,
                                   wend_stroke stroke, const wend_disc *disc, wend_hits hits,
                                   wend_fit fit, wend_box *wall) {
    do {
        wend_bit_run run = wend_take_bit_run(&hits.bits);
        int first = hits.x + run.first, last = hits.x + run.last, line = hits.line;
        wend_fit found = wend_fit_run(space, walls, stroke, disc, first, last, line);
        if (found == WEND_FIT_BLOCKED) {
            if (wall)
                *wall = walls == &space->walls ? (wend_box){first, line, last, line}
                                               : (wend_box){line, first, line, last};
            return found;
        }
        fit = found < fit ? found : fit;
    } while (hits.bits);
    return fit;
}

/* Everything outside the grid is wall. */
WEND_INLINE bool wend_is_capsule_inside(const wend_space *space, wend_stroke stroke,
                                        double radius) {
    wend_pair extent = wend_pair_add(wend_pair_abs(stroke.half), wend_pair_both(radius));
    return wend_pair_le(extent, stroke.middle) &&
           wend_pair_le(wend_pair_add(stroke.middle, extent), wend_pair_from(space->size));
}

/* Tests a capsule that lies inside the grid, apart from its spare clearance. */
WEND_INLINE wend_fit wend_sweep_capsule(const wend_space *space, wend_stroke stroke,
                                        const wend_disc *disc, wend_box *wall) {
    wend_fit fit = WEND_FIT_LOOSE;
    wend_sweep sweep =
        wend_begin_sweep(&space->walls, &space->wall_columns, stroke, disc->wide_radius);
    for (wend_hits hits = WEND_NO_HITS; wend_next_hits(&sweep, &hits);) {
        fit = wend_fit_hits(space, sweep.plane, sweep.stroke, disc, hits, fit, wall);
        if (fit == WEND_FIT_BLOCKED) break;
    }
    return fit;
}

/* Returns true if a box is narrow, lies inside a grid of this size and has no wall. That decides
 * most legs of a curve. */
WEND_INLINE bool wend_is_box_free(wend_bits walls, wend_pair size, wend_pair low, wend_pair high) {
    if (!wend_pair_le(wend_pair_both(0), low) || !wend_pair_le(high, size)) return false;
    unsigned left = (unsigned)(int)wend_pair_x(low),
             columns = (unsigned)(int)wend_pair_x(high) - left + 1;
    int top = (int)wend_pair_y(low), bottom = (int)wend_pair_y(high);
    if (columns > WEND_NEAR_BITS) return false;
    uint64_t bits = wend_bits_near(wend_line(walls, top), left) |
                    wend_bits_near(wend_line(walls, bottom), left) |
                    wend_bits_near(wend_line(walls, top + (top < bottom)), left);
    for (int row = top + 2; WEND_UNLIKELY(row < bottom); row++)
        bits |= wend_bits_near(wend_line(walls, row), left);
    return bits << (64 - columns) == 0;
}

/* Tests the agent's capsule, which must lie inside the grid with its spare clearance. */
WEND_INLINE wend_fit wend_fit_capsule(const wend_space *space, wend_stroke stroke) {
    wend_pair extent =
        wend_pair_add(wend_pair_abs(stroke.half), wend_pair_both(space->disc.wide_radius));
    wend_pair low = wend_pair_sub(stroke.middle, extent),
              high = wend_pair_add(stroke.middle, extent);
    unsigned left = (unsigned)(int)wend_pair_x(low),
             columns = (unsigned)(int)wend_pair_x(high) - left + 1;
    int top = (int)wend_pair_y(low), bottom = (int)wend_pair_y(high);
    if (bottom - top > 2 || columns > WEND_NEAR_BITS)
        return wend_sweep_capsule(space, stroke, &space->disc, NULL);

    /* Reading a row twice is faster than a loop whose length is unpredictable. */
    uint64_t mask = ((uint64_t)1 << columns) - 1;
    uint64_t rows[3] = {wend_bits_near(wend_line(space->walls, top), left) & mask,
                        wend_bits_near(wend_line(space->walls, (top + bottom + 1) >> 1), left) &
                            mask,
                        wend_bits_near(wend_line(space->walls, bottom), left) & mask};
    wend_fit fit = WEND_FIT_LOOSE;
    if (!(rows[0] | rows[1] | rows[2])) return fit;
    unsigned hit_rows = (rows[0] != 0) + 2u * (rows[1] != 0) + 4u * (rows[2] != 0);
    for (hit_rows &= (2u << (bottom - top)) - 1; hit_rows && fit != WEND_FIT_BLOCKED;
         hit_rows &= hit_rows - 1) {
        int row = wend_lowest_bit(hit_rows);
        fit = wend_fit_hits(space, &space->walls, stroke, &space->disc,
                            (wend_hits){rows[row], (int)left, top + row}, fit, NULL);
    }
    return fit;
}

#endif
