/* A script of what a running game does: edits amid slices and queued requests, with fields, ranges
 * and a hierarchy, under filters and prices. Each answer is checked. */
#include "fuzz/script.h"
#include "support/oracle.h"
#include "support/tolls.h"

enum { SMALL_SIDE = 20, HIERARCHY_SIDE = 160, MAX_STEPS = 40, REQUESTS = 4, MAX_CUT_CELLS = 6 };

typedef struct world {
    script run;
    tolls gates;
    wend_filter filter;
    wend_hierarchy *hierarchy;
    wend_field *field;
    wend_queue *queue;
    wend_ticket tickets[REQUESTS];
    wend_query asked[REQUESTS];
} world;

static const wend_filter *choose_filter(world *game) {
    return choose(&game->run, 4) ? NULL : &game->filter;
}

static wend_query choose_trip(world *game) {
    script *run = &game->run;
    wend_vec2 start = choose_position(run), goal = choose_position(run);
    wend_query query = choose_query(run, start, goal);
    query.filter = choose_filter(game);
    query.hierarchy = choose(run, 2) ? game->hierarchy : NULL;
    query.walk_out = choose(run, 2);
    query.nearest = choose(run, 2);
    return query;
}

/* An answer that may have lived through edits can be walked now, and has the ends asked for. */
static void check_answer(const world *game, const wend_query *query, wend_status status,
                         const wend_path *path, const wend_report *report) {
    const wend_space *space = game->run.level.space;
    if (!report->outdated && !query->filter && !query->walk_out)
        assert_int_equal(status == WEND_OK,
                         wend_space_is_reachable(space, query->start, query->goal));
    if (status != WEND_OK && status != WEND_PARTIAL) return;
    wend_vec2 first = path->points[0], last = path->points[path->count - 1];
    assert_true(first.x == query->start.x && first.y == query->start.y);
    assert_true(status == WEND_PARTIAL || (last.x == query->goal.x && last.y == query->goal.y));
    assert_keeps_clearance(space, path, report->start_moved);
    assert_ok(wend_space_check_path(space, query->filter, path, report->start_moved, NULL));
}

static void edit(world *game) {
    (choose(&game->run, 2) ? fill_block : set_cell)(&game->run);
}

static void tend_accelerators(world *game) {
    if (choose(&game->run, 2)) {
        tend_landmarks(&game->run);
    } else if (wend_hierarchy_refresh(game->hierarchy, 1 << choose(&game->run, 24)) == WEND_OK) {
        assert_false(wend_hierarchy_is_stale(game->hierarchy));
    }
}

static void search_amid_edits(world *game) {
    scene *level = &game->run.level;
    wend_query query = choose_trip(game);
    int budget = 1 << choose(&game->run, 10), edits = choose(&game->run, 6);
    assert_ok(wend_find_begin(level->search, level->space, &query));
    wend_status status;
    wend_report report;
    do {
        wend_find_step(level->search, budget, NULL);
        if (edits-- > 0) edit(game);
        status = wend_find_finish(level->search, &level->path, &report);
    } while (status == WEND_IN_PROGRESS);
    check_answer(game, &query, status, &level->path, &report);
}

static void submit_or_cancel(world *game) {
    int unit = choose(&game->run, REQUESTS);
    wend_ticket old = game->tickets[unit];
    if (old != WEND_NO_TICKET) assert_ok(wend_queue_cancel(game->queue, old));
    game->asked[unit] = choose_trip(game);
    game->asked[unit].landmarks = NULL; /* another step may destroy them */
    wend_style style = wend_default_style();
    style.tighten = choose(&game->run, 2);
    assert_ok(wend_queue_submit(game->queue, game->run.level.space, &game->asked[unit], &style,
                                (uint64_t)unit, &game->tickets[unit]));
    assert_status(wend_queue_cancel(game->queue, old), WEND_BAD_HANDLE);
}

static void update_queue(world *game) {
    wend_queue_update(game->queue, 1 << choose(&game->run, 14), NULL);
}

static void take_curves(world *game) {
    static wend_vec2 points[2 * HIERARCHY_SIDE * HIERARCHY_SIDE];
    wend_path curve = wend_path_buffer(points, COUNT_OF(points));
    uint64_t unit;
    for (wend_ticket ticket; (ticket = wend_queue_next(game->queue, &unit)) != WEND_NO_TICKET;) {
        assert_int_equal(ticket, game->tickets[unit]);
        wend_report report;
        wend_status status = wend_queue_take(game->queue, ticket, &curve, &report);
        check_answer(game, &game->asked[unit], status, &curve, &report);
        game->tickets[unit] = WEND_NO_TICKET;
    }
}

/* A range from one node, a search between two and a field to the other agree with Dijkstra. */
static void compare_costs(world *game) {
    scene *level = &game->run.level;
    wend_cell from = choose_cell(&game->run), to = choose_cell(&game->run);
    const wend_filter *filter = choose_filter(game);
    if (!wend_space_is_usable(level->space, from) || !wend_space_is_usable(level->space, to))
        return;
    oracle graph = oracle_of(level->space, filter);
    double best = oracle_cost(&graph, from, to);
    oracle_destroy(&graph);
    wend_status expected = isinf(best) ? WEND_UNREACHABLE : WEND_OK;

    wend_query query = wend_default_query(wend_space_node_position(level->space, from),
                                          wend_space_node_position(level->space, to));
    query.filter = filter;
    query.landmarks = game->run.landmarks;
    wend_report report;
    assert_status(wend_find_path(level->search, level->space, &query, NULL, &report), expected);

    wend_range_query range = wend_default_range_query(query.start, 1e9);
    range.filter = filter;
    wend_reach reach;
    assert_ok(wend_range_find(level->search, level->space, &range, NULL));
    assert_status(wend_range_at(level->search, to, &reach), expected);

    wend_field_query flood = wend_default_field_query(&query.goal, 1);
    flood.filter = filter;
    wend_flow flow;
    assert_ok(wend_field_compute(game->field, level->search, &flood));
    assert_status(wend_field_sample(game->field, query.start, &flow), expected);
    assert_status(wend_field_advance(game->field, 1e9, &query.start), expected);
    if (expected != WEND_OK) return;
    const double costs[] = {report.cost, reach.cost, flow.cost};
    for (int i = 0; i < COUNT_OF(costs); i++) assert_near(costs[i], best, best * 1e-5);
}

/* Stale or not, a field sends no unit into a wall. */
static void follow_field(world *game) {
    wend_vec2 ends[2] = {choose_position(&game->run)};
    wend_flow flow;
    wend_field_sample(game->field, ends[0], &flow);
    if (flow.direction.x == 0 && flow.direction.y == 0) return;
    ends[1] = flow.target;
    wend_path leg = wend_path_of(ends, 2);
    assert_keeps_clearance(game->run.level.space, &leg, 0);
}

static void ask_then_build(world *game) {
    script *run = &game->run;
    wend_vec2 start = choose_position(run), goal = choose_position(run);
    wend_cell cells[MAX_CUT_CELLS];
    int count = choose(run, MAX_CUT_CELLS + 1);
    for (int i = 0; i < count; i++) cells[i] = choose_cell(run);
    bool is_cut;
    assert_ok(wend_space_would_cut(run->level.search, run->level.space, cells, count, start, goal,
                                   &is_cut));
    for (int i = 0; i < count; i++) assert_ok(wend_grid_set(run->level.grid, cells[i], WEND_WALL));
    assert_int_equal(is_cut, !wend_space_is_reachable(run->level.space, start, goal));
}

static void make_world(world *game) {
    script *run = &game->run;
    rng r = {(uint64_t)choose(run, 65536)};
    int side = choose(run, 8) ? SMALL_SIDE : HIERARCHY_SIDE;
    run->level = scene_random(&r, side, WITH_ALL_BUT_PRICES | (choose(run, 4) ? 0 : WITH_PRICES));
    bool has_prices = wend_space_agent(run->level.space).straight_price != 0;
    game->gates = (tolls){(uint64_t)choose(run, 256), has_prices ? 1 : run->level.cell_size};
    game->filter = tolls_filter(&game->gates);

    wend_field_desc field = wend_default_field_desc();
    wend_queue_desc queue = wend_default_queue_desc(wend_space_node_count(run->level.space));
    queue.request_capacity = REQUESTS;
    queue.stored_point_capacity = 1;
    queue.quick_work = 1 << choose(run, 13);
    assert_ok(wend_hierarchy_create(run->level.space, NULL, &game->hierarchy));
    assert_ok(wend_field_create(run->level.space, &field, &game->field));
    assert_ok(wend_queue_create(&queue, &game->queue));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const steps[])(world *) = {
        edit,        tend_accelerators, search_amid_edits, submit_or_cancel, update_queue,
        take_curves, compare_costs,     follow_field,      ask_then_build};
    world game = {.run.input = span_of_bytes(data, size)};
    make_world(&game);
    for (int i = 0; i < MAX_STEPS && span_size(game.run.input) > 0; i++)
        steps[choose(&game.run, COUNT_OF(steps))](&game);
    while (wend_queue_count(game.queue) > 0) {
        wend_queue_update(game.queue, 1000, NULL);
        take_curves(&game);
    }
    wend_queue_destroy(game.queue);
    wend_field_destroy(game.field);
    wend_hierarchy_destroy(game.hierarchy);
    wend_landmarks_destroy(game.run.landmarks);
    scene_destroy(&game.run.level);
    return 0;
}
