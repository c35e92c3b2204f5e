#include "space/space.h"
#include "support/oracle.h"
#include "support/scene.h"

static void assert_moves_match(const scene *level, const oracle *graph) {
    for (int node = 0; node < level->width * level->height; node++) {
        wend_cell cell = {node % level->width, node / level->width};
        assert_int_equal(wend_space_is_usable(level->space, cell), graph->usable[node]);
        for (int move = 0; move < 8; move++) {
            double cost = graph->moves[node][3 * (wend_dy(move) + 1) + wend_dx(move) + 1];
            assert_int_equal(level->space->node_moves[node].moves >> move & 1, !isinf(cost));
            if (isinf(cost)) continue;
            int own = wend_move_cost(level->space, node, move);
            assert_near(wend_cost_to_world(level->space, own), cost, 1e-7 * cost);
        }
    }
}

/* The same partition: each space's names map one to one onto the other's. */
static void assert_same_regions(const wend_space *a, const wend_space *b) {
    static wend_region names[8192][2];
    int count = 0, last = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++) {
            wend_region in_a = wend_region_at(&a->regions, x, y);
            wend_region in_b = wend_region_at(&b->regions, x, y);
            if (!in_a && !in_b) continue;
            if (!count || names[last][0] != in_a)
                for (last = 0; last < count && names[last][0] != in_a && names[last][1] != in_b;)
                    last++;
            if (last == count) {
                names[count][0] = in_a;
                names[count++][1] = in_b;
            }
            assert_true(in_a && in_b && names[last][0] == in_a && names[last][1] == in_b);
        }
}

static void assert_equals_fresh(wend_grid *grid, const wend_space *space) {
    wend_space *fresh = NULL;
    assert_ok(wend_inflate(grid, &space->agent, &fresh));
    size_t rows = (size_t)space->walls.stride * space->height * sizeof(uint64_t);
    size_t columns = (size_t)space->wall_columns.stride * space->width * sizeof(uint64_t);
    assert_int_equal(memcmp(space->walls.words, fresh->walls.words, rows), 0);
    assert_int_equal(memcmp(space->wall_columns.words, fresh->wall_columns.words, columns), 0);
    assert_int_equal(memcmp(space->blocked_nodes.words, fresh->blocked_nodes.words, rows), 0);
    assert_int_equal(memcmp(space->blocked_midpoints.words, fresh->blocked_midpoints.words, rows),
                     0);
    for (int y = 0; y * 4 < space->height; y++)
        for (int x = 0; x * 4 < space->width; x++) {
            assert_int_equal(wend_bit(space->cost_borders, x, y),
                             wend_bit(fresh->cost_borders, x, y));
            assert_int_equal(wend_bit(space->cost_border_columns, y, x),
                             wend_bit(fresh->cost_borders, x, y));
        }
    size_t tiles = (size_t)space->wall_tiles.stride * wend_words_for(space->height);
    assert_memory_equal(space->wall_tiles.words, fresh->wall_tiles.words, tiles * sizeof(uint64_t));
    size_t ways = (size_t)space->width * space->height * sizeof(wend_node_moves);
    assert_int_equal(memcmp(space->node_moves, fresh->node_moves, ways), 0);
    for (int i = 0; i < 4; i++) {
        size_t words = (size_t)wend_jump_table_size(space, 2 * i);
        assert_int_equal(
            memcmp(space->jump_table[i], fresh->jump_table[i], words * sizeof(wend_jump_bits)), 0);
    }
    assert_int_equal(space->min_cost, fresh->min_cost);
    assert_int_equal(space->max_cost, fresh->max_cost);
    assert_int_equal(space->connected_nodes, fresh->connected_nodes);
    assert_int_equal(space->mixed_nodes, fresh->mixed_nodes);
    assert_int_equal(space->stop_bits, fresh->stop_bits);
    assert_int_equal(space->jump_point_bits, fresh->jump_point_bits);
    assert_same_regions(space, fresh);
    wend_space_destroy(fresh);
}

TEST(nodes_moves_costs_and_regions_match_brute_force) {
    rng r = {1};
    for (int round = 0; round < 200; round++) {
        unsigned features = WITH_ALL_BUT_PRICES | (round % 8 ? 0 : WITH_PRICES);
        scene level = scene_random(&r, round % 10 ? 40 : 90, features);
        oracle graph = oracle_of(level.space, NULL);
        assert_moves_match(&level, &graph);
        wend_cell from;
        if (scene_random_node(&level, &r, &from)) {
            double *costs = oracle_costs_from(&graph, from);
            wend_vec2 start = wend_space_node_position(level.space, from);
            for (int node = 0; node < level.width * level.height; node++) {
                wend_cell to = {node % level.width, node / level.width};
                wend_vec2 goal = wend_space_node_position(level.space, to);
                assert_int_equal(wend_space_is_reachable(level.space, start, goal),
                                 !isinf(costs[node]));
            }
            free(costs);
        }
        oracle_destroy(&graph);
        scene_destroy(&level);
    }
}

TEST(a_disc_wider_than_a_word_of_bits_keeps_its_distance) {
    scene level = scene_empty(330, 200, 70.3f);
    assert_ok(wend_grid_set(level.grid, (wend_cell){191, 120}, WEND_WALL));
    int usable = 0;
    for (int y = 0; y < level.height; y++)
        for (int x = 0; x < level.width; x++) {
            double wall = hypot(fmax(abs(x - 191) - 0.5, 0), fmax(abs(y - 120) - 0.5, 0));
            double edge = fmin(fmin(x + 0.5, 329.5 - x), fmin(y + 0.5, 199.5 - y));
            bool fits = fmin(wall, edge) >= 70.3;
            assert_int_equal(wend_space_is_usable(level.space, (wend_cell){x, y}), fits);
            usable += fits;
        }
    assert_true(usable > 1000);
    assert_equals_fresh(level.grid, level.space);
    scene_destroy(&level);
}

TEST(every_space_equals_a_fresh_one_after_each_of_thousands_of_edits) {
    rng r = {2};
    for (int round = 0; round < 60; round++) {
        scene level = scene_random(&r, 80, WITH_ALL_BUT_PRICES);
        wend_agent second = wend_default_agent();
        second.diagonals = (wend_diagonals)(round % 4);
        second.costs[3] = WEND_IMPASSABLE;
        wend_space *other = NULL;
        assert_ok(wend_inflate(level.grid, &second, &other));
        for (int edit = 0; edit < 80; edit++) {
            scene_edit_randomly(&level, &r, edit % 4 ? 1 : 20, round % 2 ? WITH_COSTS : 0);
            assert_equals_fresh(level.grid, level.space);
            assert_equals_fresh(level.grid, other);
        }
        wend_space_destroy(other);
        scene_destroy(&level);
    }
}

/* Bit planes are read two words at a time, from wherever an edit starts. The sanitizer build also
 * sees a read past the end of a plane here. */
TEST(an_edit_may_start_at_any_bit_of_a_row_that_fills_its_words) {
    enum { HEIGHT = 8 };
    const int widths[] = {63, 64, 65, 128};
    for (int i = 0; i < 2 * COUNT_OF(widths); i++) {
        int width = widths[i / 2];
        scene level = scene_empty(width, HEIGHT, i % 2 ? 0.9f : 0);
        for (int x = 0; x < width; x++) {
            for (int y = 0; y < HEIGHT; y += HEIGHT - 1) {
                wend_block to_corner = {x, y, width - x, 1};
                assert_ok(wend_grid_fill(level.grid, to_corner, WEND_WALL));
                assert_equals_fresh(level.grid, level.space);
                assert_ok(wend_grid_fill(level.grid, to_corner, WEND_FLOOR));
            }
        }
        scene_destroy(&level);
    }
}

/* With 4 cells in 10 walled, nearly every edit splits or joins regions. */
TEST(regions_survive_edits_where_the_map_barely_holds_together) {
    enum { SIDE = 112 };
    static uint8_t noise[SIDE * SIDE];
    rng r = {3};
    scene level = scene_empty(SIDE, SIDE, 0);
    for (int edit = 0; edit < 1000; edit++) {
        int side = edit % 100 == 0 ? SIDE : edit % 10 == 0 ? 12 : 1;
        for (int i = 0; i < side * side; i++) noise[i] = random_int(&r, 0, 99) > 40;
        wend_block block = {.width = side, .height = side};
        block.x = random_int(&r, 0, SIDE - side);
        block.y = random_int(&r, 0, SIDE - side);
        if (edit == 555) level.space->regions.next_number = 1u << 31 | 1;
        assert_ok(wend_grid_write(level.grid, block, noise, 0));
        assert_equals_fresh(level.grid, level.space);
    }
    assert_true(level.space->regions.next_number < 1u << 31);
    scene_destroy(&level);
}

TEST(a_chequerboard_has_the_most_components_and_exits) {
    static uint8_t board[48 * 48];
    for (int i = 0; i < 48 * 48; i++) board[i] = (i + i / 48) % 2;
    wend_grid_desc desc = wend_default_grid_desc();
    desc.width = desc.height = 48;
    desc.terrain = board;
    wend_agent agent = wend_default_agent();
    for (int rule = 0; rule < 4; rule++) {
        agent.diagonals = (wend_diagonals)rule;
        scene level = scene_of(&desc, &agent);
        assert_int_equal(wend_space_is_reachable(level.space, (wend_vec2){1.5f, 0.5f},
                                                 (wend_vec2){46.5f, 47.5f}),
                         rule == WEND_DIAGONALS_ALWAYS);
        scene_destroy(&level);
    }
}

TEST(a_corridor_passes_exactly_the_discs_that_fit) {
    static const char ROOMS[] = "....###..../"
                                ".........../"
                                ".........../"
                                "....###....";
    const float radii[] = {0.9f, 1, 1.1f};
    for (int i = 0; i < 3; i++) {
        scene level = scene_drawn(ROOMS, radii[i], WEND_DIAGONALS_NO_CUTTING);
        assert_true(wend_space_is_walkable(level.space, (wend_vec2){2, 2}));
        assert_int_equal(wend_space_is_reachable(level.space, (wend_vec2){2, 2}, (wend_vec2){9, 2}),
                         i < 2);
        scene_destroy(&level);
    }
}

TEST(a_radius_that_is_a_whole_number_of_half_cells_rounds_to_it) {
    wend_grid_desc desc = wend_default_grid_desc();
    desc.cell_size = 0.2f;
    wend_agent agent = wend_default_agent();
    for (int cells = 1; cells < 12; cells++) {
        desc.width = desc.height = cells;
        agent.radius = (float)(cells * 0.1);
        scene level = scene_of(&desc, &agent);
        assert_true(wend_space_is_usable(level.space, (wend_cell){cells / 2, cells / 2}));
        scene_destroy(&level);
    }
}

TEST(a_space_takes_8_bytes_a_cell_and_a_search_24_besides_shaping_scratch) {
    const int sides[] = {256, 257, 321, 1000};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        scene level = scene_empty(sides[i], sides[i], 0);
        size_t cells = (size_t)sides[i] * sides[i];
        assert_in_range(wend_space_bytes(level.space), cells, 8 * cells);
        wend_search_desc no_scratch = wend_default_search_desc((int)cells);
        no_scratch.point_capacity = 0;
        wend_search *search = NULL;
        assert_ok(wend_search_create(&no_scratch, &search));
        assert_in_range(wend_search_bytes(search), cells, 24 * cells);
        wend_search_destroy(search);
        scene_destroy(&level);
    }
}

TEST(a_space_equals_a_fresh_one_after_thin_shapes_that_cross_many_chunks) {
    const float radii[] = {0, 0.9f, 1.5f, 0, 13.7f, 17};
    rng r = {4};
    for (int round = 0; round < 18; round++) {
        scene level = scene_empty(round % 6 ? 150 : 1100, round % 6 ? 140 : 40, radii[round / 3]);
        for (int edit = 0; edit < 30; edit++) {
            wend_vec2 points[5];
            points[0] = points[4] = scene_random_position(&level, &r, 30);
            points[1] = points[3] = scene_random_position(&level, &r, 30);
            points[2] = scene_random_position(&level, &r, 30);
            uint8_t terrain = (uint8_t)random_int(&r, 0, 1 + round % 2);
            int count = terrain == WEND_FLOOR ? 3 : 5; /* a triangle, or two lines */
            assert_ok(wend_grid_stamp_polygon(level.grid, points, count, terrain));
            assert_equals_fresh(level.grid, level.space);
        }
        scene_destroy(&level);
    }
}

TEST(a_diagonal_wall_rebuilds_only_the_chunks_along_it) {
    enum { SIDE = 1024, PATCH = 32, PATCHES = SIDE / PATCH };
    scene level = scene_empty(SIDE, SIDE, 0.4f);
    const wend_vec2 ends[] = {{0, 0}, {SIDE, SIDE}};
    assert_ok(wend_grid_stamp_polygon(level.grid, ends, 2, WEND_WALL));
    int rebuilt = 0;
    for (int y = 0; y < SIDE; y += PATCH) /* the change map is written from the chunks rebuilt */
        for (int x = 0; x < SIDE; x += PATCH)
            rebuilt += wend_changes_in_box(&level.space->changes, 0, (wend_box){x, y, x, y}) != 0;
    assert_in_range(rebuilt, PATCHES, 3 * PATCHES);
    assert_false(wend_space_is_reachable(level.space, (wend_vec2){9, 1}, (wend_vec2){1, 9}));
    scene_destroy(&level);
}

TEST(clearance_matches_brute_force_for_near_and_distant_walls) {
    rng r = {5};
    for (int round = 0; round < 40; round++) {
        int width = round % 8 ? random_int(&r, 1, 400) : 4096 + round / 16;
        int height = random_int(&r, 1, round % 8 ? 400 : 130);
        scene level = scene_empty(width, height, 0);
        wend_cell walls[40];
        for (int i = 0; i < round; i++) {
            walls[i].x = random_int(&r, 0, width - 1);
            walls[i].y = random_int(&r, 0, height - 1);
            assert_ok(wend_grid_set(level.grid, walls[i], WEND_WALL));
        }
        wend_probe probe = wend_space_probe(level.space);
        for (int trial = 0; trial < 500; trial++) {
            wend_vec2 at = scene_random_position(&level, &r, 0);
            float limit = trial % 3 ? (float)random_real(&r, 0, 100) : 1000;
            double x = at.x, y = at.y;
            double nearest = fmin(fmin(fmin(x, width - x), fmin(y, height - y)), limit);
            for (int i = 0; i < round; i++)
                nearest = fmin(nearest, hypot(fmax(fabs(x - walls[i].x - 0.5) - 0.5, 0),
                                              fmax(fabs(y - walls[i].y - 0.5) - 0.5, 0)));
            assert_near(probe.room(&probe, at, limit), nearest, 1e-4);
        }
        scene_destroy(&level);
    }
}

TEST(the_regions_around_a_long_wall_are_repaired_without_numbering_the_map_again) {
    scene level = scene_empty(1024, 1024, 0.4f);
    for (int i = 0; i < 20; i++) /* cross walls, so that its sides are not connected along it */
        assert_ok(
            wend_grid_fill(level.grid, (wend_block){70 + 40 * i, 100 + 40 * i, 60, 1}, WEND_WALL));
    wend_regions *regions = &level.space->regions;
    uint32_t unused = regions->next_number += 1000;
    const wend_vec2 ends[] = {{50, 50}, {950, 950}};
    assert_ok(wend_grid_stamp_polygon(level.grid, ends, 2, WEND_WALL));
    assert_true(regions->next_number >= unused);
    assert_equals_fresh(level.grid, level.space);
    scene_destroy(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_moves_costs_and_regions_match_brute_force),
        cmocka_unit_test(a_disc_wider_than_a_word_of_bits_keeps_its_distance),
        cmocka_unit_test(every_space_equals_a_fresh_one_after_each_of_thousands_of_edits),
        cmocka_unit_test(an_edit_may_start_at_any_bit_of_a_row_that_fills_its_words),
        cmocka_unit_test(regions_survive_edits_where_the_map_barely_holds_together),
        cmocka_unit_test(a_chequerboard_has_the_most_components_and_exits),
        cmocka_unit_test(a_corridor_passes_exactly_the_discs_that_fit),
        cmocka_unit_test(a_radius_that_is_a_whole_number_of_half_cells_rounds_to_it),
        cmocka_unit_test(a_space_takes_8_bytes_a_cell_and_a_search_24_besides_shaping_scratch),
        cmocka_unit_test(a_space_equals_a_fresh_one_after_thin_shapes_that_cross_many_chunks),
        cmocka_unit_test(a_diagonal_wall_rebuilds_only_the_chunks_along_it),
        cmocka_unit_test(clearance_matches_brute_force_for_near_and_distant_walls),
        cmocka_unit_test(
            the_regions_around_a_long_wall_are_repaired_without_numbering_the_map_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
