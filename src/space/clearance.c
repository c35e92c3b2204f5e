/* Finds the distance from a point to the nearest wall. It works outwards from the point, over tiles
 * of 64 by 64 cells and then over the rows of wall bits in a tile. It skips each tile that has no
 * wall, and stops in each direction once that is farther away than the nearest wall so far. */
#include "space/line_of_sight.h"

typedef struct wall_search {
    const wend_space *space;
    wend_dvec2 point;
    wend_cell cell;
    double distance_sq; /* to the nearest wall so far */
} wall_search;

/* Returns the squared distance along one axis from a coordinate to `count` cells from `first`. */
static double gap_sq(double coordinate, int first, int count) {
    double gap = wend_maxd(wend_maxd(first - coordinate, coordinate - (first + count)), 0);
    return gap * gap;
}

/* Returns the squared horizontal distance to the nearest of the walls in a word that has some. */
static double gap_sq_in_word(const wall_search *search, uint64_t bits, int left) {
    int split = wend_min(wend_max(search->cell.x - left, 0), 63);
    uint64_t after = bits >> split << split, before = bits ^ after;
    double nearest = after ? gap_sq(search->point.x, left + wend_lowest_bit(after), 1) : INFINITY;
    if (!before) return nearest;
    return wend_mind(nearest, gap_sq(search->point.x, left + wend_highest_bit(before), 1));
}

static void search_tile(wall_search *search, int column, int row, double dx_sq) {
    int top = row * WEND_TILE_SIDE;
    int bottom = wend_min(top + WEND_TILE_SIDE, search->space->height) - 1;
    int nearest = wend_min(wend_max(search->cell.y, top), bottom);
    for (int step = 1; step >= -1; step -= 2)
        for (int y = nearest - (step < 0); y >= top && y <= bottom; y += step) {
            double dy_sq = gap_sq(search->point.y, y, 1);
            if (dx_sq + dy_sq >= search->distance_sq) break;
            uint64_t bits = wend_line(search->space->walls, y)[column];
            if (!bits) continue;
            double distance_sq = gap_sq_in_word(search, bits, column * WEND_TILE_SIDE) + dy_sq;
            search->distance_sq = wend_mind(search->distance_sq, distance_sq);
        }
}

/* Returns the first tile with a wall from `column` on, in the direction `step`. The plane's border
 * of ones ends the scan just outside the grid. */
static int next_wall_tile(const uint64_t *tiles, int column, int step) {
    if (column < 0) return column;
    int word = column / 64;
    uint64_t bits =
        tiles[word] & (step > 0 ? ~(uint64_t)0 << column % 64 : ~(uint64_t)0 >> (63 - column % 64));
    while (!bits) bits = tiles[word += step];
    return word * 64 + (step > 0 ? wend_lowest_bit(bits) : wend_highest_bit(bits));
}

static void search_row_of_tiles(wall_search *search, int row, double dy_sq) {
    int columns = wend_words_for(search->space->width), own = search->cell.x / WEND_TILE_SIDE;
    const uint64_t *tiles = wend_line(search->space->wall_tiles, row);
    for (int step = 1; step >= -1; step -= 2)
        for (int column = own - (step < 0);; column += step) {
            column = next_wall_tile(tiles, column, step);
            double dx_sq = gap_sq(search->point.x, column * WEND_TILE_SIDE, WEND_TILE_SIDE);
            if (column < 0 || column >= columns || dx_sq + dy_sq >= search->distance_sq) break;
            search_tile(search, column, row, dx_sq);
        }
}

double wend_clearance_at(const wend_space *space, wend_dvec2 point, double limit) {
    wall_search search = {.space = space, .point = point};
    if (!wend_grid_cell_under(space->grid, point, &search.cell)) return 0;
    /* Everything outside the grid is wall. */
    limit = wend_mind(limit, wend_mind(point.x, space->width - point.x));
    limit = wend_mind(limit, wend_mind(point.y, space->height - point.y));
    search.distance_sq = limit * limit;
    int rows = wend_words_for(space->height), own = search.cell.y / WEND_TILE_SIDE;
    for (int step = 1; step >= -1; step -= 2)
        for (int row = own - (step < 0); row >= 0 && row < rows; row += step) {
            double dy_sq = gap_sq(point.y, row * WEND_TILE_SIDE, WEND_TILE_SIDE);
            if (dy_sq >= search.distance_sq) break;
            search_row_of_tiles(&search, row, dy_sq);
        }
    return wend_mind(sqrt(search.distance_sq), limit);
}
