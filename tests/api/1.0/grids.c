#include "frozen.h"

static int terrain(const wend_grid *grid, int x, int y) {
    return wend_grid_terrain(grid, (wend_cell){.x = x, .y = y});
}

static void make_from_bytes(void) {
    const uint8_t rows[] = {1, 2, 0xFF, 3, 4, 0xFF};
    wend_grid_desc desc = wend_default_grid_desc();
    EXPECT(desc.tag == WEND_TAG && WEND_MAX_SIDE >= 32768 && WEND_MAX_CELLS >= 1 << 28);
    desc.width = desc.height = 2;
    desc.cell_size = 0.5f, desc.origin = at(-1, -1);
    desc.terrain = rows, desc.stride = 3;
    wend_grid *grid;
    OK(wend_grid_create(&desc, &grid));
    EXPECT(terrain(grid, 1, 1) == 4 && terrain(grid, 2, 1) == -1);
    EXPECT(wend_grid_describe(grid).cell_size == 0.5f);

    wend_cell cell;
    EXPECT(wend_grid_cell_at(grid, at(-0.4f, -0.9f), &cell) && cell.x == 1 && cell.y == 0);
    EXPECT(is_at(wend_grid_cell_centre(grid, cell), -0.25f, -0.75f));
    wend_grid_destroy(grid);
}

static void make_from_text(void) {
    wend_text_desc desc = wend_default_text_desc();
    EXPECT(desc.tag == WEND_TAG && desc.legend['~'] == WEND_UNLISTED);
    desc.cell_size = 2, desc.origin = at(1, 1), desc.allocator = counted();
    wend_grid *grid;
    wend_text_error error;
    EXPECT(wend_grid_parse(&desc, "#.\n3~", 5, &grid, &error) == WEND_BAD_DATA);
    EXPECT(error.line == 2 && error.cause[0] != '\0');

    desc.legend['~'] = 9;
    OK(wend_grid_parse(&desc, "#.\n3~", 5, &grid, NULL));
    EXPECT(terrain(grid, 0, 0) == WEND_WALL && terrain(grid, 1, 0) == WEND_FLOOR);
    EXPECT(terrain(grid, 0, 1) == 3 && terrain(grid, 1, 1) == 9);
    wend_grid_destroy(grid);
}

static int first_column(void *context, wend_cell cell, wend_rect bounds) {
    EXPECT(is_at(bounds.min, (float)cell.x, (float)cell.y));
    return bounds.max.x <= 1 ? *(int *)context : WEND_KEEP;
}

static void edit(wend_grid *grid) {
    const uint8_t row[] = {3, 4};
    const wend_vec2 triangle[] = {{10, 5}, {14, 5}, {10, 8}};
    wend_block block = {.x = 1, .y = 0, .width = 2, .height = 1};
    OK(wend_grid_set(grid, (wend_cell){0, 0}, 2));
    OK(wend_grid_write(grid, block, row, 0));
    OK(wend_grid_stamp_rect(grid, (wend_rect){{4, 0}, {5, 1}}, 5));
    OK(wend_grid_stamp_rotated_rect(grid, at(3, 4), at(2, 0.2f), at(1, 1), 6));
    OK(wend_grid_stamp_circle(grid, at(12, 2), 1, 7));
    OK(wend_grid_stamp_polygon(grid, triangle, 3, 8));
    EXPECT(terrain(grid, 0, 0) == 2 && terrain(grid, 2, 0) == 4 && terrain(grid, 4, 0) == 5);
    EXPECT(terrain(grid, 3, 4) == 6 && terrain(grid, 11, 1) == 7 && terrain(grid, 10, 6) == 8);

    int mud = 9;
    wend_sampler *sampler = first_column;
    OK(wend_grid_stamp_cells(grid, (wend_block){0, 0, 2, 1}, sampler, &mud));
    EXPECT(terrain(grid, 0, 0) == mud && terrain(grid, 1, 0) == 3);
}

static void raise_a_cliff(wend_grid *grid) {
    float samples[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) samples[i] = i % WIDTH < 4 ? 0.0f : 5.0f;
    wend_heights heights = wend_default_heights(samples);
    EXPECT(heights.tag == WEND_TAG && heights.samples == samples);
    heights.stride = WIDTH, heights.max_slope = 0.5f, heights.max_step = 1;
    heights.walkable = 2, heights.blocked = 3;
    OK(wend_grid_apply_heights(grid, &heights, (wend_block){0, 0, WIDTH, HEIGHT}));
    EXPECT(terrain(grid, 3, 3) == 2 && terrain(grid, 4, 3) == 3);

    wend_vec2 points[] = {{1, 1}, {9, 1}};
    wend_path path = wend_path_of(points, 2);
    float height, along[2];
    OK(wend_grid_height_at(grid, &heights, points[1], &height));
    OK(wend_grid_path_heights(grid, &heights, &path, along));
    EXPECT(height == 5 && along[0] == 0 && along[1] == 5);
}

void use_grids(room *in) {
    make_from_bytes();
    make_from_text();
    edit(in->grid);
    raise_a_cliff(in->grid);
}
