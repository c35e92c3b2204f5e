/** @file
 * Ranges: every cell that can be reached within a cost, with its cost and its way back.
 *
 * A search holds its latest range until it is given another job. A range does not point at its
 * space, so edits leave it as it was found.
 */
#ifndef WEND_RANGE_H
#define WEND_RANGE_H

#include "wend/search.h"
#include "wend/space.h"

WEND_BEGIN_C

/** Where a unit stands, and what it may spend. */
typedef struct wend_range_query {
    uint32_t tag;              /**< ::WEND_TAG. */
    wend_vec2 start;           /**< Where the agent is. It joins the nodes as a path's does. */
    double max_cost;           /**< 0 or more. A cell at exactly this cost is in range. */
    const wend_filter *filter; /**< Optional. */
} wend_range_query;

/** What can be reached from `start` for `max_cost`. */
static inline wend_range_query wend_default_range_query(wend_vec2 start, double max_cost) {
    wend_range_query query = WEND_ZERO;
    query.tag = WEND_TAG;
    query.start = start;
    query.max_cost = max_cost;
    return query;
}

/** A cell in range. */
typedef struct wend_reach {
    wend_cell cell;     /**< The cell, or rather its node. */
    wend_cell previous; /**< One step back towards the start. The start's own cell names itself. */
    double cost;        /**< Of the cheapest path there. Under prices, a whole number is exact. */
} wend_reach;

/** Finds a range, in time that follows its size. `count` gets the number of its cells, and may be
 * null. ::WEND_START_BLOCKED leaves an empty range. ::WEND_POOL_EXHAUSTED means that the search has
 * fewer nodes than the space. */
WEND_API wend_status wend_range_find(wend_search *search, const wend_space *space,
                                     const wend_range_query *query, int *count);

/** Lists the cells in range, row by row. `count` gets their number, also with ::WEND_SHORT_BUFFER;
 * `cells` may be null if `capacity` is 0. Here and below, ::WEND_BAD_HANDLE means that the search
 * holds no range. */
WEND_API wend_status wend_range_list(const wend_search *search, wend_reach *cells, int capacity,
                                     int *count);

/** Looks one cell up. ::WEND_UNREACHABLE if it is out of range. `reach` may be null. */
WEND_API wend_status wend_range_at(const wend_search *search, wend_cell cell, wend_reach *reach);

/** Writes the raw path from the start to a cell's node, with no further search.
 * ::WEND_UNREACHABLE, with `path` empty, if the cell is out of range. */
WEND_API wend_status wend_range_path(const wend_search *search, wend_cell cell, wend_path *path);

WEND_END_C

#endif
