/* Adds up costs along a segment by visiting each cell under it in order. This is the grid traversal
 * of Amanatides and Woo, "A fast voxel traversal algorithm for ray tracing", Eurographics 1987.
 *
 * Ours adds two rules, so that a segment between neighbouring nodes costs the same as their move. A
 * segment along a border pays for the more expensive of the two cells. For a filter, a segment
 * through a corner makes one diagonal move and not two straight ones. It also skips the traversal
 * if the segment meets no cost border (space/cost_borders.h). */
#include "space/segment_cost.h"

#include "space/sweep.h"

/* In cells. A segment that stays this near to a border counts as running along it, and a segment
 * this near to a corner counts as passing through it. */
static const double BORDER_TOLERANCE = 1.0 / 256;

/* In cells. A diagonal move touches the corners of two cells that it does not pay for, and rounding
 * can put it slightly inside one. A shorter stretch than this does not count towards the peak. */
static const double MIN_PEAK_LENGTH = 1.0 / 1024;

/* Steps through the cell borders that a segment crosses on one axis. `next` is where it crosses the
 * next border and `delta` is the distance between borders, both as fractions of the segment. After
 * the last border, `next` is above 1. */
typedef struct axis_traversal {
    int cell, last, step;
    double next, delta;
} axis_traversal;

static axis_traversal begin_axis_traversal(double from, double to) {
    axis_traversal axis = {(int)from, (int)to, to < from ? -1 : 1, 2, 0};
    if (axis.cell == axis.last) return axis;
    axis.delta = 1 / fabs(to - from);
    axis.next = (to < from ? from - axis.cell : axis.cell + 1 - from) * axis.delta;
    return axis;
}

static void cross_border(axis_traversal *axis) {
    WEND_ASSERT(axis->cell != axis->last);
    axis->cell += axis->step;
    axis->next = axis->cell == axis->last ? 2 : axis->next + axis->delta;
}

/* If both coordinates are near the same border inside the grid, moves them onto it, which puts them
 * in the cell after the border, and returns true. */
static bool runs_along_border(double *from, double *to, double tolerance, int cells) {
    int border = (int)(*from + 0.5);
    if (border < 1 || border >= cells || fabs(*from - border) > tolerance ||
        fabs(*to - border) > tolerance)
        return false;
    *from = *to = border;
    return true;
}

/* Visits the cells under a segment in order. */
typedef struct cell_traversal {
    axis_traversal x, y;
    int left, up; /* along a border, the index offset to the cell on its other side, or else 0 */
    double done;  /* the fraction of the segment at which the current cell starts */
} cell_traversal;

WEND_INLINE cell_traversal begin_cell_traversal(const wend_space *space, wend_dvec2 a,
                                                wend_dvec2 b) {
    double tolerance = wend_maxd(BORDER_TOLERANCE, space->grid->float_step);
    int left = runs_along_border(&a.x, &b.x, tolerance, space->width);
    int up = runs_along_border(&a.y, &b.y, tolerance, space->height) ? space->width : 0;
    return (cell_traversal){begin_axis_traversal(a.x, b.x), begin_axis_traversal(a.y, b.y), left,
                            up, 0};
}

/* Returns the cost of the current cell, and moves on to the next. After the last, `done` is 1. */
WEND_INLINE int take_cell(const wend_space *space, cell_traversal *cells) {
    int cell = wend_node_index(space, cells->x.cell, cells->y.cell), left = cells->left;
    WEND_ASSERT(wend_grid_has(space->grid, cells->x.cell, cells->y.cell) &&
                cell >= left + cells->up);
    int cost = wend_cost_at(space, cell);
    if (WEND_UNLIKELY(left | cells->up)) {
        int above = cell - cells->up;
        cost = wend_max(wend_max(cost, wend_cost_at(space, cell - left)),
                        wend_max(wend_cost_at(space, above), wend_cost_at(space, above - left)));
    }
    cells->done = wend_mind(wend_mind(cells->x.next, cells->y.next), 1);
    if (cells->done < 1) {
        if (cells->x.next < cells->y.next)
            cross_border(&cells->x);
        else
            cross_border(&cells->y);
    }
    return wend_max(cost, space->min_cost);
}

static wend_leg sum_cells_under(const wend_space *space, wend_dvec2 a, wend_dvec2 b,
                                double length) {
    double min_share = wend_maxd(MIN_PEAK_LENGTH, 4 * space->grid->float_step) /
                       wend_maxd(length * space->transform.cells_per_unit, MIN_PEAK_LENGTH);
    wend_leg leg = {0, space->min_cost, false};
    for (cell_traversal cells = begin_cell_traversal(space, a, b); cells.done < 1;) {
        double start = cells.done;
        int cost = take_cell(space, &cells);
        leg.cost += (cells.done - start) * cost;
        if (cost > leg.peak && cells.done - start > min_share) leg.peak = cost;
    }
    leg.cost *= length;
    return leg;
}

static bool meets_cost_border(const wend_space *space, wend_dvec2 a, wend_dvec2 b) {
    wend_stroke stroke = wend_stroke_between(wend_pair_from(a), wend_pair_from(b));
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
    wend_dvec2 from = wend_to_cells(&space->transform, a), to = wend_to_cells(&space->transform, b);
    if (is_clear && is_in_grid(space, from) && is_in_grid(space, to) &&
        !meets_cost_border(space, from, to)) {
        int cost = wend_cost_at(space, wend_node_index(space, (int)from.x, (int)from.y));
        if (cost != WEND_IMPASSABLE) return (wend_leg){length * cost, cost, true};
    }
    /* Order the ends, so that rounding is the same in both directions. */
    bool is_backward = a.y > b.y || (a.y == b.y && a.x > b.x);
    from = wend_to_cells_exact(&space->transform, is_backward ? b : a);
    to = wend_to_cells_exact(&space->transform, is_backward ? a : b);
    if (!is_in_grid(space, from) || !is_in_grid(space, to))
        return (wend_leg){length * space->min_cost, space->min_cost, false};
    return sum_cells_under(space, from, to, length);
}

double wend_segment_cost(const wend_space *space, wend_vec2 a, wend_vec2 b) {
    if (space->min_cost == space->max_cost) return wend_distance(a, b) * space->min_cost;
    return wend_mixed_segment_terrain(space, a, b, false).cost;
}

double wend_uniform_fraction(const wend_space *space, wend_vec2 a, wend_vec2 b, int *cost) {
    wend_dvec2 from = wend_to_cells(&space->transform, a), to = wend_to_cells(&space->transform, b);
    *cost = space->min_cost;
    if (!is_in_grid(space, from) || !is_in_grid(space, to)) return 0;
    double min_share =
        MIN_PEAK_LENGTH / wend_maxd(wend_length(wend_sub(to, from)), MIN_PEAK_LENGTH);
    cell_traversal cells = begin_cell_traversal(space, from, to);
    for (*cost = take_cell(space, &cells); cells.done < 1;) {
        double start = cells.done;
        if (take_cell(space, &cells) != *cost && cells.done - start > min_share) return start;
    }
    return 1;
}

/* Converts a position to coordinates that round down to its nearest node, clamped to the grid. */
static wend_dvec2 to_node_squares(const wend_space *space, wend_vec2 position) {
    wend_dvec2 cells = wend_to_cells_exact(&space->transform, position);
    double shift = 0.5 - space->node_offset;
    return (wend_dvec2){wend_clamp(cells.x + shift, 0, space->width - BORDER_TOLERANCE),
                        wend_clamp(cells.y + shift, 0, space->height - BORDER_TOLERANCE)};
}

double wend_segment_filter_cost(const wend_space *space, const wend_filter *filter, wend_vec2 a,
                                wend_vec2 b) {
    if (!filter) return 0;
    wend_dvec2 from = to_node_squares(space, a), to = to_node_squares(space, b);
    axis_traversal x = begin_axis_traversal(from.x, to.x), y = begin_axis_traversal(from.y, to.y);
    double length = wend_length(wend_sub(to, from)), sum = 0;
    while (x.cell != x.last || y.cell != y.last) {
        wend_cell before = {x.cell, y.cell};
        double lead = (y.next - x.next) * length;
        bool crosses_x = x.cell != x.last && (y.cell == y.last || lead > -BORDER_TOLERANCE);
        if (y.cell != y.last && (!crosses_x || lead < BORDER_TOLERANCE)) cross_border(&y);
        if (crosses_x) cross_border(&x);
        double filter_cost = wend_move_filter_cost(filter, before, (wend_cell){x.cell, y.cell});
        if (filter_cost < 0) return filter_cost;
        sum += filter_cost;
    }
    return sum;
}
