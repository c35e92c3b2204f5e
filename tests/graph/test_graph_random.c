/* Random graphs against Bellman and Ford, and graphs of corners against their spaces. */
#include "support/graphs.h"
#include "support/oracle.h"
#include "support/scene.h"

enum { MAX_WAYPOINTS = 60, MAX_EDGES = 4 * MAX_WAYPOINTS };

static wend_edge random_edge(rng *r, int waypoints, bool is_directed, bool has_cheap_edges) {
    wend_edge edge = wend_edge_between(random_int(r, 0, waypoints - 1), 0);
    edge.to = (edge.from + random_int(r, 1, waypoints > 6 ? 6 : waypoints - 1)) % waypoints;
    if (is_directed && random_int(r, 0, 1)) edge.flags |= WEND_EDGE_ONE_WAY;
    if (random_int(r, 0, 9) == 0) edge.flags |= WEND_EDGE_CLOSED;
    if (random_int(r, 0, 14) == 0) {
        edge.flags |= WEND_EDGE_LINK;
        edge.to = (edge.from + random_int(r, 1, waypoints - 1)) % waypoints;
        edge.cost = (float)random_int(r, 0, 2);
    } else if (random_int(r, 0, 3) == 0) {
        edge.cost = (float)random_real(r, has_cheap_edges ? 0 : 30, 60);
    }
    return edge;
}

/* A band of waypoints, some on the same spot, joined mostly to their neighbours. */
static test_graph random_graph(rng *r, bool has_wild_costs) {
    wend_vec2 waypoints[MAX_WAYPOINTS];
    wend_edge edges[MAX_EDGES];
    wend_graph_desc desc = wend_default_graph_desc();
    desc.waypoints = waypoints;
    desc.edges = edges;
    desc.waypoint_count = random_int(r, 2, MAX_WAYPOINTS);
    desc.edge_count = random_int(r, 1, 4 * desc.waypoint_count);
    desc.landmark_count = random_int(r, 0, 1) ? random_int(r, 1, 9) : 0;
    for (int w = 0; w < desc.waypoint_count; w++) {
        waypoints[w].x = (float)(w + random_int(r, -2, 2));
        waypoints[w].y = (float)random_int(r, 0, 6);
    }
    int kind = random_int(r, 0, 7);
    for (int e = 0; e < desc.edge_count; e++)
        edges[e] = random_edge(r, desc.waypoint_count, kind % 2, kind < 2);
    /* A few wild costs among ordinary ones, or nearly all, from 1e-30 to 1 or from 1 to 1e30. */
    int rarity = has_wild_costs ? random_int(r, 0, 3) * 4 : 0;
    for (int e = 0; has_wild_costs && e < desc.edge_count; e++)
        if (random_int(r, 0, rarity) == 0)
            edges[e].cost = (float)pow(10, random_real(r, 0, kind % 4 < 2 ? 29.99 : -30));
    return graph_of(&desc);
}

static void bellman_ford(const wend_graph_desc *graph, int start, double *costs) {
    for (int w = 0; w < MAX_WAYPOINTS; w++) costs[w] = w == start ? 0 : INFINITY;
    for (int round = 0; round < graph->waypoint_count; round++) {
        for (const wend_edge *e = graph->edges; e < graph->edges + graph->edge_count; e++) {
            if (e->flags & WEND_EDGE_CLOSED) continue;
            costs[e->to] = fmin(costs[e->to], costs[e->from] + e->cost);
            if (!(e->flags & WEND_EDGE_ONE_WAY))
                costs[e->from] = fmin(costs[e->from], costs[e->to] + e->cost);
        }
    }
}

static bool is_at(const wend_graph_desc *graph, int waypoint, wend_vec2 position) {
    return graph->waypoints[waypoint].x == position.x && graph->waypoints[waypoint].y == position.y;
}

/* The least that a path can cost over open edges of the kinds that its marks state. */
static double cost_by_edges(const wend_graph_desc *graph, const wend_path *path) {
    double total = 0;
    for (int i = 1; i < path->count; i++) {
        double least = INFINITY;
        wend_vec2 a = path->points[i - 1], b = path->points[i];
        for (const wend_edge *e = graph->edges; e < graph->edges + graph->edge_count; e++) {
            bool leads = (is_at(graph, e->from, a) && is_at(graph, e->to, b)) ||
                         (is_at(graph, e->from, b) && is_at(graph, e->to, a) &&
                          !(e->flags & WEND_EDGE_ONE_WAY));
            bool is_marked =
                !(e->flags & WEND_EDGE_LINK) == !(path->marks[i - 1].flags & WEND_LINK);
            if (leads && is_marked && !(e->flags & WEND_EDGE_CLOSED)) least = fmin(least, e->cost);
        }
        total += least;
    }
    return total;
}

static void check_pair(test_graph *world, int start, int goal, double optimum) {
    wend_graph_desc graph = wend_graph_describe(world->graph);
    wend_graph_query query = wend_default_waypoint_query(start, goal);
    wend_status expected = isinf(optimum) ? WEND_UNREACHABLE : WEND_OK;
    double read = 0;
    assert_status(ask_both(world, &query), expected);
    assert_status(wend_table_cost(world->table, start, goal, &read), expected);
    if (expected != WEND_OK) return;
    assert_near(world->report.cost, optimum, 1e-6);
    assert_near(read, optimum, 1e-6);
    assert_true(cost_by_edges(&graph, &world->path) <= optimum + 1e-6);
    assert_ok(wend_table_find_path(world->table, &query, &world->path, NULL));
    assert_true(cost_by_edges(&graph, &world->path) <= optimum + 1e-6);
    assert_true(is_at(&graph, start, world->path.points[0]));
    assert_true(is_at(&graph, goal, world->path.points[world->path.count - 1]));

    query.weight = (float[]){0, 0.5f, 1.2f, 3}[goal % 4];
    assert_ok(wend_graph_find_path(world->search, world->graph, &query, NULL, &world->report));
    assert_true(world->report.cost <= optimum * fmax(query.weight, 1) + 1e-6);
}

TEST(searches_and_tables_agree_with_bellman_ford_while_doors_open_and_close) {
    rng r = {1};
    double costs[MAX_WAYPOINTS];
    for (int round = 0; round < 600; round++) {
        test_graph world = random_graph(&r, false);
        wend_graph_desc graph = wend_graph_describe(world.graph);
        for (int edit = 0; edit < 4; edit++) {
            int start = random_int(&r, 0, graph.waypoint_count - 1);
            bellman_ford(&graph, start, costs);
            for (int goal = 0; goal < graph.waypoint_count; goal++)
                check_pair(&world, start, goal, costs[goal]);
            int door = random_int(&r, 0, graph.edge_count - 1);
            assert_ok(wend_graph_set_open(world.graph, door, random_int(&r, 0, 1)));
        }
        free_test_graph(&world);
    }
}

static void check_wild_pair(test_graph *world, int start, int goal, double optimum) {
    wend_graph_desc graph = wend_graph_describe(world->graph);
    wend_graph_query query = wend_default_waypoint_query(start, goal);
    wend_status expected = isinf(optimum) ? WEND_UNREACHABLE : WEND_OK;
    wend_report read;
    double looked_up = 0, tolerance = 1e-11 * optimum;
    assert_status(wend_table_cost(world->table, start, goal, &looked_up), expected);
    assert_status(wend_table_find_path(world->table, &query, &world->path, &read), expected);
    double walked = cost_by_edges(&graph, &world->path);
    assert_status(
        wend_graph_find_path(world->search, world->graph, &query, &world->path, &world->report),
        expected);
    if (expected != WEND_OK) return;
    assert_near(looked_up, optimum, tolerance);
    assert_near(read.cost, optimum, tolerance);
    assert_near(world->report.cost, optimum, tolerance);
    assert_true(fmax(walked, cost_by_edges(&graph, &world->path)) <= optimum + tolerance);
}

TEST(searches_landmarks_and_tables_are_optimal_when_costs_span_30_orders_of_magnitude) {
    rng r = {5};
    double costs[MAX_WAYPOINTS];
    for (int round = 0; round < 1000; round++) {
        test_graph world = random_graph(&r, true);
        wend_graph_desc graph = wend_graph_describe(world.graph);
        int start = random_int(&r, 0, graph.waypoint_count - 1);
        bellman_ford(&graph, start, costs);
        for (int goal = 0; goal < graph.waypoint_count; goal++)
            check_wild_pair(&world, start, goal, costs[goal]);
        free_test_graph(&world);
    }
}

/*     0 - 1 - 2 - 3      4 - 5
 *      \_________/
 */
TEST(one_huge_edge_does_not_spoil_the_rest_of_a_graph) {
    const wend_vec2 waypoints[] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {8, 0}, {9, 0}};
    const wend_edge edges[] = {
        {0, 1, 1, 0, 0}, {1, 2, 1, 0, 0}, {2, 3, 1, 0, 0}, {0, 3, 100, 0, 0}, {4, 5, 1e15f, 0, 0}};
    wend_graph_desc desc = wend_default_graph_desc();
    desc.waypoints = waypoints, desc.waypoint_count = COUNT_OF(waypoints);
    desc.edges = edges, desc.edge_count = COUNT_OF(edges);
    for (desc.landmark_count = 0; desc.landmark_count <= 2; desc.landmark_count += 2) {
        test_graph world = graph_of(&desc);
        check_wild_pair(&world, 0, 3, 3);
        check_wild_pair(&world, 4, 5, 1e15f);
        free_test_graph(&world);
    }
}

/* Two lattices of 8 by 8, which only one edge of cost 1e30 joins. */
TEST(a_path_that_must_take_a_huge_edge_does_not_wander_before_or_after_it) {
    enum { SIDE = 8, HALF = SIDE * SIDE };
    wend_vec2 waypoints[2 * HALF];
    wend_edge edges[4 * HALF] = {{SIDE - 1, 2 * HALF - SIDE, 1e30f, 0, 0}};
    wend_graph_desc desc = wend_default_graph_desc();
    desc.waypoints = waypoints, desc.waypoint_count = 2 * HALF;
    desc.edges = edges, desc.edge_count = 1;
    for (int w = 0; w < 2 * HALF; w++) {
        int x = w % SIDE, y = w / SIDE;
        waypoints[w] = (wend_vec2){(float)x, (float)y};
        if (x > 0) edges[desc.edge_count++] = wend_edge_between(w, w - 1);
        if (y % SIDE > 0) edges[desc.edge_count++] = wend_edge_between(w, w - SIDE);
    }
    test_graph world = graph_of(&desc);
    wend_graph_query query = wend_default_waypoint_query(HALF - 1, 2 * HALF - 1);
    assert_ok(ask_both(&world, &query));
    assert_int_equal(world.path.count, 2 * SIDE);
    assert_ok(wend_table_find_path(world.table, &query, &world.path, NULL));
    assert_int_equal(world.path.count, 2 * SIDE);
    free_test_graph(&world);
}

TEST(the_index_finds_the_nearest_waypoint_and_the_first_of_equals) {
    rng r = {2};
    for (int round = 0; round < 100; round++) {
        test_graph world = random_graph(&r, false);
        wend_graph_desc graph = wend_graph_describe(world.graph);
        for (int i = 0; i < 50; i++) {
            wend_vec2 at = {(float)random_int(&r, -9, 70), 0};
            at.y = (float)random_int(&r, -3, 9);
            int best = 0, found = -1;
            double least = INFINITY;
            for (int w = 0; w < graph.waypoint_count; w++) {
                double dx = graph.waypoints[w].x - at.x, dy = graph.waypoints[w].y - at.y;
                if (dx * dx + dy * dy < least) best = w;
                least = fmin(least, dx * dx + dy * dy);
            }
            assert_ok(wend_graph_nearest(world.graph, NULL, at, 0, &found));
            assert_int_equal(found, best);
        }
        free_test_graph(&world);
    }
}

enum { CITY = 40 };

/* Streets that are one-way in turn, with lengths that say little of their costs. */
static int64_t expansions_in_a_city(int landmark_count, uint32_t flags, float toll) {
    static wend_vec2 waypoints[CITY * CITY];
    static wend_edge edges[2 * CITY * CITY];
    rng r = {3};
    wend_graph_desc desc = wend_default_graph_desc();
    desc.waypoints = waypoints;
    desc.edges = edges;
    desc.landmark_count = landmark_count;
    for (int y = 0; y < CITY; y++) {
        for (int x = 0; x < CITY; x++) {
            int w = desc.waypoint_count++, east = w + 1, south = w + CITY;
            float cost = (float)random_int(&r, 1, 9);
            waypoints[w] = (wend_vec2){(float)x, (float)y};
            wend_edge across = {y % 2 ? w : east, y % 2 ? east : w, cost, flags, 0};
            wend_edge down = {x % 2 ? south : w, x % 2 ? w : south, cost, flags, 0};
            if (x + 1 < CITY) edges[desc.edge_count++] = across;
            if (y + 1 < CITY) edges[desc.edge_count++] = down;
        }
    }
    for (int e = 0; toll > 0 && e < desc.edge_count; e += 301) edges[e].cost = toll;
    test_graph world = graph_of(&desc);
    int64_t expanded = 0;
    for (int i = 0; i < 100; i++) {
        wend_graph_query query = wend_default_waypoint_query(i * 13, CITY * CITY - 1 - i * 7);
        assert_ok(wend_graph_find_path(world.search, world.graph, &query, NULL, &world.report));
        assert_int_equal(world.report.landmarks, landmark_count ? WEND_USE_USED : WEND_USE_NONE);
        expanded += world.report.expanded;
    }
    free_test_graph(&world);
    return expanded;
}

TEST(landmarks_spare_most_expansions_on_one_way_streets_too) {
    for (uint32_t flags = 0; flags <= WEND_EDGE_ONE_WAY; flags++)
        assert_in_range(expansions_in_a_city(8, flags, 0), 1,
                        expansions_in_a_city(0, flags, 0) / 5);
}

TEST(a_graph_of_corners_connects_what_its_space_does_and_keeps_clearance) {
    rng r = {4};
    for (int round = 0; round < 400; round++) {
        scene level = scene_random(&r, 20, WITH_ALL_BUT_PRICES);
        assert_ok(wend_space_corners(level.space, &level.path));
        wend_probe probe = wend_space_probe(level.space);
        wend_graph_desc desc = wend_default_graph_desc();
        desc.waypoints = level.path.points;
        desc.waypoint_count = level.path.count;
        desc.probe = &probe;
        test_graph world = graph_of(&desc);
        wend_cell a, b;
        for (int i = 0; i < 20; i++) {
            if (!scene_random_node(&level, &r, &a) || !scene_random_node(&level, &r, &b)) break;
            wend_graph_query query = wend_default_graph_query(
                wend_space_node_position(level.space, a), wend_space_node_position(level.space, b));
            query.probe = &probe;
            wend_status status = ask_both(&world, &query);
            if (wend_space_is_reachable(level.space, query.start, query.goal)) assert_ok(status);
            assert_keeps_clearance(level.space, &world.path, 0);
        }
        free_test_graph(&world);
        scene_destroy(&level);
    }
}

TEST(a_few_huge_edges_do_not_weaken_landmarks) {
    assert_in_range(expansions_in_a_city(8, 0, 1e30f), 1, 2 * expansions_in_a_city(8, 0, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_and_tables_agree_with_bellman_ford_while_doors_open_and_close),
        cmocka_unit_test(
            searches_landmarks_and_tables_are_optimal_when_costs_span_30_orders_of_magnitude),
        cmocka_unit_test(one_huge_edge_does_not_spoil_the_rest_of_a_graph),
        cmocka_unit_test(a_path_that_must_take_a_huge_edge_does_not_wander_before_or_after_it),
        cmocka_unit_test(the_index_finds_the_nearest_waypoint_and_the_first_of_equals),
        cmocka_unit_test(landmarks_spare_most_expansions_on_one_way_streets_too),
        cmocka_unit_test(a_graph_of_corners_connects_what_its_space_does_and_keeps_clearance),
        cmocka_unit_test(a_few_huge_edges_do_not_weaken_landmarks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
