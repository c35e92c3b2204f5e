/* `wend study`: its measures on shapes with known answers, and what it must find. */
#include "cli/shell.h"
#include "study.h"
#include "support/boxes.h"

static bend only_bend(wend_path keys, wend_path curve) {
    bend bends[4];
    assert_int_equal(measure_bends(&keys, &curve, bends), 1);
    return bends[0];
}

#define RIGHT_ANGLE PATH({0, 0}, {20, 0}, {20, 20})

TEST(an_unrounded_corner_is_a_spike) {
    wend_path keys = RIGHT_ANGLE, curve = PLAIN_BUFFER(64);
    assert_ok(wend_interpolate(1, &keys, &curve));
    bend found = only_bend(keys, curve);
    assert_true(found.has_spike && !found.has_arc);
    assert_near(found.radius, 0.6366, 1e-4); /* 2 / pi */
}

static bend round_right_angle(float radius) {
    wend_path curve = PLAIN_BUFFER(128), divided = PLAIN_BUFFER(256);
    curve.count = 1;
    for (int step = 0; step <= 90; step++) {
        float angle = (float)step * 0.01745329f; /* one degree */
        curve.points[curve.count++] =
            (wend_vec2){20 - radius + radius * sinf(angle), radius - radius * cosf(angle)};
    }
    curve.points[curve.count++] = (wend_vec2){20, 20};
    assert_ok(wend_interpolate(0.5f, &curve, &divided));
    return only_bend(RIGHT_ANGLE, divided);
}

TEST(a_quarter_circle_has_its_radius_and_is_an_arc_only_if_it_bends_the_straights) {
    bend tight = round_right_angle(4), wide = round_right_angle(15);
    assert_near(tight.radius, 4, 0.05);
    assert_near(wide.radius, 15, 0.5);
    assert_true(!tight.has_spike && !tight.has_arc);
    assert_true(!wide.has_spike && wide.has_arc);
}

TEST(a_line_and_a_slight_turn_have_no_bend) {
    wend_path line = PATH({0, 0}, {9, 9}), slight = PATH({0, 0}, {10, 0}, {20, 5});
    bend bends[4];
    assert_int_equal(measure_bends(&line, &line, bends), 0);
    assert_int_equal(measure_bends(&slight, &slight, bends), 0);
}

TEST(the_older_methods_follow_their_definitions) {
    wend_path keys = PATH({0, 0}, {0, 4}, {4, 4}, {4, 0}, {8, 0}), curve = PLAIN_BUFFER(64);
    assert_ok(smooth_by(BEZIER, ONE_PASS, NULL, &keys, &curve));
    assert_int_equal(index_of_point(&curve, (wend_vec2){2, 3}), 6);
    assert_int_equal(index_of_point(&curve, keys.points[3]), 12);
    assert_int_equal(index_of_point(&curve, keys.points[4]), 16);

    assert_ok(smooth_by(SIMPLE, ONE_PASS, NULL, &keys, &curve));
    assert_int_equal(curve.count, 17);
    assert_near(curve.points[3].y, 3, 0);
    assert_near(curve.points[4].x, 0.4, 1e-6);
    assert_near(curve.points[4].y, 3.6, 1e-6);
}

static double figure(const char *json, const char *after, const char *key) {
    assert_says(json, after);
    return number_at(strstr(json, after), key);
}

/* `json` starts at the results for one number of passes. */
static void assert_only_guarding_is_safe(const char *json, double min_radius) {
    assert_near(figure(json, "guarded", "unsafe_rate"), 0, 0);
    assert_near(figure(json, "guarded", "distortion_rate"), 0, 0);
    assert_true(figure(json, "segmented", "unsafe_rate") > 0.5);

    double radius = figure(json, "guarded", "median_radius");
    assert_true(radius >= min_radius);

    assert_true(figure(json, "bezier", "distortion_rate") >
                figure(json, "simple", "distortion_rate"));
    assert_true(figure(json, "simple", "distortion_rate") >
                figure(json, "segmented", "distortion_rate"));
}

TEST(at_equal_passes_only_the_guarded_smoother_is_safe) {
    outcome ran = wend("study --json");
    assert_int_equal(ran.status, 0);
    const char *json = ran.out, *const scenes[] = {"sparse", "moderate", "dense"};
    for (int i = 0; i < COUNT_OF(scenes); i++)
        assert_true(figure(json, scenes[i], "turns_simplified") <
                    figure(json, scenes[i], "turns_raw"));
    assert_true(number_at(json, "bends") > 5000);
    assert_near(number_at(json, "passes"), wend_default_style().passes, 0);

    assert_says(json, "one_pass");
    const char *one_pass = strstr(json, "one_pass");
    assert_only_guarding_is_safe(json, 3.2);
    assert_only_guarding_is_safe(one_pass, 2.9);

    /* The number of passes must reach every method that blends. Walls limit the guarded one. */
    for (int method = SIMPLE; method <= GUARDED; method++) {
        const char *name = smoothing_name((smoothing)method);
        assert_true(figure(json, name, "median_radius") >
                    (method == GUARDED ? 1.05 : 1.2) * figure(one_pass, name, "median_radius"));
    }
}

TEST(the_table_and_the_picture_name_all_four_methods) {
    outcome ran = wend("study --svg=study.svg");
    assert_int_equal(ran.status, 0);
    for (int method = 0; method < SMOOTHING_COUNT; method++) {
        assert_says(ran.out, smoothing_name((smoothing)method));
        assert_says(load("study.svg"), smoothing_name((smoothing)method));
    }
}

TEST(bad_options_and_unwritable_pictures_exit_2_with_no_table) {
    const char *const commands[] = {"study --radius 1", "study --svg", "study level.txt",
                                    "study --svg no/such/folder.svg"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        outcome ran = wend(commands[i]);
        assert_int_equal(ran.status, 2);
        assert_says(ran.err, "wend: ");
        assert_string_equal(ran.out, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unrounded_corner_is_a_spike),
        cmocka_unit_test(
            a_quarter_circle_has_its_radius_and_is_an_arc_only_if_it_bends_the_straights),
        cmocka_unit_test(a_line_and_a_slight_turn_have_no_bend),
        cmocka_unit_test(the_older_methods_follow_their_definitions),
        cmocka_unit_test(at_equal_passes_only_the_guarded_smoother_is_safe),
        cmocka_unit_test(the_table_and_the_picture_name_all_four_methods),
        cmocka_unit_test(bad_options_and_unwritable_pictures_exit_2_with_no_table),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
