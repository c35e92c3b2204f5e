/* Moving AI scenario files: a version line, then a query a line, as
 * bucket, map name, map width, map height, start x, start y, goal x, goal y, optimal cost. */
#ifndef WEND_READ_SCENARIO_H
#define WEND_READ_SCENARIO_H

#include "read/input.h"
#include "wend/grid.h"

typedef struct scenario {
    wend_cell start, goal;
    double cost;
} scenario;

typedef struct scenario_list {
    scenario *items;
    int count;
} scenario_list;

/* Each scenario must be for a map of this size. On failure these leave nothing to free. */
bool parse_scenarios(span bytes, int width, int height, scenario_list *list, problem *why);
bool read_scenarios(const char *path, int width, int height, scenario_list *list, problem *why);

void free_scenarios(scenario_list *list);

/* Is this the scenario's cost, as far as the rounding in published files can tell? */
bool is_optimal(const scenario *item, double cost);

#endif
