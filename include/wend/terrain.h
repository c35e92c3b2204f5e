/** @file
 * Terrain from the game's own world: shapes, a callback for each cell, and height fields.
 *
 * Whatever takes a grid that is not `const` is an edit, as grid.h describes. What lies outside the
 * grid is left out.
 *
 * A stamp covers every cell that its shape overlaps. Touching is not overlapping, nor is a sliver
 * of 1/1024 cell or one float step, so a shape drawn along cell borders covers just the cells
 * inside. A shape with no thickness still covers cells: on a border, those with the higher x or y.
 */
#ifndef WEND_TERRAIN_H
#define WEND_TERRAIN_H

#include "wend/grid.h"
#include "wend/path.h"

WEND_BEGIN_C

/** In place of a terrain byte: leave the cell as it is. */
#define WEND_KEEP (-1)

/** Stamps a rectangle along the axes. */
WEND_API wend_status wend_grid_stamp_rect(wend_grid *grid, wend_rect rect, uint8_t terrain);

/** Stamps a rectangle that reaches `half_size.x` from its centre along `axis`, and `half_size.y`
 * across it. `axis` is any direction but zero, such as an angle's cosine and sine.
 * ::WEND_TOO_LARGE if a corner is over 2^30 cells from the grid. */
WEND_API wend_status wend_grid_stamp_rotated_rect(wend_grid *grid, wend_vec2 centre,
                                                  wend_vec2 half_size, wend_vec2 axis,
                                                  uint8_t terrain);

/** Stamps a disc. ::WEND_TOO_LARGE if its centre is over 2^30 cells from the grid. */
WEND_API wend_status wend_grid_stamp_circle(wend_grid *grid, wend_vec2 centre, float radius,
                                            uint8_t terrain);

/** Stamps a polygon of `count` points, at least 1, in either winding. It may be concave; where it
 * crosses itself, the even-odd rule says what is inside. Two points stamp a line. This takes time
 * for each edge in each row. ::WEND_TOO_LARGE if a point is over 2^30 cells from the grid. */
WEND_API wend_status wend_grid_stamp_polygon(wend_grid *grid, const wend_vec2 *points, int count,
                                             uint8_t terrain);

/** Gives the terrain byte of a cell, which covers `bounds` in the world. ::WEND_KEEP, or anything
 * else that is no byte, leaves the cell. It must not edit the grid or use its spaces. */
typedef int wend_sampler(void *context, wend_cell cell, wend_rect bounds);

/** Edits a block by asking `sampler` about each cell, row by row: with an overlap query in the
 * game's collision world, say. */
WEND_API wend_status wend_grid_stamp_cells(wend_grid *grid, wend_block block, wend_sampler *sampler,
                                           void *context);

/** The ground's height at the centre of each of a grid's cells, and how much of it can be walked.
 * For an engine that keeps heights at vertices, put the grid's origin half a cell before the first.
 *
 * A cell is too steep if its slope is over `max_slope`. Along each axis, that is the gentler of the
 * rises into and out of the cell, so a lone step is no slope, nor is a crest.
 *
 * There is a ledge between cells side by side that differ by more than `max_step`, and by more than
 * `max_slope` rises in a cell; or by twice as much if they meet at a corner. **The upper cell is
 * blocked**, so a unit keeps back from a drop, and can walk up to the foot of a cliff.
 *
 * A rise that is at its limit, within 1/1024 cell, can be walked. */
typedef struct wend_heights {
    uint32_t tag;         /**< ::WEND_TAG. */
    const float *samples; /**< Row 0's heights, in world units. They stay the caller's. */
    ptrdiff_t stride;     /**< Floats from a row to the next, or 0 for the width. May be < 0. */
    float max_slope;      /**< Rise over run: the tangent of the angle. Default 1, 45 degrees. */
    float max_step;       /**< In world units. Default 0. */
    int walkable;         /**< Terrain for the rest, or ::WEND_KEEP. Default ::WEND_FLOOR. */
    int blocked;          /**< Terrain for steep cells and ledges. Default ::WEND_WALL. */
} wend_heights;

/** Slopes of up to 45 degrees, and no steps. */
static inline wend_heights wend_default_heights(const float *samples) {
    wend_heights heights = WEND_ZERO;
    heights.tag = WEND_TAG;
    heights.samples = samples;
    heights.max_slope = 1;
    heights.walkable = WEND_FLOOR;
    return heights;
}

/** Edits a block from the heights, which cover the whole grid. A cell depends on heights up to two
 * cells away, so after digging a crater, apply a block that much larger. */
WEND_API wend_status wend_grid_apply_heights(wend_grid *grid, const wend_heights *heights,
                                             wend_block block);

/** Finds the ground's height at a position: interpolated between cell centres, but never across a
 * ledge. Past the outermost centres it stays level. */
WEND_API wend_status wend_grid_height_at(const wend_grid *grid, const wend_heights *heights,
                                         wend_vec2 position, float *height);

/** Finds the height at each point of a path. `path_heights` has room for `path->count` of them. */
WEND_API wend_status wend_grid_path_heights(const wend_grid *grid, const wend_heights *heights,
                                            const wend_path *path, float *path_heights);

WEND_END_C

#endif
