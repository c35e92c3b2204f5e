#include "support/boxes.h"
#include "support/oracle.h"
#include "support/scene.h"

static scene winding_level(void) {
    return scene_drawn("S.....#......./"
                       "......#......./"
                       "####..#..###../"
                       "......#..#.#../"
                       ".........###.G",
                       0.4f, WEND_DIAGONALS_NO_CUTTING);
}

static wend_search *search_with_scratch(const scene *level, int point_capacity,
                                        alloc_counter *counter) {
    wend_search *search;
    wend_search_desc desc = wend_default_search_desc(wend_space_node_count(level->space));
    desc.point_capacity = point_capacity;
    desc.allocator = counting_allocator(counter);
    assert_ok(wend_search_create(&desc, &search));
    return search;
}

TEST(a_plan_is_the_stages_in_turn) {
    rng r = {10};
    wend_path keys = PLAIN_BUFFER(ROOMY), curve = PLAIN_BUFFER(ROOMY), plan = PLAIN_BUFFER(ROOMY);
    wend_path taut = PLAIN_BUFFER(ROOMY), wide = PLAIN_BUFFER(ROOMY), joined = PLAIN_BUFFER(ROOMY);
    for (int round = 0; round < 600; round++) {
        scene level = scene_random(&r, 30, WITH_ALL_BUT_PRICES | WITH_PRICES);
        wend_query query = wend_default_query(scene_random_position(&level, &r, 0), level.goal);
        query.goal = scene_random_position(&level, &r, 0);
        query.walk_out = query.nearest = round % 5 > 0;
        wend_style style = wend_default_style();
        style.tighten = round % 2;
        style.keys_only = round % 3 == 0;
        style.straighten = round % 7 > 0;
        if (round % 4 == 1) style.margin = level.cell_size * (float)random_real(&r, 0.1, 2);
        if (round % 11 < 3) style.heading = (wend_vec2){1, (float)random_real(&r, -3, 3)};
        if (round % 13 < 3) style.end_heading = (wend_vec2){(float)random_real(&r, -3, 3), 1};
        wend_probe probe = wend_space_probe(level.space);
        wend_report expected, report;
        wend_status status = wend_find_path(level.search, level.space, &query, &keys, &expected);
        assert_ok(wend_simplify(&probe, &keys, &keys));
        if (style.straighten) assert_ok(wend_straighten(&probe, &keys, &taut));
        wend_path *last = style.straighten ? &taut : &keys;
        if (style.tighten) assert_ok(wend_tighten(&probe, last, last));
        assert_ok(wend_add_margin(&probe, &style, last, &wide));
        assert_ok(wend_smooth(&probe, &style, &wide, &curve));
        assert_ok(wend_join_headings(&probe, &style, style.keys_only ? &wide : &curve, &joined));

        assert_status(wend_plan(level.search, level.space, &query, &style, &plan, &report), status);
        assert_same_points(&plan, &joined);
        assert_true(report.cost == expected.cost && report.expanded == expected.expanded);
        scene_destroy(&level);
    }
}

static float count_and_close_a_gate(void *context, wend_cell from, wend_cell to) {
    (void)from;
    ++*(int *)context;
    return to.x == 4 && to.y < 4 ? WEND_MOVE_FORBIDDEN : 0;
}

TEST(the_curve_obeys_the_filter_and_is_fetched_again_without_work) {
    int calls = 0;
    scene level = scene_empty(9, 6, 0);
    wend_filter filter = {count_and_close_a_gate, &calls};
    wend_query query = wend_default_query((wend_vec2){0.5f, 0.5f}, (wend_vec2){8.5f, 0.5f});
    query.filter = &filter;
    wend_style style = wend_default_style();
    wend_path tiny = PLAIN_BUFFER(2), curve = PLAIN_BUFFER(64);
    assert_status(wend_plan(level.search, level.space, &query, &style, &tiny, NULL),
                  WEND_SHORT_BUFFER);
    calls = 0;
    curve.capacity = tiny.needed;
    assert_ok(wend_search_path(level.search, &curve));
    assert_int_equal(calls, 0);
    assert_int_equal(curve.count, tiny.needed);
    assert_ok(wend_space_check_path(level.space, &filter, &curve, 0, NULL));
    assert_true(most_degrees_turned(&curve) < 30);
    scene_destroy(&level);
}

/* Closes about one cell in eight, and charges for another. */
static float crowd_toll(void *context, wend_cell from, wend_cell to) {
    (void)from;
    rng r = {*(const uint64_t *)context + (uint64_t)(to.y * 64 + to.x)};
    int kind = random_int(&r, 0, 7);
    return kind == 0 ? WEND_MOVE_FORBIDDEN : kind == 1 ? 3 : 0;
}

TEST(curves_keep_out_of_what_any_filter_closes_and_pay_little_more) {
    rng r = {11};
    wend_path curve = PLAIN_BUFFER(ROOMY);
    int found = 0;
    for (int round = 0; round < 3000; round++) {
        scene level = scene_random(&r, 30, WITH_ALL_BUT_PRICES);
        uint64_t seed = random_bits(&r);
        wend_filter filter = {crowd_toll, &seed};
        wend_probe probe = wend_space_filtered_probe(level.space, &filter);
        wend_query query = wend_default_query(level.start, level.goal);
        query.filter = &filter;
        wend_style style = wend_default_style();
        style.tighten = round % 2;
        if (scene_random_walkable(&level, &r, &query.start) &&
            scene_random_walkable(&level, &r, &query.goal) &&
            wend_find_path(level.search, level.space, &query, &level.path, NULL) == WEND_OK) {
            assert_ok(wend_search_shape(level.search, &probe, &style, &curve));
            assert_ok(wend_space_check_path(level.space, &filter, &curve, 0, NULL));
            assert_true(cost_of_path(&probe, &curve) <= 1.05 * cost_of_path(&probe, &level.path));
            found++;
        }
        scene_destroy(&level);
    }
    assert_true(found > 1000);
}

TEST(a_partial_curve_stays_partial_when_fetched) {
    scene level = winding_level();
    wend_query query = wend_default_query(level.start, (wend_vec2){10.5f, 3.5f});
    wend_style style = wend_default_style();
    wend_path curve = PLAIN_BUFFER(128);
    query.nearest = true;
    assert_status(wend_plan(level.search, level.space, &query, &style, NULL, NULL), WEND_PARTIAL);
    assert_status(wend_search_path(level.search, &curve), WEND_PARTIAL);
    assert_true(curve.count > 2);

    query.nearest = false;
    assert_status(wend_plan(level.search, level.space, &query, &style, &curve, NULL),
                  WEND_UNREACHABLE);
    assert_int_equal(curve.count, 0);
    assert_status(wend_search_path(level.search, &curve), WEND_BAD_HANDLE);
    scene_destroy(&level);
}

TEST(too_little_scratch_is_its_own_status_and_keeps_the_raw_path) {
    alloc_counter counter = {0};
    scene level = winding_level();
    wend_query query = wend_default_query(level.start, level.goal);
    wend_style style = wend_default_style();
    style.segment_length = 0.1f;
    wend_path curve = PLAIN_BUFFER(ROOMY);
    assert_ok(wend_find_path(level.search, level.space, &query, &level.path, NULL));
    const int sizes[] = {0, level.path.count - 1, level.path.count};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        wend_search *search = search_with_scratch(&level, sizes[i], &counter);
        assert_status(wend_plan(search, level.space, &query, &style, &curve, NULL),
                      WEND_POOL_EXHAUSTED);
        assert_int_equal(curve.count, 0);
        assert_ok(wend_search_path(search, &curve));
        assert_same_points(&curve, &level.path);
        wend_search_destroy(search);
    }
    scene_destroy(&level);
}

TEST(a_sliced_search_is_shaped_like_a_plan_and_again_from_its_raw_path) {
    alloc_counter counter = {0};
    scene level = winding_level();
    wend_search *search = search_with_scratch(&level, 128, &counter);
    wend_query query = wend_default_query(level.start, level.goal);
    wend_probe probe = wend_space_probe(level.space);
    wend_style style = wend_default_style();
    wend_path curve = PLAIN_BUFFER(128), expected = PLAIN_BUFFER(128);
    assert_status(wend_search_shape(search, &probe, &style, &curve), WEND_BAD_HANDLE);
    assert_ok(wend_find_begin(search, level.space, &query));
    while (wend_find_step(search, 1, NULL) == WEND_IN_PROGRESS) continue;
    assert_ok(wend_find_finish(search, NULL, NULL));
    for (int round = 0; round < 4; round++) {
        style.tighten = round == 0;
        style.keys_only = round == 2;
        assert_ok(wend_search_shape(search, &probe, &style, &curve));
        assert_ok(wend_plan(level.search, level.space, &query, &style, &expected, NULL));
        assert_same_points(&curve, &expected);
    }
    assert_int_equal(counter.calls, 1);
    wend_search_destroy(search);
    scene_destroy(&level);
}

TEST(bad_arguments_leave_the_search_its_curve) {
    scene level = winding_level();
    wend_search *search = level.search;
    wend_query query = wend_default_query(level.start, level.goal);
    wend_probe probe = wend_space_probe(level.space);
    wend_style style = wend_default_style(), untagged = {0};
    wend_path curve = PLAIN_BUFFER(128), again = PLAIN_BUFFER(128), broken = {.capacity = 9};
    assert_ok(wend_plan(search, level.space, &query, &style, &curve, NULL));

    assert_status(wend_plan(NULL, level.space, &query, &style, &curve, NULL), WEND_BAD_ARGUMENT);
    assert_status(wend_plan(search, NULL, &query, &style, &curve, NULL), WEND_BAD_ARGUMENT);
    assert_status(wend_plan(search, level.space, NULL, &style, &curve, NULL), WEND_BAD_ARGUMENT);
    assert_status(wend_plan(search, level.space, &query, NULL, &curve, NULL), WEND_BAD_ARGUMENT);
    assert_status(wend_plan(search, level.space, &query, &style, &broken, NULL), WEND_BAD_ARGUMENT);
    assert_status(wend_plan(search, level.space, &query, &untagged, &curve, NULL),
                  WEND_NOT_INITIALISED);
    assert_status(wend_search_shape(NULL, &probe, &style, &curve), WEND_BAD_ARGUMENT);
    assert_status(wend_search_shape(search, NULL, &style, &curve), WEND_BAD_ARGUMENT);
    assert_status(wend_search_shape(search, &probe, NULL, &curve), WEND_BAD_ARGUMENT);
    assert_status(wend_search_shape(search, &probe, &style, &broken), WEND_BAD_ARGUMENT);
    assert_ok(wend_search_path(search, &again));
    assert_same_points(&again, &curve);
    scene_destroy(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_is_the_stages_in_turn),
        cmocka_unit_test(the_curve_obeys_the_filter_and_is_fetched_again_without_work),
        cmocka_unit_test(curves_keep_out_of_what_any_filter_closes_and_pay_little_more),
        cmocka_unit_test(a_partial_curve_stays_partial_when_fetched),
        cmocka_unit_test(too_little_scratch_is_its_own_status_and_keeps_the_raw_path),
        cmocka_unit_test(a_sliced_search_is_shaped_like_a_plan_and_again_from_its_raw_path),
        cmocka_unit_test(bad_arguments_leave_the_search_its_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
