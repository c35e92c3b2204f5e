/* Interpolating and blending, which need no world. */
#include "support/boxes.h"

TEST(the_worked_example_comes_out) {
    wend_path keys = PATH({0, 0}, {2.5f, 0}, {2.5f, 2.7f}), curve = PLAIN_BUFFER(6);
    wend_path divided =
        PATH({0, 0}, {1.25f, 0}, {2.5f, 0}, {2.5f, 0.9f}, {2.5f, 1.8f}, {2.5f, 2.7f});
    wend_path blended =
        PATH({0, 0}, {1.25f, 0}, {2, 0.36f}, {2.3f, 1.044f}, {2.42f, 1.8576f}, {2.5f, 2.7f});
    assert_ok(wend_interpolate(1, &keys, &curve));
    assert_close_points(&curve, &divided, 1e-6);
    assert_ok(wend_blend(0.8f, 1, &curve, &curve));
    assert_close_points(&curve, &blended, 1e-6);
}

TEST(short_legs_stay_whole_and_hand_their_length_on) {
    wend_path keys = PATH({0, 0}, {0.75f, 0}, {0.75f, 1.5f}), curve = PLAIN_BUFFER(8);
    wend_path expected = PATH({0, 0}, {0.75f, 0}, {0.75f, 0.75f}, {0.75f, 1.5f});
    assert_ok(wend_interpolate(1, &keys, &curve));
    assert_same_points(&curve, &expected);
}

TEST(two_passes_are_one_pass_twice) {
    wend_path keys = PATH({0, 0}, {1, 3}, {2, 0}, {3, 5}, {4, 0});
    wend_path once = PLAIN_BUFFER(5), twice = PLAIN_BUFFER(5);
    assert_ok(wend_blend(0.5f, 2, &keys, &twice));
    assert_ok(wend_blend(0.5f, 1, &keys, &once));
    assert_near(once.points[1].y, 1.5, 0);
    assert_ok(wend_blend(0.5f, 1, &once, &once));
    assert_same_points(&once, &twice);
    assert_ok(wend_blend(0, 4, &keys, &once));
    assert_same_points(&once, &keys);
}

TEST(lengths_and_strengths_out_of_range_are_refused) {
    wend_path keys = PATH({0, 0}, {1000, 0}), out = PLAIN_BUFFER(4);
    const float bad[] = {-1, NAN, INFINITY};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        assert_status(wend_interpolate(bad[i], &keys, &out), WEND_BAD_ARGUMENT);
        assert_status(wend_blend(bad[i], 1, &keys, &out), WEND_BAD_ARGUMENT);
    }
    assert_status(wend_interpolate(0, &keys, &out), WEND_BAD_ARGUMENT);
    assert_status(wend_interpolate(1e-30f, &keys, &out), WEND_TOO_LARGE);
    assert_status(wend_blend(1.01f, 1, &keys, &out), WEND_BAD_ARGUMENT);
    assert_status(wend_blend(1, -1, &keys, &out), WEND_BAD_ARGUMENT);
    assert_status(wend_blend(1, WEND_MAX_PASSES + 1, &keys, &out), WEND_BAD_ARGUMENT);
    assert_int_equal(out.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_example_comes_out),
        cmocka_unit_test(short_legs_stay_whole_and_hand_their_length_on),
        cmocka_unit_test(two_passes_are_one_pass_twice),
        cmocka_unit_test(lengths_and_strengths_out_of_range_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
