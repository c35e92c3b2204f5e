/* How the curves of wend_plan() look: taut, off hazards, with their margin and their headings. */

#include "support/boxes.h"
#include "support/oracle.h"
#include "support/scene.h"

static wend_vec2 curve_points[4 * ROOMY];
static wend_path curve = {.points = curve_points, .capacity = 4 * ROOMY};

static wend_report plan(const scene *level, wend_vec2 start, wend_vec2 goal, wend_style style) {
    wend_query query = wend_default_query(start, goal);
    wend_report report;
    assert_ok(wend_plan(level->search, level->space, &query, &style, &curve, &report));
    return report;
}

static void fill(const scene *level, wend_block block, int terrain) {
    assert_ok(wend_grid_fill(level->grid, block, (uint8_t)terrain));
}

static scene blocks_of(rng *r, int side, int count, int terrain, float radius) {
    scene level = scene_empty(side, side, radius);
    for (int i = 0; i < count; i++) {
        int x = random_int(r, 0, side - 1), y = random_int(r, 0, side - 1),
            width = random_int(r, 3, 10);
        fill(&level, (wend_block){x, y, width, random_int(r, 3, 10)}, terrain);
    }
    return level;
}

static bool pick_trip(const scene *level, rng *r, wend_vec2 ends[2]) {
    return scene_random_walkable(level, r, &ends[0]) && scene_random_walkable(level, r, &ends[1]) &&
           wend_space_is_reachable(level->space, ends[0], ends[1]);
}

/* The degrees that the curve turns at points further than `distance` from every wall. */
static double degrees_turned_in_the_open(const scene *level, double distance) {
    double sum = 0;
    for (int i = 1; i < curve.count - 1; i++) {
        double turn = degrees_turned(&curve, i);
        if (turn > 0.05 &&
            oracle_clearance(level->space, curve.points[i], curve.points[i], distance) >= distance)
            sum += turn;
    }
    return sum;
}

/*  S . . # . . .
 *  . . . # . . .
 *  . . . . . . .
 *  . . . . . . G  */
TEST(a_curve_turns_only_at_the_end_of_the_wall_in_its_way) {
    scene level = scene_empty(100, 40, 0.4f);
    fill(&level, (wend_block){48, 0, 4, 21}, WEND_WALL);
    plan(&level, (wend_vec2){2.5f, 12.5f}, (wend_vec2){95.5f, 30.5f}, wend_default_style());
    for (int i = 1; i < curve.count - 1; i++)
        assert_true(fabsf(curve.points[i].x - 50) < 9 || degrees_turned(&curve, i) < 0.05);
    scene_destroy(&level);
}

static bool is_clear_by_inner_probe(const wend_probe *probe, wend_vec2 a, wend_vec2 b) {
    const wend_probe *inner = probe->detail;
    return inner->is_clear(inner, a, b);
}

TEST(no_curve_turns_in_the_open_with_a_spaces_probe_or_a_games_own) {
    const float radii[] = {0, 0.4f, 0.5f, 1.3f, 3};
    rng r = {1};
    int slack = 0;
    for (int round = 0; round < 20; round++) {
        float radius = radii[round % COUNT_OF(radii)];
        scene level = blocks_of(&r, 128, 24, WEND_WALL, radius);
        wend_probe inner = wend_space_probe(level.space), own = wend_default_probe();
        own.is_clear = is_clear_by_inner_probe, own.detail = &inner, own.radius = radius;
        wend_style style = wend_default_style(), off = style;
        off.straighten = false;
        wend_vec2 ends[2];
        for (int trip = 0; trip < 20; trip++) {
            if (!pick_trip(&level, &r, ends)) continue;
            style.tighten = trip % 4 == 0;
            plan(&level, ends[0], ends[1], style);
            assert_true(degrees_turned_in_the_open(&level, radius + 6) < 5);
            assert_ok(wend_search_shape(level.search, &own, &style, &curve));
            assert_true(degrees_turned_in_the_open(&level, radius + 6) < 5);
            assert_keeps_clearance(level.space, &curve, 0);
            plan(&level, ends[0], ends[1], off);
            slack += degrees_turned_in_the_open(&level, radius + 6) > 10;
        }
        scene_destroy(&level);
    }
    assert_true(slack > 20);
}

static bool refuses_everything(const wend_probe *probe, wend_vec2 a, wend_vec2 b) {
    (void)probe, (void)a, (void)b;
    return false;
}

TEST(a_callback_that_a_game_replaces_in_a_spaces_probe_is_obeyed) {
    scene level = scene_empty(9, 9, 0);
    wend_probe probe = wend_space_probe(level.space);
    probe.is_clear = refuses_everything;
    wend_path path = PATH({1, 1}, {4, 7}, {7, 1});
    assert_ok(wend_straighten(&probe, &path, &curve));
    assert_same_points(&curve, &path);
    scene_destroy(&level);
}

static bool is_on_cheap_ground(const scene *level, const wend_path *path) {
    wend_measures measures;
    assert_ok(wend_measure(NULL, path, &measures));
    return oracle_path_cost(level->space, path) < measures.length + 0.02;
}

TEST(no_stage_clips_a_hazard_that_the_search_went_round) {
    rng r = {2};
    int avoided = 0;
    for (int round = 0; round < 6; round++) {
        scene level = blocks_of(&r, 128, 65, 10, (float)(round % 3) * 0.4f);
        wend_probe probe = wend_space_probe(level.space);
        wend_vec2 ends[2];
        for (int trip = 0; trip < 64; trip++) {
            assert_true(pick_trip(&level, &r, ends));
            wend_query query = wend_default_query(ends[0], ends[1]);
            assert_ok(wend_find_path(level.search, level.space, &query, &level.path, NULL));
            if (!is_on_cheap_ground(&level, &level.path)) continue;
            wend_style style = wend_default_style();
            style.tighten = trip & 1, style.straighten = trip & 2;
            style.margin = trip & 4 ? 1 : 0;
            style.heading.x = trip & 8 ? 1 : 0;
            assert_ok(wend_search_shape(level.search, &probe, &style, &curve));
            assert_true(is_on_cheap_ground(&level, &curve));
            assert_ok(wend_thin(&probe, 2, &curve, &curve));
            assert_true(is_on_cheap_ground(&level, &curve));
            avoided++;
        }
        scene_destroy(&level);
    }
    assert_true(avoided > 150);
}

static double tightest_radius(wend_path path) {
    wend_measures measures;
    assert_ok(wend_measure(NULL, &path, &measures));
    return measures.tightest_radius;
}

/* The legs are too short to pay for every push in full. */
TEST(the_first_bend_of_a_zigzag_is_as_wide_as_the_last) {
    box_world world = {.wall_count = 2,
                       .walls = {{{0, 0.001f}, {7.999f, 3}}, {{8.001f, 5}, {16, 7.999f}}}};
    wend_probe probe = box_probe(&world, 0);
    wend_path keys = PATH({0, 0}, {8, 0}, {8, 8}, {16, 8});
    wend_style style = wend_default_style();
    assert_ok(wend_smooth(&probe, &style, &keys, &curve));
    int half = curve.count / 2;
    double first = tightest_radius(wend_path_of(curve.points, half));
    assert_true(first > 1); /* a sharp corner measures 0.64 */
    assert_near(tightest_radius(wend_path_of(curve.points + half, curve.count - half)), first,
                0.15 * first);
    assert_true(cost_of_path(&probe, &curve) <= 1.05 * 24);
}

static double distance_to_block(wend_block block) {
    box_world world = {
        .wall_count = 1,
        .walls = {{{(float)block.x, (float)block.y},
                   {(float)(block.x + block.width), (float)(block.y + block.height)}}}};
    double least = INFINITY;
    for (int i = 1; i < curve.count; i++)
        least = fmin(least, box_clearance(&world, curve.points[i - 1], curve.points[i]));
    return least;
}

TEST(a_margin_is_kept_from_a_wall_or_a_swamp_that_has_room_round_it) {
    rng r = {3};
    for (int round = 0; round < 240; round++) {
        float radius = (float)(round % 3) * 0.4f;
        bool is_wall = round % 2;
        scene level = scene_empty(80, 80, radius);
        wend_block block = {36, 30, random_int(&r, 1, 10), 0};
        block.height = random_int(&r, 1, 20);
        fill(&level, block, is_wall ? WEND_WALL : 200);
        wend_style style = wend_default_style();
        style.margin = (float)random_real(&r, 0.3, 4);
        style.keys_only = round % 5 == 0;
        wend_vec2 start = {10, (float)random_real(&r, 20, 60)},
                  goal = {70, (float)random_real(&r, 20, 60)};
        plan(&level, start, goal, style);
        assert_true(distance_to_block(block) >= (is_wall ? radius : 0) + 0.9 * style.margin);
        scene_destroy(&level);
    }
}

/*  . . . . # # # # . . . .
 *  S . . . . . . . . . . G     The corridor is three cells wide, and the trip runs along its side.
 *  . . . . . . . . . . . .
 *  . . . . # # # # . . . .  */
TEST(a_margin_too_wide_for_a_gap_keeps_to_its_middle) {
    scene level = scene_empty(60, 41, 0.4f);
    fill(&level, (wend_block){20, 0, 20, 19}, WEND_WALL);
    fill(&level, (wend_block){20, 22, 20, 19}, WEND_WALL);
    wend_style style = wend_default_style();
    style.margin = 5;
    plan(&level, (wend_vec2){8.5f, 19.5f}, (wend_vec2){52.5f, 19.5f}, style);
    for (int i = 0; i < curve.count; i++)
        if (fabsf(curve.points[i].x - 30) < 10) assert_near(curve.points[i].y, 20.5, 0.2);
    scene_destroy(&level);
}

TEST(a_patrol_keeps_its_corners_through_the_margin_and_the_smoother) {
    scene level = scene_empty(60, 60, 0.4f);
    wend_probe probe = wend_space_probe(level.space);
    wend_path patrol = PATH({10, 10}, {50, 10}, {50, 50}, {10, 50}), keys = PLAIN_BUFFER(16);
    wend_style style = wend_default_style();
    style.margin = 2;
    assert_ok(wend_add_margin(&probe, &style, &patrol, &keys));
    assert_same_points(&keys, &patrol);
    assert_ok(wend_smooth(&probe, &style, &keys, &curve));
    for (int i = 0; i < patrol.count; i++)
        assert_true(distance_to_path(&curve, patrol.points[i]) < 1);
    scene_destroy(&level);
}

static double degrees_between(wend_vec2 heading, wend_vec2 from, wend_vec2 to) {
    wend_path corner =
        PATH({0, 0}, heading, {heading.x + (to.x - from.x), heading.y + (to.y - from.y)});
    return degrees_turned(&corner, 1);
}

static wend_vec2 random_heading(rng *r) {
    double angle = random_real(r, 0, 6.2832);
    return (wend_vec2){(float)cos(angle), (float)sin(angle)};
}

TEST(every_style_keeps_clearance_and_meets_its_headings_or_says_so_on_random_levels) {
    rng r = {4};
    int joined = 0, turned = 0;
    for (int round = 0; round < 2500; round++) {
        scene level = scene_random(&r, 30, WITH_ALL_BUT_PRICES);
        wend_style style = wend_default_style();
        style.heading = random_heading(&r);
        if (round % 2) style.end_heading = random_heading(&r);
        if (round % 3 == 0) style.margin = level.cell_size * (float)random_real(&r, 0, 3);
        style.keys_only = round % 7 == 0;
        wend_vec2 ends[2];
        if (pick_trip(&level, &r, ends)) {
            wend_report report = plan(&level, ends[0], ends[1], style);
            const wend_vec2 *last = &curve.points[curve.count - 1];
            assert_memory_equal(last, &ends[1], sizeof *last);
            assert_keeps_clearance(level.space, &curve, 0);
            assert_ok(wend_space_check_path(level.space, NULL, &curve, 0, NULL));
            assert_true(report.turns_at_start ||
                        degrees_between(style.heading, ends[0], curve.points[1]) <= 10);
            assert_true(round % 2 == 0 || report.turns_at_end ||
                        degrees_between(style.end_heading, last[-1], *last) <= 10);
            *(report.turns_at_start ? &turned : &joined) += 1;
        }
        scene_destroy(&level);
    }
    assert_true(joined > 1000 && turned < joined / 20);
}

TEST(a_unit_that_faces_the_wall_of_a_corridor_that_it_just_fits_turns_in_place) {
    scene level = scene_drawn("S...G", 0.5f, WEND_DIAGONALS_NO_CUTTING);
    wend_style style = wend_default_style();
    style.heading = (wend_vec2){0, 1};
    style.end_heading = (wend_vec2){3, 0};
    wend_report report = plan(&level, level.start, level.goal, style);
    assert_true(report.turns_at_start && !report.turns_at_end);
    assert_int_equal(curve.count, 5);

    wend_queue *queue;
    wend_ticket ticket;
    wend_queue_desc desc = wend_default_queue_desc(wend_space_node_count(level.space));
    wend_query query = wend_default_query(level.start, level.goal);
    wend_path marked = MARKED_BUFFER(5);
    assert_ok(wend_queue_create(&desc, &queue));
    assert_ok(wend_queue_submit(queue, level.space, &query, &style, 0, &ticket));
    assert_ok(wend_queue_update(queue, WEND_UNLIMITED, NULL));
    assert_ok(wend_queue_take(queue, ticket, &marked, &report));
    assert_true(report.turns_at_start && marked.marks[0].flags == WEND_TURN_IN_PLACE &&
                !marked.marks[4].flags);
    wend_queue_destroy(queue);
    scene_destroy(&level);
}

TEST(a_unit_that_replans_every_frame_with_its_heading_arrives_without_a_kink) {
    rng r = {5};
    scene level = blocks_of(&r, 64, 10, WEND_WALL, 0.4f);
    for (int trip = 0; trip < 20; trip++) {
        wend_vec2 ends[2];
        if (!pick_trip(&level, &r, ends)) continue;
        wend_style style = wend_default_style();
        wend_cursor cursor = {.position = ends[0], .heading = random_heading(&r)};
        for (int frame = 0; cursor.progress != WEND_PROGRESS_ARRIVED; frame++) {
            assert_true(frame < 500);
            style.heading = cursor.heading;
            plan(&level, cursor.position, ends[1], style);
            assert_ok(wend_cursor_seek(&cursor, &curve, 0.3));
        }
    }
    scene_destroy(&level);
}

/* A level of blocks, with `fineness` cells to each unit of its side. */
static scene level_at_fineness(int fineness) {
    rng r = {6};
    wend_grid_desc desc = wend_default_grid_desc();
    wend_agent agent = wend_default_agent();
    desc.width = desc.height = 128 * fineness;
    desc.cell_size = 1.0f / (float)fineness;
    agent.radius = 0.5f;
    scene level = scene_of(&desc, &agent);
    for (int i = 0; i < 14; i++) {
        wend_vec2 centre = {(float)random_int(&r, 20, 108), 0};
        centre.y = (float)random_int(&r, 20, 108);
        wend_rect wall = {{centre.x - 2, centre.y - 14}, {centre.x + 3, centre.y + 14}};
        assert_ok(wend_grid_stamp_rect(level.grid, wall, WEND_WALL));
    }
    return level;
}

/* Returns the geometric mean of the tightest radius, in world units, over trips across the
 * level. */
static double mean_radius(const scene *level, float segment_length) {
    wend_style style = wend_default_style();
    style.segment_length = segment_length;
    double sum = 0;
    for (int i = 0; i < 30; i++) {
        plan(level, (wend_vec2){4, (float)(30 + 2 * i)}, (wend_vec2){124, (float)(30 + 7 * i % 60)},
             style);
        sum += log(fmin(tightest_radius(curve), 100));
    }
    return exp(sum / 30);
}

TEST(bends_widen_with_the_segment_length_and_do_not_sharpen_with_finer_cells) {
    scene coarse = level_at_fineness(1), fine = level_at_fineness(4);
    const float lengths[] = {0.5f, 1, 1.5f, 2, 3};
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        double radius = mean_radius(&coarse, lengths[i]);
        assert_true(i == 0 || radius > mean_radius(&coarse, lengths[i - 1]));
        assert_true(mean_radius(&fine, lengths[i]) > 0.9 * radius);
    }
    scene_destroy(&coarse);
    scene_destroy(&fine);
}

TEST(a_segment_length_too_small_for_floats_is_refused) {
    scene level = scene_empty(64, 64, 0);
    wend_query query = wend_default_query((wend_vec2){1, 1}, (wend_vec2){60, 50});
    wend_style style = wend_default_style();
    style.segment_length = 1e-6f;
    assert_status(wend_plan(level.search, level.space, &query, &style, &curve, NULL),
                  WEND_TOO_LARGE);
    wend_path line = PATH(query.start, query.goal);
    assert_status(wend_interpolate(1e-6f, &line, &curve), WEND_TOO_LARGE);
    scene_destroy(&level);
}

TEST(tiny_legs_at_the_corners_of_cells_cost_what_the_manual_says) {
    rng r = {7};
    scene level = scene_empty(8, 8, 0);
    for (int i = 0; i < 64; i++)
        fill(&level, (wend_block){i % 8, i / 8, 1, 1}, random_int(&r, 1, 255));
    wend_probe probe = wend_space_probe(level.space);
    for (int round = 0; round < 20000; round++) {
        float ends[4], corner[2] = {(float)random_int(&r, 1, 7), 0},
                       reach = round % 2 ? 0.006f : 0.9f;
        corner[1] = (float)random_int(&r, 1, 7);
        for (int i = 0; i < 4; i++)
            ends[i] =
                corner[i % 2] + (float)random_real(&r, -1, 1) * (i == round % 4 ? reach : 0.006f);
        wend_vec2 a = {ends[0], ends[1]}, b = {ends[2], ends[3]};
        double expected = oracle_segment_cost(level.space, a, b);
        assert_near(probe.cost(&probe, a, b), expected, 1e-6 * expected);
    }
    scene_destroy(&level);
}

TEST(the_margin_passes_blocked_legs_and_is_kept_between_them) {
    box_world world = {.wall_count = 3,
                       .walls = {{{1, -9}, {2, 9}}, {{19, -9}, {21, -0.5f}}, {{41, -9}, {42, 9}}}};
    wend_probe probe = box_probe(&world, 0.4f);
    wend_style style = wend_default_style();
    style.margin = 1;
    wend_path path = PATH({-5, 0}, {0, 0}, {3, 0}, {40, 0}, {43, 0}, {50, 0});
    assert_ok(wend_add_margin(&probe, &style, &path, &curve));
    for (int i = 0; i < path.count; i++) index_of_point(&curve, path.points[i]);
    assert_near(distance_to_block((wend_block){19, -10, 2, 9}), 1.9, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_curve_turns_only_at_the_end_of_the_wall_in_its_way),
        cmocka_unit_test(no_curve_turns_in_the_open_with_a_spaces_probe_or_a_games_own),
        cmocka_unit_test(a_callback_that_a_game_replaces_in_a_spaces_probe_is_obeyed),
        cmocka_unit_test(no_stage_clips_a_hazard_that_the_search_went_round),
        cmocka_unit_test(the_first_bend_of_a_zigzag_is_as_wide_as_the_last),
        cmocka_unit_test(a_margin_is_kept_from_a_wall_or_a_swamp_that_has_room_round_it),
        cmocka_unit_test(a_margin_too_wide_for_a_gap_keeps_to_its_middle),
        cmocka_unit_test(a_patrol_keeps_its_corners_through_the_margin_and_the_smoother),
        cmocka_unit_test(
            every_style_keeps_clearance_and_meets_its_headings_or_says_so_on_random_levels),
        cmocka_unit_test(a_unit_that_faces_the_wall_of_a_corridor_that_it_just_fits_turns_in_place),
        cmocka_unit_test(a_unit_that_replans_every_frame_with_its_heading_arrives_without_a_kink),
        cmocka_unit_test(bends_widen_with_the_segment_length_and_do_not_sharpen_with_finer_cells),
        cmocka_unit_test(the_margin_passes_blocked_legs_and_is_kept_between_them),
        cmocka_unit_test(a_segment_length_too_small_for_floats_is_refused),
        cmocka_unit_test(tiny_legs_at_the_corners_of_cells_cost_what_the_manual_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
