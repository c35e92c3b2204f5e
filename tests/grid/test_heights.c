#include "support/rows.h"

#include <limits.h>

enum { SIDE = 12, CELLS = SIDE * SIDE };

static const wend_block everywhere = {-5, -5, INT_MAX, INT_MAX};
static const wend_vec2 zero = {0, 0};

/* `digits` has each cell's height, with rows parted by '/'. */
static void expect(const char *digits, float max_slope, float max_step, const char *rows) {
    float samples[CELLS];
    int count = 0, width = (int)strcspn(digits, "/");
    for (; *digits; digits++)
        if (*digits != '/') samples[count++] = 0.1f * (float)(*digits - '0');
    wend_grid *grid = floor_grid(width, count / width, 0.1f, zero);
    wend_heights heights = wend_default_heights(samples);
    heights.max_slope = max_slope, heights.max_step = 0.1f * max_step;
    assert_ok(wend_grid_apply_heights(grid, &heights, everywhere));
    assert_rows(grid, rows);
    wend_grid_destroy(grid);
}

TEST(the_top_of_a_ledge_is_blocked_and_its_foot_is_not) {
    expect("0005555000", 1, 0, "...#..#...");
    expect("55/00", 1, 0, "##/..");
    expect("555/555/550", 1, 0, ".../.##/.#.");
}

TEST(a_step_can_be_walked_up_to_its_limit) {
    expect("0033669", 1, 3, ".......");
    expect("0033779", 1, 3, "....#..");
}

TEST(a_slope_can_be_walked_up_to_its_limit) {
    expect("0123456", 1, 0, ".......");
    expect("0024688", 1, 0, "..####.");
}

TEST(a_high_step_does_not_make_a_steep_slope_walkable) {
    expect("0024688", 1, 3, "..###..");
    expect("2468", 1, 3, "####");
}

TEST(a_plane_is_judged_by_its_true_slope_in_any_direction) {
    rng random = {1};
    for (int round = 0; round < 300; round++) {
        double angle = random_real(&random, 0, 7), slope = random_real(&random, 0, 2);
        float samples[CELLS], size = (float)random_real(&random, 0.2, 4), height;
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                samples[y * SIDE + x] = (float)(slope * size * (x * cos(angle) + y * sin(angle)));
        wend_grid *grid = floor_grid(SIDE, SIDE, size, (wend_vec2){-size / 2, -size / 2});
        wend_heights heights = wend_default_heights(samples);
        heights.max_step = (float)random_real(&random, 0, 3);
        assert_ok(wend_grid_apply_heights(grid, &heights, everywhere));
        for (int i = 0; i < CELLS && fabs(slope - 1) > 0.002; i++)
            assert_int_equal(wend_grid_describe(grid).terrain[i], slope < 1);

        wend_vec2 at;
        at.x = size * (float)random_real(&random, 0, SIDE - 1);
        at.y = size * (float)random_real(&random, 0, SIDE - 1);
        assert_ok(wend_grid_height_at(grid, &heights, at, &height));
        if (slope < 1) assert_near(height, slope * (at.x * cos(angle) + at.y * sin(angle)), 1e-4);
        wend_grid_destroy(grid);
    }
}

static void fill_with_terraces(rng *random, float *samples) {
    for (int i = 0; i < CELLS; i++)
        samples[i] = (float)random_real(random, 0, 0.6) + (float)(i % SIDE > 5) +
                     (random_int(random, 0, 15) ? 0.0f : 3.0f);
}

TEST(no_move_between_open_cells_climbs_more_than_a_step_allows) {
    rng random = {2};
    int moves = 0;
    for (int round = 0; round < 200; round++) {
        float samples[CELLS];
        fill_with_terraces(&random, samples);
        wend_grid *grid = floor_grid(SIDE, SIDE, 1, zero);
        wend_heights heights = wend_default_heights(samples);
        heights.max_slope = 0.3f, heights.max_step = (float)random_real(&random, 0.3, 1.5);
        assert_ok(wend_grid_apply_heights(grid, &heights, everywhere));
        const uint8_t *terrain = wend_grid_describe(grid).terrain;
        for (int a = 0; a < CELLS; a++) {
            for (int b = 0; b < a; b++) {
                int dx = abs(a % SIDE - b % SIDE), dy = abs(a / SIDE - b / SIDE);
                if (dx > 1 || dy > 1 || !terrain[a] || !terrain[b]) continue;
                assert_near(samples[a], samples[b], (dx + dy) * (heights.max_step + 0.001));
                moves++;
            }
        }
        wend_grid_destroy(grid);
    }
    assert_true(moves > 10000);
}

TEST(a_crater_needs_only_its_surroundings_applied_again) {
    rng random = {3};
    for (int round = 0; round < 300; round++) {
        float samples[CELLS];
        fill_with_terraces(&random, samples);
        wend_heights heights = wend_default_heights(samples);
        heights.max_slope = 0.1f, heights.max_step = 1;
        wend_grid *grid = floor_grid(SIDE, SIDE, 1, zero), *fresh = floor_grid(SIDE, SIDE, 1, zero);
        wend_agent agent = wend_default_agent();
        wend_space *space = NULL;
        assert_ok(wend_inflate(grid, &agent, &space));
        assert_ok(wend_grid_apply_heights(grid, &heights, everywhere));

        int dug = random_int(&random, 0, CELLS - 1);
        samples[dug] -= (float)random_real(&random, 0, 3);
        wend_block around = {dug % SIDE - 2, dug / SIDE - 2, 5, 5};
        assert_ok(wend_grid_apply_heights(grid, &heights, around));
        assert_ok(wend_grid_apply_heights(fresh, &heights, everywhere));
        assert_memory_equal(wend_grid_describe(grid).terrain, wend_grid_describe(fresh).terrain,
                            CELLS);
        assert_up_to_date(grid, space);
        wend_space_destroy(space);
        wend_grid_destroy(grid), wend_grid_destroy(fresh);
    }
}

TEST(rows_may_be_padded_or_run_backwards_and_painted_terrain_may_be_kept) {
    const float samples[] = {0, 0, 0, NAN, 0, 0, 9, NAN};
    wend_grid *grid = floor_grid(3, 2, 1, zero);
    assert_ok(wend_grid_set(grid, (wend_cell){0, 1}, 5));
    wend_heights heights = wend_default_heights(samples + 4);
    heights.stride = -4, heights.walkable = WEND_KEEP, heights.blocked = 8;
    assert_ok(wend_grid_apply_heights(grid, &heights, everywhere));
    assert_rows(grid, "..8/5..");
    wend_grid_destroy(grid);
}

TEST(a_path_follows_the_ground_and_is_not_lifted_by_a_cliff_beside_it) {
    const float samples[] = {0, 1, 2, 50};
    wend_vec2 points[] = {{-9, 0.5f}, {1, 0.2f}, {1.75f, 7}, {2.99f, 0.5f}, {3.01f, 0.5f}};
    const float expected[] = {0, 0.5f, 1.25f, 2, 50};
    float found[COUNT_OF(points)];
    wend_grid *grid = floor_grid(4, 1, 1, zero);
    wend_heights heights = wend_default_heights(samples);
    wend_path path = wend_path_of(points, COUNT_OF(points)), empty = wend_path_of(NULL, 0);
    assert_ok(wend_grid_path_heights(grid, &heights, &path, found));
    for (int i = 0; i < path.count; i++) assert_near(found[i], expected[i], 1e-6);
    assert_ok(wend_grid_path_heights(grid, &heights, &empty, NULL));
    wend_grid_destroy(grid);
}

TEST(bad_heights_are_refused_and_change_nothing) {
    const float samples[] = {9, 0, 0, INFINITY};
    wend_grid *grid = floor_grid(4, 1, 1, zero);
    wend_block first = {0, 0, 1, 1};
    wend_heights good = wend_default_heights(samples), blank = {0};
    wend_heights bad[] = {good, good, good, good, good, good, good};
    bad[0].samples = NULL, bad[1].stride = 3, bad[2].max_slope = NAN, bad[3].max_step = -1;
    bad[4].walkable = 256, bad[5].blocked = -2, bad[6].stride = PTRDIFF_MIN;
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_status(wend_grid_apply_heights(grid, &bad[i], first), WEND_BAD_ARGUMENT);
    assert_status(wend_grid_apply_heights(grid, &blank, first), WEND_NOT_INITIALISED);
    assert_status(wend_grid_apply_heights(NULL, &good, first), WEND_BAD_ARGUMENT);
    assert_status(wend_grid_apply_heights(grid, &good, everywhere), WEND_BAD_ARGUMENT);
    assert_status(wend_grid_apply_heights(grid, &good, (wend_block){0, 0, -1, 1}),
                  WEND_BAD_ARGUMENT);
    assert_ok(wend_grid_apply_heights(grid, &good, (wend_block){INT_MAX, 0, INT_MAX, 1}));
    assert_rows(grid, "....");

    float height = 7;
    assert_status(wend_grid_height_at(grid, &good, (wend_vec2){3, 0}, &height), WEND_BAD_ARGUMENT);
    assert_status(wend_grid_height_at(grid, &good, (wend_vec2){NAN, 0}, &height),
                  WEND_BAD_ARGUMENT);
    assert_status(wend_grid_height_at(grid, &good, zero, NULL), WEND_BAD_ARGUMENT);
    assert_near(height, 7, 0);
    wend_grid_destroy(grid);
}

/* The grid below has cells of 2 from (-4, 0). */
static int sample_by_column(void *context, wend_cell cell, wend_rect bounds) {
    ++*(int *)context;
    assert_near(bounds.min.x, 2 * cell.x - 4, 0);
    assert_near(bounds.max.y, 2 * cell.y + 2, 0);
    return (int[]){9, WEND_WALL, WEND_KEEP, 256, 7}[cell.x];
}

TEST(a_sampler_is_asked_once_about_each_cell_of_its_block) {
    wend_grid *grid = floor_grid(5, 3, 2, (wend_vec2){-4, 0});
    wend_agent agent = wend_default_agent();
    wend_space *space = NULL;
    assert_ok(wend_inflate(grid, &agent, &space));
    int calls = 0;
    assert_ok(wend_grid_stamp_cells(grid, (wend_block){1, -1, 99, 3}, sample_by_column, &calls));
    assert_status(wend_grid_stamp_cells(grid, everywhere, NULL, NULL), WEND_BAD_ARGUMENT);
    assert_status(wend_grid_stamp_cells(NULL, everywhere, sample_by_column, &calls),
                  WEND_BAD_ARGUMENT);
    assert_int_equal(calls, 8);
    assert_rows(grid, ".#..7/.#..7/.....");
    assert_up_to_date(grid, space);
    wend_space_destroy(space);
    wend_grid_destroy(grid);
}

TEST(holes_are_walls_on_request_and_change_no_other_cell_of_a_plane) {
    const float holes[] = {NAN, INFINITY, -INFINITY, -9999};
    rng r = {7};
    for (int round = 0; round < 400; round++) {
        float samples[CELLS], east = (float)random_real(&r, -2, 2);
        float south = (float)random_real(&r, -2, 2);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                samples[y * SIDE + x] = east * (float)x + south * (float)y;
        wend_grid *grid = floor_grid(SIDE, SIDE, 1, zero);
        wend_heights heights = wend_default_heights(samples);
        heights.max_step = round % 2 ? 9 : 0, heights.blocked = 8;
        assert_ok(wend_grid_apply_heights(grid, &heights, everywhere));
        uint8_t expected[CELLS];
        memcpy(expected, wend_grid_describe(grid).terrain, CELLS);

        int hole = random_int(&r, 3, SIDE - 4) * SIDE;
        hole += random_int(&r, 3, SIDE - 4);
        samples[hole] = holes[round / 2 % 4], expected[hole] = WEND_WALL;
        heights.has_holes = true, heights.no_data = -9999;
        assert_ok(wend_grid_apply_heights(grid, &heights, everywhere));
        assert_memory_equal(wend_grid_describe(grid).terrain, expected, CELLS);
        wend_grid_destroy(grid);
    }
}

TEST(the_ground_is_level_up_to_a_hole_and_has_no_height_inside_it) {
    const float samples[] = {-32768, 5, NAN, 1, 0.5f, 0};
    wend_grid *grid = floor_grid(6, 1, 1, zero);
    wend_heights heights = wend_default_heights(samples);
    heights.has_holes = true, heights.no_data = 0;
    const float xs[] = {1.9f, 2, 3, 4, 4.9f}, expected[] = {5, 5, 1, 0.75f, 0.5f};
    float height;
    for (int i = 0; i < COUNT_OF(xs); i++) {
        assert_ok(wend_grid_height_at(grid, &heights, (wend_vec2){xs[i], 0.5f}, &height));
        assert_near(height, expected[i], 1e-6);
    }
    assert_status(wend_grid_height_at(grid, &heights, (wend_vec2){2.1f, 0.5f}, &height),
                  WEND_BAD_ARGUMENT);
    heights.no_data = -32768, heights.walkable = heights.blocked = WEND_KEEP;
    assert_ok(wend_grid_apply_heights(grid, &heights, everywhere));
    assert_rows(grid, "#.#...");
    wend_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_top_of_a_ledge_is_blocked_and_its_foot_is_not),
        cmocka_unit_test(a_step_can_be_walked_up_to_its_limit),
        cmocka_unit_test(a_slope_can_be_walked_up_to_its_limit),
        cmocka_unit_test(a_high_step_does_not_make_a_steep_slope_walkable),
        cmocka_unit_test(a_plane_is_judged_by_its_true_slope_in_any_direction),
        cmocka_unit_test(no_move_between_open_cells_climbs_more_than_a_step_allows),
        cmocka_unit_test(a_crater_needs_only_its_surroundings_applied_again),
        cmocka_unit_test(rows_may_be_padded_or_run_backwards_and_painted_terrain_may_be_kept),
        cmocka_unit_test(a_path_follows_the_ground_and_is_not_lifted_by_a_cliff_beside_it),
        cmocka_unit_test(bad_heights_are_refused_and_change_nothing),
        cmocka_unit_test(a_sampler_is_asked_once_about_each_cell_of_its_block),
        cmocka_unit_test(holes_are_walls_on_request_and_change_no_other_cell_of_a_plane),
        cmocka_unit_test(the_ground_is_level_up_to_a_hole_and_has_no_height_inside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
