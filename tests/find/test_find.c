/* Seeded property tests of every way to search, against Dijkstra. */
#include "find/find_job.h"
#include "support/oracle.h"
#include "support/scene.h"

static wend_landmarks *some_landmarks(const scene *level, rng *r) {
    wend_vec2 positions[2];
    for (int i = 0; i < 2; i++) positions[i] = scene_random_position(level, r, 3);
    wend_landmarks_desc desc = wend_default_landmarks_desc();
    desc.count = random_int(r, 2, 20);
    desc.positions = positions;
    desc.position_count = random_int(r, 0, 2);
    wend_landmarks *landmarks = NULL;
    assert_ok(wend_landmarks_create(level->space, &desc, &landmarks));
    return landmarks;
}

static wend_query node_query(const scene *level, wend_cell from, wend_cell to) {
    return wend_default_query(wend_space_node_position(level->space, from),
                              wend_space_node_position(level->space, to));
}

/* The path is made of the oracle's moves, and costs what the report says. */
static void assert_is_lattice_path(const scene *level, const oracle *graph, double cost) {
    double sum = 0;
    for (int i = 1; i < level->path.count; i++) {
        wend_cell a, b;
        assert_true(wend_space_node_at(level->space, level->path.points[i - 1], &a));
        assert_true(wend_space_node_at(level->space, level->path.points[i], &b));
        assert_true(abs(a.x - b.x) <= 1 && abs(a.y - b.y) <= 1);
        sum += graph->moves[a.y * level->width + a.x][3 * (b.y - a.y + 1) + b.x - a.x + 1];
    }
    assert_near(sum, cost, 1e-4 * cost);
}

static void check_every_method(scene *level, const oracle *graph, wend_query query, double best,
                               const wend_landmarks *landmarks, rng *r) {
    static const float WEIGHTS[] = {1, 1, 1, 0, 0.5f, 1.5f, 5};
    bool is_four_way = wend_space_agent(level->space).diagonals == WEND_DIAGONALS_NONE;
    for (int variant = 0; variant < 6; variant++) {
        query.method = (wend_method)(variant % 3);
        query.landmarks = variant < 3 ? NULL : landmarks;
        query.weight = WEIGHTS[random_int(r, 0, COUNT_OF(WEIGHTS) - 1)];
        query.heuristic = (wend_heuristic)(random_int(r, 0, 1) ? 0 : random_int(r, 0, 2));
        wend_report report;
        wend_status status =
            wend_find_path(level->search, level->space, &query, &level->path, &report);
        assert_status(status, isinf(best) ? WEND_UNREACHABLE : WEND_OK);
        if (status != WEND_OK) continue;
        /* Manhattan overestimates by at most the price of two straight steps over a diagonal's. */
        double excess = query.heuristic == WEND_HEURISTIC_MANHATTAN && !is_four_way ? 2 : 1;
        assert_true(report.cost >= best * (1 - 1e-4));
        assert_true(report.cost <=
                    best * fmax(1, query.weight * excess) * (1 + (query.filter ? 1e-4 : 1e-7)));
        assert_is_lattice_path(level, graph, report.cost);
        assert_memory_equal(&level->path.points[0], &query.start, sizeof query.start);
        if (variant == 2) assert_keeps_clearance(level->space, &level->path, 0);
    }
}

static float some_tolls(void *context, wend_cell from, wend_cell to) {
    rng r = {(uint64_t)(from.x + 1000 * to.y + 1000000 * to.x)};
    int roll = random_int(&r, 0, 9);
    return roll == 0 ? WEND_MOVE_FORBIDDEN : roll < 3 ? (float)roll * *(const float *)context : 0;
}

static void check_random_scenes(uint64_t seed, unsigned features, bool has_filter) {
    rng r = {seed};
    for (int round = 0; round < 150; round++) {
        scene level = scene_random(&r, round % 15 ? 40 : 150, features);
        float toll = features & WITH_PRICES ? 1 : level.cell_size;
        wend_filter tolls = {some_tolls, &toll};
        oracle graph = oracle_of(level.space, has_filter ? &tolls : NULL);
        wend_landmarks *landmarks = some_landmarks(&level, &r);
        wend_cell from, to;
        if (scene_random_node(&level, &r, &from)) {
            double *costs = oracle_costs_from(&graph, from);
            for (int i = 0; i < 12 && scene_random_node(&level, &r, &to); i++) {
                wend_query query = node_query(&level, from, to);
                query.filter = has_filter ? &tolls : NULL;
                check_every_method(&level, &graph, query, costs[to.y * level.width + to.x],
                                   landmarks, &r);
            }
            free(costs);
        }
        wend_landmarks_destroy(landmarks);
        oracle_destroy(&graph);
        scene_destroy(&level);
    }
}

TEST(every_method_is_optimal_on_uniform_ground) {
    check_random_scenes(10, WITH_RADIUS | WITH_RULES, false);
}

TEST(every_method_is_optimal_on_mixed_ground) {
    check_random_scenes(11, WITH_ALL_BUT_PRICES, false);
}

TEST(prices_and_filters_are_paid_in_the_direction_of_travel) {
    check_random_scenes(12, WITH_ALL_BUT_PRICES | WITH_PRICES, false);
    check_random_scenes(13, WITH_ALL_BUT_PRICES | WITH_PRICES, true);
    check_random_scenes(14, WITH_ALL_BUT_PRICES, true);
}

static void check_exact_ends(scene *level, const oracle *graph, wend_query query) {
    wend_report report, other;
    wend_status status = wend_find_path(level->search, level->space, &query, &level->path, &report);
    assert_int_equal(status == WEND_OK,
                     wend_space_is_reachable(level->space, query.start, query.goal));
    if (status != WEND_OK) return;
    const wend_path *path = &level->path;
    assert_memory_equal(&path->points[0], &query.start, sizeof query.start);
    assert_memory_equal(&path->points[path->count - 1], &query.goal, sizeof query.goal);
    assert_keeps_clearance(level->space, path, 0);
    assert_ok(wend_space_check_path(level->space, NULL, path, 0, NULL));
    assert_near(report.cost, oracle_path_cost(level->space, path),
                2e-3 * report.cost + 1e-3 * level->cell_size);
    if (path->count > 3) {
        wend_path inner = wend_path_of(path->points + 1, path->count - 2);
        wend_cell first, last;
        assert_true(wend_space_node_at(level->space, inner.points[0], &first));
        assert_true(wend_space_node_at(level->space, inner.points[inner.count - 1], &last));
        assert_is_lattice_path(
            &(scene){.space = level->space, .width = level->width, .path = inner}, graph,
            oracle_cost(graph, first, last));
    }
    wend_query back = wend_default_query(query.goal, query.start);
    back.method = WEND_METHOD_JUMP;
    assert_ok(wend_find_path(level->search, level->space, &back, NULL, &other));
    assert_true(other.cost == report.cost);
}

TEST(exact_ends_join_safely_and_cost_the_same_both_ways) {
    rng r = {15};
    for (int round = 0; round < 200; round++) {
        scene level = scene_random(&r, 30, WITH_ALL_BUT_PRICES);
        oracle graph = oracle_of(level.space, NULL);
        wend_query query = wend_default_query(level.start, level.goal);
        query.method = WEND_METHOD_ASTAR;
        for (int i = 0; i < 15 && scene_random_walkable(&level, &r, &query.start) &&
                        scene_random_walkable(&level, &r, &query.goal);
             i++) {
            wend_cell cell;
            assert_true(wend_grid_cell_at(level.grid, query.goal, &cell));
            if (i % 3 == 0) query.goal = wend_grid_cell_centre(level.grid, cell);
            check_exact_ends(&level, &graph, query);
        }
        oracle_destroy(&graph);
        scene_destroy(&level);
    }
}

TEST(blocked_ends_walk_out_and_get_as_near_as_can_be) {
    rng r = {16};
    int moved = 0, partial = 0;
    for (int round = 0; round < 1000; round++) {
        scene level = scene_random(&r, 24, WITH_ALL_BUT_PRICES);
        float toll = 0;
        wend_filter tolls = {some_tolls, &toll};
        wend_query query = wend_default_query(scene_random_position(&level, &r, 1), level.goal);
        query.goal = scene_random_position(&level, &r, 3);
        query.walk_out = query.nearest = true;
        query.filter = round % 3 ? NULL : &tolls;
        wend_report report;
        wend_status status =
            wend_find_path(level.search, level.space, &query, &level.path, &report);
        if (status == WEND_OK || status == WEND_PARTIAL) {
            assert_int_equal(report.start_moved, !wend_space_is_walkable(level.space, query.start));
            assert_int_equal(report.goal_moved, status == WEND_PARTIAL);
            assert_keeps_clearance(level.space, &level.path, report.start_moved);
            assert_ok(wend_space_check_path(level.space, query.filter, &level.path,
                                            report.start_moved, NULL));
            if (report.start_moved)
                assert_true(
                    oracle_leaves_wall_once(level.space, query.start, level.path.points[1]));
            moved += report.start_moved;
        }
        if (status == WEND_PARTIAL) {
            oracle graph = oracle_of(level.space, query.filter);
            wend_cell first;
            assert_true(wend_space_node_at(level.space, level.path.points[1], &first));
            double *costs = oracle_costs_from(&graph, first);
            wend_vec2 end = level.path.points[level.path.count - 1], goal = query.goal;
            for (int node = 0; node < level.width * level.height; node++) {
                wend_vec2 at = wend_space_node_position(
                    level.space, (wend_cell){node % level.width, node / level.width});
                assert_true(isinf(costs[node]) ||
                            hypotf(at.x - goal.x, at.y - goal.y) >
                                hypotf(end.x - goal.x, end.y - goal.y) - 1e-3 * level.cell_size);
            }
            partial++;
            free(costs);
            oracle_destroy(&graph);
        }
        scene_destroy(&level);
    }
    assert_true(moved > 200 && partial > 200);
}

static double least_cost_in_range(const scene *level, const double *costs,
                                  const wend_query *query) {
    double least = INFINITY;
    for (int node = 0; node < level->width * level->height; node++) {
        wend_vec2 p = wend_space_node_position(
            level->space, (wend_cell){node % level->width, node / level->width});
        float x = fmaxf(fmaxf(query->area.min.x - p.x, p.x - query->area.max.x), 0);
        float y = fmaxf(fmaxf(query->area.min.y - p.y, p.y - query->area.max.y), 0);
        if (hypotf(x, y) <= query->range + level->cell_size / 1024)
            least = fmin(least, costs[node]);
    }
    return least;
}

TEST(many_goals_and_areas_lead_to_the_cheapest) {
    rng r = {17};
    for (int round = 0; round < 400; round++) {
        scene level = scene_random(&r, 40, WITH_ALL_BUT_PRICES | (round % 4 ? 0 : WITH_PRICES));
        float toll = 1;
        wend_filter tolls = {some_tolls, &toll};
        wend_cell from, to = {0, 0};
        bool has_nodes = scene_random_node(&level, &r, &from);
        wend_query query = node_query(&level, from, from);
        query.filter = round % 8 ? NULL : &tolls;
        oracle graph = oracle_of(level.space, query.filter);
        double *costs = oracle_costs_from(&graph, from), best = INFINITY;
        wend_landmarks *landmarks = some_landmarks(&level, &r);
        wend_vec2 goals[5];
        for (int i = 0; i < 5; i++) {
            has_nodes &= scene_random_node(&level, &r, &to);
            goals[i] = wend_space_node_position(level.space, to);
            best = fmin(best, costs[to.y * level.width + to.x]);
        }
        query.target = WEND_TARGET_ANY;
        query.goals = goals;
        query.goal_count = 5;
        wend_report report;
        if (has_nodes) check_every_method(&level, &graph, query, best, landmarks, &r);
        if (wend_find_path(level.search, level.space, &query, &level.path, &report) == WEND_OK)
            assert_memory_equal(&level.path.points[level.path.count - 1], &goals[report.goal_index],
                                sizeof *goals);

        query.target = WEND_TARGET_AREA;
        query.area =
            (wend_rect){goals[0], {goals[0].x + 2 * level.cell_size, goals[0].y + level.cell_size}};
        query.range = (float)random_int(&r, 0, 4) * level.cell_size;
        if (has_nodes)
            check_every_method(&level, &graph, query, least_cost_in_range(&level, costs, &query),
                               landmarks, &r);
        query.nearest = true;
        wend_status status = wend_find_path(level.search, level.space, &query, NULL, NULL);
        if (has_nodes)
            assert_status(status, isinf(least_cost_in_range(&level, costs, &query)) ? WEND_PARTIAL
                                                                                    : WEND_OK);
        wend_landmarks_destroy(landmarks);
        free(costs);
        oracle_destroy(&graph);
        scene_destroy(&level);
    }
}

/* No real map is known to fill the open list with stale entries, so pretend that it is. */
TEST(a_full_open_list_is_rebuilt_without_losing_a_node) {
    rng r = {18};
    for (int round = 0; round < 100; round++) {
        scene level = scene_random(&r, 40, WITH_COSTS);
        wend_cell from, to;
        assert_true(scene_random_node(&level, &r, &from));
        assert_true(scene_random_node(&level, &r, &to));
        wend_query query = node_query(&level, from, to);
        query.method = (wend_method)(1 + round % 2);
        query.target = round % 3 ? WEND_TARGET_POINT : WEND_TARGET_ANY;
        query.goals = &query.goal;
        query.goal_count = 1;
        wend_report whole, rebuilt;
        wend_status status = wend_find_path(level.search, level.space, &query, NULL, &whole);
        assert_ok(wend_find_begin(level.search, level.space, &query));
        wend_grid_search_state *open =
            &((wend_find_job *)level.search->job)->backend_state.grid.grid_search.state;
        while (wend_find_step(level.search, 7, NULL) == WEND_IN_PROGRESS)
            open->buckets.used =
                (uint32_t)(level.width * level.height + WEND_ARENA_SPARE_NODES - 2);
        assert_status(wend_find_finish(level.search, NULL, &rebuilt), status);
        assert_true(whole.cost == rebuilt.cost);
        scene_destroy(&level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_is_optimal_on_uniform_ground),
        cmocka_unit_test(every_method_is_optimal_on_mixed_ground),
        cmocka_unit_test(prices_and_filters_are_paid_in_the_direction_of_travel),
        cmocka_unit_test(exact_ends_join_safely_and_cost_the_same_both_ways),
        cmocka_unit_test(blocked_ends_walk_out_and_get_as_near_as_can_be),
        cmocka_unit_test(many_goals_and_areas_lead_to_the_cheapest),
        cmocka_unit_test(a_full_open_list_is_rebuilt_without_losing_a_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
