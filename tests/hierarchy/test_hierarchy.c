#include "hierarchy/hierarchy.h"
#include "support/oracle.h"
#include "support/scene.h"

enum { SIDE = 100, BORDER = WEND_CLUSTER_PITCH, SHORT_TRIP = 3 * BORDER };

typedef struct hierarchy_fixture {
    scene level;
    wend_hierarchy *hierarchy;
    wend_report report;
} hierarchy_fixture;

static hierarchy_fixture tiered_of(scene level) {
    hierarchy_fixture world = {.level = level};
    assert_ok(wend_hierarchy_create(level.space, NULL, &world.hierarchy));
    return world;
}

static void tiered_destroy(hierarchy_fixture *world) {
    scene_destroy(&world->level);
    wend_hierarchy_destroy(world->hierarchy);
}

static wend_query across(const hierarchy_fixture *world) {
    wend_query query = wend_default_query((wend_vec2){1.5f, 2.5f}, (wend_vec2){99.5f, 90.5f});
    query.hierarchy = world->hierarchy;
    return query;
}

static wend_status ask(hierarchy_fixture *world, const wend_query *query) {
    scene *level = &world->level;
    return wend_find_path(level->search, level->space, query, &level->path, &world->report);
}

static scene blank_scene(int width, int height, const wend_agent *agent) {
    wend_grid_desc desc = wend_default_grid_desc();
    desc.width = width;
    desc.height = height;
    return scene_of(&desc, agent);
}

/*  S.##     The gap is tried at each place around the point where four clusters meet.
 *  ..##
 *  ##..
 *  ##.G */
TEST(two_clusters_that_meet_only_at_a_corner_are_joined) {
    for (int i = 0; i < 9 * 2; i++) {
        wend_agent agent = wend_default_agent();
        agent.diagonals = i < 9 ? WEND_DIAGONALS_ALWAYS : WEND_DIAGONALS_NO_CUTTING;
        scene level = blank_scene(SIDE, SIDE, &agent);
        int x = BORDER + i % 3 - 1, y = BORDER + i / 3 % 3 - 1;
        assert_ok(wend_grid_fill(level.grid, (wend_block){x, 0, SIDE, y}, WEND_WALL));
        assert_ok(wend_grid_fill(level.grid, (wend_block){0, y, x, SIDE}, WEND_WALL));
        hierarchy_fixture world = tiered_of(level);
        wend_query query = across(&world);
        assert_status(ask(&world, &query), i < 9 ? WEND_OK : WEND_UNREACHABLE);
        assert_int_equal(world.report.hierarchy, i < 9 ? WEND_USE_USED : WEND_USE_NONE);
        tiered_destroy(&world);
    }
}

TEST(a_step_across_a_border_makes_no_detour_to_an_entrance) {
    hierarchy_fixture world = tiered_of(scene_empty(SIDE, SIDE, 0));
    wend_query query = across(&world);
    for (int y = 0; y < SIDE; y++) {
        query.start = (wend_vec2){BORDER - 1.5f, (float)y + 0.5f};
        query.goal = (wend_vec2){BORDER + 1.5f, (float)y + 0.5f};
        assert_ok(ask(&world, &query));
        assert_int_equal(world.report.method, WEND_METHOD_HIERARCHY);
        assert_near(world.report.cost, 3, 1e-9);
    }
    tiered_destroy(&world);
}

static void assert_passed_over(hierarchy_fixture *world, const wend_query *query, wend_use why) {
    wend_query plain = *query;
    plain.hierarchy = NULL;
    assert_ok(ask(world, &plain));
    assert_int_equal(world->report.hierarchy, WEND_USE_NONE);
    double optimum = world->report.cost;
    assert_ok(ask(world, query));
    assert_int_equal(world->report.hierarchy, why);
    assert_int_not_equal(world->report.method, WEND_METHOD_HIERARCHY);
    assert_near(world->report.cost, optimum, 0);
}

static float no_toll(void *context, wend_cell from, wend_cell to) {
    (void)context, (void)from, (void)to;
    return 0;
}

TEST(a_hierarchy_that_does_not_fit_the_query_is_passed_over_visibly) {
    hierarchy_fixture world = tiered_of(scene_empty(SIDE, SIDE, 0));
    wend_query base = across(&world), queries[] = {base, base, base};
    queries[0].method = WEND_METHOD_ASTAR;
    queries[1].filter = &(wend_filter){no_toll, NULL};
    queries[2].target = WEND_TARGET_ANY;
    queries[2].goals = &base.goal;
    queries[2].goal_count = 1;
    for (int i = 0; i < COUNT_OF(queries); i++)
        assert_passed_over(&world, &queries[i], WEND_USE_NOT_FITTING);

    wend_agent tiles = wend_default_agent();
    tiles.straight_price = tiles.diagonal_price = 1;
    hierarchy_fixture priced = tiered_of(blank_scene(SIDE, SIDE, &tiles));
    assert_status(ask(&priced, &base), WEND_WRONG_WORLD);
    base = across(&priced);
    assert_passed_over(&priced, &base, WEND_USE_NOT_FITTING);
    hierarchy_fixture small = tiered_of(scene_empty(20, 1, 0));
    base = wend_default_query((wend_vec2){0.5f, 0.5f}, (wend_vec2){19.5f, 0.5f});
    base.hierarchy = small.hierarchy;
    assert_passed_over(&small, &base, WEND_USE_NOT_FITTING);
    tiered_destroy(&small);
    tiered_destroy(&priced);
    tiered_destroy(&world);
}

TEST(a_stale_hierarchy_is_passed_over_until_the_touched_clusters_are_repaired) {
    hierarchy_fixture world = tiered_of(scene_empty(4 * SIDE, 4 * SIDE, 0));
    wend_query query = across(&world);
    assert_ok(wend_grid_fill(world.level.grid, (wend_block){50, 50, 5, 5}, WEND_WALL));
    assert_passed_over(&world, &query, WEND_USE_STALE);
    while (wend_hierarchy_is_stale(world.hierarchy))
        assert_status(wend_hierarchy_refresh(world.hierarchy, 1), WEND_IN_PROGRESS);
    int repaired = 0;
    for (int i = 0; i < world.hierarchy->columns * world.hierarchy->rows; i++)
        repaired += world.hierarchy->clusters[i].revision > 0;
    assert_int_equal(repaired, 1);

    assert_ok(ask(&world, &query)); /* without its landmarks as yet */
    assert_int_equal(world.report.hierarchy, WEND_USE_USED);
    int64_t expanded = world.report.expanded;
    assert_ok(wend_hierarchy_refresh(world.hierarchy, WEND_UNLIMITED));
    assert_ok(ask(&world, &query));
    assert_true(world.report.expanded < expanded);
    tiered_destroy(&world);
}

TEST(a_blocked_goal_is_approached_through_the_hierarchy_on_request) {
    scene level = scene_empty(SIDE, SIDE, 0);
    assert_ok(wend_grid_fill(level.grid, (wend_block){80, 0, 1, SIDE}, WEND_WALL));
    hierarchy_fixture world = tiered_of(level);
    wend_query query = across(&world);
    query.nearest = true;
    query.start.y = 0.5f, query.goal.y = 98.5f;
    assert_status(ask(&world, &query), WEND_PARTIAL);
    assert_int_equal(world.report.hierarchy, WEND_USE_USED);
    assert_near(level.path.points[world.level.path.count - 1].x, 79.5, 0);
    tiered_destroy(&world);
}

TEST(a_hierarchy_takes_one_block_of_under_four_bytes_a_cell_whatever_the_map) {
    scene level = scene_empty(1024, 1024, 0);
    assert_ok(wend_grid_fill(level.grid, (wend_block){SIDE, 0, 1024, 1024}, WEND_WALL));
    alloc_counter counter = {.fail_at = 1};
    wend_allocator allocator = counting_allocator(&counter);
    hierarchy_fixture world = {.level = level};
    assert_status(wend_hierarchy_create(level.space, &allocator, &world.hierarchy),
                  WEND_OUT_OF_MEMORY);
    assert_null(world.hierarchy);
    assert_ok(wend_hierarchy_create(level.space, &allocator, &world.hierarchy));
    assert_ok(wend_grid_set(level.grid, (wend_cell){40, 40}, 9));
    assert_ok(wend_hierarchy_refresh(world.hierarchy, WEND_UNLIMITED));
    wend_query query = across(&world);
    assert_ok(ask(&world, &query));
    assert_int_equal(counter.calls, 2);
    assert_int_equal(counter.live_bytes, wend_hierarchy_bytes(world.hierarchy));
    assert_in_range(counter.live_bytes, 1, 4 * 1024 * 1024);

    assert_status(wend_hierarchy_refresh(world.hierarchy, 0), WEND_BAD_ARGUMENT);
    assert_status(wend_hierarchy_create(NULL, NULL, &world.hierarchy), WEND_BAD_ARGUMENT);
    assert_false(wend_hierarchy_is_stale(NULL));
    assert_int_equal(wend_hierarchy_bytes(NULL), 0);
    tiered_destroy(&world);
    assert_int_equal(counter.live_bytes, 0);
}

/* Posts on every other node of the borders give each cluster sixty entrances. */
TEST(clusters_with_too_many_entrances_for_their_arcs_still_lead_everywhere) {
    scene level = scene_empty(SIDE, SIDE, 0);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if ((x % BORDER == 0 || y % BORDER == 0) && (x + y) % 2)
                assert_ok(wend_grid_set(level.grid, (wend_cell){x, y}, WEND_WALL));
    hierarchy_fixture world = tiered_of(level);
    wend_query query = across(&world);
    assert_ok(ask(&world, &query));
    assert_int_equal(world.report.hierarchy, WEND_USE_USED);
    assert_keeps_clearance(level.space, &world.level.path, 0);
    const wend_cluster *middle = &world.hierarchy->clusters[world.hierarchy->columns + 1];
    int joined = 0;
    for (int slot = 0; slot < WEND_CLUSTER_SLOTS; slot++)
        joined += middle->first_arc[slot] < middle->first_arc[slot + 1];
    assert_int_equal(joined, 4 * 15); /* the corners are walled in */
    assert_in_range(middle->first_arc[WEND_CLUSTER_SLOTS], 1, WEND_CLUSTER_ARCS);
    tiered_destroy(&world);
}

/* Several clusters a side, the last often a sliver, with noise, blocks and costs. */
static hierarchy_fixture random_tiered(rng *r, int round) {
    static const float radii[] = {0, 0, 0, 0, 0.4f, 0.5f, 0.9f, 1, 1.1f, 1.5f, 2.3f};
    wend_agent agent = wend_default_agent();
    agent.radius = radii[round % COUNT_OF(radii)];
    agent.diagonals = round % COUNT_OF(radii) < 4 ? round % COUNT_OF(radii) : round / 11 % 2;
    int width = random_int(r, 0, 1) ? random_int(r, 128, 131) : random_int(r, 132, 160);
    scene level = blank_scene(width, random_int(r, 40, 70), &agent);
    int specks = random_int(r, 0, agent.radius > 0.5 ? 100 : 2500);
    for (int i = 0; i < 40 + specks; i++) {
        wend_block block = {random_int(r, 0, width - 1), 0, 1, 1};
        block.y = random_int(r, 0, level.height - 1);
        if (i < 40) block.width = random_int(r, 1, i < 20 ? 40 : 2 + i % 2 * 30);
        if (i < 40) block.height = random_int(r, 1, i < 20 ? 40 : 32 - i % 2 * 30);
        int terrain = i < 20 ? random_int(r, 1, round % 7 ? 9 : 255) : WEND_WALL;
        assert_ok(wend_grid_fill(level.grid, block, (uint8_t)terrain));
    }
    return tiered_of(level);
}

/* A trip that is too long to be left to the grid search. */
static bool random_trip(const hierarchy_fixture *world, rng *r, wend_query *query) {
    *query = across(world);
    while (scene_random_walkable(&world->level, r, &query->start) &&
           scene_random_walkable(&world->level, r, &query->goal) && random_int(r, 0, 999))
        if (fabsf(query->start.x - query->goal.x) > SHORT_TRIP + 2) return true;
    return false;
}

static void assert_walkable_at_its_cost(const hierarchy_fixture *world) {
    const scene *level = &world->level;
    assert_keeps_clearance(level->space, &level->path, 0);
    assert_near(oracle_path_cost(level->space, &level->path), world->report.cost,
                0.01 + 1e-4 * world->report.cost);
}

TEST(it_finds_a_path_whenever_astar_does_at_every_radius_and_rule) {
    rng r = {1};
    double ratios = 0, trips = 0;
    for (int round = 0; round < 88; round++) {
        hierarchy_fixture world = random_tiered(&r, round);
        wend_query query;
        for (int i = 0; i < 20 && random_trip(&world, &r, &query); i++) {
            query.method = WEND_METHOD_ASTAR;
            wend_status expected = ask(&world, &query);
            wend_report optimal = world.report;
            query.method = WEND_METHOD_HIERARCHY;
            assert_status(ask(&world, &query), expected);
            if (expected != WEND_OK || optimal.expanded == 0) continue;
            assert_int_equal(world.report.hierarchy, WEND_USE_USED);
            assert_true(world.report.cost >= optimal.cost - 1e-6);
            if (i % 4 == 0) assert_walkable_at_its_cost(&world);
            ratios += world.report.cost / optimal.cost;
            trips++;
        }
        tiered_destroy(&world);
    }
    assert_near(ratios / trips, 1, 0.03);
}

static void assert_same_tables(const wend_hierarchy *a, const wend_hierarchy *b) {
    for (int i = 0; i < a->columns * a->rows; i++) {
        const wend_cluster *mine = &a->clusters[i], *theirs = &b->clusters[i];
        assert_memory_equal(mine->entrances, theirs->entrances, sizeof mine->entrances);
        assert_memory_equal(mine->first_arc, theirs->first_arc, sizeof mine->first_arc);
        assert_memory_equal(mine->arcs, theirs->arcs, sizeof mine->arcs);
    }
    assert_memory_equal(a->landmarks.rows, b->landmarks.rows,
                        (size_t)a->landmarks.node_count * WEND_ABSTRACT_LANDMARKS *
                            sizeof(int32_t));
}

TEST(a_refresh_with_edits_between_its_slices_ends_equal_to_a_fresh_build) {
    rng r = {2};
    for (int round = 0; round < 33; round++) {
        hierarchy_fixture world = random_tiered(&r, round);
        for (int check = 0; check < 3; check++) {
            for (int edits = random_int(&r, 1, 4); edits > 0; edits--) {
                scene_edit_randomly(&world.level, &r, 3, WITH_COSTS);
                wend_hierarchy_refresh(world.hierarchy, random_int(&r, 1, 9000));
            }
            while (wend_hierarchy_refresh(world.hierarchy, 50) == WEND_IN_PROGRESS) continue;
            hierarchy_fixture fresh = tiered_of(world.level);
            assert_same_tables(world.hierarchy, fresh.hierarchy);
            wend_hierarchy_destroy(fresh.hierarchy);
        }
        tiered_destroy(&world);
    }
}

TEST(slices_of_any_size_are_bounded_and_give_the_same_bits) {
    static wend_vec2 whole[SIDE * SIDE];
    rng r = {3};
    for (int round = 0; round < 44; round++) {
        hierarchy_fixture world = random_tiered(&r, round);
        scene *level = &world.level;
        wend_query query;
        if (random_trip(&world, &r, &query) && ask(&world, &query) == WEND_OK) {
            size_t bytes = (size_t)level->path.count * sizeof *whole;
            memcpy(whole, level->path.points, bytes);
            int64_t budget = random_int(&r, 1, round % 2 ? 3 : 300), spent;
            assert_ok(wend_find_begin(level->search, level->space, &query));
            while (wend_find_step(level->search, budget, &spent) == WEND_IN_PROGRESS)
                assert_in_range(spent, budget, budget + 8);
            wend_report sliced;
            assert_ok(wend_find_finish(level->search, &level->path, &sliced));
            assert_int_equal((size_t)level->path.count * sizeof *whole, bytes);
            assert_memory_equal(level->path.points, whole, bytes);
            assert_int_equal(sliced.work, world.report.work);
            assert_int_equal(sliced.expanded, world.report.expanded);
        }
        tiered_destroy(&world);
    }
}

TEST(a_search_ends_with_a_true_answer_under_edits_and_refreshes_between_slices) {
    rng r = {4};
    int carried_on = 0, passed_over = 0;
    for (int round = 0; round < 66; round++) {
        hierarchy_fixture world = random_tiered(&r, round);
        scene *level = &world.level;
        wend_query query;
        if (random_trip(&world, &r, &query)) {
            assert_ok(wend_find_begin(level->search, level->space, &query));
            for (int tick = 0; wend_find_step(level->search, 800, NULL) != WEND_OK; tick++) {
                assert_true(tick < 1000);
                scene_edit_randomly(level, &r, round % 2 ? 2 : 12, WITH_COSTS);
                wend_hierarchy_refresh(world.hierarchy, tick < 2 || round % 3 ? WEND_UNLIMITED : 9);
            }
            wend_status status = wend_find_finish(level->search, &level->path, &world.report);
            assert_int_equal(status == WEND_OK,
                             wend_space_is_reachable(level->space, query.start, query.goal));
            if (status == WEND_OK) assert_walkable_at_its_cost(&world);
            carried_on += world.report.outdated && world.report.hierarchy == WEND_USE_USED;
            passed_over += world.report.hierarchy == WEND_USE_STALE;
        }
        tiered_destroy(&world);
    }
    assert_true(carried_on > 10 && passed_over > 0);
}

TEST(trips_within_three_clusters_are_optimal_on_thin_roads_through_expensive_ground) {
    enum { ROAD_SIDE = 200 };
    rng r = {5};
    scene level = scene_empty(ROAD_SIDE, ROAD_SIDE, 0);
    assert_ok(wend_grid_fill(level.grid, (wend_block){0, 0, ROAD_SIDE, ROAD_SIDE}, 20));
    for (int road = 0; road < 30; road++) {
        wend_vec2 ends[2];
        for (int i = 0; i < 2; i++) ends[i] = scene_random_position(&level, &r, 0);
        assert_ok(wend_grid_stamp_polygon(level.grid, ends, 2, WEND_FLOOR));
    }
    hierarchy_fixture world = tiered_of(level);
    for (int trip = 0; trip < 200; trip++) {
        wend_cell from, to;
        assert_true(scene_random_node(&level, &r, &from) && scene_random_node(&level, &r, &to));
        to.x = wend_min(wend_max(to.x, from.x - SHORT_TRIP), from.x + SHORT_TRIP);
        to.y = wend_min(wend_max(to.y, from.y - SHORT_TRIP), from.y + SHORT_TRIP);
        wend_query query = wend_default_query(wend_space_node_position(level.space, from),
                                              wend_space_node_position(level.space, to));
        assert_ok(ask(&world, &query));
        double optimum = world.report.cost;
        query.hierarchy = world.hierarchy;
        assert_ok(ask(&world, &query));
        assert_int_equal(world.report.hierarchy, WEND_USE_USED);
        assert_near(world.report.cost, optimum, 0);
    }
    tiered_destroy(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_clusters_that_meet_only_at_a_corner_are_joined),
        cmocka_unit_test(a_step_across_a_border_makes_no_detour_to_an_entrance),
        cmocka_unit_test(a_hierarchy_that_does_not_fit_the_query_is_passed_over_visibly),
        cmocka_unit_test(a_stale_hierarchy_is_passed_over_until_the_touched_clusters_are_repaired),
        cmocka_unit_test(a_blocked_goal_is_approached_through_the_hierarchy_on_request),
        cmocka_unit_test(a_hierarchy_takes_one_block_of_under_four_bytes_a_cell_whatever_the_map),
        cmocka_unit_test(clusters_with_too_many_entrances_for_their_arcs_still_lead_everywhere),
        cmocka_unit_test(it_finds_a_path_whenever_astar_does_at_every_radius_and_rule),
        cmocka_unit_test(a_refresh_with_edits_between_its_slices_ends_equal_to_a_fresh_build),
        cmocka_unit_test(slices_of_any_size_are_bounded_and_give_the_same_bits),
        cmocka_unit_test(a_search_ends_with_a_true_answer_under_edits_and_refreshes_between_slices),
        cmocka_unit_test(
            trips_within_three_clusters_are_optimal_on_thin_roads_through_expensive_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
