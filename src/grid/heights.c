/* Sets terrain cell by cell, from the game's callback or from a height field, and reads heights
 * back for paths. A height field has one sample at the centre of each cell. */
#include "base/check.h"
#include "grid/grid.h"
#include "wend/terrain.h"

typedef struct height_field {
    const wend_grid *grid;
    const float *samples;
    ptrdiff_t stride;
    double max_slope_rise; /* the maximum rise of a walkable slope over one cell */
    double max_step_rise;  /* the maximum difference between neighbours; more is a ledge */
    bool has_holes;
    float no_data;
} height_field;

static bool is_terrain_byte(int terrain) {
    return terrain >= 0 && terrain <= UINT8_MAX;
}

static wend_status clip_block_to_grid(const wend_grid *grid, wend_block block, wend_box *box) {
    if (!grid || block.width < 0 || block.height < 0) return WEND_BAD_ARGUMENT;
    *box = (wend_box){wend_max(block.x, 0), wend_max(block.y, 0),
                      (int)wend_clamp((double)block.x + block.width, 0, grid->width) - 1,
                      (int)wend_clamp((double)block.y + block.height, 0, grid->height) - 1};
    return WEND_OK;
}

wend_status wend_grid_stamp_cells(wend_grid *grid, wend_block block, wend_sampler *sampler,
                                  void *context) {
    wend_box box;
    WEND_TRY(clip_block_to_grid(grid, block, &box));
    if (!sampler) return WEND_BAD_ARGUMENT;
    for (int y = box.y0; y <= box.y1; y++) {
        for (int x = box.x0; x <= box.x1; x++) {
            wend_rect bounds = {wend_to_world(&grid->transform, (wend_dvec2){x, y}),
                                wend_to_world(&grid->transform, (wend_dvec2){x + 1, y + 1})};
            int terrain = sampler(context, (wend_cell){x, y}, bounds);
            if (is_terrain_byte(terrain)) wend_grid_put(grid, x, y, (uint8_t)terrain);
        }
    }
    wend_grid_commit(grid);
    return WEND_OK;
}

/* ---- Height fields ---- */

static wend_status init_height_field(const wend_grid *grid, const wend_heights *heights,
                                     height_field *field) {
    WEND_TRY(wend_check_options(heights));
    if (!grid || !heights->samples) return WEND_BAD_ARGUMENT;
    ptrdiff_t stride = heights->stride ? heights->stride : grid->width;
    ptrdiff_t max_stride = PTRDIFF_MAX / (ptrdiff_t)sizeof(float) / grid->height;
    bool is_valid = (stride >= grid->width || stride <= -grid->width) && stride <= max_stride &&
                    stride >= -max_stride && isfinite(heights->max_slope) &&
                    heights->max_slope >= 0 && isfinite(heights->max_step) &&
                    heights->max_step >= 0 &&
                    (is_terrain_byte(heights->walkable) || heights->walkable == WEND_KEEP) &&
                    (is_terrain_byte(heights->blocked) || heights->blocked == WEND_KEEP);
    if (!is_valid) return WEND_BAD_ARGUMENT;

    /* This lets a slope or step that is exactly at its limit pass in spite of rounding. */
    double tolerance = grid->transform.cell_size / 1024;
    double max_slope_rise = heights->max_slope * grid->transform.cell_size + tolerance;
    *field = (height_field){grid,
                            heights->samples,
                            stride,
                            max_slope_rise,
                            wend_maxd(max_slope_rise, heights->max_step + tolerance),
                            heights->has_holes,
                            heights->no_data};
    return WEND_OK;
}

static double height_of_cell(const height_field *field, int x, int y) {
    return field->samples[y * field->stride + x];
}

static bool is_hole(const height_field *field, int x, int y) {
    double height = height_of_cell(field, x, y);
    return field->has_holes && (!isfinite(height) || height == field->no_data);
}

static bool has_ground(const height_field *field, int x, int y) {
    return wend_grid_has(field->grid, x, y) && !is_hole(field, x, y);
}

static bool are_heights_valid(const height_field *field, wend_box box) {
    int bad = 0;
    for (int y = box.y0; y <= box.y1 && !field->has_holes; y++)
        for (int x = box.x0; x <= box.x1; x++) bad |= !isfinite(height_of_cell(field, x, y));
    return !bad;
}

/* Returns the slope at a cell along one axis, which is the smaller of the rise into the cell and
 * the rise out of it, or 0 at a crest or a trough. A single step therefore does not count as a
 * slope. A cell beside a hole or the grid's edge uses the two rises on its other side. */
static double sustained_rise(const height_field *field, int x, int y, int dx, int dy) {
    int shift = has_ground(field, x + dx, y + dy) - has_ground(field, x - dx, y - dy);
    x += shift * dx, y += shift * dy;
    if (!has_ground(field, x - dx, y - dy) || !has_ground(field, x + dx, y + dy)) return 0;
    double into = height_of_cell(field, x, y) - height_of_cell(field, x - dx, y - dy);
    double out_of = height_of_cell(field, x + dx, y + dy) - height_of_cell(field, x, y);
    return into * out_of > 0 ? wend_mind(fabs(into), fabs(out_of)) : 0;
}

/* A diagonal neighbour is two straight steps away, so it may differ by twice as much. */
static double max_step_towards(const height_field *field, int dx, int dy) {
    return dx && dy ? 2 * field->max_step_rise : field->max_step_rise;
}

/* Only the upper cell of a ledge is blocked. */
static bool is_steep_or_ledge(const height_field *field, int x, int y) {
    wend_dvec2 rise = {sustained_rise(field, x, y, 1, 0), sustained_rise(field, x, y, 0, 1)};
    if (wend_dot(rise, rise) > field->max_slope_rise * field->max_slope_rise) return true;
    wend_box around = wend_box_grown(field->grid, (wend_box){x, y, x, y}, 1);
    double own = height_of_cell(field, x, y);
    for (int ny = around.y0; ny <= around.y1; ny++)
        for (int nx = around.x0; nx <= around.x1; nx++)
            if (own - height_of_cell(field, nx, ny) > max_step_towards(field, nx - x, ny - y) &&
                !is_hole(field, nx, ny))
                return true;
    return false;
}

wend_status wend_grid_apply_heights(wend_grid *grid, const wend_heights *heights,
                                    wend_block block) {
    enum { SAMPLE_MARGIN = 2 }; /* how many cells away is_steep_or_ledge() may read */
    height_field field;
    wend_box box;
    WEND_TRY(init_height_field(grid, heights, &field));
    WEND_TRY(clip_block_to_grid(grid, block, &box));
    if (wend_box_is_empty(box)) return WEND_OK;
    if (!are_heights_valid(&field, wend_box_grown(grid, box, SAMPLE_MARGIN)))
        return WEND_BAD_ARGUMENT;
    for (int y = box.y0; y <= box.y1; y++) {
        for (int x = box.x0; x <= box.x1; x++) {
            int terrain = WEND_WALL;
            if (!is_hole(&field, x, y))
                terrain = is_steep_or_ledge(&field, x, y) ? heights->blocked : heights->walkable;
            if (terrain != WEND_KEEP) wend_grid_put(grid, x, y, (uint8_t)terrain);
        }
    }
    wend_grid_commit(grid);
    return WEND_OK;
}

/* Finds a cell with ground that holds a point, among the four nearest. On a border it prefers the
 * higher x and y, but a path that only touches a hole still has a height. */
static bool find_ground_under(const height_field *field, wend_dvec2 p, wend_box near,
                              wend_cell *cell) {
    for (cell->y = near.y1; cell->y >= near.y0; cell->y--)
        for (cell->x = near.x1; cell->x >= near.x0; cell->x--)
            if (p.x >= cell->x && p.x <= cell->x + 1 && p.y >= cell->y && p.y <= cell->y + 1 &&
                !is_hole(field, cell->x, cell->y))
                return true;
    return false;
}

/* Interpolates bilinearly between the four nearest samples. A hole gets no weight, and nor does a
 * sample that is across a ledge from the position's own cell. Returns NaN if there is no height. */
static double interpolate_height(const height_field *field, wend_vec2 position) {
    const wend_grid *grid = field->grid;
    wend_dvec2 p = wend_to_cells(&grid->transform, position);
    p.x = wend_clamp(p.x, 0.5, grid->width - 0.5), p.y = wend_clamp(p.y, 0.5, grid->height - 0.5);
    int x0 = (int)(p.x - 0.5), y0 = (int)(p.y - 0.5);
    wend_box centres = wend_box_grown(grid, (wend_box){x0, y0, x0 + 1, y0 + 1}, 0);
    wend_cell under;
    if (!are_heights_valid(field, centres) || !find_ground_under(field, p, centres, &under))
        return NAN;

    double own = height_of_cell(field, under.x, under.y), rises = 0, weights = 0;
    for (int y = centres.y0; y <= centres.y1; y++) {
        for (int x = centres.x0; x <= centres.x1; x++) {
            double rise = height_of_cell(field, x, y) - own;
            if (is_hole(field, x, y) ||
                fabs(rise) > max_step_towards(field, x - under.x, y - under.y))
                continue;
            double weight = (1 - fabs(p.x - x - 0.5)) * (1 - fabs(p.y - y - 0.5));
            rises += weight * rise, weights += weight;
        }
    }
    return own + rises / weights;
}

wend_status wend_grid_path_heights(const wend_grid *grid, const wend_heights *heights,
                                   const wend_path *path, float *path_heights) {
    height_field field;
    WEND_TRY(init_height_field(grid, heights, &field));
    WEND_TRY(wend_check_input(path));
    if (!path_heights && path->count > 0) return WEND_BAD_ARGUMENT;
    for (int i = 0; i < path->count; i++)
        if (isnan(interpolate_height(&field, path->points[i]))) return WEND_BAD_ARGUMENT;
    for (int i = 0; i < path->count; i++)
        path_heights[i] = (float)interpolate_height(&field, path->points[i]);
    return WEND_OK;
}

wend_status wend_grid_height_at(const wend_grid *grid, const wend_heights *heights,
                                wend_vec2 position, float *height) {
    wend_path point = wend_path_of(&position, 1);
    return wend_grid_path_heights(grid, heights, &point, height);
}
