/* Units that follow a field arrive, whatever their speed, size and distance from the origin. */
#include "support/oracle.h"
#include "support/scene.h"

static wend_field *field_to(const scene *level, wend_vec2 goal, bool any_angle) {
    wend_field_desc desc = wend_default_field_desc();
    wend_field *field = NULL;
    assert_ok(wend_field_create(level->space, &desc, &field));
    wend_field_query query = wend_default_field_query(&goal, 1);
    query.any_angle = any_angle;
    wend_field_compute(field, level->search, &query);
    return field;
}

/* Moves as a game's own code would: along the direction, in floats, and never past the target. */
static wend_status move_by_sample(const wend_field *field, double step, wend_vec2 *unit) {
    wend_flow flow;
    wend_status status = wend_field_sample(field, *unit, &flow);
    if (status != WEND_OK || flow.goal_index >= 0) return status;
    float speed = (float)step;
    wend_vec2 ahead = {unit->x + flow.direction.x * speed, unit->y + flow.direction.y * speed};
    *unit = hypotf(flow.target.x - unit->x, flow.target.y - unit->y) > speed ? ahead : flow.target;
    return WEND_IN_PROGRESS;
}

typedef wend_status mover(const wend_field *field, double step, wend_vec2 *unit);

/* Returns the length of the unit's trail. It may take at most `max_steps`. */
static double walk(const scene *level, const wend_field *field, mover *move, wend_vec2 unit,
                   double step, double max_steps) {
    bool is_cutting = wend_space_agent(level->space).diagonals >= WEND_DIAGONALS_ONE_CORNER;
    double length = 0;
    wend_status status = WEND_IN_PROGRESS;
    for (int steps = 0; status == WEND_IN_PROGRESS; steps++) {
        assert_true(steps < max_steps);
        wend_vec2 before = unit;
        status = move(field, step, &unit);
        length += hypot((double)unit.x - before.x, (double)unit.y - before.y);
        wend_path here = wend_path_of((wend_vec2[]){unit, unit}, 2);
        if (!is_cutting && !wend_space_is_walkable(level->space, unit))
            assert_keeps_clearance(level->space, &here, 0);
    }
    assert_ok(status);
    return length;
}

TEST(a_slow_unit_that_grazes_a_wall_arrives) {
    scene level = scene_empty(1024, 16, 0.5f);
    assert_ok(wend_grid_set(level.grid, (wend_cell){1011, 8}, WEND_WALL));
    wend_field *field = field_to(&level, (wend_vec2){1010.5f, 14.5f}, false);
    wend_vec2 start = {1010.896f, 6.5f};
    assert_near(walk(&level, field, wend_field_advance, start, 0.008, 1100), 8.1, 0.1);
    assert_near(walk(&level, field, move_by_sample, start, 0.008, 1100), 8.1, 0.1);
    wend_field_destroy(field);
    scene_destroy(&level);
}

TEST(a_distant_edit_does_not_stop_a_unit_that_has_drifted_against_a_wall) {
    scene level = scene_empty(200, 3, 0.4f);
    wend_field *field = field_to(&level, (wend_vec2){9.5f, 0.5f}, false);
    assert_ok(wend_grid_set(level.grid, (wend_cell){199, 0}, WEND_WALL));
    wend_vec2 unit = {1.7f, 0.3985f};
    assert_false(wend_space_is_walkable(level.space, unit));
    assert_status(wend_field_advance(field, 99, &unit), WEND_STALE);
    assert_true(unit.x == 9.5f);
    wend_field_destroy(field);
    scene_destroy(&level);
}

TEST(a_step_too_short_for_a_float_still_moves_the_unit_but_a_step_of_zero_does_not) {
    scene level = scene_empty(4096, 1, 0);
    wend_field *field = field_to(&level, (wend_vec2){4001.5f, 0.5f}, false);
    wend_vec2 unit = {4000.5f, 0.5f};
    assert_status(wend_field_advance(field, 0, &unit), WEND_IN_PROGRESS);
    assert_true(unit.x == 4000.5f);
    assert_near(walk(&level, field, wend_field_advance, unit, 1e-300, 4097), 1, 1e-9);
    wend_field_destroy(field);
    scene_destroy(&level);
}

TEST(on_request_a_unit_crosses_open_ground_in_a_straight_line) {
    rng r = {75};
    for (int round = 0; round < 60; round++) {
        wend_grid_desc desc = wend_default_grid_desc();
        desc.width = desc.height = 120;
        wend_agent agent = wend_default_agent();
        agent.radius = (float)(round % 4) * 0.4f;
        agent.diagonals = round % 5 ? WEND_DIAGONALS_NO_CUTTING : WEND_DIAGONALS_NONE;
        scene level = scene_of(&desc, &agent);
        wend_vec2 start = scene_random_position(&level, &r, -3),
                  goal = scene_random_position(&level, &r, -3);
        wend_field *field = field_to(&level, goal, true);
        double length =
            walk(&level, field, wend_field_advance, start, random_real(&r, 0.05, 3), 4000);
        assert_near(length, hypotf(goal.x - start.x, goal.y - start.y), 0.01);
        wend_field_destroy(field);
        scene_destroy(&level);
    }
}

/* The block is in the middle of the way, and two lines past its end are 108.4 long. */
TEST(a_straight_line_bends_round_a_wall_and_round_mud) {
    for (int terrain = 0; terrain < 10; terrain += 9) {
        scene level = scene_empty(101, 40, 0);
        assert_ok(wend_grid_fill(level.grid, (wend_block){50, 0, 1, 21}, (uint8_t)(terrain * 20)));
        wend_vec2 start = {0.5f, 0.5f}, goal = {100.5f, 0.5f};
        wend_field *straight = field_to(&level, goal, true), *plain = field_to(&level, goal, false);
        assert_near(walk(&level, straight, wend_field_advance, start, 0.1, 2000), 108.4, 0.4);
        assert_near(walk(&level, plain, wend_field_advance, start, 0.1, 2000), 116.7, 0.4);
        wend_field_destroy(straight);
        wend_field_destroy(plain);
        scene_destroy(&level);
    }
}

/* A small random level, up to the largest distance from the origin that a grid may have. */
static scene distant_scene(rng *r, int longest_side, unsigned features, double *spacing) {
    scene near = scene_random(r, longest_side, features);
    wend_grid_desc desc = wend_grid_describe(near.grid);
    double far = ldexp(desc.cell_size, random_int(r, 9, 19)) * 0.9;
    desc.origin.x = (float)random_real(r, -far, far);
    desc.origin.y = random_int(r, 0, 2) ? (float)random_real(r, -far, far) : 0;
    wend_agent agent = wend_space_agent(near.space);
    scene level = scene_of(&desc, &agent);
    scene_destroy(&near);
    *spacing =
        (fmaxf(fabsf(desc.origin.x), fabsf(desc.origin.y)) + 20 * desc.cell_size) * FLT_EPSILON;
    return level;
}

TEST(units_arrive_at_any_step_size_radius_and_origin) {
    rng r = {74};
    int arrivals = 0;
    for (int round = 0; round < 1000; round++) {
        double spacing;
        scene level =
            distant_scene(&r, 9, WITH_ALL_BUT_PRICES | (round % 7 ? 0 : WITH_PRICES), &spacing);
        scene_random_walkable(&level, &r, &level.goal);
        wend_field *field = field_to(&level, level.goal, round % 3 == 0);
        wend_flow flow;
        for (int i = 0; i < 4 && scene_random_walkable(&level, &r, &level.start); i++) {
            if (wend_field_sample(field, level.start, &flow) != WEND_OK) continue;
            /* From far below the spacing of floats up to two cells, within the time of a test. */
            double step = fmax(ldexp(spacing, random_int(&r, -3, 6)), level.cell_size / 300);
            step = fmin(step * random_real(&r, 1, 2), 2 * level.cell_size);
            double max_steps = 4 * 81 * level.cell_size / step;
            walk(&level, field, wend_field_advance, level.start, step, max_steps);
            if (step >= 2 * spacing)
                walk(&level, field, move_by_sample, level.start, step, max_steps);
            arrivals++;
        }
        wend_field_destroy(field);
        scene_destroy(&level);
    }
    assert_true(arrivals > 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_unit_that_grazes_a_wall_arrives),
        cmocka_unit_test(a_distant_edit_does_not_stop_a_unit_that_has_drifted_against_a_wall),
        cmocka_unit_test(
            a_step_too_short_for_a_float_still_moves_the_unit_but_a_step_of_zero_does_not),
        cmocka_unit_test(on_request_a_unit_crosses_open_ground_in_a_straight_line),
        cmocka_unit_test(a_straight_line_bends_round_a_wall_and_round_mud),
        cmocka_unit_test(units_arrive_at_any_step_size_radius_and_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
