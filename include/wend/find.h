/** @file
 * Finding paths on a space, at once or in slices.
 *
 * A raw path starts and ends at the exact positions asked for. Each end joins the nearest node that
 * it can reach in a straight line, and the path has every node between them.
 */
#ifndef WEND_FIND_H
#define WEND_FIND_H

#include "wend/search.h"
#include "wend/space.h"

WEND_BEGIN_C

/** Distance tables that sharpen the heuristic. See landmarks.h. */
typedef struct wend_landmarks wend_landmarks;

/** A coarse graph over a space. See hierarchy.h. */
typedef struct wend_hierarchy wend_hierarchy;

/** The estimate of the cost still to go. Each is scaled by the cheapest terrain on the map. */
typedef enum wend_heuristic {
    WEND_HEURISTIC_OCTILE,    /**< Exact on open ground. Manhattan on a four-way space. */
    WEND_HEURISTIC_EUCLIDEAN, /**< The straight line: optimal too, but slower. */
    WEND_HEURISTIC_MANHATTAN  /**< Overestimates on an eight-way space, so is not optimal there. */
} wend_heuristic;

/** What a query is to reach. */
typedef enum wend_target {
    WEND_TARGET_POINT, /**< `goal`. */
    WEND_TARGET_ANY,   /**< Whichever of `goals` is cheapest to reach. */
    WEND_TARGET_AREA   /**< The cheapest node within `range` of `area`, walls between or not. */
} wend_target;

/** A question for a search. What it points at must last until the search ends. */
typedef struct wend_query {
    uint32_t tag;              /**< ::WEND_TAG. */
    wend_vec2 start;           /**< Where the agent is. */
    wend_vec2 goal;            /**< For ::WEND_TARGET_POINT. */
    wend_method method;        /**< Jumps give way to A* with a filter, prices or four-way moves. */
    wend_heuristic heuristic;  /**< Default ::WEND_HEURISTIC_OCTILE. */
    float weight;              /**< Of the heuristic. 0 is Dijkstra, 1 (the default) is optimal, and
                                    more gives at most this many times the optimal cost. */
    bool walk_out;             /**< Let a start in a wall or its margin leave it the short way,
                                    whatever the filter says. Set it under the corner-cutting rules
                                    too, where a unit can stand on a wall's corner. */
    bool nearest;              /**< If the target is blocked or cut off, go as near to it as can be
                                    reached, and return ::WEND_PARTIAL. */
    const wend_filter *filter; /**< Optional. */
    const wend_landmarks *landmarks; /**< Optional. */
    const wend_hierarchy *hierarchy; /**< Optional. With it, paths need not be optimal. */
    wend_target target;              /**< Default ::WEND_TARGET_POINT. */
    const wend_vec2 *goals;          /**< For ::WEND_TARGET_ANY. Blocked ones are passed over. */
    int goal_count;                  /**< How many, at least 1. */
    wend_rect area;                  /**< For ::WEND_TARGET_AREA: a building, say. */
    float range;                     /**< From the agent's centre to `area`. Default 0. To reach a
                                          solid building, allow the radius and a cell. */
} wend_query;

/** An optimal path from `start` to `goal`, by the fastest method. */
static inline wend_query wend_default_query(wend_vec2 start, wend_vec2 goal) {
    wend_query query = WEND_ZERO;
    query.tag = WEND_TAG;
    query.start = start;
    query.goal = goal;
    query.weight = 1;
    return query;
}

/** Finds a raw path. `report` may be null, and so may `path` to learn only the cost.
 *
 * There is a path after ::WEND_OK and ::WEND_PARTIAL. After ::WEND_SHORT_BUFFER, wend_search_path()
 * fetches it. ::WEND_UNREACHABLE, ::WEND_START_BLOCKED and ::WEND_GOAL_BLOCKED leave `path` empty.
 * ::WEND_POOL_EXHAUSTED means that the search has fewer nodes than the space. */
WEND_API wend_status wend_find_path(wend_search *search, const wend_space *space,
                                    const wend_query *query, wend_path *path, wend_report *report);

/** Begins a search in slices, in place of any that was under way. ::WEND_OK if the query is sound;
 * its answer comes from the calls below, and has the same bits for any size of slice.
 *
 * The grid may be edited between slices. The search then starts over, twice at most; after that it
 * carries on, checks its path against the map as it is, and sets wend_report::outdated. A filter
 * that changes its answers can break the path too: the third time, the answer is ::WEND_STALE.
 *
 * The space must last until the search is finished or cancelled. Beginning, and starting over, take
 * time for each goal or node in range, and for finding the nearest point, whatever the budget. */
WEND_API wend_status wend_find_begin(wend_search *search, const wend_space *space,
                                     const wend_query *query);

/** Works for `budget` units (1 or more), and past that by at most one bounded expansion.
 * ::WEND_IN_PROGRESS until the answer is ready, then ::WEND_OK. `spent` may be null. */
WEND_API wend_status wend_find_step(wend_search *search, int64_t budget, int64_t *spent);

/** Gives the answer, as wend_find_path() does, and ends the search. ::WEND_IN_PROGRESS if it needs
 * more steps, which can also follow from an edit since the last one. */
WEND_API wend_status wend_find_finish(wend_search *search, wend_path *path, wend_report *report);

/** Drops the search that is under way, if any. */
WEND_API void wend_find_cancel(wend_search *search);

/** Has the latest search on `space` expanded this node? For debug views. */
WEND_API bool wend_find_has_expanded(const wend_search *search, const wend_space *space,
                                     wend_cell node);

WEND_END_C

#endif
