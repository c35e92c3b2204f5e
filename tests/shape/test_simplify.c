/* Simplifying and tightening over a game's own probe. */
#include "support/boxes.h"

static bool can_skip(const wend_probe *probe, const wend_path *path, int point) {
    wend_vec2 a = path->points[point - 1], c = path->points[point + 1];
    wend_path around = wend_path_of(path->points + point - 1, 3);
    return probe->is_clear(probe, a, c) && probe->cost(probe, a, c) <= cost_of_path(probe, &around);
}

static void assert_is_subsequence(const wend_path *part, const wend_path *whole) {
    int found = 0;
    for (int i = 0; i < whole->count && found < part->count; i++)
        found += whole->points[i].x == part->points[found].x &&
                 whole->points[i].y == part->points[found].y;
    assert_int_equal(found, part->count);
}

TEST(no_key_point_is_left_that_could_be_skipped) {
    rng r = {4};
    wend_path walk = PLAIN_BUFFER(100), raw = PLAIN_BUFFER(ROOMY), keys = PLAIN_BUFFER(ROOMY);
    for (int round = 0; round < 600; round++) {
        box_world world = random_boxes(&r, 16);
        world.swamp_cost = random_int(&r, 0, 4);
        wend_probe probe = box_probe(&world, (float)random_real(&r, 0, 1));
        random_clear_path(&r, &probe, 5, &walk);
        assert_ok(wend_interpolate(round % 2 ? 0.5f : 100, &walk, &raw));
        assert_ok(wend_simplify(&probe, &raw, &keys));

        assert_is_subsequence(&keys, &raw);
        assert_true(is_clear_path(&probe, &keys));
        assert_true(cost_of_path(&probe, &keys) <= cost_of_path(&probe, &raw) * (1 + 1e-6));
        for (int i = 1; i < keys.count - 1; i++) assert_false(can_skip(&probe, &keys, i));
    }
}

TEST(a_walk_that_comes_back_is_one_point) {
    box_world empty = {0};
    wend_probe probe = box_probe(&empty, 0);
    wend_path path = PATH({1, 1}, {5, 1}, {5, 5}, {1, 1}), expected = PATH({1, 1});
    assert_ok(wend_simplify(&probe, &path, &path));
    assert_same_points(&path, &expected);
}

static bool is_short(const wend_probe *probe, wend_vec2 a, wend_vec2 b) {
    (void)probe;
    return fabsf(b.x - a.x) <= 3;
}

TEST(a_thousand_key_points_come_out_in_order) {
    wend_probe probe = wend_default_probe();
    probe.is_clear = is_short;
    wend_path path = wend_path_of((wend_vec2[3001]){{0, 0}}, 3001);
    for (int i = 0; i < path.count; i++) path.points[i] = (wend_vec2){(float)i, (float)(i % 2)};
    assert_ok(wend_simplify(&probe, &path, &path));
    assert_int_equal(path.count, 1001);
    for (int i = 0; i < path.count; i++) assert_near(path.points[i].x, 3 * i, 0);
}

/* From the start, x = 3 is the last in sight, but the rest of the run from there is refused. */
static bool refuses_part_of_a_run(const wend_probe *probe, wend_vec2 a, wend_vec2 b) {
    (void)probe;
    return a.y == 0 ? b.x <= 3 : a.x != 3;
}

TEST(a_run_is_cut_only_where_its_rest_is_clear_too) {
    wend_probe probe = wend_default_probe();
    probe.is_clear = refuses_part_of_a_run;
    wend_path corners = PATH({0, 0}, {0, 4}, {8, 4}), path = PLAIN_BUFFER(16);
    assert_ok(wend_interpolate(1, &corners, &path));
    assert_ok(wend_simplify(&probe, &path, &path));
    assert_same_points(&path, &corners);
}

static bool count_and_allow(const wend_probe *probe, wend_vec2 a, wend_vec2 b) {
    *(double *)probe->context += fabsf(b.x - a.x);
    return true;
}

TEST(a_long_staircase_is_not_swept_again_from_every_step) {
    double swept = 0;
    wend_probe probe = wend_default_probe();
    probe.context = &swept;
    probe.is_clear = count_and_allow;
    wend_path path = wend_path_of((wend_vec2[ROOMY]){{0, 0}}, ROOMY);
    for (int i = 0; i < ROOMY; i++) path.points[i] = (wend_vec2){(float)i, floorf((float)i / 2)};
    assert_ok(wend_simplify(&probe, &path, &path));
    assert_int_equal(path.count, 2);
    assert_true(swept < 20 * ROOMY); /* trying every point sweeps 2,048 times its length */
}

TEST(tightening_brings_a_corner_to_its_wall) {
    box_world world = {.walls = {{{-9, 1}, {9, 19}}}, .wall_count = 1};
    wend_probe probe = box_probe(&world, 0);
    wend_path path = PATH({0, 0}, {14, -3}, {10, 10}), taut = PATH({0, 0}, {9, 1}, {10, 10});
    wend_path out = PLAIN_BUFFER(4);
    assert_ok(wend_tighten(&probe, &path, &out));
    assert_close_points(&out, &taut, 0.05);
}

TEST(tightening_splits_a_corner_that_goes_round_two) {
    box_world world = {.walls = {{{3, -5}, {7, 3}}}, .wall_count = 1};
    wend_probe probe = box_probe(&world, 0);
    wend_path path = PATH({0, 0}, {5, 9}, {10, 0}), out = PLAIN_BUFFER(4);
    wend_path taut = PATH({0, 0}, {3, 3}, {7, 3}, {10, 0});
    assert_ok(wend_tighten(&probe, &path, &out));
    assert_close_points(&out, &taut, 0.05);
}

TEST(tightening_takes_the_shorter_side_of_a_post) {
    box_world world = {.walls = {{{4, -0.2f}, {6, 2}}}, .wall_count = 1};
    wend_probe probe = box_probe(&world, 0);
    wend_path path = PATH({0, 0}, {5, 3}, {10, 0}), out = PLAIN_BUFFER(4);
    assert_ok(wend_tighten(&probe, &path, &out));
    assert_true(cost_of_path(&probe, &out) < 10.05);
}

TEST(tightening_stays_clear_and_never_costs_more) {
    rng r = {5};
    wend_path walk = PLAIN_BUFFER(12), taut = PLAIN_BUFFER(24);
    for (int round = 0; round < 600; round++) {
        box_world world = random_boxes(&r, 16);
        world.swamp_cost = random_int(&r, 0, 4);
        wend_probe probe = box_probe(&world, (float)random_real(&r, 0, 1));
        random_clear_path(&r, &probe, 12, &walk);
        assert_ok(wend_tighten(&probe, &walk, &taut));
        assert_true(is_clear_path(&probe, &taut));
        assert_true(cost_of_path(&probe, &taut) < cost_of_path(&probe, &walk));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_point_is_left_that_could_be_skipped),
        cmocka_unit_test(a_walk_that_comes_back_is_one_point),
        cmocka_unit_test(a_thousand_key_points_come_out_in_order),
        cmocka_unit_test(a_run_is_cut_only_where_its_rest_is_clear_too),
        cmocka_unit_test(a_long_staircase_is_not_swept_again_from_every_step),
        cmocka_unit_test(tightening_brings_a_corner_to_its_wall),
        cmocka_unit_test(tightening_splits_a_corner_that_goes_round_two),
        cmocka_unit_test(tightening_takes_the_shorter_side_of_a_post),
        cmocka_unit_test(tightening_stays_clear_and_never_costs_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
