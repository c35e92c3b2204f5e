/* Does a budget bound the frame? This runs the queue on each kind of request that takes work
 * besides the search, and compares its worst frame with the mean frame of plain requests.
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
enum { RUNS = 5, FRAME_BUDGET = 20000, MAX_FRAMES = 4000, MAX_POINTS = 1 << 18 };

typedef struct stage {
    scenario_set level;
    wend_grid *grid;
    wend_space *space;
    wend_queue *queue;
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
    rng r = {1};
    for (int i = 0; i < GOALS; i++) {
        set->goals[i] = random_position(set, &r, true);
        set->goals[i].x += (float)(i % 2) / 16; /* half are off their nodes, which is slower */
    }
}

static void strike(stage *set) {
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

typedef struct workload {
    const char *name;
    void (*change)(const stage *set, rng *r, request *ask);
    int requests;
    bool is_in_maze, is_edited;
} workload;

static const workload WORKLOADS[] = {
    {"plain", .requests = 500},
    {"an area of 100 by 100 cells", to_an_area, .requests = 200},
    {"`nearest`, from a pen", from_the_pen, .requests = 300},
    {"`nearest`, to a wall", to_a_wall, .requests = 300},
    {"10,000 goals", to_many_goals, .requests = 40},
    {"10,000 goals, and an edit each frame", to_many_goals, .requests = 10, .is_edited = true},
    {"`walk_out`, from inside a building", from_a_wall, .requests = 1000},
    {"a filter", with_a_filter, .requests = 6},
    {"A*, with a weight of 1.5", with_a_weight, .requests = 100},
    {"`tighten`", tightened, .requests = 10, .is_in_maze = true}};

enum { WORKLOAD_COUNT = sizeof WORKLOADS / sizeof *WORKLOADS };

/* ---- Timing ---- */

typedef struct timings {
    int count;
    double frames[MAX_FRAMES];
} timings;

static void submit_requests(const stage *set, const workload *load) {
    rng r = {2};
    for (int i = 0; i < load->requests; i++) {
        request ask = {trip_query(set->level.trips[i * 37 % set->level.trip_count]),
                       wend_default_style()};
        if (load->change) load->change(set, &r, &ask);
        must(wend_queue_submit(set->queue, set->space, &ask.query, &ask.style, 0, NULL));
    }
}

/* A frame is an update, and taking every curve that it finished. */
static void run_frame(wend_queue *queue) {
    static wend_vec2 points[MAX_POINTS];
    wend_path curve = wend_path_buffer(points, MAX_POINTS);
    wend_queue_update(queue, FRAME_BUDGET, NULL);
    for (wend_ticket ticket; (ticket = wend_queue_next(queue, NULL)) != WEND_NO_TICKET;)
        insist(wend_queue_take(queue, ticket, &curve, NULL) <= WEND_GOAL_BLOCKED,
               "a request ended in an error");
}

static void run_workload(const stage *set, const workload *load, timings *least) {
    submit_requests(set, load);
    int count = 0;
    for (; wend_queue_count(set->queue); count++) {
        insist(count < MAX_FRAMES, "the queue takes too many frames");
        double began = now_us();
        run_frame(set->queue);
        double took = now_us() - began;
        least->frames[count] = least->count ? fmin(least->frames[count], took) : took;
        if (!load->is_edited) continue;
        must(wend_grid_set(set->grid, (wend_cell){0, 0}, WEND_WALL));
        must(wend_grid_set(set->grid, (wend_cell){0, 0}, WEND_FLOOR));
    }
    insist(!least->count || count == least->count, "the queue does not repeat itself");
    least->count = count;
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
            run_workload(WORKLOADS[i].is_in_maze ? &maze : &city, &WORKLOADS[i], &times[i]);

    printf("The budget is %d, and each frame's time is the least of %d identical runs.\n\n"
           "| requests | map | us each | mean frame | worst frame | worst / plain mean |\n"
           "|---|---|--:|--:|--:|--:|\n",
           FRAME_BUDGET, RUNS);
    double plain_mean = total_us(&times[0]) / times[0].count;
    for (int i = 0; i < WORKLOAD_COUNT; i++) {
        const workload *load = &WORKLOADS[i];
        double total = total_us(&times[i]), worst = worst_us(&times[i]);
        printf("| %s | %s | %.0f | %.0f | %.0f | %.2f |\n", load->name,
               (load->is_in_maze ? &maze : &city)->level.name, total / load->requests,
               total / times[i].count, worst, worst / plain_mean);
    }
    strike(&city);
    strike(&maze);
    return 0;
}
