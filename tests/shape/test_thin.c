#include "support/boxes.h"

TEST(thinning_undoes_interpolating) {
    wend_path keys = PATH({-300.3f, 0.1f}, {1.7f, 92.9f}, {2000.4f, -17}, {2000.4f, 3});
    wend_path path = PLAIN_BUFFER(ROOMY);
    assert_ok(wend_interpolate(0.7f, &keys, &path));
    assert_ok(wend_thin(NULL, 0, &path, &path));
    assert_same_points(&path, &keys);
}

TEST(doubling_back_along_a_line_is_kept) {
    wend_path path = PATH({0, 0}, {4, 0}, {10, 0}, {10, 0}, {5, 0}, {7, 0}, {20, 0});
    wend_path expected = PATH({0, 0}, {10, 0}, {5, 0}, {20, 0});
    assert_ok(wend_thin(NULL, 0.1f, &path, &path));
    assert_same_points(&path, &expected);
}

TEST(a_probe_keeps_new_legs_out_of_walls_and_swamps) {
    box_world worlds[] = {{.walls = {{{4, -1}, {6, 0.1f}}}, .wall_count = 1},
                          {.swamp = {{4, -1}, {6, 0.1f}}, .swamp_cost = 1}};
    wend_path path = PATH({0, 0}, {5, 0.2f}, {10, 0}), out = PLAIN_BUFFER(3);
    assert_ok(wend_thin(NULL, 0.25f, &path, &out));
    assert_int_equal(out.count, 2);
    for (int i = 0; i < COUNT_OF(worlds); i++) {
        wend_probe probe = box_probe(&worlds[i], 0);
        assert_ok(wend_thin(&probe, 0.25f, &path, &out));
        assert_same_points(&out, &path);
    }
}

TEST(a_thinned_curve_stays_clear_and_within_the_tolerance) {
    rng r = {3};
    wend_style style = wend_default_style();
    wend_path keys = PLAIN_BUFFER(8), curve = PLAIN_BUFFER(ROOMY), thin = PLAIN_BUFFER(ROOMY);
    int points_before = 0, points_after = 0;
    for (int round = 0; round < 200; round++) {
        box_world world = random_boxes(&r, 8);
        wend_probe probe = box_probe(&world, 0.4f);
        float tolerance = (float)random_real(&r, 0, 0.3);
        random_clear_path(&r, &probe, 20, &keys);
        assert_ok(wend_smooth(&probe, &style, &keys, &curve));
        assert_ok(wend_thin(&probe, tolerance, &curve, &thin));
        assert_true(is_clear_path(&probe, &thin));
        for (int i = 0; i < curve.count; i++)
            assert_true(distance_to_path(&thin, curve.points[i]) <= tolerance + 1e-5);
        points_before += curve.count;
        points_after += thin.count;
    }
    assert_true(points_after * 3 < points_before);
}

TEST(a_tolerance_out_of_range_is_refused) {
    wend_path path = PATH({0, 0});
    assert_status(wend_thin(NULL, -1, &path, &path), WEND_BAD_ARGUMENT);
    assert_status(wend_thin(NULL, NAN, &path, &path), WEND_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thinning_undoes_interpolating),
        cmocka_unit_test(doubling_back_along_a_line_is_kept),
        cmocka_unit_test(a_probe_keeps_new_legs_out_of_walls_and_swamps),
        cmocka_unit_test(a_thinned_curve_stays_clear_and_within_the_tolerance),
        cmocka_unit_test(a_tolerance_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
