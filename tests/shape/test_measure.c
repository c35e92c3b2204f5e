#include "support/boxes.h"

#define PI 3.141592653589793

static wend_measures measured(const wend_probe *probe, wend_path path) {
    wend_measures measures;
    assert_ok(wend_measure(probe, &path, &measures));
    return measures;
}

TEST(a_line_has_no_turn_however_it_is_divided) {
    wend_path line = PATH({1000.1f, -7.3f}, {1300.1f, 392.7f}), divided = PLAIN_BUFFER(ROOMY);
    assert_ok(wend_interpolate(0.37f, &line, &divided));
    wend_measures m = measured(NULL, divided);
    assert_near(m.length, 500, 1e-3);
    assert_near(m.cost, m.length, 0);
    assert_int_equal(m.turning_points, 0);
    assert_near(m.largest_turn, 0, 0);
    assert_true(isinf(m.tightest_radius));
    assert_near(m.least_clearance, -1, 0);
}

TEST(extra_and_repeated_points_do_not_flatter_a_right_angle) {
    wend_path plain = PATH({0, 0}, {3, 0}, {3, 4}), divided = PLAIN_BUFFER(ROOMY);
    assert_ok(wend_interpolate(0.01f, &plain, &divided));
    const wend_path paths[] = {plain, divided,
                               PATH({0, 0}, {0, 0}, {3, 0}, {3, 0}, {3, 0}, {3, 4}, {3, 4})};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        wend_measures m = measured(NULL, paths[i]);
        assert_near(m.length, 7, 1e-9);
        assert_int_equal(m.turning_points, 1);
        assert_near(m.largest_turn, PI / 2, 1e-12);
        assert_near(m.tightest_radius, 2 / PI, 1e-9);
    }
}

TEST(a_circle_has_its_radius_in_any_unit) {
    enum { SIDES = 360 };
    box_world empty = {0};
    wend_probe probe = box_probe(&empty, 0);
    for (int scale = 1; scale <= 16; scale *= 16) {
        double radius = 10.0 * scale;
        wend_path circle = wend_path_of((wend_vec2[SIDES + 1]){{0, 0}}, SIDES + 1);
        for (int i = 0; i <= SIDES; i++)
            circle.points[i] = (wend_vec2){(float)(radius * cos(2 * PI * i / SIDES)),
                                           (float)(radius * sin(2 * PI * i / SIDES))};
        probe.unit = (float)scale;
        wend_measures m = measured(&probe, circle);
        assert_near(m.length / radius, 2 * PI, 1e-3);
        assert_int_equal(m.turning_points, SIDES - 1);
        assert_near(m.largest_turn, 2 * PI / SIDES, 1e-4);
        assert_near(m.tightest_radius / radius, 1, 0.01);
    }
}

TEST(turns_agree_with_atan2_at_every_angle) {
    for (int degrees = -179; degrees <= 180; degrees += 2) {
        double angle = degrees * PI / 180;
        wend_path path = PATH({-1, 0}, {0, 0}, {(float)cos(angle), (float)sin(angle)});
        assert_near(measured(NULL, path).largest_turn, degrees_turned(&path, 1) * PI / 180, 1e-13);
    }
}

TEST(doubling_back_is_half_a_turn) {
    wend_measures m = measured(NULL, PATH({0, 0}, {5, 0}, {2, 0}));
    assert_int_equal(m.turning_points, 1);
    assert_near(m.largest_turn, PI, 1e-15);
    assert_near(m.tightest_radius, 1 / PI, 1e-15);
}

TEST(empty_and_one_point_paths_measure_nothing_but_room) {
    box_world world = {.walls = {{{30, 40}, {50, 50}}}, .wall_count = 1};
    wend_probe probe = box_probe(&world, 0);
    wend_measures none = measured(&probe, (wend_path){0}), one = measured(&probe, PATH({0, 0}));
    assert_true(none.length == 0 && none.cost == 0 && none.least_clearance == -1);
    assert_true(one.length == 0 && one.turning_points == 0 && one.least_clearance == 50);
}

TEST(cost_counts_terrain_and_blocked_legs_their_length) {
    box_world world = {{{{12, -1}, {13, 1}}}, 1, {{2, -1}, {4, 1}}, 8};
    wend_probe probe = box_probe(&world, 0.5f);
    wend_measures m = measured(&probe, PATH({0, 0}, {10, 0}, {15, 0}));
    assert_near(m.cost, 15 + 2 * 8, 1e-9);
    assert_int_equal(m.blocked_legs, 1);
    assert_near(m.least_clearance, 0, 0);
}

TEST(links_have_no_length_turn_or_clearance) {
    box_world world = {.walls = {{{4, 2}, {6, 8}}}, .wall_count = 1};
    wend_probe probe = box_probe(&world, 0.5f);
    wend_path path = PATH({0, 0}, {0, 5}, {9, 5}, {9, 0});
    path.marks = (wend_mark[4]){[1] = {WEND_LINK, 0, 0}};
    wend_measures m = measured(&probe, path);
    assert_true(m.length == 10 && m.cost == 10 && m.blocked_legs == 0 && m.turning_points == 0);
    assert_near(m.least_clearance, 3, 1e-6);
}

TEST(least_clearance_agrees_with_exact_geometry) {
    rng r = {1};
    for (int round = 0; round < 2000; round++) {
        box_world world = random_boxes(&r, 4);
        wend_probe probe = box_probe(&world, 0);
        wend_vec2 a = random_position(&r), b = random_position(&r);
        double error = measured(&probe, PATH(a, b)).least_clearance - box_clearance(&world, a, b);
        assert_true(error > -1e-5 && error < 1.0 / 1024 + 1e-5);
    }
}

TEST(bad_arguments_leave_the_measures_alone) {
    box_world empty = {0};
    wend_probe probe = box_probe(&empty, 0), untagged = {0};
    wend_path good = PATH({0, 0}), broken = PATH({NAN, 0}), vast = PATH({0, 0}, {1e30f, 0});
    wend_measures m = {.length = 7};
    assert_status(wend_measure(NULL, NULL, &m), WEND_BAD_ARGUMENT);
    assert_status(wend_measure(NULL, &broken, &m), WEND_BAD_ARGUMENT);
    assert_status(wend_measure(NULL, &good, NULL), WEND_BAD_ARGUMENT);
    assert_status(wend_measure(&untagged, &good, &m), WEND_NOT_INITIALISED);
    assert_status(wend_measure(&probe, &vast, &m), WEND_TOO_LARGE);
    assert_near(m.length, 7, 0);
}

/* The only wall is the point (0, 0). */
static float counted_room(const wend_probe *probe, wend_vec2 point, float limit) {
    ++*(int *)probe->context;
    return fminf(hypotf(point.x, point.y), limit);
}

static bool is_always_clear(const wend_probe *probe, wend_vec2 a, wend_vec2 b) {
    (void)probe, (void)a, (void)b;
    return true;
}

TEST(the_largest_and_smallest_floats_give_valid_turns) {
    const float sizes[] = {3e38f, 1e-44f};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        float s = sizes[i];
        assert_near(measured(NULL, PATH({-s, -s}, {s, -s}, {s, s})).largest_turn, PI / 2, 1e-12);
    }
}

TEST(a_long_approach_to_a_wall_takes_few_samples) {
    int calls = 0;
    wend_probe probe = wend_default_probe();
    probe.context = &calls, probe.room = counted_room, probe.is_clear = is_always_clear;
    assert_near(measured(&probe, PATH({-4000, 1000}, {1000, 1000})).least_clearance, 1000, 1e-3);
    assert_in_range(calls, 1, 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_has_no_turn_however_it_is_divided),
        cmocka_unit_test(extra_and_repeated_points_do_not_flatter_a_right_angle),
        cmocka_unit_test(a_circle_has_its_radius_in_any_unit),
        cmocka_unit_test(turns_agree_with_atan2_at_every_angle),
        cmocka_unit_test(doubling_back_is_half_a_turn),
        cmocka_unit_test(empty_and_one_point_paths_measure_nothing_but_room),
        cmocka_unit_test(cost_counts_terrain_and_blocked_legs_their_length),
        cmocka_unit_test(links_have_no_length_turn_or_clearance),
        cmocka_unit_test(least_clearance_agrees_with_exact_geometry),
        cmocka_unit_test(bad_arguments_leave_the_measures_alone),
        cmocka_unit_test(the_largest_and_smallest_floats_give_valid_turns),
        cmocka_unit_test(a_long_approach_to_a_wall_takes_few_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
