#include "space/capsule.h"

/* Where the rule for diagonals allows cutting corners, a segment needs more than this slope to do
 * so. A flatter one runs along the wall and not past its corner. */
static const double MIN_GRAZE_SLOPE = 1.0 / 64;

/* Returns true if the rule for diagonals lets a segment touch the cell corner (x, y). One wall at
 * the corner may be cut. WEND_DIAGONALS_ALWAYS also allows two that meet only at the corner. */
static bool may_cut_corner(wend_diagonals rule, const wend_bits *walls, wend_pair half, int x,
                           int y) {
    double run = fabs(wend_pair_x(half)), rise = fabs(wend_pair_y(half));
    if (wend_mind(run, rise) <= MIN_GRAZE_SLOPE * wend_maxd(run, rise)) return false;
    int falling = wend_bit(*walls, x - 1, y - 1) + wend_bit(*walls, x, y);
    int rising = wend_bit(*walls, x, y - 1) + wend_bit(*walls, x - 1, y);
    return falling + rising == 1 || (rule == WEND_DIAGONALS_ALWAYS && !(falling && rising));
}

/* Returns the squared distance from the origin to a box. */
WEND_INLINE double distance_sq_to_box(wend_pair centre, wend_pair half_size) {
    wend_pair gap =
        wend_pair_max(wend_pair_sub(wend_pair_abs(centre), half_size), wend_pair_both(0));
    return wend_pair_dot(gap, gap);
}

/* Tests a capsule against the rectangle of the cells `first` to `last` in one line of `walls`. */
WEND_INLINE wend_fit fit_run(const wend_space *space, const wend_bits *walls, wend_stroke stroke,
                             const wend_disc *disc, int first, int last, int line) {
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
        may_cut_corner(space->agent.diagonals, walls, half,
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
        distance_sq = wend_mind(distance_sq_to_box(wend_pair_sub(centre, half), size),
                                distance_sq_to_box(wend_pair_add(centre, half), size));
    return (wend_fit)((distance_sq >= disc->radius * disc->radius) +
                      (distance_sq >= disc->wide_radius * disc->wide_radius));
}

wend_fit wend_fit_rows(const wend_space *space, wend_pair middle, wend_pair half,
                       const uint64_t rows[3], int left, int top) {
    wend_fit fit = WEND_FIT_LOOSE;
    for (unsigned any = (rows[0] != 0) + 2u * (rows[1] != 0) + 4u * (rows[2] != 0); any;
         any &= any - 1) {
        int row = wend_lowest_bit(any);
        uint64_t bits = rows[row];
        do {
            wend_bit_run run = wend_take_bit_run(&bits);
            wend_fit found = fit_run(space, &space->walls, (wend_stroke){middle, half},
                                     &space->disc, left + run.first, left + run.last, top + row);
            if (found == WEND_FIT_BLOCKED) return found;
            fit = found < fit ? found : fit;
        } while (bits);
    }
    return fit;
}

/* Everything outside the grid is wall. If a capsule reaches there, gives the side that it hits. */
static bool leaves_grid(const wend_space *space, wend_stroke stroke, double radius,
                        wend_box *wall) {
    wend_pair extent = wend_pair_add(wend_pair_abs(stroke.half), wend_pair_both(radius));
    wend_pair high = wend_pair_add(stroke.middle, extent);
    if (wend_pair_le(extent, stroke.middle) && wend_pair_le(high, wend_pair_from(space->size)))
        return false;
    int width = space->width, height = space->height;
    int x = wend_pair_x(stroke.middle) < wend_pair_x(extent) ? -1 : width;
    int y = wend_pair_y(stroke.middle) < wend_pair_y(extent) ? -1 : height;
    if (wall)
        *wall = x < 0 || wend_pair_x(high) > width ? (wend_box){x, 0, x, height - 1}
                                                   : (wend_box){0, y, width - 1, y};
    return true;
}

wend_fit wend_sweep_capsule(const wend_space *space, wend_pair middle, wend_pair half,
                            const wend_disc *disc, wend_box *wall) {
    wend_stroke stroke = {middle, half};
    wend_fit fit = WEND_FIT_LOOSE;
    if (WEND_UNLIKELY(leaves_grid(space, stroke, disc->wide_radius, NULL))) {
        if (leaves_grid(space, stroke, disc->radius, wall)) return WEND_FIT_BLOCKED;
        fit = WEND_FIT_TIGHT;
    }
    wend_sweep sweep =
        wend_begin_sweep(&space->walls, &space->wall_columns, stroke, disc->wide_radius);
    for (wend_hits hits = WEND_NO_HITS; wend_next_hits(&sweep, &hits);) {
        do {
            wend_bit_run run = wend_take_bit_run(&hits.bits);
            int first = hits.x + run.first, last = hits.x + run.last, line = hits.line;
            wend_fit found = fit_run(space, sweep.plane, sweep.stroke, disc, first, last, line);
            if (found == WEND_FIT_BLOCKED) {
                if (wall)
                    *wall = sweep.plane == &space->walls ? (wend_box){first, line, last, line}
                                                         : (wend_box){line, first, line, last};
                return found;
            }
            fit = found < fit ? found : fit;
        } while (hits.bits);
    }
    return fit;
}
