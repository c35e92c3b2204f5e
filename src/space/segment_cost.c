/* Finds the terrain under a segment. It steps along the segment's longer axis one column of cells
 * at a time, like the DDA line algorithm. A column has at most two cells under the segment, and
 * only where one of them changes the cost does it work out exactly where the segment enters it.
 *
 * A segment along a border pays for the more expensive of the two cells, so that a segment between
 * neighbouring nodes costs the same as their move. A clear segment that meets no cost border
 * (space/cost_borders.h) needs no steps at all. */
#include "space/segment_cost.h"

#include "space/cost_borders.h"
#include "space/sweep.h"

/* In cells. A diagonal move touches the corners of two cells that it does not pay for, and rounding
 * can put it slightly inside one. A shorter stretch than this does not count towards the peak. */
static const double MIN_PEAK_LENGTH = 1.0 / 1024;

/* A part of a flatter segment could count as running along a border that the whole one does not. */
static const double MIN_DIVISIBLE_SLOPE = 1.0 / 32;

/* A segment on one axis, mirrored if need be so that its coordinate increases. */
typedef struct segment_axis {
    double from, to;
    int base, stride; /* the cell at coordinate c adds base + c * stride to an index */
    int beside; /* along a border, the index offset to the cell on its other side, or else 0 */
} segment_axis;

WEND_INLINE segment_axis make_segment_axis(double from, double to, int cells, int stride,
                                           double tolerance) {
    int border = (int)(from + 0.5);
    if (border >= 1 && border < cells && fabs(from - border) <= tolerance &&
        fabs(to - border) <= tolerance)
        return (segment_axis){border, border + 0.5, 0, stride, stride};
    if (to >= from) return (segment_axis){from, to, 0, stride, 0};
    /* An end on the grid's edge must not be mirrored into a cell beyond it. */
    return (segment_axis){cells - from, wend_mind(cells - to, cells - 1e-9), (cells - 1) * stride,
                          -stride, 0};
}

/* Visits the stretches of one cost along a segment. `u` is its longer axis, and `v` the other. */
typedef struct terrain_walk {
    const wend_space *space;
    segment_axis u, v;
    double slope;
    double at; /* the u at which the current stretch starts, */
    int cost;  /* and its cost */
} terrain_walk;

WEND_INLINE int walked_cost(const terrain_walk *walk, int column, int row) {
    const wend_space *space = walk->space;
    int cell = walk->u.base + column * walk->u.stride + walk->v.base + row * walk->v.stride;
    WEND_ASSERT(cell >= walk->u.beside + walk->v.beside && cell < space->width * space->height);
    int cost = wend_cost_at(space, cell);
    if (WEND_UNLIKELY(walk->u.beside | walk->v.beside)) {
        int above = cell - walk->v.beside;
        cost = wend_max(
            wend_max(cost, wend_cost_at(space, cell - walk->u.beside)),
            wend_max(wend_cost_at(space, above), wend_cost_at(space, above - walk->u.beside)));
    }
    return cost;
}

WEND_INLINE terrain_walk begin_terrain_walk(const wend_space *space, wend_dvec2 a, wend_dvec2 b) {
    double tolerance = wend_maxd(WEND_BORDER_TOLERANCE, space->grid->float_step);
    segment_axis x = make_segment_axis(a.x, b.x, space->width, 1, tolerance);
    segment_axis y = make_segment_axis(a.y, b.y, space->height, space->width, tolerance);
    bool is_steep = fabs(b.y - a.y) > fabs(b.x - a.x);
    terrain_walk walk = {space, is_steep ? y : x, is_steep ? x : y, .slope = 0};
    if (walk.u.to > walk.u.from && !walk.v.beside)
        walk.slope = (walk.v.to - walk.v.from) / (walk.u.to - walk.u.from);
    walk.at = walk.u.from;
    walk.cost = walked_cost(&walk, (int)walk.u.from, (int)walk.v.from);
    return walk;
}

WEND_INLINE double v_at(const terrain_walk *walk, int column) {
    return walk->v.from + (column - walk->u.from) * walk->slope;
}

/* Returns the first column from `column` on in which the cost may differ from the current one. This
 * is the inner loop, so it uses fixed point. It may stop early, and always does in the last
 * column. */
WEND_INLINE int skip_equal_columns(const terrain_walk *walk, int column, int last) {
    const double one = (double)((int64_t)1 << WEND_SWEEP_FRACTION_BITS);
    if (column >= last || (walk->u.beside | walk->v.beside)) return column;
    const uint8_t *costs = walk->space->agent.costs;
    const uint8_t *cells =
        walk->space->terrain + walk->u.base + walk->v.base + column * walk->u.stride;
    ptrdiff_t across = walk->u.stride, down = walk->v.stride;
    int64_t v = (int64_t)(wend_maxd(v_at(walk, column), 0) * one),
            step = (int64_t)(walk->slope * one);
    for (int cost = walk->cost; column < last; column++, cells += across) {
        int entered = costs[cells[(v >> WEND_SWEEP_FRACTION_BITS) * down]];
        v += step;
        if (entered != cost || costs[cells[(v >> WEND_SWEEP_FRACTION_BITS) * down]] != cost) break;
    }
    return column;
}

/* Moves on to the next stretch. At the end of the segment it returns false, with `at` there. */
WEND_INLINE bool next_stretch(terrain_walk *walk) {
    int last = (int)walk->u.to, last_row = (int)walk->v.to;
    for (int column = (int)walk->at; column <= last;
         column = skip_equal_columns(walk, column + 1, last)) {
        /* The segment is in `row` up to `crossing`, and in `next_row` from there. */
        double start = v_at(walk, column);
        int row = wend_min((int)wend_maxd(start, walk->v.from), last_row),
            next_row = wend_min((int)(start + walk->slope), last_row);
        int first_cost = walked_cost(walk, column, row),
            second_cost = walked_cost(walk, column, wend_max(next_row, row));
        if (first_cost == walk->cost && second_cost == walk->cost) continue;
        double crossing =
            column + (next_row > row ? wend_clamp((next_row - start) / walk->slope, 0, 1) : 1);
        bool is_first = first_cost != walk->cost && column >= walk->at && crossing > column;
        double at = is_first ? column : wend_maxd(crossing, walk->at);
        if ((is_first || second_cost != walk->cost) && at < walk->u.to) {
            walk->at = at;
            walk->cost = is_first ? first_cost : second_cost;
            return true;
        }
    }
    walk->at = walk->u.to;
    return false;
}

static wend_leg sum_terrain_under(const wend_space *space, wend_dvec2 a, wend_dvec2 b,
                                  double length) {
    terrain_walk walk = begin_terrain_walk(space, a, b);
    double span = walk.u.to - walk.u.from,
           min_span = wend_maxd(MIN_PEAK_LENGTH, 4 * space->grid->float_step);
    wend_leg leg = {0, space->min_cost,
                    .is_divisible = walk.slope == 0 ? a.x == b.x || a.y == b.y
                                                    : walk.slope >= MIN_DIVISIBLE_SLOPE};
    for (bool has_more = true; has_more;) {
        double start = walk.at;
        int cost = wend_max(walk.cost, space->min_cost);
        has_more = next_stretch(&walk);
        leg.cost += (walk.at - start) * cost;
        if (cost > leg.peak && walk.at - start > min_span) leg.peak = cost;
    }
    leg.cost = span > 0 ? leg.cost / span * length : 0;
    return leg;
}

static bool meets_cost_border(const wend_space *space, wend_dvec2 a, wend_dvec2 b) {
    const double per_cell = 1.0 / WEND_COST_BLOCK_SIDE;
    if (fabs(b.x - a.x) < 2 && fabs(b.y - a.y) < 2) {
        /* A block's bit speaks for the cells next to it too, so the middle's block covers it
         * all. */
        wend_dvec2 middle = wend_scale(wend_add(a, b), per_cell / 2);
        return wend_bit(space->cost_borders, (int)middle.x, (int)middle.y);
    }
    wend_stroke stroke = wend_stroke_between(wend_pair_from(wend_scale(a, per_cell)),
                                             wend_pair_from(wend_scale(b, per_cell)));
    wend_sweep sweep =
        wend_begin_sweep(&space->cost_borders, &space->cost_border_columns, stroke, 1e-9);
    wend_hits hits = WEND_NO_HITS;
    return wend_next_hits(&sweep, &hits);
}

static bool is_in_grid(const wend_space *space, wend_dvec2 p) {
    return p.x >= 0 && p.y >= 0 && p.x < space->width && p.y < space->height;
}

wend_leg wend_mixed_segment_terrain(const wend_space *space, wend_vec2 a, wend_vec2 b,
                                    bool is_clear) {
    double length = wend_distance(a, b);
    /* Order the ends, so that rounding is the same in both directions. */
    bool is_backward = a.y > b.y || (a.y == b.y && a.x > b.x);
    wend_vec2 first = is_backward ? b : a, last = is_backward ? a : b;
    const wend_grid_transform *transform = &space->transform;
    wend_dvec2 from = space->has_exact_nodes ? wend_to_cells(transform, first)
                                             : wend_to_cells_exact(transform, first);
    wend_dvec2 to = space->has_exact_nodes ? wend_to_cells(transform, last)
                                           : wend_to_cells_exact(transform, last);
    if (!is_in_grid(space, from) || !is_in_grid(space, to))
        return (wend_leg){.cost = length * space->min_cost, .peak = space->min_cost};
    if (is_clear && !meets_cost_border(space, from, to)) {
        int cost = wend_cost_at(space, wend_node_index(space, (int)from.x, (int)from.y));
        if (cost != WEND_IMPASSABLE) return (wend_leg){length * cost, cost, true, true};
    }
    return sum_terrain_under(space, from, to, length);
}

double wend_segment_cost(const wend_space *space, wend_vec2 a, wend_vec2 b) {
    if (space->min_cost == space->max_cost) return wend_distance(a, b) * space->min_cost;
    return wend_mixed_segment_terrain(space, a, b, false).cost;
}

double wend_uniform_fraction(const wend_space *space, wend_vec2 a, wend_vec2 b, int *cost) {
    wend_dvec2 from = wend_to_cells(&space->transform, a), to = wend_to_cells(&space->transform, b);
    *cost = space->min_cost;
    if (!is_in_grid(space, from) || !is_in_grid(space, to)) return 0;
    terrain_walk walk = begin_terrain_walk(space, from, to);
    *cost = walk.cost;
    for (bool has_more = next_stretch(&walk); has_more;) {
        double start = walk.at;
        bool differs = walk.cost != *cost;
        has_more = next_stretch(&walk);
        if (differs && walk.at - start > MIN_PEAK_LENGTH)
            return (start - walk.u.from) / (walk.u.to - walk.u.from);
    }
    return 1;
}
