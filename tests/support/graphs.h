/* A waypoint graph for tests, with its table and a search of exactly the size that it asks for. */
#ifndef WEND_TESTS_GRAPHS_H
#define WEND_TESTS_GRAPHS_H

#include "support/testing.h"

typedef struct test_graph {
    wend_graph *graph;
    wend_table *table; /* null if the graph is too large for one */
    wend_search *search;
    wend_path path;
    wend_report report;
} test_graph;

test_graph graph_of(const wend_graph_desc *desc);

/* Asks the table, refreshed, and then the search, and checks that they agree. The search's answer
 * is left in `path` and `report`. */
wend_status ask_both(test_graph *world, const wend_graph_query *query);

void free_test_graph(test_graph *world);

#endif
