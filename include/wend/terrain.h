/** @file
 * Fills a grid from the game's own world: by stamping (rasterising) shapes, by calling a function
 * for each cell, or from a height field.
 *
 * Every function here that takes a non-`const` grid is an edit, as described in grid.h. Shapes and
 * blocks are clipped to the grid.
 *
 * A stamp covers every cell that its shape overlaps. Touching a cell does not count, and neither
 * does an overlap of up to 1/1024 cell or one float step (ULP). A shape drawn along cell borders
 * therefore covers only the cells inside it. A line or point still covers cells. If it lies on a
 * border, it covers the cells with the higher x or y.
 */
#ifndef WEND_TERRAIN_H
#define WEND_TERRAIN_H

#include "wend/grid.h"
#include "wend/path.h"

#include <float.h>

WEND_BEGIN_C

/** Use this instead of a terrain byte to leave a cell unchanged. */
#define WEND_KEEP (-1)

/** Stamps an axis-aligned rectangle. */
WEND_API wend_status wend_grid_stamp_rect(wend_grid *grid, wend_rect rect, uint8_t terrain);

/** Stamps a rotated rectangle that extends `half_size.x` from its centre along `axis`, and
 * `half_size.y` perpendicular to it. `axis` is any non-zero vector, such as an angle's cosine and
 * sine. Returns ::WEND_TOO_LARGE if a corner is more than 2^30 cells from the grid. */
WEND_API wend_status wend_grid_stamp_rotated_rect(wend_grid *grid, wend_vec2 centre,
                                                  wend_vec2 half_size, wend_vec2 axis,
                                                  uint8_t terrain);

/** Stamps a disc. Returns ::WEND_TOO_LARGE if its centre is more than 2^30 cells from the grid. */
WEND_API wend_status wend_grid_stamp_circle(wend_grid *grid, wend_vec2 centre, float radius,
                                            uint8_t terrain);

/** Stamps a polygon of `count` points (at least 1), in either winding order. The polygon may be
 * concave. If it crosses itself, the even-odd rule decides what is inside. Two points stamp a line.
 * The time is proportional to the number of edges times the number of rows. Returns
 * ::WEND_TOO_LARGE if a point is more than 2^30 cells from the grid. */
WEND_API wend_status wend_grid_stamp_polygon(wend_grid *grid, const wend_vec2 *points, int count,
                                             uint8_t terrain);

/** A callback that returns the terrain byte for a cell, whose world rectangle is `bounds`.
 * Returning ::WEND_KEEP, or any other value outside 0 to 255, leaves the cell unchanged. The
 * callback must not edit the grid or use its spaces. */
typedef int wend_sampler(void *context, wend_cell cell, wend_rect bounds);

/** Sets each cell of a block, row by row, to the value that `sampler` returns. For example, the
 * sampler can run an overlap query in the game's collision world. */
WEND_API wend_status wend_grid_stamp_cells(wend_grid *grid, wend_block block, wend_sampler *sampler,
                                           void *context);

/** A height field with one sample at the centre of each cell, and the limits on what is walkable.
 * If your engine stores heights at vertices, put the grid's origin half a cell before the first
 * vertex.
 *
 * A cell is too steep if its slope exceeds `max_slope`. Along each axis, the slope is the gentler
 * of the rises into and out of the cell, so a single step or a crest does not count as a slope.
 *
 * Two adjacent cells form a ledge if their height difference exceeds both `max_step` and the rise
 * of `max_slope` over one cell. For diagonal neighbours the limit is doubled. **The upper cell is
 * blocked**, so a unit stays back from a drop but can walk up to the foot of a cliff.
 *
 * A rise that equals its limit, within 1/1024 cell, is walkable.
 *
 * If `has_holes` is set, a sample that is NaN, infinite or equal to `no_data` is a hole. Its cell
 * becomes ::WEND_WALL, and to its neighbours it is like the edge of the grid: neither a ledge nor a
 * slope. Otherwise, a sample that is not finite makes a call return ::WEND_BAD_ARGUMENT. */
typedef struct wend_heights {
    uint32_t tag;         /**< ::WEND_TAG. */
    const float *samples; /**< Points to row 0 of the heights, in world units. They are not
                               copied. */
    ptrdiff_t stride;     /**< The offset in floats from one row to the next, or 0 to use the grid's
                               width. May be negative. */
    float max_slope;      /**< Rise over run: the tangent of the angle. Default 1, 45 degrees. */
    float max_step;       /**< The maximum step height, in world units. Default 0. */
    int walkable;         /**< Terrain for walkable cells, or ::WEND_KEEP. Default ::WEND_FLOOR. */
    int blocked;          /**< Terrain for steep cells and ledges. Default ::WEND_WALL. */
    bool has_holes;       /**< Whether samples may be missing. Default false. */
    float no_data;        /**< With `has_holes`, the value of a missing sample, such as -9999. The
                               default is the lowest float. */
} wend_heights;

/** Returns a height field that allows slopes of up to 45 degrees and no steps. */
static inline wend_heights wend_default_heights(const float *samples) {
    wend_heights heights = WEND_ZERO;
    heights.tag = WEND_TAG;
    heights.samples = samples;
    heights.max_slope = 1;
    heights.walkable = WEND_FLOOR;
    heights.no_data = -FLT_MAX;
    return heights;
}

/** Sets the terrain of a block from a height field, which must cover the whole grid. A cell depends
 * on heights up to two cells away. After changing heights, as for a crater, apply a block that is
 * two cells larger on every side. */
WEND_API wend_status wend_grid_apply_heights(wend_grid *grid, const wend_heights *heights,
                                             wend_block block);

/** Finds the height of the ground at a position. Heights are interpolated between cell centres, but
 * never across a ledge or into a hole. Beyond the outermost centres the ground is level. Returns
 * ::WEND_BAD_ARGUMENT for a position inside a hole. */
WEND_API wend_status wend_grid_height_at(const wend_grid *grid, const wend_heights *heights,
                                         wend_vec2 position, float *height);

/** Finds the height at each point of a path. `path_heights` must have room for `path->count`
 * floats. */
WEND_API wend_status wend_grid_path_heights(const wend_grid *grid, const wend_heights *heights,
                                            const wend_path *path, float *path_heights);

WEND_END_C

#endif
