#include "support/oracle.h"
#include "support/scene.h"
#include "support/tolls.h"

enum { MAX_GOALS = 20 };

static wend_field *field_for(const scene *level, bool sliced) {
    wend_field_desc desc = wend_default_field_desc();
    desc.sliced = sliced;
    wend_field *field = NULL;
    assert_ok(wend_field_create(level->space, &desc, &field));
    return field;
}

static void assert_same_flow(const wend_field *field, const wend_field *other, wend_vec2 position) {
    wend_flow a, b;
    assert_status(wend_field_sample(field, position, &a), wend_field_sample(other, position, &b));
    assert_memory_equal(&a.target, &b.target, sizeof a.target);
    assert_true(a.cost == b.cost && a.goal_index == b.goal_index);
}

static void assert_same_field(const scene *level, const wend_field *field,
                              const wend_field *other) {
    for (int y = 0; y < level->height; y++)
        for (int x = 0; x < level->width; x++)
            assert_same_flow(field, other,
                             wend_space_node_position(level->space, (wend_cell){x, y}));
}

static wend_field_query random_query(const scene *level, rng *r, wend_vec2 *goals,
                                     const wend_filter *filter) {
    wend_field_query query = wend_default_field_query(goals, random_int(r, 0, 1) ? 1 : MAX_GOALS);
    for (int i = 0; i < query.goal_count; i++) goals[i] = scene_random_position(level, r, 0);
    query.filter = random_int(r, 0, 3) ? NULL : filter;
    query.any_angle = random_int(r, 0, 1);
    if (!random_int(r, 0, 3)) query.max_cost = 12 * level->cell_size;
    return query;
}

TEST(the_old_field_holds_until_the_new_one_equals_that_of_one_call) {
    rng r = {76};
    int slices = 0;
    for (int round = 0; round < 300; round++) {
        scene level = scene_random(&r, 30, WITH_ALL_BUT_PRICES | (round % 5 ? 0 : WITH_PRICES));
        tolls gates = {random_bits(&r), level.cell_size};
        wend_filter filter = tolls_filter(&gates);
        wend_field *sliced = field_for(&level, true), *whole = field_for(&level, false);
        for (int turn = 0; turn < 3; turn++) {
            wend_vec2 goals[MAX_GOALS];
            wend_field_query query = random_query(&level, &r, goals, &filter);
            assert_ok(wend_field_begin(sliced, level.search, &query));
            int64_t budget = turn ? random_int(&r, 1, 300) : 1, spent;
            wend_status status;
            while ((status = wend_field_step(sliced, level.search, budget, &spent)) ==
                   WEND_IN_PROGRESS) {
                assert_in_range(spent, budget, budget + 64);
                assert_same_flow(sliced, whole, scene_random_position(&level, &r, 0));
                slices++;
            }
            assert_status(status, wend_field_compute(whole, level.search, &query));
            assert_same_field(&level, sliced, whole);
        }
        wend_field_destroy(sliced);
        wend_field_destroy(whole);
        scene_destroy(&level);
    }
    assert_true(slices > 10000);
}

/* Returns true if the unit ends on a goal. */
static bool follow_stale_field(const scene *level, const wend_field *field, wend_vec2 unit) {
    wend_flow flow = {.target = unit};
    for (int legs = 0;; legs++) {
        assert_true(legs < 2 * level->width * level->height);
        wend_vec2 leg[2] = {flow.target};
        wend_field_sample(field, leg[0], &flow);
        if (flow.direction.x == 0 && flow.direction.y == 0) return flow.goal_index >= 0;
        leg[1] = flow.target;
        wend_path step = wend_path_of(leg, 2);
        assert_keeps_clearance(level->space, &step, 0);
    }
}

TEST(under_an_edit_each_tick_a_field_gets_done_and_leads_neither_into_walls_nor_in_circles) {
    rng r = {77};
    int arrivals = 0;
    for (int round = 0; round < 1000; round++) {
        scene level = scene_random(&r, 30, WITH_ALL_BUT_PRICES | (round % 5 ? 0 : WITH_PRICES));
        tolls gates = {random_bits(&r), level.cell_size};
        wend_filter filter = tolls_filter(&gates);
        wend_vec2 goals[MAX_GOALS], unit;
        wend_field_query query = random_query(&level, &r, goals, &filter);
        wend_field *field = field_for(&level, true);
        assert_ok(wend_field_begin(field, level.search, &query));
        for (int tick = 0; wend_field_step(field, level.search, 60, NULL) == WEND_IN_PROGRESS;
             tick++) {
            assert_true(tick < 500);
            scene_edit_randomly(&level, &r, 2, WITH_COSTS);
        }
        for (int i = 0; i < 5 && scene_random_walkable(&level, &r, &unit); i++)
            arrivals += follow_stale_field(&level, field, unit);
        wend_field_destroy(field);
        scene_destroy(&level);
    }
    assert_true(arrivals > 2000);
}

/* Canonical ordering reaches a whole quadrant through the nodes of its diagonal. */
TEST(a_wall_on_the_edge_of_the_flood_leaves_no_hole_behind_it) {
    for (int budget = 40; budget < 300; budget += 7) {
        scene level = scene_empty(24, 24, 0);
        wend_vec2 goal = {0.5f, 0.5f};
        wend_field_query query = wend_default_field_query(&goal, 1);
        wend_field *field = field_for(&level, true);
        assert_ok(wend_field_begin(field, level.search, &query));
        assert_status(wend_field_step(field, level.search, budget, NULL), WEND_IN_PROGRESS);
        assert_ok(wend_grid_set(level.grid, (wend_cell){8, 8}, WEND_WALL));
        assert_ok(wend_field_step(field, level.search, WEND_UNLIMITED, NULL));
        wend_flow flow;
        assert_status(wend_field_sample(field, (wend_vec2){23.5f, 23.5f}, &flow), WEND_STALE);
        assert_true(flow.direction.x < 0 || flow.direction.y < 0);
        wend_field_destroy(field);
        scene_destroy(&level);
    }
}

TEST(cheaper_ground_than_any_before_starts_the_field_again) {
    scene level = scene_empty(40, 40, 0);
    assert_ok(wend_grid_fill(level.grid, (wend_block){0, 0, 40, 40}, 9));
    wend_vec2 goal = {0.5f, 0.5f};
    wend_field_query query = wend_default_field_query(&goal, 1);
    query.max_cost = 90;
    wend_field *sliced = field_for(&level, true), *whole = field_for(&level, false);
    assert_ok(wend_field_begin(sliced, level.search, &query));
    assert_status(wend_field_step(sliced, level.search, 30, NULL), WEND_IN_PROGRESS);
    assert_ok(wend_grid_fill(level.grid, (wend_block){0, 0, 40, 1}, 1));
    assert_ok(wend_field_step(sliced, level.search, WEND_UNLIMITED, NULL));
    assert_ok(wend_field_compute(whole, level.search, &query));
    assert_same_field(&level, sliced, whole);
    wend_field_destroy(sliced);
    wend_field_destroy(whole);
    scene_destroy(&level);
}

TEST(only_a_sliced_field_pays_for_a_second_buffer_and_other_work_cancels_the_slices) {
    scene level = scene_empty(100, 100, 0), other = scene_empty(100, 100, 0);
    wend_field *field = field_for(&level, true), *twin = field_for(&level, true);
    wend_field *plain = field_for(&level, false);
    assert_in_range(wend_field_bytes(plain), 40000, 41000);
    assert_in_range(wend_field_bytes(field), 80000, 82000);
    wend_vec2 goal = {50, 50};
    wend_field_query query = wend_default_field_query(&goal, 1);
    assert_status(wend_field_begin(plain, level.search, &query), WEND_POOL_EXHAUSTED);
    assert_status(wend_field_begin(field, level.search, NULL), WEND_BAD_ARGUMENT);
    assert_status(wend_field_step(field, level.search, 1, NULL), WEND_BAD_HANDLE);
    assert_status(wend_field_step(field, level.search, 0, NULL), WEND_BAD_ARGUMENT);
    assert_status(wend_field_step(field, NULL, 1, NULL), WEND_BAD_ARGUMENT);
    assert_status(wend_field_step(NULL, level.search, 1, NULL), WEND_BAD_ARGUMENT);
    wend_query trip = wend_default_query(goal, goal);
    for (int way = 0; way < 5; way++) {
        assert_ok(wend_field_begin(field, level.search, &query));
        assert_status(wend_field_step(field, level.search, 1000, NULL), WEND_IN_PROGRESS);
        if (way == 0) assert_ok(wend_find_path(level.search, level.space, &trip, NULL, NULL));
        if (way == 1) assert_ok(wend_field_begin(twin, level.search, &query));
        if (way == 2) assert_ok(wend_field_begin(field, other.search, &query));
        if (way == 3) assert_ok(wend_field_compute(field, other.search, &query));
        if (way == 4) assert_ok(wend_field_step(field, level.search, WEND_UNLIMITED, NULL));
        assert_status(wend_field_step(field, level.search, 1, NULL), WEND_BAD_HANDLE);
    }
    wend_field_destroy(field);
    wend_field_destroy(twin);
    wend_field_destroy(plain);
    scene_destroy(&level);
    scene_destroy(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_old_field_holds_until_the_new_one_equals_that_of_one_call),
        cmocka_unit_test(
            under_an_edit_each_tick_a_field_gets_done_and_leads_neither_into_walls_nor_in_circles),
        cmocka_unit_test(a_wall_on_the_edge_of_the_flood_leaves_no_hole_behind_it),
        cmocka_unit_test(cheaper_ground_than_any_before_starts_the_field_again),
        cmocka_unit_test(
            only_a_sliced_field_pays_for_a_second_buffer_and_other_work_cancels_the_slices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
