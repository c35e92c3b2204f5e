#include "support/rows.h"

void check_rows(const wend_grid *grid, const char *expected, const char *file, int line) {
    wend_grid_desc level = wend_grid_describe(grid);
    char rows[1024], *at = rows;
    assert_in_range((level.width + 1) * level.height, 2, sizeof rows);
    for (int y = 0; y < level.height; y++) {
        for (int x = 0; x < level.width; x++) {
            int terrain = wend_grid_terrain(grid, (wend_cell){x, y});
            *at++ = "#.23456789+"[terrain < 10 ? terrain : 10];
        }
        *at++ = y + 1 < level.height ? '/' : '\0';
    }
    _assert_string_equal(rows, expected, file, line);
}

wend_grid *floor_grid(int width, int height, float cell_size, wend_vec2 origin) {
    wend_grid_desc level = wend_default_grid_desc();
    level.width = width, level.height = height, level.cell_size = cell_size, level.origin = origin;
    wend_grid *grid = NULL;
    assert_ok(wend_grid_create(&level, &grid));
    return grid;
}

void assert_up_to_date(const wend_grid *grid, const wend_space *space) {
    wend_grid_desc level = wend_grid_describe(grid);
    wend_agent agent = wend_space_agent(space);
    wend_grid *copy = NULL;
    wend_space *fresh = NULL;
    level.allocator = agent.allocator = (wend_allocator){0};
    assert_ok(wend_grid_create(&level, &copy));
    assert_ok(wend_inflate(copy, &agent, &fresh));
    for (int y = 0; y < level.height; y++)
        for (int x = 0; x < level.width; x++)
            assert_int_equal(wend_space_is_usable(space, (wend_cell){x, y}),
                             wend_space_is_usable(fresh, (wend_cell){x, y}));
    wend_space_destroy(fresh);
    wend_grid_destroy(copy);
}
