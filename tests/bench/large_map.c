/* Calls on a large empty map whose time must follow their input, and not the map's area. */
#include "clock.h"
#include "scenario_set.h"

#include <math.h>
#include <stdio.h>

enum { SIDE = 8192, REPEATS = 3, MAX_POINTS = 2 * SIDE };

/* Each time is the best of a few. The wall stands free, so it splits no region. */
static void time_diagonal_wall(wend_grid *grid, float length) {
    const wend_vec2 ends[] = {{100, 100}, {100 + length, 100 + length}};
    double stamping = INFINITY, erasing = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        double began = now_us();
        must(wend_grid_stamp_polygon(grid, ends, 2, WEND_WALL));
        double between = now_us();
        must(wend_grid_stamp_polygon(grid, ends, 2, WEND_FLOOR));
        stamping = fmin(stamping, between - began);
        erasing = fmin(erasing, now_us() - between);
    }
    printf("A diagonal wall of %.0f cells: %.2f ms to stamp, %.2f ms to erase\n", length,
           stamping / 1e3, erasing / 1e3);
}

static void time_measuring(wend_search *search, const wend_space *space, const char *name,
                           wend_vec2 start, wend_vec2 goal) {
    static wend_vec2 points[MAX_POINTS];
    wend_path curve = wend_path_buffer(points, MAX_POINTS);
    wend_query query = wend_default_query(start, goal);
    wend_style style = wend_default_style();
    wend_probe probe = wend_space_probe(space);
    wend_measures measures;
    double planning = INFINITY, measuring = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        double began = now_us();
        must(wend_plan(search, space, &query, &style, &curve, NULL));
        double between = now_us();
        must(wend_measure(&probe, &curve, &measures));
        planning = fmin(planning, between - began);
        measuring = fmin(measuring, now_us() - between);
    }
    printf("A curve %s, with clearance %.1f: %.2f ms to plan, %.2f ms to measure\n", name,
           measures.least_clearance, planning / 1e3, measuring / 1e3);
}

int main(void) {
    wend_grid_desc level = wend_default_grid_desc();
    level.width = level.height = SIDE;
    wend_agent agent = wend_default_agent();
    agent.radius = 0.4f;
    wend_search_desc pool = wend_default_search_desc(SIDE * SIDE);
    wend_grid *grid = NULL;
    wend_space *space = NULL;
    wend_search *search = NULL;
    must(wend_grid_create(&level, &grid));
    must(wend_inflate(grid, &agent, &space));
    must(wend_search_create(&pool, &search));

    for (int length = 512; length <= 4096; length *= 2) time_diagonal_wall(grid, (float)length);
    time_measuring(search, space, "between corners", (wend_vec2){1, 1}, (wend_vec2){8190, 8000});
    time_measuring(search, space, "from the middle", (wend_vec2){4096, 4096},
                   (wend_vec2){8190, 6000});
    time_measuring(search, space, "along an edge", (wend_vec2){2000, 2000},
                   (wend_vec2){6000, 2000});
    must(wend_grid_fill(grid, (wend_block){0, 4000, SIDE, 1}, WEND_WALL));
    time_measuring(search, space, "along a wall", (wend_vec2){200, 4100}, (wend_vec2){8000, 4100});
    wend_search_destroy(search);
    wend_space_destroy(space);
    wend_grid_destroy(grid);
    return 0;
}
