/* Does a budget bound the frame? This runs the queue on each kind of request that takes work
 * besides the search, and compares its worst frame with the mean frame of plain requests. It does
 * the same for a sliced search and a sliced flow field, without the queue.
 *
 * Each workload is run several times, in turn with the others. Every run has the same frames, so
 * the least time of each frame is free of what other programs did meanwhile. */
#include "clock.h"
#include "scenario_set.h"
#include "support/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CITY_SIDE = 1024, MAZE_SIDE = 512, TRIPS = 100, GOALS = 10000, PEN_SIDE = 24 };
enum { RUNS = 7, FRAME_BUDGET = 20000, MAX_FRAMES = 4000, MAX_POINTS = 1 << 18 };

typedef struct stage {
    scenario_set level;
    wend_grid *grid;
    wend_space *space;
    wend_queue *queue;
    wend_search *search;
    wend_field *field;
    wend_vec2 goals[GOALS];
} stage;

typedef struct request {
    wend_query query;
    wend_style style;
} request;

static wend_vec2 random_position(const stage *set, rng *r, bool is_walkable) {
    for (;;) {
        int x = random_int(r, 0, set->level.width - 1), y = random_int(r, 0, set->level.height - 1);
        wend_vec2 position = wend_grid_cell_centre(set->grid, (wend_cell){x, y});
        if (wend_space_is_walkable(set->space, position) == is_walkable) return position;
    }
}

/* The pen is in the map's north-west corner. */
static void set_stage(stage *set, scenario_set level, bool has_pen) {
    set->level = level;
    set->grid = scenario_set_grid(&level);
    if (has_pen) {
        must(wend_grid_fill(set->grid, (wend_block){0, 0, PEN_SIDE + 1, PEN_SIDE + 1}, WEND_WALL));
        must(wend_grid_fill(set->grid, (wend_block){0, 0, PEN_SIDE, PEN_SIDE}, WEND_FLOOR));
    }
    wend_agent agent = wend_default_agent();
    agent.radius = 0.4f;
    must(wend_inflate(set->grid, &agent, &set->space));
    wend_queue_desc desc = wend_default_queue_desc(wend_space_node_count(set->space));
    desc.point_capacity = MAX_POINTS;
    desc.stored_point_capacity = 2 * MAX_POINTS;
    must(wend_queue_create(&desc, &set->queue));
    wend_search_desc pool = wend_default_search_desc(desc.node_count);
    must(wend_search_create(&pool, &set->search));
    wend_field_desc field = wend_default_field_desc();
    field.sliced = true;
    must(wend_field_create(set->space, &field, &set->field));
    rng r = {1};
    for (int i = 0; i < GOALS; i++) {
        set->goals[i] = random_position(set, &r, true);
        set->goals[i].x += (float)(i % 2) / 16; /* half are off their nodes, which is slower */
    }
}

static void strike(stage *set) {
    wend_field_destroy(set->field);
    wend_search_destroy(set->search);
    wend_queue_destroy(set->queue);
    wend_space_destroy(set->space);
    wend_grid_destroy(set->grid);
    scenario_set_free(&set->level);
}

/* ---- The workloads. Each changes a plain request. ---- */

static void to_an_area(const stage *set, rng *r, request *ask) {
    (void)set, (void)r;
    wend_vec2 goal = ask->query.goal;
    ask->query.target = WEND_TARGET_AREA;
    ask->query.area = (wend_rect){{goal.x - 20, goal.y - 20}, {goal.x + 20, goal.y + 20}};
    ask->query.range = 30;
}

static void from_the_pen(const stage *set, rng *r, request *ask) {
    (void)set;
    ask->query.start.x = (float)random_real(r, 1, PEN_SIDE - 1);
    ask->query.start.y = (float)random_real(r, 1, PEN_SIDE - 1);
    ask->query.nearest = true;
}

static void to_a_wall(const stage *set, rng *r, request *ask) {
    ask->query.goal = random_position(set, r, false);
    ask->query.nearest = true;
}

static void to_many_goals(const stage *set, rng *r, request *ask) {
    (void)r;
    ask->query.target = WEND_TARGET_ANY;
    ask->query.goals = set->goals;
    ask->query.goal_count = GOALS;
}

static void from_a_wall(const stage *set, rng *r, request *ask) {
    ask->query.start = random_position(set, r, false);
    ask->query.goal = (wend_vec2){ask->query.start.x + 9, ask->query.start.y};
    ask->query.walk_out = true;
}

static float keep_off_some_cells(void *context, wend_cell from, wend_cell to) {
    (void)context, (void)from;
    return (to.x + 7 * to.y) % 97 ? 0 : WEND_MOVE_FORBIDDEN;
}

static void with_a_filter(const stage *set, rng *r, request *ask) {
    static const wend_filter FILTER = {keep_off_some_cells, NULL};
    (void)set, (void)r;
    ask->query.filter = &FILTER;
}

static void with_a_weight(const stage *set, rng *r, request *ask) {
    (void)set, (void)r;
    ask->query.method = WEND_METHOD_ASTAR;
    ask->query.weight = 1.5f;
}

static void tightened(const stage *set, rng *r, request *ask) {
    (void)set, (void)r;
    ask->style.tighten = true;
}

/* ---- Frames. Each function runs one, and returns false if it was the request's last. ---- */

static wend_vec2 points[MAX_POINTS];

/* An update, and taking every curve that it finished. */
static bool run_queue_frame(const stage *set, const request *ask, bool is_first) {
    (void)ask, (void)is_first;
    wend_path curve = wend_path_buffer(points, MAX_POINTS);
    wend_queue_update(set->queue, FRAME_BUDGET, NULL);
    for (wend_ticket ticket; (ticket = wend_queue_next(set->queue, NULL)) != WEND_NO_TICKET;)
        insist(wend_queue_take(set->queue, ticket, &curve, NULL) <= WEND_GOAL_BLOCKED,
               "a request ended in an error");
    return wend_queue_count(set->queue);
}

static bool run_search_frame(const stage *set, const request *ask, bool is_first) {
    if (is_first) must(wend_find_begin(set->search, set->space, &ask->query));
    if (wend_find_step(set->search, FRAME_BUDGET, NULL) == WEND_IN_PROGRESS) return true;
    wend_path path = wend_path_buffer(points, MAX_POINTS);
    insist(wend_find_finish(set->search, &path, NULL) <= WEND_GOAL_BLOCKED,
           "a search ended in an error");
    return false;
}

static bool run_field_frame(const stage *set, const request *ask, bool is_first) {
    wend_field_query query = wend_default_field_query(&ask->query.goal, 1);
    query.filter = ask->query.filter;
    if (is_first) must(wend_field_begin(set->field, set->search, &query));
    wend_status status = wend_field_step(set->field, set->search, FRAME_BUDGET, NULL);
    if (status != WEND_IN_PROGRESS) must(status);
    return status == WEND_IN_PROGRESS;
}

typedef struct workload {
    const char *name;
    bool (*run_frame)(const stage *set, const request *ask, bool is_first);
    int requests;
    void (*change)(const stage *set, rng *r, request *ask);
    enum { IN_MAZE = 1, EDITED = 2 } flags;
} workload;

static const workload WORKLOADS[] = {
    {"queue: plain", run_queue_frame, 500, NULL, 0},
    {"queue: an area of 100 by 100 cells", run_queue_frame, 200, to_an_area, 0},
    {"queue: `nearest`, from a pen", run_queue_frame, 300, from_the_pen, 0},
    {"queue: `nearest`, to a wall", run_queue_frame, 300, to_a_wall, 0},
    {"queue: 10,000 goals", run_queue_frame, 20, to_many_goals, 0},
    {"queue: the same, with an edit each frame", run_queue_frame, 10, to_many_goals, EDITED},
    {"queue: `walk_out`, from inside a building", run_queue_frame, 1000, from_a_wall, 0},
    {"queue: A\\*, with a weight of 1.5", run_queue_frame, 100, with_a_weight, 0},
    {"queue: `tighten`", run_queue_frame, 10, tightened, IN_MAZE},
    {"search: a filter", run_search_frame, 6, with_a_filter, 0},
    {"search: an edit each frame", run_search_frame, 10, NULL, IN_MAZE | EDITED},
    {"field", run_field_frame, 2, NULL, 0},
    {"field: an edit each frame", run_field_frame, 1, NULL, EDITED},
    {"field: a filter", run_field_frame, 1, with_a_filter, 0}};

enum { WORKLOAD_COUNT = sizeof WORKLOADS / sizeof *WORKLOADS };

/* ---- Timing ---- */

typedef struct timings {
    int count;
    double frames[MAX_FRAMES];
} timings;

/* Runs frames until the work is done, and lowers each one's time to what it took now. */
static void time_frames(const stage *set, const workload *load, const request *ask,
                        timings *least) {
    for (bool is_first = true, has_more = true; has_more; is_first = false) {
        insist(least->count < MAX_FRAMES, "a workload takes too many frames");
        double began = now_us();
        has_more = load->run_frame(set, ask, is_first);
        double took = now_us() - began, *frame = &least->frames[least->count++];
        *frame = *frame ? fmin(*frame, took) : took;
        if (!(load->flags & EDITED)) continue;
        wend_cell middle = {set->level.width / 2 - 1, set->level.height / 2 - 1};
        uint8_t terrain = (uint8_t)wend_grid_terrain(set->grid, middle);
        must(wend_grid_set(set->grid, middle, terrain == WEND_WALL ? WEND_FLOOR : WEND_WALL));
        must(wend_grid_set(set->grid, middle, terrain));
    }
}

/* The queue gets all its requests at once, and the others one after another. */
static void run_workload(const stage *set, const workload *load, timings *least) {
    bool is_queued = load->run_frame == run_queue_frame;
    int earlier_count = least->count;
    least->count = 0;
    rng r = {2};
    for (int i = 0; i < load->requests; i++) {
        request ask = {trip_query(set->level.trips[(i + 1) * 37 % set->level.trip_count]),
                       wend_default_style()};
        if (load->change) load->change(set, &r, &ask);
        if (is_queued)
            must(wend_queue_submit(set->queue, set->space, &ask.query, &ask.style, 0, NULL));
        if (!is_queued || i == load->requests - 1) time_frames(set, load, &ask, least);
    }
    insist(!earlier_count || least->count == earlier_count, "a workload does not repeat itself");
}

static double total_us(const timings *times) {
    double total = 0;
    for (int i = 0; i < times->count; i++) total += times->frames[i];
    return total;
}

static double worst_us(const timings *times) {
    double worst = 0;
    for (int i = 0; i < times->count; i++) worst = fmax(worst, times->frames[i]);
    return worst;
}

int main(int argc, char **argv) {
    insist(argc == 1 || (argc == 2 && argv[1][0] != '-'), "usage: bench_frames [MAP]");
    scenario_set level = argc == 2 ? scenario_set_read(argv[1], TRIPS)
                                   : scenario_set_generate(SCENARIO_SET_CITY, CITY_SIDE, 0);
    if (argc == 1) scenario_set_pick_trips(&level, TRIPS, 0);
    scenario_set corridors = scenario_set_generate(SCENARIO_SET_MAZE, MAZE_SIDE, 1);
    scenario_set_pick_trips(&corridors, TRIPS, 0);
    static stage city, maze;
    set_stage(&city, level, true);
    set_stage(&maze, corridors, false);

    static timings times[WORKLOAD_COUNT];
    for (int run = 0; run < RUNS; run++)
        for (int i = 0; i < WORKLOAD_COUNT; i++)
            run_workload(WORKLOADS[i].flags & IN_MAZE ? &maze : &city, &WORKLOADS[i], &times[i]);

    printf("The budget is %d, and each frame's time is the least of %d identical runs.\n\n"
           "| requests | map | us each | mean frame | worst frame | worst / plain mean |\n"
           "|---|---|--:|--:|--:|--:|\n",
           FRAME_BUDGET, RUNS);
    double plain_mean = total_us(&times[0]) / times[0].count;
    for (int i = 0; i < WORKLOAD_COUNT; i++) {
        const workload *load = &WORKLOADS[i];
        double total = total_us(&times[i]), worst = worst_us(&times[i]);
        printf("| %s | %s | %.0f | %.0f | %.0f | %.2f |\n", load->name,
               (load->flags & IN_MAZE ? &maze : &city)->level.name, total / load->requests,
               total / times[i].count, worst, worst / plain_mean);
    }
    strike(&city);
    strike(&maze);
    return 0;
}
