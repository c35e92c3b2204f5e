/* The stages over a space's probe, judged by brute force. */
#include "support/boxes.h"
#include "support/oracle.h"
#include "support/scene.h"

typedef struct stages {
    wend_path keys, taut, curve;
} stages;

#define STAGE_BUFFERS ((stages){PLAIN_BUFFER(ROOMY), PLAIN_BUFFER(ROOMY), PLAIN_BUFFER(ROOMY)})

static void shape_raw_path(const scene *level, const wend_style *style, stages *out) {
    wend_probe probe = wend_space_probe(level->space);
    assert_ok(wend_simplify(&probe, &level->path, &out->keys));
    assert_ok(wend_tighten(&probe, &out->keys, &out->taut));
    assert_ok(wend_smooth(&probe, style, style->tighten ? &out->taut : &out->keys, &out->curve));
}

static void run_stages(scene *level, wend_vec2 start, wend_vec2 goal, stages *out) {
    wend_query query = wend_default_query(start, goal);
    wend_style style = wend_default_style();
    assert_ok(wend_find_path(level->search, level->space, &query, &level->path, NULL));
    shape_raw_path(level, &style, out);
}

TEST(line_of_sight_past_a_corner_is_the_same_both_ways) {
    scene level = scene_drawn("S#./"
                              "..G",
                              0, WEND_DIAGONALS_NO_CUTTING);
    stages out = STAGE_BUFFERS;
    run_stages(&level, level.start, level.goal, &out);
    assert_int_equal(out.keys.count, 3);
    run_stages(&level, level.goal, level.start, &out);
    assert_int_equal(out.keys.count, 3);
    scene_destroy(&level);
}

TEST(the_whole_curve_keeps_the_body_from_walls) {
    scene level = scene_drawn("S../"
                              "##./"
                              "##G",
                              0.4f, WEND_DIAGONALS_NO_CUTTING);
    stages out = STAGE_BUFFERS;
    run_stages(&level, level.start, level.goal, &out);
    assert_keeps_clearance(level.space, &out.curve, 0);
    assert_true(most_degrees_turned(&out.curve) < 30);
    scene_destroy(&level);
}

TEST(straightening_does_not_re_enter_a_swamp) {
    scene level = scene_drawn("S999G/"
                              ".....",
                              0, WEND_DIAGONALS_NO_CUTTING);
    stages out = STAGE_BUFFERS;
    run_stages(&level, level.start, level.goal, &out);
    double raw_cost = 2 + 2 * sqrt(2);
    assert_near(oracle_path_cost(level.space, &level.path), raw_cost, 1e-6);
    assert_true(oracle_path_cost(level.space, &out.keys) <= raw_cost + 1e-6);
    assert_true(oracle_path_cost(level.space, &out.taut) <= raw_cost + 1e-6);
    assert_true(oracle_path_cost(level.space, &out.curve) <= raw_cost * 1.05);
    scene_destroy(&level);
}

TEST(a_start_on_its_goal_is_one_point_through_every_stage) {
    scene level = scene_drawn("S", 0, WEND_DIAGONALS_NO_CUTTING);
    stages out = STAGE_BUFFERS;
    wend_path one = PATH(level.start);
    run_stages(&level, level.start, level.start, &out);
    assert_same_points(&out.keys, &one);
    assert_same_points(&out.taut, &one);
    assert_same_points(&out.curve, &one);
    scene_destroy(&level);
}

TEST(replanning_never_walks_backwards) {
    scene level = scene_drawn("S..G", 0, WEND_DIAGONALS_NO_CUTTING);
    stages out = STAGE_BUFFERS;
    wend_path straight = PATH({0.9f, 0.5f}, level.goal);
    run_stages(&level, straight.points[0], level.goal, &out);
    assert_same_points(&out.keys, &straight);
    for (int i = 1; i < out.curve.count; i++)
        assert_true(out.curve.points[i].x > out.curve.points[i - 1].x);
    scene_destroy(&level);
}

TEST(a_path_over_open_ground_is_straight) {
    rng r = {7};
    scene level = scene_empty(300, 200, 1.25f);
    stages out = STAGE_BUFFERS;
    for (int round = 0; round < 100; round++) {
        wend_vec2 start, goal;
        assert_true(scene_random_walkable(&level, &r, &start));
        assert_true(scene_random_walkable(&level, &r, &goal));
        run_stages(&level, start, goal, &out);
        assert_int_equal(out.keys.count, 2);
    }
    scene_destroy(&level);
}

/* The way out of a wall, if there is one, is the first leg of every stage and is not judged. */
static void assert_follows(const scene *level, const wend_path *path, const wend_path *source,
                           int first, double allowance) {
    assert_memory_equal(path->points, source->points, (size_t)(first + 1) * sizeof(wend_vec2));
    assert_memory_equal(&path->points[path->count - 1], &source->points[source->count - 1],
                        sizeof(wend_vec2));
    assert_keeps_clearance(level->space, path, first);
    assert_ok(wend_space_check_path(level->space, NULL, path, first, NULL));
    wend_path walked = wend_path_of(path->points + first, path->count - first);
    wend_path before = wend_path_of(source->points + first, source->count - first);
    double cost = oracle_path_cost(level->space, &walked);
    assert_true(cost <= oracle_path_cost(level->space, &before) * (allowance + 1e-4));
}

static bool check_random_trip(scene *level, rng *r, stages *out) {
    wend_query query = wend_default_query(scene_random_position(level, r, 0), (wend_vec2){0, 0});
    query.goal = scene_random_position(level, r, 0);
    query.walk_out = query.nearest = true;
    wend_style style = wend_default_style();
    style.tighten = random_int(r, 0, 1);
    if (random_int(r, 0, 3) == 0) {
        style.segment_length = level->cell_size * (float)random_real(r, 0.25, 3);
        style.strength = (float)random_real(r, 0, 1);
    }
    wend_report report;
    wend_status status = wend_find_path(level->search, level->space, &query, &level->path, &report);
    if (status != WEND_OK && status != WEND_PARTIAL) return false;
    shape_raw_path(level, &style, out);
    int first = report.start_moved;
    assert_follows(level, &out->keys, &level->path, first, 1);
    assert_follows(level, &out->taut, &out->keys, first, 1);
    assert_follows(level, &out->curve, style.tighten ? &out->taut : &out->keys, first, 1.05);
    return out->keys.count > 2;
}

TEST(every_stage_keeps_ends_clearance_and_cost_on_random_levels) {
    rng r = {8};
    stages out = STAGE_BUFFERS;
    int bent = 0;
    for (int round = 0; round < 1500; round++) {
        scene level = scene_random(&r, 40, WITH_ALL_BUT_PRICES);
        for (int trip = 0; trip < 6; trip++) bent += check_random_trip(&level, &r, &out);
        scene_destroy(&level);
    }
    assert_true(bent > 2000);
}

TEST(curves_keep_their_clearance_where_floats_are_a_32nd_of_a_cell_apart) {
    rng r = {12};
    stages out = STAGE_BUFFERS;
    int bent = 0;
    for (int round = 0; round < 300; round++) {
        scene near = scene_random(&r, 40, WITH_RADIUS);
        wend_grid_desc moved = wend_grid_describe(near.grid);
        wend_agent agent = wend_space_agent(near.space);
        moved.origin = (wend_vec2){400000, -400000};
        scene far = scene_of(&moved, &agent);
        for (int trip = 0; trip < 6; trip++) bent += check_random_trip(&far, &r, &out);
        scene_destroy(&far);
        scene_destroy(&near);
    }
    assert_true(bent > 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_of_sight_past_a_corner_is_the_same_both_ways),
        cmocka_unit_test(the_whole_curve_keeps_the_body_from_walls),
        cmocka_unit_test(straightening_does_not_re_enter_a_swamp),
        cmocka_unit_test(a_start_on_its_goal_is_one_point_through_every_stage),
        cmocka_unit_test(replanning_never_walks_backwards),
        cmocka_unit_test(a_path_over_open_ground_is_straight),
        cmocka_unit_test(every_stage_keeps_ends_clearance_and_cost_on_random_levels),
        cmocka_unit_test(curves_keep_their_clearance_where_floats_are_a_32nd_of_a_cell_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
