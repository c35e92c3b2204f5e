/* A height field with missing samples. */
#include "expect.h"

int main(void) {
    const float samples[] = {2, NAN, 2, -9999, 2};
    wend_grid_desc level = wend_default_grid_desc();
    level.width = COUNT_OF(samples), level.height = 1;
    wend_grid *grid;
    OK(wend_grid_create(&level, &grid));

    wend_block everything = {0, 0, COUNT_OF(samples), 1};
    wend_heights heights = wend_default_heights(samples);
    EXPECT(wend_grid_apply_heights(grid, &heights, everything) == WEND_BAD_ARGUMENT);
    heights.has_holes = true;
    heights.no_data = -9999;
    OK(wend_grid_apply_heights(grid, &heights, everything));
    for (int x = 0; x < COUNT_OF(samples); x++)
        EXPECT(wend_grid_terrain(grid, (wend_cell){x, 0}) == (x % 2 ? WEND_WALL : WEND_FLOOR));
    wend_grid_destroy(grid);
    return EXIT_SUCCESS;
}
