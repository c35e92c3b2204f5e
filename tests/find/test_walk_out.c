/* Units in walls: pushed a little way in, or buried under a new building. */
#include "support/oracle.h"
#include "support/scene.h"

static void fill(const scene *level, int x, int y, int width, int height, uint8_t terrain) {
    assert_ok(wend_grid_fill(level->grid, (wend_block){x, y, width, height}, terrain));
}

/* Returns the last status of a unit that follows a field to the goal in short steps. */
static wend_status walk_by_field(const scene *level, wend_vec2 unit, wend_vec2 goal) {
    wend_field_desc desc = wend_default_field_desc();
    wend_field *field = NULL;
    assert_ok(wend_field_create(level->space, &desc, &field));
    wend_field_query query = wend_default_field_query(&goal, 1);
    query.walk_out = true;
    assert_ok(wend_field_compute(field, level->search, &query));
    wend_status status = WEND_IN_PROGRESS;
    for (int steps = 0; status == WEND_IN_PROGRESS; steps++) {
        assert_true(steps < 10000);
        status = wend_field_advance(field, 0.17 * level->cell_size, &unit);
    }
    wend_field_destroy(field);
    return status;
}

static wend_query way_out_query(wend_vec2 start, wend_vec2 goal) {
    wend_query query = wend_default_query(start, goal);
    query.walk_out = true;
    return query;
}

/* Asks for each kind of target, and follows a field. A path must leave the wall by `exit`. */
static void assert_walks_out(scene *level, wend_vec2 start, wend_vec2 goal, wend_status status,
                             wend_vec2 exit) {
    wend_query query = way_out_query(start, goal);
    query.goals = &goal;
    query.goal_count = 1;
    query.area = (wend_rect){goal, goal};
    for (int target = WEND_TARGET_POINT; target <= WEND_TARGET_AREA; target++) {
        query.target = (wend_target)target;
        assert_status(wend_find_path(level->search, level->space, &query, &level->path, NULL),
                      status);
        if (status == WEND_OK) assert_memory_equal(&level->path.points[1], &exit, sizeof exit);
    }
    assert_status(walk_by_field(level, start, goal), status);
}

/*   ##########
 *   ..........   too narrow
 *   ..###S#...
 *   ..#####...   */
TEST(a_unit_leaves_by_another_side_if_it_does_not_fit_on_the_nearest) {
    scene level = scene_empty(60, 60, 1.5f);
    fill(&level, 0, 0, 60, 20, WEND_WALL);
    fill(&level, 10, 22, 16, 12, WEND_WALL);
    assert_walks_out(&level, (wend_vec2){23.5f, 23.5f}, (wend_vec2){40.5f, 50.5f}, WEND_OK,
                     (wend_vec2){27.5f, 23.5f});
    scene_destroy(&level);
}

/*   ##########
 *   ####..####   a pocket
 *   ..##S###..
 *   ..######..   */
TEST(a_buried_unit_leaves_a_pocket_alone_unless_its_goal_is_there) {
    for (int side = 40; side <= 200; side += 160) {
        scene level = scene_empty(side, side, 0.4f);
        fill(&level, 0, 0, side, 5, WEND_WALL);
        fill(&level, 12, 3, 3, 2, WEND_FLOOR);
        fill(&level, 10, 5, 8, 6, WEND_WALL);
        wend_vec2 start = {13.5f, 6.5f}, open_side = {9.5f, 6.5f};
        assert_walks_out(&level, start, (wend_vec2){30.5f, 25.5f}, WEND_OK, open_side);
        assert_walks_out(&level, start, (wend_vec2){12.5f, 3.5f}, WEND_OK,
                         (wend_vec2){13.5f, 4.5f});

        wend_query query = way_out_query(start, (wend_vec2){30.5f, 3.5f});
        query.nearest = true;
        assert_status(wend_find_path(level.search, level.space, &query, &level.path, NULL),
                      WEND_PARTIAL);
        assert_memory_equal(&level.path.points[1], &open_side, sizeof open_side);
        scene_destroy(&level);
    }
}

TEST(a_unit_that_is_pushed_into_the_wall_of_its_pen_stays_in) {
    const float radii[] = {0, 0.3f}, depths[] = {0.4f, 0.1f};
    for (int i = 0; i < COUNT_OF(radii); i++) {
        scene level = scene_drawn("..#.G/..#..", radii[i], WEND_DIAGONALS_NO_CUTTING);
        assert_walks_out(&level, (wend_vec2){2 + depths[i], 0.5f}, level.goal, WEND_UNREACHABLE,
                         level.goal);
        scene_destroy(&level);
    }
}

TEST(between_two_open_sides_a_buried_unit_takes_the_nearer_or_else_the_one_with_its_goal) {
    scene level = scene_empty(200, 3, 0.4f);
    fill(&level, 99, 0, 3, 3, WEND_WALL);
    wend_vec2 west = {0.5f, 1.5f}, east = {199.5f, 1.5f}, middle = {100.5f, 1.5f};
    assert_walks_out(&level, (wend_vec2){99.5f, 1.5f}, east, WEND_UNREACHABLE, east);
    assert_walks_out(&level, middle, west, WEND_OK, (wend_vec2){98.5f, 1.5f});
    assert_walks_out(&level, middle, east, WEND_OK, (wend_vec2){102.5f, 1.5f});
    scene_destroy(&level);
}

TEST(a_unit_far_outside_the_grid_comes_in) {
    scene level = scene_drawn("..#.G", 0, WEND_DIAGONALS_NO_CUTTING);
    wend_query query = way_out_query((wend_vec2){3e38f, 0.5f}, level.goal);
    query.nearest = true;
    assert_true(wend_find_path(level.search, level.space, &query, NULL, NULL) <= WEND_PARTIAL);
    query.start.x = 1e6f;
    assert_ok(wend_find_path(level.search, level.space, &query, NULL, NULL));
    scene_destroy(&level);
}

TEST(many_pockets_do_not_crowd_out_the_open_side) {
    scene level = scene_empty(200, 32, 0);
    fill(&level, 0, 0, 40, 32, WEND_WALL);
    for (int i = 2; i < 30; i += 2) {
        fill(&level, 17, i, 1, 1, WEND_FLOOR);
        fill(&level, 17 + i / 2, 1 + i % 4, 1, 1, WEND_FLOOR);
        fill(&level, 17 + i / 2, 28 + i % 4, 1, 1, WEND_FLOOR);
    }
    assert_walks_out(&level, (wend_vec2){24.5f, 16.5f}, (wend_vec2){190.5f, 5.5f}, WEND_OK,
                     (wend_vec2){40.5f, 16.5f});
    scene_destroy(&level);
}

/* Tries the first usable node each way along the start's row and column. The oracle has no need to
 * find every way out: where it does find one that leads to the goal, so must the search. */
static bool has_plain_way_out(const scene *level, wend_vec2 start, wend_vec2 goal) {
    static const wend_cell WAYS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int i = 0; i < COUNT_OF(WAYS); i++) {
        wend_cell at;
        assert_true(wend_grid_cell_at(level->grid, start, &at));
        while (wend_grid_terrain(level->grid, at) == WEND_WALL)
            at = (wend_cell){at.x + WAYS[i].x, at.y + WAYS[i].y};
        while (wend_grid_terrain(level->grid, at) > 0 && !wend_space_is_usable(level->space, at))
            at = (wend_cell){at.x + WAYS[i].x, at.y + WAYS[i].y};
        wend_vec2 exit = wend_space_node_position(level->space, at);
        if (wend_space_is_usable(level->space, at) &&
            wend_space_is_reachable(level->space, exit, goal))
            return true;
    }
    return false;
}

TEST(a_unit_under_a_new_building_gets_to_its_goal_if_any_side_leads_there) {
    rng r = {19};
    int plain = 0, arrived = 0;
    for (int round = 0; round < 2000; round++) {
        scene level = scene_random(&r, 30, WITH_ALL_BUT_PRICES);
        wend_cell cell;
        if (!scene_random_node(&level, &r, &cell)) cell = (wend_cell){0, 0};
        int width = random_int(&r, 1, 10), height = random_int(&r, 1, 10);
        int left = cell.x - random_int(&r, 0, width - 1),
            top = cell.y - random_int(&r, 0, height - 1);
        fill(&level, left, top, width, height, WEND_WALL);
        wend_vec2 start = wend_grid_cell_centre(level.grid, cell), goal;
        wend_vec2 node = wend_space_node_position(level.space, cell);
        bool is_on_node = start.x == node.x && round % 2;
        if (round % 2 == 0) start.x += (float)random_real(&r, -0.5, 0.5) * level.cell_size;
        if (scene_random_node(&level, &r, &cell)) {
            goal = wend_space_node_position(level.space, cell);
            wend_query query = way_out_query(start, goal);
            wend_status status =
                wend_find_path(level.search, level.space, &query, &level.path, NULL);
            if (is_on_node && has_plain_way_out(&level, start, goal)) {
                assert_ok(status);
                plain++;
            }
            if (status == WEND_OK) {
                assert_true(oracle_leaves_wall_once(level.space, start, level.path.points[1]));
                assert_keeps_clearance(level.space, &level.path, 1);
                assert_ok(walk_by_field(&level, start, goal));
                arrived++;
            }
        }
        scene_destroy(&level);
    }
    assert_true(plain > 400 && arrived > 1400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_leaves_by_another_side_if_it_does_not_fit_on_the_nearest),
        cmocka_unit_test(a_buried_unit_leaves_a_pocket_alone_unless_its_goal_is_there),
        cmocka_unit_test(a_unit_that_is_pushed_into_the_wall_of_its_pen_stays_in),
        cmocka_unit_test(
            between_two_open_sides_a_buried_unit_takes_the_nearer_or_else_the_one_with_its_goal),
        cmocka_unit_test(a_unit_far_outside_the_grid_comes_in),
        cmocka_unit_test(many_pockets_do_not_crowd_out_the_open_side),
        cmocka_unit_test(a_unit_under_a_new_building_gets_to_its_goal_if_any_side_leads_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
