/* Slow, obvious answers, from a space's terrain and agent alone. */
#ifndef WEND_TESTS_ORACLE_H
#define WEND_TESTS_ORACLE_H

#include "support/testing.h"

/* In cells, from a segment to the nearest wall; anything over `limit` cells may come as `limit`. */
double oracle_clearance(const wend_space *space, wend_vec2 a, wend_vec2 b, double limit);

/* The clearance promise, for the legs from point `first` on. Under a corner-cutting rule: that they
 * enter no wall. */
void assert_keeps_clearance(const wend_space *space, const wend_path *path, int first);

/* Once this line is clear of the wall that it starts in, if any, does it stay out of all walls? */
bool oracle_leaves_wall_once(const wend_space *space, wend_vec2 from, wend_vec2 to);

/* Length times terrain, in world units. */
double oracle_segment_cost(const wend_space *space, wend_vec2 a, wend_vec2 b);
double oracle_path_cost(const wend_space *space, const wend_path *path);

/* A space's nodes and moves as an explicit graph. Edits do not reach it. */
typedef struct oracle {
    int width, height;
    bool *usable;
    double (*moves)[9]; /* cost by 3 * (dy + 1) + dx + 1, or INFINITY */
} oracle;

/* `filter` may be null. */
oracle oracle_of(const wend_space *space, const wend_filter *filter);
void oracle_destroy(oracle *graph);

/* The cost from a node to each node, row by row, or INFINITY. The caller frees it. */
double *oracle_costs_from(const oracle *graph, wend_cell start);
double oracle_cost(const oracle *graph, wend_cell start, wend_cell goal);

#endif
