/** @file
 * Lookup tables: the cost between every two waypoints of a small graph, worked out in advance. A
 * table takes 8 bytes a pair, and time that grows with the cube of the waypoints.
 *
 * Opening or closing an edge makes a table stale. It then answers ::WEND_STALE until refreshed.
 */
#ifndef WEND_TABLE_H
#define WEND_TABLE_H

#include "wend/graph.h"

WEND_BEGIN_C

/** The most waypoints in a table. For larger graphs, set wend_graph_desc::landmark_count. */
#define WEND_MAX_TABLE_WAYPOINTS 1024

/** The costs between all waypoints of a graph. */
typedef struct wend_table wend_table;

/** Builds a table. It may be destroyed after its graph, but not otherwise used. `allocator` may be
 * null. ::WEND_TABLE_TOO_LARGE if the graph has over ::WEND_MAX_TABLE_WAYPOINTS. */
WEND_API wend_status wend_table_create(const wend_graph *graph, const wend_allocator *allocator,
                                       wend_table **table);

/** Frees a table, or does nothing with null. */
WEND_API void wend_table_destroy(wend_table *table);

/** The bytes that a table holds. */
WEND_API size_t wend_table_bytes(const wend_table *table);

/** Would the table answer ::WEND_STALE? */
WEND_API bool wend_table_is_stale(const wend_table *table);

/** Works a stale table out again, for `budget` units (1 or more) or ::WEND_UNLIMITED.
 * ::WEND_IN_PROGRESS until done; an edit meanwhile makes it start over. No other thread may use the
 * table meanwhile. */
WEND_API wend_status wend_table_refresh(wend_table *table, int64_t budget);

/** Reads the cost from one waypoint to another. ::WEND_UNREACHABLE if there is no path. */
WEND_API wend_status wend_table_cost(const wend_table *table, int from, int to, double *cost);

/** As wend_graph_find_path() at weight 1, but with no search. After ::WEND_SHORT_BUFFER, call it
 * again. */
WEND_API wend_status wend_table_find_path(const wend_table *table, const wend_graph_query *query,
                                          wend_path *path, wend_report *report);

WEND_END_C

#endif
