/* How far from optimal the hierarchy's paths get:   bench_hierarchy [MAP...]
 *
 * For short and long trips on each map, it gives the mean and worst cost over the optimum, and the
 * mean time beside that of the grid search. */
#include "clock.h"
#include "scenario_set.h"
#include "support/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The worst trips are those just too long for the grid search, so most are drawn from there. */
enum { SIDE = 512, TRIPS = 1000, SHORT_TRIP = 96, MEDIUM_TRIP = 160 };

typedef struct course {
    wend_space *space;
    wend_search *search;
    wend_hierarchy *hierarchy;
} course;

/* Both ends are on the cheapest ground, where a detour matters most. */
static bool is_on_floor(const course *on, wend_cell cell) {
    return wend_grid_terrain(wend_space_grid(on->space), cell) == WEND_FLOOR;
}

static void run_trips(const course *on, const scenario_set *level, int shortest, int longest) {
    rng r = {1};
    double mean = 0, worst = 0, us[2] = {0, 0};
    for (int done = 0; done < TRIPS;) {
        trip item = {{random_int(&r, 0, level->width - 1), 0}, {0, 0}, 0};
        item.start.y = random_int(&r, 0, level->height - 1);
        int dx = random_int(&r, -longest, longest), dy = random_int(&r, -longest, longest);
        item.goal = (wend_cell){item.start.x + dx, item.start.y + dy};
        wend_query query = trip_query(item);
        if ((abs(dx) < shortest && abs(dy) < shortest) || !is_on_floor(on, item.start) ||
            !is_on_floor(on, item.goal) ||
            !wend_space_is_reachable(on->space, query.start, query.goal))
            continue;
        wend_report reports[2];
        for (int i = 0; i < 2; i++) {
            int which = (i + done) % 2; /* the second finds the map in the cache */
            query.hierarchy = which ? on->hierarchy : NULL;
            double began = now_us();
            must(wend_find_path(on->search, on->space, &query, NULL, &reports[which]));
            us[which] += (now_us() - began) / TRIPS;
        }
        insist(reports[1].hierarchy == WEND_USE_USED, "the hierarchy was not used");
        mean += reports[1].cost / reports[0].cost / TRIPS;
        worst = fmax(worst, reports[1].cost / reports[0].cost);
        done++;
    }
    printf("| %s | %d to %d | %.3f | %.3f | %.0f | %.0f |\n", level->name, shortest, longest, mean,
           worst, us[1], us[0]);
}

static void run_map(scenario_set level) {
    wend_grid *grid = scenario_set_grid(&level);
    wend_agent agent = wend_default_agent();
    wend_search_desc pool = wend_default_search_desc(level.width * level.height);
    course on;
    must(wend_inflate(grid, &agent, &on.space));
    must(wend_search_create(&pool, &on.search));
    must(wend_hierarchy_create(on.space, NULL, &on.hierarchy));
    run_trips(&on, &level, 1, SHORT_TRIP);
    run_trips(&on, &level, SHORT_TRIP + 1, MEDIUM_TRIP);
    wend_hierarchy_destroy(on.hierarchy);
    wend_search_destroy(on.search);
    wend_space_destroy(on.space);
    wend_grid_destroy(grid);
    scenario_set_free(&level);
}

/* Straight roads of cost 1, one cell wide, at random angles through ground of another cost. */
static scenario_set with_roads(int count, uint8_t ground) {
    scenario_set level = scenario_set_generate(SCENARIO_SET_NOISE, SIDE, 0);
    memset(level.terrain, ground, (size_t)SIDE * SIDE);
    wend_grid *grid = scenario_set_grid(&level);
    rng r = {2};
    for (int road = 0; road < count; road++) {
        wend_vec2 ends[2];
        for (int i = 0; i < 2; i++) {
            ends[i].x = (float)random_int(&r, 0, SIDE);
            ends[i].y = (float)random_int(&r, 0, SIDE);
        }
        must(wend_grid_stamp_polygon(grid, ends, 2, WEND_FLOOR));
    }
    memcpy(level.terrain, wend_grid_describe(grid).terrain, (size_t)SIDE * SIDE);
    wend_grid_destroy(grid);
    (void)snprintf(level.name, sizeof level.name, "%d roads in ground of %d", count, ground);
    return level;
}

/* Made to be bad: roads that weave across the clusters' borders more often than those have
 * entrances. */
static scenario_set with_weaving_roads(void) {
    scenario_set level = with_roads(0, 255);
    for (int border = 32; border < SIDE; border += 32)
        for (int along = 0; along < SIDE; along++) {
            int across = border - 1 + abs(along % 4 - 2);
            level.terrain[across * SIDE + along] = level.terrain[along * SIDE + across] =
                WEND_FLOOR;
        }
    (void)snprintf(level.name, sizeof level.name, "weaving roads in ground of 255");
    return level;
}

int main(int argc, char **argv) {
    insist(argc == 1 || argv[1][0] != '-', "usage: bench_hierarchy [MAP...]");
    puts("| map | cells apart | mean cost | worst cost | hierarchy (us) | grid (us) |\n"
         "|---|---|--:|--:|--:|--:|");
    for (int i = 1; i < argc; i++) run_map(scenario_set_read(argv[i], 1));
    scenario_set city = scenario_set_generate(SCENARIO_SET_CITY, SIDE, 0);
    scenario_set_add_patches(&city, 1);
    run_map(city);
    run_map(with_roads(60, 20));
    run_map(with_roads(200, 20));
    run_map(with_roads(200, 255));
    run_map(with_weaving_roads());
    return 0;
}
