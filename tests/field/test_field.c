#include "support/oracle.h"
#include "support/scene.h"
#include "support/tolls.h"

enum { MAX_GOALS = 3 };

static wend_field *field_for(const scene *level) {
    wend_field_desc desc = wend_default_field_desc();
    desc.goal_capacity = MAX_GOALS;
    wend_field *field = NULL;
    assert_ok(wend_field_create(level->space, &desc, &field));
    return field;
}

static wend_field *field_to_goal(const scene *level) {
    wend_field *field = field_for(level);
    wend_field_query query = wend_default_field_query(&level->goal, 1);
    assert_ok(wend_field_compute(field, level->search, &query));
    return field;
}

TEST(a_field_points_round_a_wall) {
    scene level = scene_drawn("S#G#./"
                              "...#.",
                              0.4f, WEND_DIAGONALS_NO_CUTTING);
    wend_field *field = field_to_goal(&level);
    wend_flow flow;
    assert_ok(wend_field_sample(field, level.start, &flow));
    assert_true(flow.direction.x == 0 && flow.direction.y == 1 && flow.cost == 4);
    assert_int_equal(flow.goal_index, -1);
    assert_status(wend_field_sample(field, (wend_vec2){4.5f, 1}, &flow), WEND_UNREACHABLE);
    assert_status(wend_field_sample(field, (wend_vec2){1.5f, 0.5f}, &flow), WEND_START_BLOCKED);
    assert_status(wend_field_sample(field, (wend_vec2){-3e38f, 3e38f}, &flow), WEND_START_BLOCKED);
    assert_true(flow.direction.x == 0 && flow.direction.y == 0);

    wend_vec2 unit = level.start;
    assert_status(wend_field_advance(field, 2.25, &unit), WEND_IN_PROGRESS);
    assert_true(unit.x == 1.75f && unit.y == 1.5f);
    assert_ok(wend_field_advance(field, 1e9, &unit));
    assert_ok(wend_field_sample(field, unit, &flow));
    assert_true(flow.goal_index == 0 && flow.cost == 0 && flow.direction.y == 0);
    wend_field_destroy(field);
    scene_destroy(&level);
}

TEST(a_stale_field_says_so_and_stops_short_of_a_new_wall) {
    scene level = scene_drawn("S...G/"
                              ".....",
                              0.4f, WEND_DIAGONALS_NO_CUTTING);
    wend_field *field = field_for(&level);
    wend_vec2 unit = level.start;
    assert_true(wend_field_is_stale(field));
    assert_status(wend_field_advance(field, 9, &unit), WEND_STALE);
    assert_true(unit.x == 0.5f);

    wend_field_query query = wend_default_field_query(&level.goal, 1);
    assert_ok(wend_field_compute(field, level.search, &query));
    assert_false(wend_field_is_stale(field));
    assert_ok(wend_grid_set(level.grid, (wend_cell){3, 0}, WEND_WALL));
    assert_true(wend_field_is_stale(field));
    assert_status(wend_field_advance(field, 9, &unit), WEND_STALE);
    assert_true(unit.x == 2.5f && unit.y == 0.5f);
    assert_ok(wend_field_compute(field, level.search, &query));
    assert_ok(wend_field_advance(field, 9, &unit));
    wend_field_destroy(field);
    scene_destroy(&level);
}

TEST(a_unit_in_a_wall_is_led_out_on_request) {
    scene level = scene_drawn("#..G", 0.4f, WEND_DIAGONALS_NO_CUTTING);
    wend_field *field = field_for(&level);
    wend_field_query query = wend_default_field_query(&level.goal, 1);
    query.walk_out = true;
    assert_ok(wend_field_compute(field, level.search, &query));
    wend_vec2 unit = {0.5f, 0.5f};
    wend_flow flow;
    assert_ok(wend_field_sample(field, unit, &flow));
    assert_true(flow.lacks_clearance && flow.direction.x == 1 && flow.cost == 3);
    for (int step = 0; step < 12; step++) wend_field_advance(field, 0.25, &unit);
    assert_true(unit.x == level.goal.x);
    wend_field_destroy(field);
    scene_destroy(&level);
}

TEST(costs_too_large_for_an_entry_keep_their_leading_bits) {
    scene level = scene_empty(30000, 1, 0);
    assert_ok(wend_grid_fill(level.grid, (wend_block){0, 0, 30000, 1}, 255));
    level.goal = (wend_vec2){29999.5f, 0.5f};
    wend_field *field = field_to_goal(&level);
    wend_vec2 unit = {0.5f, 0.5f};
    wend_flow flow;
    assert_ok(wend_field_sample(field, unit, &flow));
    assert_near(flow.cost, 7649745, 7649745.0 / (1 << 27));
    assert_ok(wend_field_advance(field, 30000, &unit));
    wend_field_destroy(field);
    scene_destroy(&level);
}

TEST(bad_field_queries_leave_the_field_as_it_was) {
    scene level = scene_drawn("S.G#", 0, WEND_DIAGONALS_NO_CUTTING), tiny = scene_empty(1, 1, 0);
    wend_field *field = field_to_goal(&level);
    wend_vec2 goals[MAX_GOALS + 1] = {{3.5f, 0.5f}}, nowhere = {NAN, 0};
    wend_field_query query = wend_default_field_query(goals, 1), bad[6];
    wend_filter empty = {0};
    for (int i = 0; i < COUNT_OF(bad); i++) bad[i] = query;
    bad[0].goals = NULL;
    bad[1].goals = &nowhere;
    bad[2].goal_count = 0;
    bad[3].max_cost = -1;
    bad[4].max_cost = NAN;
    bad[5].filter = &empty;
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_status(wend_field_compute(field, level.search, &bad[i]), WEND_BAD_ARGUMENT);
    assert_status(wend_field_compute(NULL, level.search, &query), WEND_BAD_ARGUMENT);
    assert_status(wend_field_compute(field, NULL, &query), WEND_BAD_ARGUMENT);
    assert_status(wend_field_compute(field, tiny.search, &query), WEND_POOL_EXHAUSTED);
    assert_status(wend_field_compute(field, level.search, &query), WEND_GOAL_BLOCKED);
    query.goal_count = COUNT_OF(goals);
    assert_status(wend_field_compute(field, level.search, &query), WEND_POOL_EXHAUSTED);
    query.tag = 0;
    assert_status(wend_field_compute(field, level.search, &query), WEND_NOT_INITIALISED);

    wend_flow flow;
    assert_status(wend_field_sample(NULL, level.start, &flow), WEND_BAD_ARGUMENT);
    assert_status(wend_field_sample(field, nowhere, &flow), WEND_BAD_ARGUMENT);
    assert_status(wend_field_sample(field, level.start, NULL), WEND_BAD_ARGUMENT);
    assert_status(wend_field_advance(field, -1, &level.start), WEND_BAD_ARGUMENT);
    assert_status(wend_field_advance(field, 1, NULL), WEND_BAD_ARGUMENT);
    assert_status(wend_field_advance(NULL, 1, &level.start), WEND_BAD_ARGUMENT);
    assert_ok(wend_field_advance(field, 2, &level.start));
    scene_destroy(&level);
    scene_destroy(&tiny);
    wend_field_destroy(field);
}

TEST(a_field_is_one_block_of_four_bytes_a_node) {
    scene level = scene_empty(100, 100, 0);
    alloc_counter counter = {.fail_at = 1};
    wend_field_desc desc = wend_default_field_desc();
    desc.allocator = counting_allocator(&counter);
    wend_field *field = NULL;
    assert_status(wend_field_create(level.space, &desc, &field), WEND_OUT_OF_MEMORY);
    assert_ok(wend_field_create(level.space, &desc, &field));
    wend_vec2 goal = {50, 50};
    wend_field_query query = wend_default_field_query(&goal, 1);
    assert_ok(wend_field_compute(field, level.search, &query));
    assert_int_equal(counter.calls, 2);
    assert_int_equal(wend_field_bytes(field), counter.live_bytes);
    assert_in_range(counter.live_bytes, 40000, 41000);
    wend_field_destroy(field);
    assert_int_equal(counter.live_bytes, 0);

    assert_status(wend_field_create(NULL, &desc, &field), WEND_BAD_ARGUMENT);
    desc.goal_capacity = 0;
    assert_status(wend_field_create(level.space, &desc, &field), WEND_BAD_ARGUMENT);
    desc.goal_capacity = WEND_MAX_FIELD_GOALS + 1;
    assert_status(wend_field_create(level.space, &desc, &field), WEND_TOO_LARGE);
    wend_field_destroy(NULL);
    assert_true(wend_field_bytes(NULL) == 0 && !wend_field_is_stale(NULL));
    scene_destroy(&level);
}

static void compare_with_oracle(const scene *level, rng *r, const wend_field *field,
                                const wend_field_query *query, const wend_cell *goals) {
    oracle graph = oracle_of(level->space, query->filter);
    bool has_prices = wend_space_agent(level->space).straight_price;
    wend_cell node;
    for (int i = 0; i < 5 && scene_random_node(level, r, &node); i++) {
        double *costs = oracle_costs_from(&graph, node), least = INFINITY;
        for (int goal = 0; goal < query->goal_count; goal++)
            least = fmin(least, costs[goals[goal].y * level->width + goals[goal].x]);
        free(costs);
        double slack = has_prices ? 0 : 5e-3 * level->cell_size;
        double limit = query->max_cost;
        wend_flow flow;
        wend_status status =
            wend_field_sample(field, wend_space_node_position(level->space, node), &flow);
        if (least > limit + slack) assert_status(status, WEND_UNREACHABLE);
        if (least > limit - slack) continue;
        assert_ok(status);
        assert_near(flow.cost, least, slack);
    }
    oracle_destroy(&graph);
}

TEST(costs_on_nodes_equal_the_oracles) {
    rng r = {71};
    for (int round = 0; round < 600; round++) {
        bool has_prices = round % 3 == 0;
        scene level = scene_random(&r, round % 20 ? 30 : 90,
                                   WITH_ALL_BUT_PRICES | (has_prices ? WITH_PRICES : 0));
        tolls gates = {random_bits(&r), has_prices ? 1 : level.cell_size};
        wend_filter filter = tolls_filter(&gates);
        wend_cell nodes[MAX_GOALS];
        wend_vec2 goals[MAX_GOALS];
        wend_field_query query = wend_default_field_query(goals, 0);
        query.filter = round % 2 ? &filter : NULL;
        if (round % 5 == 0) query.max_cost = round % 25 ? 15 * gates.unit : 0;
        for (int i = random_int(&r, 1, MAX_GOALS); i > 0; i--) {
            if (!scene_random_node(&level, &r, &nodes[query.goal_count])) continue;
            goals[query.goal_count] =
                wend_space_node_position(level.space, nodes[query.goal_count]);
            query.goal_count++;
        }
        wend_field *field = field_for(&level);
        if (query.goal_count) {
            assert_ok(wend_field_compute(field, level.search, &query));
            compare_with_oracle(&level, &r, field, &query, nodes);
        }
        wend_field_destroy(field);
        scene_destroy(&level);
    }
}

static double max_terrain(const scene *level) {
    const uint8_t *terrain = wend_grid_describe(level->grid).terrain;
    double max_cost = 0;
    for (int i = 0; i < level->width * level->height; i++) max_cost = fmax(max_cost, terrain[i]);
    return max_cost;
}

/* Moves as a game would: along the direction, in floats, and never past the target. */
static void follow_to_goal(const scene *level, const wend_field *field,
                           const wend_field_query *query, wend_vec2 unit, float speed) {
    bool is_cutting = wend_space_agent(level->space).diagonals >= WEND_DIAGONALS_ONE_CORNER;
    wend_flow flow;
    assert_ok(wend_field_sample(field, unit, &flow));
    double paid = 0, promised = flow.cost;
    for (int steps = 0; flow.goal_index < 0; steps++) {
        assert_true(steps < 20000);
        assert_false(flow.lacks_clearance);
        wend_vec2 leg[2] = {unit, flow.target};
        if (hypotf(leg[1].x - unit.x, leg[1].y - unit.y) > speed)
            leg[1] =
                (wend_vec2){unit.x + flow.direction.x * speed, unit.y + flow.direction.y * speed};
        wend_path step = wend_path_of(leg, 2);
        assert_keeps_clearance(level->space, &step, 0);
        if (!is_cutting) paid += oracle_segment_cost(level->space, leg[0], leg[1]);
        unit = leg[1];
        assert_ok(wend_field_sample(field, unit, &flow));
    }
    assert_memory_equal(&unit, &query->goals[flow.goal_index], sizeof unit);
    /* Between nodes, the estimate and each end's join may be out by a step. */
    if (!wend_space_agent(level->space).straight_price)
        assert_true(paid <= promised + 2 * max_terrain(level) * level->cell_size);
}

static int follow_from_anywhere(const scene *level, rng *r, const wend_field *field,
                                const wend_field_query *query) {
    int arrivals = 0;
    wend_vec2 unit;
    for (int i = 0; i < 8 && scene_random_walkable(level, r, &unit); i++) {
        wend_query search = wend_default_query(unit, unit);
        search.target = WEND_TARGET_ANY;
        search.goals = query->goals;
        search.goal_count = query->goal_count;
        search.filter = query->filter;
        wend_report report;
        wend_status found = wend_find_path(level->search, level->space, &search, NULL, &report);
        wend_flow flow;
        if (wend_field_sample(field, unit, &flow) != WEND_OK) {
            assert_true(found != WEND_OK || report.expanded == 0);
            continue;
        }
        if (!query->filter) assert_ok(found);
        float speed = (float)random_real(r, 0.03, i % 2 ? 0.3 : 2) * level->cell_size;
        follow_to_goal(level, field, query, unit, speed);
        assert_ok(wend_field_advance(field, 1e4 * level->cell_size, &unit));
        arrivals++;
    }
    return arrivals;
}

TEST(units_that_follow_a_field_keep_their_clearance_and_arrive) {
    rng r = {72};
    int arrivals = 0;
    for (int round = 0; round < 2500; round++) {
        bool has_prices = round % 5 == 0;
        scene level = scene_random(&r, 24, WITH_ALL_BUT_PRICES | (has_prices ? WITH_PRICES : 0));
        tolls gates = {random_bits(&r), has_prices ? 1 : level.cell_size};
        wend_filter filter = tolls_filter(&gates);
        wend_vec2 goals[MAX_GOALS];
        wend_field_query query = wend_default_field_query(goals, random_int(&r, 1, MAX_GOALS));
        query.filter = round % 4 ? NULL : &filter;
        query.any_angle = round % 3 == 0;
        for (int i = 0; i < query.goal_count; i++) scene_random_walkable(&level, &r, &goals[i]);
        wend_field *field = field_for(&level);
        if (wend_field_compute(field, level.search, &query) == WEND_OK)
            arrivals += follow_from_anywhere(&level, &r, field, &query);
        wend_field_destroy(field);
        scene_destroy(&level);
    }
    assert_true(arrivals > 10000);
}

TEST(a_stale_field_never_leads_into_a_wall_or_in_circles) {
    rng r = {73};
    int steps = 0;
    for (int round = 0; round < 600; round++) {
        scene level = scene_random(&r, 24, WITH_ALL_BUT_PRICES);
        scene_random_walkable(&level, &r, &level.goal);
        wend_field *field = field_for(&level);
        wend_field_query query = wend_default_field_query(&level.goal, 1);
        query.any_angle = round % 2;
        wend_field_compute(field, level.search, &query);
        for (int i = 0; i < 10; i++) scene_edit_randomly(&level, &r, 3, WITH_COSTS);
        wend_vec2 leg[2];
        for (int unit = 0; unit < 5 && scene_random_walkable(&level, &r, leg); unit++)
            for (int taken = 0;; taken++, steps++, leg[0] = leg[1]) {
                assert_true(taken < 2 * level.width * level.height);
                wend_flow flow;
                wend_field_sample(field, leg[0], &flow);
                if (flow.direction.x == 0 && flow.direction.y == 0) break;
                leg[1] = flow.target;
                wend_path step = wend_path_of(leg, 2);
                assert_keeps_clearance(level.space, &step, 0);
            }
        wend_field_destroy(field);
        scene_destroy(&level);
    }
    assert_true(steps > 5000);
}

/* Each cost has a bucket of its own, and a small search has room for only some dozens. */
TEST(a_field_over_every_cost_at_once_fits_a_small_search) {
    scene level = scene_empty(255, 3, 0);
    wend_vec2 goals[255];
    for (int x = 0; x < 255; x++) {
        assert_ok(wend_grid_fill(level.grid, (wend_block){x, 0, 1, 3}, (uint8_t)(x + 1)));
        goals[x] = (wend_vec2){(float)x + 0.5f, 0.5f};
    }
    wend_field_desc desc = wend_default_field_desc();
    desc.goal_capacity = COUNT_OF(goals);
    wend_field *field = NULL;
    assert_ok(wend_field_create(level.space, &desc, &field));
    wend_field_query query = wend_default_field_query(goals, COUNT_OF(goals));
    assert_ok(wend_field_compute(field, level.search, &query));
    for (int x = 0; x < 255; x++) {
        wend_flow flow;
        assert_ok(wend_field_sample(field, (wend_vec2){goals[x].x, 1.5f}, &flow));
        assert_true(flow.cost == x + 1);
    }
    wend_field_destroy(field);
    scene_destroy(&level);
}

static float keep_off_odd_cells(void *context, wend_cell from, wend_cell to) {
    (void)context, (void)from;
    return (to.x + to.y) % 2 ? WEND_MOVE_FORBIDDEN : 0;
}

TEST(units_between_nodes_stay_out_of_cells_that_the_filter_blocks) {
    scene level = scene_empty(9, 9, 0);
    wend_vec2 goal = {8.5f, 4.5f};
    wend_filter bishop = {keep_off_odd_cells, NULL};
    wend_field_query query = wend_default_field_query(&goal, 1);
    query.filter = &bishop;
    wend_field *field = field_for(&level);
    assert_ok(wend_field_compute(field, level.search, &query));
    wend_vec2 unit = {0.9f, 0.2f};
    for (int steps = 0; wend_field_advance(field, 0.01, &unit) != WEND_OK; steps++) {
        assert_true(steps < 1300);
        float depth = fminf(fabsf(unit.x - roundf(unit.x)), fabsf(unit.y - roundf(unit.y)));
        assert_true(((int)unit.x + (int)unit.y) % 2 == 0 || depth < 1.0f / 256);
    }
    wend_field_destroy(field);
    scene_destroy(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_points_round_a_wall),
        cmocka_unit_test(a_stale_field_says_so_and_stops_short_of_a_new_wall),
        cmocka_unit_test(a_unit_in_a_wall_is_led_out_on_request),
        cmocka_unit_test(costs_too_large_for_an_entry_keep_their_leading_bits),
        cmocka_unit_test(bad_field_queries_leave_the_field_as_it_was),
        cmocka_unit_test(a_field_is_one_block_of_four_bytes_a_node),
        cmocka_unit_test(costs_on_nodes_equal_the_oracles),
        cmocka_unit_test(units_that_follow_a_field_keep_their_clearance_and_arrive),
        cmocka_unit_test(a_stale_field_never_leads_into_a_wall_or_in_circles),
        cmocka_unit_test(a_field_over_every_cost_at_once_fits_a_small_search),
        cmocka_unit_test(units_between_nodes_stay_out_of_cells_that_the_filter_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
