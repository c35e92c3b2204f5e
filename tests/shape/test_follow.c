#include "support/boxes.h"

static wend_cursor cursor_at(const wend_path *path, double distance) {
    wend_cursor cursor;
    assert_ok(wend_cursor_seek(&cursor, path, distance));
    return cursor;
}

#define assert_vec2(actual, expected_x, expected_y)                                                \
    assert_near(hypot((double)(actual).x - (expected_x), (double)(actual).y - (expected_y)), 0,    \
                1e-6)

TEST(a_distance_gives_position_and_heading) {
    wend_path path = PATH({0, 0}, {3, 4}, {3, 4}, {3, 10});
    assert_vec2(cursor_at(&path, 0).heading, 0.6, 0.8);
    assert_vec2(cursor_at(&path, 2.5).position, 1.5, 2);
    assert_vec2(cursor_at(&path, 5).heading, 0, 1);
    assert_vec2(cursor_at(&path, 7).position, 3, 6);

    wend_cursor past = cursor_at(&path, 20);
    assert_int_equal(past.progress, WEND_PROGRESS_ARRIVED);
    assert_vec2(past.position, 3, 10);
    assert_vec2(past.heading, 0, 1);
    assert_true(past.distance == 11 && past.unspent == 9 && past.leg == 3);
}

TEST(a_path_without_length_has_arrived_at_once) {
    const wend_path paths[] = {PATH({2, 3}), PATH({2, 3}, {2, 3}, {2, 3})};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        wend_cursor cursor = cursor_at(&paths[i], 0);
        assert_int_equal(cursor.progress, WEND_PROGRESS_ARRIVED);
        assert_ok(wend_cursor_advance(&cursor, &paths[i], 1));
        assert_vec2(cursor.position, 2, 3);
        assert_vec2(cursor.heading, 0, 0);
    }
}

TEST(frames_add_up_and_never_overshoot_or_step_back) {
    rng r = {2};
    for (int round = 0; round < 300; round++) {
        wend_path path = wend_path_of((wend_vec2[12]){{0, 0}}, 12);
        for (int i = 0; i < path.count; i++) {
            int back = random_int(&r, 1, 6); /* repeats a point, doubles back, or goes on */
            path.points[i] = back <= 2 && i >= back ? path.points[i - back] : random_position(&r);
        }
        wend_cursor cursor = cursor_at(&path, 0);
        for (double total = 0; cursor.progress == WEND_PROGRESS_WALKING;) {
            wend_cursor before = cursor;
            double step = random_real(&r, 0, 3);
            total += step;
            assert_ok(wend_cursor_advance(&cursor, &path, step));
            assert_true(cursor.leg >= before.leg && cursor.distance >= before.distance);
            assert_near(cursor.distance + cursor.unspent, total, 1e-9);
            wend_vec2 at = cursor.position, direct = cursor_at(&path, total).position;
            assert_true(hypotf(at.x - before.position.x, at.y - before.position.y) <= step + 1e-5);
            assert_true(hypotf(at.x - direct.x, at.y - direct.y) <= 1e-5);
        }
        assert_memory_equal(&cursor.position, &path.points[11], sizeof(wend_vec2));
    }
}

TEST(tiny_steps_far_from_the_origin_still_add_up) {
    wend_path path = PATH({100000, 0}, {100001, 0});
    wend_cursor cursor = cursor_at(&path, 0);
    for (int frame = 0; frame < 5000; frame++) assert_ok(wend_cursor_advance(&cursor, &path, 1e-4));
    assert_vec2(cursor.position, 100000.5, 0);
}

TEST(a_cursor_waits_at_each_link_until_it_is_crossed) {
    wend_path path = PATH({0, 0}, {2, 0}, {50, 50}, {70, 70}, {70, 75});
    path.marks = (wend_mark[5]){[1] = {WEND_LINK, 7, 0}, [2] = {WEND_LINK, 8, 0}};
    wend_cursor cursor = cursor_at(&path, 0);
    assert_status(wend_cursor_cross(&cursor, &path), WEND_BAD_ARGUMENT);
    assert_ok(wend_cursor_advance(&cursor, &path, 3));
    assert_true(cursor.progress == WEND_PROGRESS_AT_LINK && cursor.link_id == 7);
    assert_near(cursor.unspent, 1, 0);
    assert_ok(wend_cursor_advance(&cursor, &path, 3));
    assert_vec2(cursor.position, 2, 0);

    assert_ok(wend_cursor_cross(&cursor, &path));
    assert_true(cursor.progress == WEND_PROGRESS_AT_LINK && cursor.link_id == 8);
    assert_ok(wend_cursor_cross(&cursor, &path));
    assert_true(cursor.progress == WEND_PROGRESS_WALKING && cursor.link_id == 0);
    assert_vec2(cursor.position, 70, 70);
    assert_vec2(cursor.heading, 0, 1);

    assert_int_equal(cursor_at(&path, 2).link_id, 7);
    assert_vec2(cursor_at(&path, 3).position, 70, 71);
}

/*  S > > > > > v
 *  # # # # #   v     The wall is thin, and near to the way back.
 *  G < < < < < <  */
static box_world hairpin_world = {.walls = {{{-5, 1.7f}, {9, 1.8f}}}, .wall_count = 1};
#define HAIRPIN PATH({0, 0}, {10, 0}, {10, 2}, {0, 2})

static wend_cursor rejoined(const wend_path *path, wend_vec2 position, double range) {
    wend_probe probe = box_probe(&hairpin_world, 0.1f);
    wend_cursor cursor = cursor_at(path, 3);
    assert_ok(wend_cursor_rejoin(&cursor, &probe, path, position, range));
    return cursor;
}

TEST(rejoining_does_not_skip_through_the_wall_of_a_hairpin) {
    wend_path path = HAIRPIN;
    wend_cursor cursor = rejoined(&path, (wend_vec2){4, 1.5f}, 100);
    assert_vec2(cursor.position, 4, 0);
    assert_near(cursor.distance, 4, 1e-9);
    assert_near(rejoined(&path, (wend_vec2){4, 2.5f}, 100).distance, 18, 1e-9);
}

TEST(rejoining_goes_neither_back_nor_out_of_range_nor_past_a_pin_or_link) {
    wend_path path = HAIRPIN;
    assert_near(rejoined(&path, (wend_vec2){1, 1}, 100).distance, 3, 0);
    assert_near(rejoined(&path, (wend_vec2){8, -1}, 2).distance, 5, 0);
    assert_near(rejoined(&path, (wend_vec2){11, 1}, 100).distance, 11, 0);
    path.marks = (wend_mark[4]){[1] = {WEND_PINNED, 0, 0}};
    assert_near(rejoined(&path, (wend_vec2){11, 1}, 100).distance, 10, 0);
    path.marks[1].flags = WEND_LINK;
    assert_int_equal(rejoined(&path, (wend_vec2){11, 1}, 100).progress, WEND_PROGRESS_AT_LINK);
}

TEST(an_agent_that_sees_none_of_its_path_is_told_so) {
    wend_path path = HAIRPIN;
    wend_probe probe = box_probe(&hairpin_world, 0.1f);
    wend_cursor cursor = cursor_at(&path, 3), before = cursor;
    assert_status(wend_cursor_rejoin(&cursor, &probe, &path, (wend_vec2){4, 2.5f}, 4),
                  WEND_PATH_BLOCKED);
    assert_memory_equal(&cursor, &before, sizeof cursor);
}

TEST(bad_arguments_leave_the_cursor_alone) {
    wend_path path = PATH({0, 0}, {4, 0}, {NAN, 0}), none = {0}, shorter = PATH({INFINITY, 0});
    wend_probe probe = box_probe(&hairpin_world, 0);
    wend_cursor cursor = cursor_at(&path, 1), before = cursor, untagged = {0};
    const wend_vec2 here = {1, 0}, nowhere = {NAN, 0};
    const double bad[] = {-1, NAN, INFINITY, 5 /* which meets the broken point */};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        assert_status(wend_cursor_seek(&cursor, &path, bad[i]), WEND_BAD_ARGUMENT);
        assert_status(wend_cursor_advance(&cursor, &path, bad[i]), WEND_BAD_ARGUMENT);
        assert_status(wend_cursor_rejoin(&cursor, &probe, &path, here, bad[i]), WEND_BAD_ARGUMENT);
    }
    assert_status(wend_cursor_seek(NULL, &path, 0), WEND_BAD_ARGUMENT);
    assert_status(wend_cursor_seek(&cursor, &none, 0), WEND_BAD_ARGUMENT);
    assert_status(wend_cursor_seek(&cursor, &shorter, 0), WEND_BAD_ARGUMENT);
    assert_status(wend_cursor_advance(&cursor, NULL, 1), WEND_BAD_ARGUMENT);
    assert_status(wend_cursor_advance(&untagged, &path, 1), WEND_NOT_INITIALISED);
    assert_status(wend_cursor_cross(NULL, &path), WEND_BAD_ARGUMENT);
    assert_status(wend_cursor_rejoin(&cursor, NULL, &path, here, 1), WEND_BAD_ARGUMENT);
    assert_status(wend_cursor_rejoin(&cursor, &probe, &path, nowhere, 1), WEND_BAD_ARGUMENT);
    assert_memory_equal(&cursor, &before, sizeof cursor);

    wend_path longer = HAIRPIN;
    cursor = cursor_at(&longer, 100);
    assert_status(wend_cursor_advance(&cursor, &path, 1), WEND_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_distance_gives_position_and_heading),
        cmocka_unit_test(a_path_without_length_has_arrived_at_once),
        cmocka_unit_test(frames_add_up_and_never_overshoot_or_step_back),
        cmocka_unit_test(tiny_steps_far_from_the_origin_still_add_up),
        cmocka_unit_test(a_cursor_waits_at_each_link_until_it_is_crossed),
        cmocka_unit_test(rejoining_does_not_skip_through_the_wall_of_a_hairpin),
        cmocka_unit_test(rejoining_goes_neither_back_nor_out_of_range_nor_past_a_pin_or_link),
        cmocka_unit_test(an_agent_that_sees_none_of_its_path_is_told_so),
        cmocka_unit_test(bad_arguments_leave_the_cursor_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
