/** @file
 * Grids: the level, as one terrain byte a cell. A grid knows no agent.
 *
 * Cell (x, y) is the closed square from (x, y) to (x + 1, y + 1), scaled by the cell size and moved
 * by the origin. Outside the grid is wall.
 *
 * When an edit returns, every space of the grid is up to date. An edit never allocates, cannot fail
 * halfway, and takes time in proportion to its area. No other thread may use the grid or its spaces
 * meanwhile.
 */
#ifndef WEND_GRID_H
#define WEND_GRID_H

#include "wend/base.h"

WEND_BEGIN_C

#define WEND_MAX_SIDE 32768      /**< The most cells along a grid's side. */
#define WEND_MAX_CELLS 268435456 /**< The most cells in a grid: 2^28. */

/** Terrain bytes as the default agent reads them: a byte is its own cost, and 0 is impassable. */
enum {
    WEND_WALL = 0, /**< Impassable. */
    WEND_FLOOR = 1 /**< The cheapest ground. */
};

/** A level. */
typedef struct wend_grid wend_grid;

/** A cell's column and row. */
typedef struct wend_cell {
    int x; /**< Column, from 0. */
    int y; /**< Row, from 0. */
} wend_cell;

/** A rectangle of cells. */
typedef struct wend_block {
    int x;      /**< First column. */
    int y;      /**< First row. */
    int width;  /**< Columns. */
    int height; /**< Rows. */
} wend_block;

/** What a grid is made from. */
typedef struct wend_grid_desc {
    uint32_t tag;             /**< ::WEND_TAG. */
    int width;                /**< Columns. */
    int height;               /**< Rows. */
    float cell_size;          /**< A cell's side, from 1e-6 to 1e9. Default 1. */
    wend_vec2 origin;         /**< Where cell (0, 0) has its lowest corner. Default (0, 0). */
    const uint8_t *terrain;   /**< Row 0's bytes, which are copied. Null for all ::WEND_FLOOR. */
    ptrdiff_t stride;         /**< Bytes from a row to the next, or 0 for `width`. May be < 0. */
    wend_allocator allocator; /**< For the grid. */
} wend_grid_desc;

/** Unit cells at the origin. Set at least the width and height. */
static inline wend_grid_desc wend_default_grid_desc(void) {
    wend_grid_desc desc = WEND_ZERO;
    desc.tag = WEND_TAG;
    desc.cell_size = 1;
    return desc;
}

/** Makes a grid. ::WEND_TOO_LARGE if it is past the limits, or so far from the origin that floats
 * there are more than 1/16 cell apart. */
WEND_API wend_status wend_grid_create(const wend_grid_desc *desc, wend_grid **grid);

/** Gives up a grid, or does nothing with null. Its spaces stay usable, and its memory goes back
 * with the last of them. */
WEND_API void wend_grid_destroy(wend_grid *grid);

/** The bytes that a grid holds. */
WEND_API size_t wend_grid_bytes(const wend_grid *grid);

/** A grid's size, placement and allocator. `terrain` points at the grid's own bytes, which edits
 * keep current, so the result also serves to copy the grid. */
WEND_API wend_grid_desc wend_grid_describe(const wend_grid *grid);

/** A cell's terrain byte, or -1 outside the grid. */
WEND_API int wend_grid_terrain(const wend_grid *grid, wend_cell cell);

/** Finds the cell under a position. False outside the grid, leaving `cell` as it was. A border
 * belongs to the cell with the higher x or y. */
WEND_API bool wend_grid_cell_at(const wend_grid *grid, wend_vec2 position, wend_cell *cell);

/** The middle of a cell, which may lie outside the grid. */
WEND_API wend_vec2 wend_grid_cell_centre(const wend_grid *grid, wend_cell cell);

/** Edits one cell. ::WEND_BAD_ARGUMENT outside the grid. */
WEND_API wend_status wend_grid_set(wend_grid *grid, wend_cell cell, uint8_t terrain);

/** Edits a block to one terrain. What lies outside the grid is left out. */
WEND_API wend_status wend_grid_fill(wend_grid *grid, wend_block block, uint8_t terrain);

/** Edits a block from the caller's bytes, which must not be the grid's own. `stride` is as in
 * ::wend_grid_desc. What lies outside the grid is left out. */
WEND_API wend_status wend_grid_write(wend_grid *grid, wend_block block, const uint8_t *terrain,
                                     ptrdiff_t stride);

WEND_END_C

#endif
