/* Stamps shapes onto the grid by conservative rasterisation, which sets every cell that a shape
 * overlaps and not only those whose centre it covers. Polygons are filled one scanline at a time,
 * by the even-odd rule.
 *
 * An overlap that is thinner than a small tolerance does not count, so a shape that is aligned with
 * the cells does not spill into their neighbours through rounding. */
#include "base/check.h"
#include "base/compiler.h"
#include "grid/grid.h"
#include "wend/terrain.h"

#include <string.h>

/* In cells. Up to this coordinate, 2^30, the rounding of doubles is far below the tolerance. */
#define MAX_STAMP_COORDINATE 1073741824.0

typedef struct stamper {
    wend_grid *grid;
    uint8_t terrain;
    double tolerance; /* in cells; a thinner overlap is treated as a rounding error */
} stamper;

/* A range of columns or rows, with both ends included. */
typedef struct stamp_range {
    int first, last;
} stamp_range;

/* A polygon. It is either the caller's `points`, which are converted to cells as they are read, or,
 * if that is null, the `corners` of a rectangle in cells. */
typedef struct stamp_outline {
    const wend_vec2 *points;
    wend_dvec2 corners[4];
    int count;
    wend_dvec2 nudge; /* added to every point: see nudge_off_border() */
} stamp_outline;

static stamper begin_stamp(wend_grid *grid, uint8_t terrain) {
    return (stamper){grid, terrain, wend_maxd(1.0 / 1024, grid->float_step)};
}

/* Returns those of `count` columns or rows that overlap [low, high] by more than the tolerance. */
static stamp_range overlapped_range(const stamper *stamp, double low, double high, int count) {
    return (stamp_range){wend_floor(wend_clamp(low + stamp->tolerance, 0, count)),
                         -1 - wend_floor(-wend_clamp(high - stamp->tolerance, 0, count))};
}

/* A shape that lies entirely on a border between cells would overlap none. Returns how far to move
 * it along this axis so that it does: half a cell, or else 0. */
static double nudge_off_border(const stamper *stamp, double low, double high) {
    return floor(low + stamp->tolerance) >= ceil(high - stamp->tolerance) ? 0.5 : 0;
}

static void stamp_row(const stamper *stamp, int y, double low, double high) {
    stamp_range columns = overlapped_range(stamp, low, high, stamp->grid->width);
    for (int x = columns.first; x <= columns.last; x++)
        wend_grid_put(stamp->grid, x, y, stamp->terrain);
}

static bool is_stamp_point_in_range(wend_dvec2 p) {
    return fabs(p.x) <= MAX_STAMP_COORDINATE && fabs(p.y) <= MAX_STAMP_COORDINATE;
}

static void stamp_box(const stamper *stamp, wend_dvec2 low, wend_dvec2 high) {
    double dx = nudge_off_border(stamp, low.x, high.x), dy = nudge_off_border(stamp, low.y, high.y);
    stamp_range rows = overlapped_range(stamp, low.y + dy, high.y + dy, stamp->grid->height);
    for (int y = rows.first; y <= rows.last; y++) stamp_row(stamp, y, low.x + dx, high.x + dx);
}

wend_status wend_grid_stamp_rect(wend_grid *grid, wend_rect rect, uint8_t terrain) {
    if (!grid || !wend_is_finite(rect.min) || !wend_is_finite(rect.max)) return WEND_BAD_ARGUMENT;
    if (rect.min.x > rect.max.x || rect.min.y > rect.max.y) return WEND_BAD_ARGUMENT;
    stamper stamp = begin_stamp(grid, terrain);
    stamp_box(&stamp, wend_to_cells(&grid->transform, rect.min),
              wend_to_cells(&grid->transform, rect.max));
    wend_grid_commit(grid);
    return WEND_OK;
}

wend_status wend_grid_stamp_circle(wend_grid *grid, wend_vec2 centre, float radius,
                                   uint8_t terrain) {
    if (!grid || !wend_is_finite(centre) || !isfinite(radius) || radius < 0)
        return WEND_BAD_ARGUMENT;
    wend_dvec2 middle = wend_to_cells(&grid->transform, centre);
    if (!is_stamp_point_in_range(middle)) return WEND_TOO_LARGE;

    stamper stamp = begin_stamp(grid, terrain);
    double radius_in_cells = radius * grid->transform.cells_per_unit;
    stamp_range rows = overlapped_range(&stamp, middle.y - radius_in_cells,
                                        middle.y + radius_in_cells, grid->height);
    for (int y = rows.first; y <= rows.last; y++) {
        double dy = wend_clamp(middle.y, y + stamp.tolerance, y + 1 - stamp.tolerance) - middle.y;
        double half_chord = sqrt(wend_maxd(radius_in_cells * radius_in_cells - dy * dy, 0));
        stamp_row(&stamp, y, middle.x - half_chord, middle.x + half_chord);
    }
    stamp_box(&stamp, middle, middle); /* in case the disc is smaller than the tolerance */
    wend_grid_commit(grid);
    return WEND_OK;
}

/* ---- Polygons: a cell is overlapped if an edge enters it, or else if its centre is inside ---- */

static wend_dvec2 outline_point(const stamper *stamp, const stamp_outline *outline, int index) {
    wend_dvec2 point = outline->points
                           ? wend_to_cells(&stamp->grid->transform, outline->points[index])
                           : outline->corners[index];
    return wend_add(point, outline->nudge);
}

/* Returns the x at which an edge has this y, or the x of its nearer end if it never does. `low` is
 * the end with the lower y. */
static double edge_x_at(wend_dvec2 low, wend_dvec2 high, double y) {
    if (y <= low.y) return low.x;
    if (y >= high.y) return high.x;
    return low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y));
}

static void stamp_edge_in_row(const stamper *stamp, wend_dvec2 low, wend_dvec2 high, int y) {
    double min_y = y + stamp->tolerance, max_y = y + 1 - stamp->tolerance;
    if (high.y <= min_y || low.y >= max_y) return;
    double enters = edge_x_at(low, high, min_y), leaves = edge_x_at(low, high, max_y);
    stamp_row(stamp, y, wend_mind(enters, leaves), wend_maxd(enters, leaves));
}

/* Stamps the cells of one row that an edge enters or whose centre is inside the polygon.
 *
 * A scanline fill has to sort the points where edges cross the row's centre line. To need no memory
 * for each edge, a crossing instead flips the bit of the first cell centre after it, and the bits
 * are then read in order. `flips` has a bit for each of `columns` and one more. It is all zero
 * before and after the call. */
static void stamp_outline_row(const stamper *stamp, const stamp_outline *outline, int y,
                              stamp_range columns, uint64_t *flips) {
    int count = columns.last - columns.first + 1;
    WEND_ASSERT(count >= 1 && count <= WEND_MAX_SIDE);
    stamp_range words = {count / 64, 0}; /* those that have a flip */
    wend_dvec2 a = outline_point(stamp, outline, outline->count - 1), b;
    for (int i = 0; i < outline->count; i++, a = b) {
        b = outline_point(stamp, outline, i);
        wend_dvec2 low = a.y < b.y ? a : b, high = a.y < b.y ? b : a;
        stamp_edge_in_row(stamp, low, high, y);
        if (low.y > y + 0.5 || high.y <= y + 0.5) continue;
        double crossing = edge_x_at(low, high, y + 0.5) - columns.first;
        int bit = wend_floor(wend_clamp(crossing + 0.5, 0, count));
        WEND_ASSERT(bit >= 0 && bit <= count);
        flips[bit / 64] ^= (uint64_t)1 << bit % 64;
        words = (stamp_range){wend_min(words.first, bit / 64), wend_max(words.last, bit / 64)};
    }
    bool is_inside = false;
    for (int word = words.first, from = 0; word <= words.last; word++) {
        for (; flips[word]; flips[word] &= flips[word] - 1) {
            int x = columns.first + word * 64 + wend_lowest_bit(flips[word]);
            if (is_inside) stamp_row(stamp, y, from, x);
            is_inside = !is_inside, from = x;
        }
    }
}

static wend_status stamp_whole_outline(const stamper *stamp, stamp_outline *outline) {
    wend_dvec2 low = outline_point(stamp, outline, 0), high = low;
    for (int i = 1; i < outline->count; i++) {
        wend_dvec2 p = outline_point(stamp, outline, i);
        low = (wend_dvec2){wend_mind(low.x, p.x), wend_mind(low.y, p.y)};
        high = (wend_dvec2){wend_maxd(high.x, p.x), wend_maxd(high.y, p.y)};
    }
    if (!is_stamp_point_in_range(low) || !is_stamp_point_in_range(high)) return WEND_TOO_LARGE;
    outline->nudge.x = nudge_off_border(stamp, low.x, high.x);
    outline->nudge.y = nudge_off_border(stamp, low.y, high.y);
    low = wend_add(low, outline->nudge), high = wend_add(high, outline->nudge);

    stamp_range columns = overlapped_range(stamp, low.x, high.x, stamp->grid->width);
    stamp_range rows = overlapped_range(stamp, low.y, high.y, stamp->grid->height);
    uint64_t flips[WEND_MAX_SIDE / 64 + 1];
    if (columns.last < columns.first) return WEND_OK;
    memset(flips, 0, (size_t)((columns.last - columns.first + 1) / 64 + 1) * sizeof *flips);
    for (int y = rows.first; y <= rows.last; y++)
        stamp_outline_row(stamp, outline, y, columns, flips);
    wend_grid_commit(stamp->grid);
    return WEND_OK;
}

wend_status wend_grid_stamp_polygon(wend_grid *grid, const wend_vec2 *points, int count,
                                    uint8_t terrain) {
    if (!grid || !points || count < 1) return WEND_BAD_ARGUMENT;
    for (int i = 0; i < count; i++)
        if (!wend_is_finite(points[i])) return WEND_BAD_ARGUMENT;
    stamper stamp = begin_stamp(grid, terrain);
    return stamp_whole_outline(&stamp, &(stamp_outline){.points = points, .count = count});
}

wend_status wend_grid_stamp_rotated_rect(wend_grid *grid, wend_vec2 centre, wend_vec2 half_size,
                                         wend_vec2 axis, uint8_t terrain) {
    if (!grid || !wend_is_finite(centre) || !wend_is_finite(half_size) || !wend_is_finite(axis))
        return WEND_BAD_ARGUMENT;
    double axis_length = wend_length(wend_widen(axis));
    if (half_size.x < 0 || half_size.y < 0 || axis_length == 0) return WEND_BAD_ARGUMENT;

    wend_dvec2 middle = wend_to_cells(&grid->transform, centre);
    wend_dvec2 unit = wend_scale(wend_widen(axis), grid->transform.cells_per_unit / axis_length);
    wend_dvec2 along = wend_scale(unit, half_size.x);
    wend_dvec2 across = wend_scale(wend_left_of(unit), half_size.y);
    wend_dvec2 front = wend_add(middle, along), back = wend_sub(middle, along);
    stamp_outline outline = {.corners = {wend_add(front, across), wend_add(back, across),
                                         wend_sub(back, across), wend_sub(front, across)},
                             .count = 4};
    stamper stamp = begin_stamp(grid, terrain);
    return stamp_whole_outline(&stamp, &outline);
}
