/* What holds for every stage, tested on each. */
#include "support/boxes.h"

/*  . . . . . . . . .
 *  . # # # # . . . .     The wall is (1, 1) to (9, 9), and the agent's radius 0.4.
 *  . # # # # . . . . */
static box_world world = {.walls = {{{1, 1}, {9, 9}}}, .wall_count = 1};

typedef wend_status stage(const wend_probe *probe, const wend_path *in, wend_path *out);

static wend_status smooth(const wend_probe *probe, const wend_path *in, wend_path *out) {
    wend_style style = wend_default_style();
    return wend_smooth(probe, &style, in, out);
}

static wend_status add_margin(const wend_probe *probe, const wend_path *in, wend_path *out) {
    wend_style style = wend_default_style();
    style.margin = 1;
    return wend_add_margin(probe, &style, in, out);
}

static wend_status join_headings(const wend_probe *probe, const wend_path *in, wend_path *out) {
    wend_style style = wend_default_style();
    style.end_heading = (wend_vec2){0, 1};
    return wend_join_headings(probe, &style, in, out);
}

static wend_status thin(const wend_probe *probe, const wend_path *in, wend_path *out) {
    return wend_thin(probe, 0.1f, in, out);
}

static wend_status interpolate(const wend_probe *probe, const wend_path *in, wend_path *out) {
    return wend_interpolate(probe->unit, in, out);
}

static wend_status blend(const wend_probe *probe, const wend_path *in, wend_path *out) {
    (void)probe;
    return wend_blend(0.8f, 2, in, out);
}

static const struct {
    stage *run;
    bool has_probe, works_in_place;
} STAGES[] = {
    {wend_simplify, true, true},    {wend_tighten, true, true}, {smooth, true, false},
    {interpolate, false, false},    {blend, false, true},       {thin, true, true},
    {wend_straighten, true, false}, {add_margin, true, false},  {join_headings, true, false},
};

#define ROUND_THE_WALL PATH({0, 0}, {5, 0}, {10, 0}, {10, 5}, {10, 10}, {5, 10}, {0, 10})

TEST(empty_and_one_point_paths_pass_through) {
    wend_probe probe = box_probe(&world, 0.4f);
    wend_path none = {0}, one = PATH({20, 20}), out = MARKED_BUFFER(1);
    for (int s = 0; s < COUNT_OF(STAGES); s++) {
        assert_ok(STAGES[s].run(&probe, &one, &out));
        assert_same_points(&out, &one);
        assert_ok(STAGES[s].run(&probe, &none, &out));
        assert_int_equal(out.count, 0);
        assert_ok(STAGES[s].run(&probe, &none, &none));
    }
}

TEST(repeated_points_and_doubling_back_keep_their_ends) {
    wend_probe probe = box_probe(&world, 0.4f);
    const wend_path paths[] = {
        PATH({0, 0}, {0, 0}),
        PATH({0, 0}, {0, 0}, {0, 0}, {0, 0}),
        PATH({0, 0}, {0, 0}, {10, 0}, {10, 0}, {10, 10}, {10, 10}),
        PATH({0, 0}, {10, 0}, {0, 0}),
        PATH({0, 0}, {10, 0}, {10, 10}, {10, 0}, {3, 0}),
    };
    wend_path out = PLAIN_BUFFER(256);
    for (int s = 0; s < COUNT_OF(STAGES); s++) {
        for (const wend_path *in = paths; in < paths + COUNT_OF(paths); in++) {
            assert_ok(STAGES[s].run(&probe, in, &out));
            assert_memory_equal(out.points, in->points, sizeof(wend_vec2));
            assert_memory_equal(&out.points[out.count - 1], &in->points[in->count - 1],
                                sizeof(wend_vec2));
            for (int i = 0; i < out.count; i++) assert_true(isfinite(out.points[i].x));
            if (STAGES[s].has_probe) assert_true(is_clear_path(&probe, &out));
        }
    }
}

TEST(pins_and_links_stay_with_their_marks) {
    wend_probe probe = box_probe(&world, 0.4f);
    wend_path in = PATH({-6, 0}, {-3, 0}, {0, 0}, {0, 3}, {0, 5}, {10, 5}, {12, 9}, {14, 5});
    in.marks = (wend_mark[8]){[0] = {0, 5, 0}, [1] = {WEND_PINNED, 6, 0}, [4] = {WEND_LINK, 7, 0}};
    wend_path out = MARKED_BUFFER(128), plain = PLAIN_BUFFER(128);
    for (int s = 0; s < COUNT_OF(STAGES); s++) {
        memset(out.marks, 0xFF, 128 * sizeof *out.marks);
        assert_ok(STAGES[s].run(&probe, &in, &out));
        int pin = index_of_point(&out, in.points[1]), link = index_of_point(&out, in.points[4]);
        assert_int_equal(index_of_point(&out, in.points[5]), link + 1);
        for (int i = 0; i < out.count; i++) {
            int source = i == 0 ? 0 : i == pin ? 1 : i == link ? 4 : 2;
            assert_memory_equal(&out.marks[i], &in.marks[source], sizeof(wend_mark));
        }
        assert_ok(STAGES[s].run(&probe, &in, &plain));
        assert_same_points(&plain, &out);
    }
}

TEST(an_input_without_marks_gives_ordinary_marks) {
    wend_probe probe = box_probe(&world, 0.4f);
    wend_path in = ROUND_THE_WALL, out = MARKED_BUFFER(128);
    for (int s = 0; s < COUNT_OF(STAGES); s++) {
        memset(out.marks, 0xFF, 128 * sizeof *out.marks);
        assert_ok(STAGES[s].run(&probe, &in, &out));
        for (int i = 0; i < out.count; i++)
            assert_memory_equal(&out.marks[i], &(wend_mark){0}, sizeof(wend_mark));
    }
}

TEST(a_way_out_of_a_wall_stays_one_leg_and_the_rest_is_shaped) {
    wend_probe probe = box_probe(&world, 0.4f);
    wend_path in = PATH({5, 3}, {5, 0}, {5, -3}, {10, 0}, {10, 5}, {10, 12}, {0, 12});
    wend_path out = PLAIN_BUFFER(128), expected = PLAIN_BUFFER(128);
    for (int s = 0; s < COUNT_OF(STAGES); s++) {
        if (!STAGES[s].has_probe) continue;
        wend_path clear_part = wend_path_of(in.points + 1, in.count - 1);
        assert_ok(STAGES[s].run(&probe, &in, &out));
        assert_ok(STAGES[s].run(&probe, &clear_part, &expected));
        assert_int_equal(index_of_point(&out, in.points[0]), 0);
        wend_path rest = wend_path_of(out.points + 1, out.count - 1);
        assert_same_points(&rest, &expected);
    }
}

TEST(a_short_buffer_tells_the_size_and_keeps_the_path_it_held) {
    wend_probe probe = box_probe(&world, 0.4f);
    wend_path in = ROUND_THE_WALL, expected = PLAIN_BUFFER(128);
    for (int s = 0; s < COUNT_OF(STAGES); s++) {
        wend_path none = {0}, held = PATH({7, 7}, {8, 8}), untouched = PATH({7, 7}, {8, 8});
        assert_ok(STAGES[s].run(&probe, &in, &expected));
        assert_status(STAGES[s].run(&probe, &in, &held), WEND_SHORT_BUFFER);
        assert_same_points(&held, &untouched);
        assert_status(STAGES[s].run(&probe, &in, &none), WEND_SHORT_BUFFER);
        assert_int_equal(none.needed, held.needed);

        wend_path exact = PLAIN_BUFFER(128);
        exact.capacity = held.needed - 1;
        exact.points[exact.capacity].x = -77;
        assert_status(STAGES[s].run(&probe, &in, &exact), WEND_SHORT_BUFFER);
        assert_true(exact.count == 0 && exact.points[exact.capacity].x == -77);
        exact.capacity++;
        exact.count = 1;
        assert_ok(STAGES[s].run(&probe, &in, &exact));
        assert_same_points(&exact, &expected);
    }
}

TEST(in_place_gives_the_same_or_is_refused) {
    wend_probe probe = box_probe(&world, 0.4f);
    wend_path expected = PLAIN_BUFFER(128);
    for (int s = 0; s < COUNT_OF(STAGES); s++) {
        wend_path path = MARKED_BUFFER(16), original = ROUND_THE_WALL;
        path.count = original.count;
        memcpy(path.points, original.points, (size_t)path.count * sizeof(wend_vec2));
        path.marks[3].flags = WEND_PINNED;
        wend_path shifted = wend_path_buffer(path.points + 1, 6);
        wend_path smaller = wend_path_buffer(path.points, 2);
        assert_status(STAGES[s].run(&probe, &path, &shifted), WEND_BAD_ARGUMENT);
        assert_int_not_equal(STAGES[s].run(&probe, &path, &smaller), WEND_OK);
        assert_same_points(&path, &original);
        assert_ok(STAGES[s].run(&probe, &path, &expected));
        bool works = STAGES[s].works_in_place;
        assert_status(STAGES[s].run(&probe, &path, &path), works ? WEND_OK : WEND_BAD_ARGUMENT);
        assert_same_points(&path, works ? &expected : &original);
    }
}

TEST(bad_paths_are_refused) {
    wend_probe probe = box_probe(&world, 0.4f);
    wend_path good = ROUND_THE_WALL, out = MARKED_BUFFER(128);
    wend_path bad[] = {PATH({0, 0}, {NAN, 0}), PATH({0, INFINITY}), good, good, good, good};
    bad[2].count = -1;
    bad[3].count++;
    bad[4].points = NULL;
    bad[5].marks = out.marks;
    for (int s = 0; s < COUNT_OF(STAGES); s++) {
        for (int i = 0; i < COUNT_OF(bad); i++)
            assert_status(STAGES[s].run(&probe, &bad[i], &out), WEND_BAD_ARGUMENT);
        assert_status(STAGES[s].run(&probe, NULL, &out), WEND_BAD_ARGUMENT);
        assert_status(STAGES[s].run(&probe, &good, NULL), WEND_BAD_ARGUMENT);
        assert_status(STAGES[s].run(&probe, &good, &bad[4]), WEND_BAD_ARGUMENT);
        assert_int_equal(out.count, 0);
    }
}

TEST(bad_probes_are_refused) {
    wend_probe blind = wend_default_probe(), untagged = {0}, flat = box_probe(&world, 0.4f);
    flat.unit = 0;
    wend_path in = ROUND_THE_WALL, out = PLAIN_BUFFER(128);
    for (int s = 0; s < COUNT_OF(STAGES); s++) {
        if (!STAGES[s].has_probe) continue;
        if (STAGES[s].run != thin) assert_status(STAGES[s].run(NULL, &in, &out), WEND_BAD_ARGUMENT);
        assert_status(STAGES[s].run(&blind, &in, &out), WEND_BAD_ARGUMENT);
        assert_status(STAGES[s].run(&flat, &in, &out), WEND_BAD_ARGUMENT);
        assert_status(STAGES[s].run(&untagged, &in, &out), WEND_NOT_INITIALISED);
    }
}

TEST(a_probe_needs_nothing_but_is_clear) {
    wend_probe full = box_probe(&world, 0.4f), bare = full;
    bare.cost = NULL;
    bare.room = NULL;
    wend_path in = ROUND_THE_WALL, out = PLAIN_BUFFER(128), expected = PLAIN_BUFFER(128);
    for (int s = 0; s < COUNT_OF(STAGES); s++) {
        assert_ok(STAGES[s].run(&bare, &in, &out));
        assert_ok(STAGES[s].run(&full, &in, &expected));
        assert_same_points(&out, &expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_and_one_point_paths_pass_through),
        cmocka_unit_test(repeated_points_and_doubling_back_keep_their_ends),
        cmocka_unit_test(pins_and_links_stay_with_their_marks),
        cmocka_unit_test(an_input_without_marks_gives_ordinary_marks),
        cmocka_unit_test(a_way_out_of_a_wall_stays_one_leg_and_the_rest_is_shaped),
        cmocka_unit_test(a_short_buffer_tells_the_size_and_keeps_the_path_it_held),
        cmocka_unit_test(in_place_gives_the_same_or_is_refused),
        cmocka_unit_test(bad_paths_are_refused),
        cmocka_unit_test(bad_probes_are_refused),
        cmocka_unit_test(a_probe_needs_nothing_but_is_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
