/* The guarded smoother over a game's own probe. */
#include "support/boxes.h"

static box_world open_ground;

static wend_measures measure_smoothed(const wend_probe *probe, wend_style style, wend_path keys) {
    wend_path curve = PLAIN_BUFFER(ROOMY);
    wend_measures measures;
    assert_ok(wend_smooth(probe, &style, &keys, &curve));
    assert_ok(wend_measure(probe, &curve, &measures));
    return measures;
}

static wend_style random_style(rng *r) {
    wend_style style = wend_default_style();
    if (random_int(r, 0, 1)) style.segment_length = (float)random_real(r, 0.2, 4);
    if (random_int(r, 0, 1)) style.strength = (float)random_real(r, 0, 1);
    if (random_int(r, 0, 1)) style.passes = random_int(r, 0, WEND_MAX_PASSES);
    return style;
}

TEST(any_curve_is_clear_affordable_and_within_its_bound) {
    rng r = {6};
    wend_path keys = MARKED_BUFFER(60), curve = MARKED_BUFFER(4 * ROOMY);
    for (int round = 0; round < 300; round++) {
        box_world world = random_boxes(&r, 12);
        world.swamp_cost = random_int(&r, 0, 1) * 50;
        wend_probe probe = box_probe(&world, (float)random_real(&r, 0, 1));
        wend_style style = random_style(&r);
        keys.capacity = random_int(&r, 2, 60);
        random_clear_path(&r, &probe, random_real(&r, 0.01, 15), &keys);
        for (int i = 0; i < keys.count; i++)
            keys.marks[i].flags = random_int(&r, 0, 30) ? 0 : (uint32_t)random_int(&r, 1, 3);

        assert_ok(wend_smooth(&probe, &style, &keys, &curve));
        assert_in_range(curve.count, 2, wend_smooth_bound(&probe, &style, &keys));
        assert_true(is_clear_path(&probe, &curve));
        assert_true(cost_of_path(&probe, &curve) <= 1.05 * cost_of_path(&probe, &keys));
        for (int i = 0; i < keys.count; i++)
            if (keys.marks[i].flags)
                assert_int_equal(curve.marks[index_of_point(&curve, keys.points[i])].flags,
                                 keys.marks[i].flags);
    }
}

TEST(no_strength_or_no_passes_only_interpolates) {
    wend_probe probe = box_probe(&open_ground, 0.4f);
    wend_path keys = PATH({0, 0}, {250.5f, 0}, {250.5f, 0}, {2.5f, 2.7f}, {9, 9});
    wend_path curve = PLAIN_BUFFER(ROOMY), expected = PLAIN_BUFFER(ROOMY);
    wend_style weak = wend_default_style(), idle = weak;
    weak.strength = 0;
    idle.passes = 0;
    assert_ok(wend_interpolate(1, &keys, &expected));
    assert_ok(wend_smooth(&probe, &weak, &keys, &curve));
    assert_same_points(&curve, &expected);
    assert_ok(wend_smooth(&probe, &idle, &keys, &curve));
    assert_same_points(&curve, &expected);
}

TEST(legs_stay_straight_away_from_corners) {
    wend_probe probe = box_probe(&open_ground, 0.4f);
    wend_style style = wend_default_style();
    wend_path keys = PATH({0, 0}, {300, 0}, {300, 300}), curve = PLAIN_BUFFER(ROOMY);
    assert_ok(wend_smooth(&probe, &style, &keys, &curve));
    for (int i = 1; i < curve.count - 1; i++) {
        bool is_near = hypotf(curve.points[i].x - 300, curve.points[i].y) < 7;
        assert_true(degrees_turned(&curve, i) < (is_near ? 20 : 0.01));
    }
}

TEST(bends_widen_with_segment_length_strength_and_passes) {
    wend_probe probe = box_probe(&open_ground, 0);
    wend_path keys = PATH({0, 0}, {100, 0}, {100, 100});
    wend_style usual = wend_default_style(), coarse = usual, weak = usual, patient = usual;
    coarse.segment_length = 0.5f;
    weak.strength = 0.3f;
    patient.passes = 16;
    double radius = measure_smoothed(&probe, usual, keys).tightest_radius;
    assert_true(radius > 3 * 0.637); /* the corner itself has 2 / pi */
    assert_true(measure_smoothed(&probe, coarse, keys).tightest_radius < 0.7 * radius);
    assert_true(measure_smoothed(&probe, weak, keys).tightest_radius < 0.7 * radius);
    assert_true(measure_smoothed(&probe, patient, keys).tightest_radius > 1.7 * radius);
}

TEST(the_curve_scales_with_the_unit) {
    wend_probe probe = box_probe(&open_ground, 0);
    wend_style style = wend_default_style();
    wend_path keys = PATH({0, 0}, {12, 0}, {13, 9}, {0, 11});
    wend_path small = PLAIN_BUFFER(128), large = PLAIN_BUFFER(128);
    assert_ok(wend_smooth(&probe, &style, &keys, &small));
    probe.unit = 64;
    for (int i = 0; i < keys.count; i++) keys.points[i].x *= 64, keys.points[i].y *= 64;
    for (int i = 0; i < small.count; i++) small.points[i].x *= 64, small.points[i].y *= 64;
    assert_ok(wend_smooth(&probe, &style, &keys, &large));
    assert_same_points(&large, &small);
}

/*  # # # # # #
 *  S . . . . #     The corridor is exactly as wide as the agent.
 *  # # # # . #
 *  # # # # G #  */
TEST(a_corner_with_no_room_to_swing_is_still_rounded) {
    box_world world = {.wall_count = 3,
                       .walls = {{{0, -1}, {9, 0}}, {{8, 0}, {9, 9}}, {{0, 1}, {7, 9}}}};
    wend_probe probe = box_probe(&world, 0.5f);
    wend_path keys = PATH({0.5f, 0.5f}, {7.5f, 0.5f}, {7.5f, 0.5f}, {7.5f, 8.5f});
    wend_measures measures = measure_smoothed(&probe, wend_default_style(), keys);
    assert_int_equal(measures.blocked_legs, 0);
    assert_true(measures.largest_turn < 0.52); /* 30 degrees */
}

TEST(a_taut_corner_that_cannot_be_pushed_is_still_rounded) {
    /* The corner touches the first wall, and the second grazes the middle of a leg from outside. */
    box_world world = {.wall_count = 2,
                       .walls = {{{0, 0.0001f}, {19.9999f, 20}}, {{5, -9}, {9, -0.0001f}}}};
    wend_probe probe = box_probe(&world, 0);
    wend_path keys = PATH({0, 0}, {20, 0}, {20, 20});
    wend_measures measures = measure_smoothed(&probe, wend_default_style(), keys);
    assert_int_equal(measures.blocked_legs, 0);
    assert_true(measures.largest_turn < 0.52);
}

/* Clear only within a hair of one line, as where a leg grazes walls on both sides. */
static bool is_on_the_line(const wend_probe *probe, wend_vec2 a, wend_vec2 b) {
    (void)probe;
    return a.x == 3.0 * a.y && b.x == 3.0 * b.y;
}

TEST(points_that_rounding_would_put_in_a_wall_are_left_out) {
    wend_probe probe = wend_default_probe();
    probe.is_clear = is_on_the_line;
    wend_style style = wend_default_style();
    wend_path keys = PATH({0, 0}, {300, 100}), curve = PLAIN_BUFFER(ROOMY);
    assert_ok(wend_interpolate(1, &keys, &curve));
    assert_false(is_clear_path(&probe, &curve));
    assert_ok(wend_smooth(&probe, &style, &keys, &curve));
    assert_true(is_clear_path(&probe, &curve));
    assert_true(curve.count > 50);
}

TEST(a_bend_of_any_length_has_no_seam) {
    enum { SIDES = 500 };
    wend_probe probe = box_probe(&open_ground, 0);
    wend_path ring = wend_path_of((wend_vec2[SIDES]){{0, 0}}, SIDES), curve = PLAIN_BUFFER(ROOMY);
    for (int i = 0; i < SIDES; i++)
        ring.points[i] = (wend_vec2){20 * cosf((float)i / 10), 20 * sinf((float)i / 10)};
    wend_style style = wend_default_style();
    style.segment_length = 3; /* longer than a side, so that the points stay evenly spaced */
    assert_ok(wend_smooth(&probe, &style, &ring, &curve));
    for (int i = 20; i < curve.count - 20; i++) assert_near(degrees_turned(&curve, i), 5.73, 0.05);
}

TEST(styles_out_of_range_are_refused) {
    wend_probe probe = box_probe(&open_ground, 0);
    wend_path keys = PATH({0, 0}, {9, 9}), curve = PLAIN_BUFFER(64);
    wend_style good = wend_default_style(), untagged = {0}, fine = good;
    wend_style bad[] = {good, good, good, good, good, good};
    bad[0].segment_length = -1;
    bad[1].segment_length = INFINITY;
    bad[2].strength = NAN;
    bad[3].strength = 2;
    bad[4].passes = -1;
    bad[5].passes = WEND_MAX_PASSES + 1;
    fine.segment_length = 1e-20f;
    for (int i = 0; i < COUNT_OF(bad); i++) {
        assert_status(wend_smooth(&probe, &bad[i], &keys, &curve), WEND_BAD_ARGUMENT);
        assert_int_equal(wend_smooth_bound(&probe, &bad[i], &keys), 0);
    }
    assert_status(wend_smooth(&probe, NULL, &keys, &curve), WEND_BAD_ARGUMENT);
    assert_status(wend_smooth(&probe, &untagged, &keys, &curve), WEND_NOT_INITIALISED);
    assert_status(wend_smooth(&probe, &fine, &keys, &curve), WEND_TOO_LARGE);
    assert_int_equal(wend_smooth_bound(&probe, &good, NULL), 0);
}

TEST(the_largest_floats_give_finite_points) {
    wend_probe probe = box_probe(&open_ground, 0);
    wend_style style = wend_default_style();
    style.segment_length = 1e38f;
    wend_path keys = PATH({-3e38f, 3e38f}, {3.4e38f, 3.4e38f}, {3e38f, -3e38f});
    wend_path curve = PLAIN_BUFFER(64);
    assert_ok(wend_smooth(&probe, &style, &keys, &curve));
    for (int i = 0; i < curve.count; i++)
        assert_true(isfinite(curve.points[i].x) && isfinite(curve.points[i].y));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_curve_is_clear_affordable_and_within_its_bound),
        cmocka_unit_test(no_strength_or_no_passes_only_interpolates),
        cmocka_unit_test(legs_stay_straight_away_from_corners),
        cmocka_unit_test(bends_widen_with_segment_length_strength_and_passes),
        cmocka_unit_test(the_curve_scales_with_the_unit),
        cmocka_unit_test(a_corner_with_no_room_to_swing_is_still_rounded),
        cmocka_unit_test(a_taut_corner_that_cannot_be_pushed_is_still_rounded),
        cmocka_unit_test(points_that_rounding_would_put_in_a_wall_are_left_out),
        cmocka_unit_test(a_bend_of_any_length_has_no_seam),
        cmocka_unit_test(styles_out_of_range_are_refused),
        cmocka_unit_test(the_largest_floats_give_finite_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
