/* The work before and after the search is paid for and sliced too. */
#include "support/oracle.h"
#include "support/scene.h"
#include "support/tolls.h"

/* No single step on these small maps is more work than this. */
enum { MAX_OVERRUN = 1000, MAX_GOALS = 300 };

static wend_vec2 goals[MAX_GOALS];

static int count_slices(scene *level, const wend_query *query, int budget) {
    int slices = 1;
    assert_ok(wend_find_begin(level->search, level->space, query));
    for (int64_t spent; wend_find_step(level->search, budget, &spent) == WEND_IN_PROGRESS; slices++)
        assert_in_range(spent, budget, budget + MAX_OVERRUN);
    return slices;
}

TEST(goals_areas_the_nearest_point_and_a_way_out_each_take_many_slices) {
    scene level = scene_empty(512, 512, 0);
    assert_ok(wend_grid_fill(level.grid, (wend_block){300, 300, 101, 101}, WEND_WALL));
    assert_ok(wend_grid_set(level.grid, (wend_cell){301, 301}, WEND_FLOOR));
    wend_query queries[4];
    for (int i = 0; i < COUNT_OF(queries); i++)
        queries[i] = wend_default_query((wend_vec2){0.5f, 0.5f}, (wend_vec2){401.5f, 360.5f});
    for (int i = 0; i < MAX_GOALS; i++) goals[i] = (wend_vec2){(float)i + 2.5f, 0.5f};
    queries[0].target = WEND_TARGET_ANY;
    queries[0].goals = goals;
    queries[0].goal_count = MAX_GOALS;
    queries[1].target = WEND_TARGET_AREA;
    queries[1].area = (wend_rect){{2, 0}, {50, 50}};
    queries[2].start = (wend_vec2){301.5f, 301.5f};
    queries[2].goal = (wend_vec2){0.5f, 0.5f};
    queries[2].nearest = true;
    queries[3].start = (wend_vec2){370.5f, 360.5f};
    queries[3].walk_out = true;
    for (int i = 0; i < COUNT_OF(queries); i++) {
        assert_true(count_slices(&level, &queries[i], 10) > 5);
        wend_report report;
        assert_status(wend_find_finish(level.search, NULL, &report),
                      i == 2 ? WEND_PARTIAL : WEND_OK);
        assert_true(report.expanded <= 3);
    }
    scene_destroy(&level);
}

TEST(a_long_path_is_read_back_in_slices) {
    scene level = scene_empty(30000, 1, 0);
    wend_query query = wend_default_query((wend_vec2){0.5f, 0.5f}, (wend_vec2){29999.5f, 0.5f});
    assert_ok(wend_find_begin(level.search, level.space, &query));
    int64_t spent;
    while (wend_find_step(level.search, 100, &spent) == WEND_IN_PROGRESS) assert_true(spent < 300);
    assert_true(spent < 300);
    assert_ok(wend_find_finish(level.search, &level.path, NULL));
    assert_int_equal(level.path.count, 30000);
    scene_destroy(&level);
}

TEST(the_queue_pays_for_goals_over_several_frames) {
    scene level = scene_empty(MAX_GOALS + 2, 1, 0);
    wend_queue_desc desc = wend_default_queue_desc(level.width);
    wend_queue *queue = NULL;
    assert_ok(wend_queue_create(&desc, &queue));
    for (int i = 0; i < MAX_GOALS; i++) goals[i] = (wend_vec2){(float)i + 2.5f, 0.5f};
    wend_query query = wend_default_query((wend_vec2){0.5f, 0.5f}, goals[0]);
    query.target = WEND_TARGET_ANY;
    query.goals = goals;
    query.goal_count = MAX_GOALS;
    wend_style style = wend_default_style();
    wend_ticket ticket;
    assert_ok(wend_queue_submit(queue, level.space, &query, &style, 0, &ticket));
    int frames = 1;
    while (wend_queue_update(queue, 200, NULL) == WEND_IN_PROGRESS) frames++;
    assert_true(frames > 5);
    assert_ok(wend_queue_take(queue, ticket, NULL, NULL));
    wend_queue_destroy(queue);
    scene_destroy(&level);
}

TEST(the_queue_clears_its_nodes_over_several_frames_when_the_generations_run_out) {
    scene level = scene_empty(200, 200, 0);
    wend_queue_desc desc = wend_default_queue_desc(200 * 200);
    wend_queue *queue = NULL;
    assert_ok(wend_queue_create(&desc, &queue));
    wend_query query = wend_default_query((wend_vec2){197.5f, 199.5f}, (wend_vec2){199.5f, 199.5f});
    wend_style style = wend_default_style();
    int late = 0;
    for (int i = 0; i < 40000; i++) {
        wend_ticket ticket;
        assert_ok(wend_queue_submit(queue, level.space, &query, &style, 0, &ticket));
        int frames = 1;
        while (wend_queue_update(queue, 500, NULL) == WEND_IN_PROGRESS) frames++;
        late += frames > 3;
        wend_report report;
        assert_ok(wend_queue_take(queue, ticket, NULL, &report));
        assert_true(report.cost == 2);
    }
    assert_int_equal(late, 1);
    wend_queue_destroy(queue);
    scene_destroy(&level);
}

/* Any kind of query, with both ends anywhere. */
static wend_query random_query(const scene *level, rng *r, const wend_filter *filter) {
    wend_vec2 start = scene_random_position(level, r, 0.5);
    wend_query query = wend_default_query(start, scene_random_position(level, r, 2));
    wend_cell cell;
    if (random_int(r, 0, 1) && wend_grid_cell_at(level->grid, query.goal, &cell))
        query.goal = wend_grid_cell_centre(level->grid, cell);
    query.walk_out = true;
    query.nearest = random_int(r, 0, 2);
    query.filter = random_int(r, 0, 3) ? NULL : filter;
    query.target = (wend_target)random_int(r, 0, 2);
    query.goals = goals;
    query.goal_count = random_int(r, 1, random_int(r, 0, 1) ? 3 : MAX_GOALS);
    for (int i = 0; i < query.goal_count; i++) goals[i] = scene_random_position(level, r, 1);
    float size = (float)random_real(r, 0, 12) * level->cell_size;
    query.area = (wend_rect){query.goal, {query.goal.x + size, query.goal.y + size}};
    query.range = (float)random_real(r, 0, 3) * level->cell_size;
    return query;
}

TEST(every_kind_of_query_has_the_same_bits_and_work_for_any_size_of_slice) {
    static wend_vec2 points[10000];
    rng r = {33};
    for (int round = 0; round < 800; round++) {
        scene level = scene_random(&r, 50, WITH_ALL_BUT_PRICES | (round % 5 ? 0 : WITH_PRICES));
        tolls gates = {random_bits(&r), level.cell_size};
        wend_filter filter = tolls_filter(&gates);
        wend_query query = random_query(&level, &r, &filter);
        wend_path sliced = wend_path_buffer(points, COUNT_OF(points));
        wend_report whole, report;
        wend_status status = wend_find_path(level.search, level.space, &query, &level.path, &whole);
        count_slices(&level, &query, round % 2 ? 1 : random_int(&r, 2, 200));
        assert_status(wend_find_finish(level.search, &sliced, &report), status);
        assert_true(report.cost == whole.cost && report.goal_index == whole.goal_index);
        assert_true(report.work == whole.work && report.expanded == whole.expanded);
        assert_int_equal(sliced.count, level.path.count);
        assert_memory_equal(points, level.path.points, sliced.count * sizeof *points);
        scene_destroy(&level);
    }
}

TEST(every_kind_of_query_ends_with_a_walkable_path_under_an_edit_each_tick) {
    rng r = {34};
    int outdated = 0;
    for (int round = 0; round < 800; round++) {
        scene level = scene_random(&r, 40, WITH_ALL_BUT_PRICES);
        tolls gates = {random_bits(&r), level.cell_size};
        wend_filter filter = tolls_filter(&gates);
        wend_query query = random_query(&level, &r, &filter);
        assert_ok(wend_find_begin(level.search, level.space, &query));
        wend_report report;
        wend_status status = WEND_IN_PROGRESS;
        for (int tick = 0; status == WEND_IN_PROGRESS; tick++) {
            assert_true(tick < 2000);
            wend_find_step(level.search, 100, NULL);
            scene_edit_randomly(&level, &r, 3, WITH_COSTS);
            status = wend_find_finish(level.search, &level.path, &report);
        }
        assert_true(status <= WEND_GOAL_BLOCKED);
        if (status == WEND_OK || status == WEND_PARTIAL) {
            assert_keeps_clearance(level.space, &level.path, report.start_moved);
            double cost = oracle_path_cost(level.space, &level.path);
            if (report.start_moved)
                assert_true(
                    oracle_leaves_wall_once(level.space, query.start, level.path.points[1]));
            else if (!query.filter)
                assert_near(report.cost, cost, 2e-3 * cost + 1e-3 * level.cell_size);
            outdated += report.outdated;
        }
        scene_destroy(&level);
    }
    assert_true(outdated > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(goals_areas_the_nearest_point_and_a_way_out_each_take_many_slices),
        cmocka_unit_test(a_long_path_is_read_back_in_slices),
        cmocka_unit_test(the_queue_pays_for_goals_over_several_frames),
        cmocka_unit_test(
            the_queue_clears_its_nodes_over_several_frames_when_the_generations_run_out),
        cmocka_unit_test(every_kind_of_query_has_the_same_bits_and_work_for_any_size_of_slice),
        cmocka_unit_test(every_kind_of_query_ends_with_a_walkable_path_under_an_edit_each_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
