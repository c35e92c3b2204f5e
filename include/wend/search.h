/** @file
 * Searches: pooled memory for one search at a time, on any space, graph or mesh that fits it. Make
 * one for each thread.
 */
#ifndef WEND_SEARCH_H
#define WEND_SEARCH_H

#include "wend/path.h"

WEND_BEGIN_C

#define WEND_MAX_WEIGHT 1000 /**< The largest weight of a heuristic. */

/** The memory of one search. */
typedef struct wend_search wend_search;

/** How large a search is. */
typedef struct wend_search_desc {
    uint32_t tag;             /**< ::WEND_TAG. */
    int node_count;           /**< From wend_space_node_count() or its like, for the largest world.
                                   A search that fits its world never runs out of nodes. */
    int point_capacity;       /**< Scratch for wend_plan(): the most points of any stage, or 0 for
                                   none. The default, -1, is two a node up to 65,536, or one to 16
                                   nodes if that is more; and always from 4,096 to 2^20. */
    wend_allocator allocator; /**< For the search. */
} wend_search_desc;

/** A search for worlds of up to `node_count` nodes. */
static inline wend_search_desc wend_default_search_desc(int node_count) {
    wend_search_desc desc = WEND_ZERO;
    desc.tag = WEND_TAG;
    desc.node_count = node_count;
    desc.point_capacity = -1;
    return desc;
}

/** A way to search. */
typedef enum wend_method {
    WEND_METHOD_AUTO,      /**< The fastest that applies, judged from the map's content. */
    WEND_METHOD_ASTAR,     /**< A*, node by node. */
    WEND_METHOD_JUMP,      /**< Jump point search: the same cost, with far fewer nodes. */
    WEND_METHOD_HIERARCHY, /**< A coarse search, then refinement. Not optimal. */
    WEND_METHOD_TABLE      /**< Only in reports: no search, but a graph's lookup table. */
} wend_method;

/** What became of an accelerator in a query. */
typedef enum wend_use {
    WEND_USE_NONE,       /**< The query had none, or ended before it searched. */
    WEND_USE_USED,       /**< It guided the search. */
    WEND_USE_STALE,      /**< Passed over, because it needs a refresh after an edit. */
    WEND_USE_NOT_FITTING /**< Passed over, because the query's other options rule it out. */
} wend_use;

/** How a search went. */
typedef struct wend_report {
    double cost;        /**< Of the raw path, or 0 without one. */
    int64_t expanded;   /**< Nodes taken from the open list and expanded. */
    int64_t work;       /**< What the search has taken from its budgets. */
    wend_method method; /**< What ran. Never ::WEND_METHOD_AUTO. */
    wend_use landmarks; /**< What became of the landmarks. */
    wend_use hierarchy; /**< What became of the hierarchy. */
    int goal_index;     /**< Which of several goals the path leads to, or 0. */
    bool start_moved;   /**< The first leg leads out of a wall or its margin: it lacks clearance. */
    bool goal_moved;    /**< The path ends at the nearest reachable point, not at the goal. */
    bool outdated;      /**< Edits kept coming between slices. The path can be walked now, at this
                             cost, but a new search might cost less, or get where this did not. */
} wend_report;

/** Makes a search, of about 22 bytes a node and 40 a point. */
WEND_API wend_status wend_search_create(const wend_search_desc *desc, wend_search **search);

/** Frees a search, or does nothing with null. */
WEND_API void wend_search_destroy(wend_search *search);

/** The bytes that a search holds. */
WEND_API size_t wend_search_bytes(const wend_search *search);

/** Writes the path that the search last found again, as after ::WEND_SHORT_BUFFER. It returns what
 * that search would have. ::WEND_BAD_HANDLE if the search holds no path. */
WEND_API wend_status wend_search_path(const wend_search *search, wend_path *path);

WEND_END_C

#endif
