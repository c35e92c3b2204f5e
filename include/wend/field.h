/** @file
 * Flow fields: the way to the cheapest of some goals from everywhere, for any number of units.
 *
 * A unit that keeps to a field's directions keeps its clearance, obeys the filter, and arrives. It
 * moves along the space's nodes, so its course is that of a raw path, less the tips of its corners.
 */
#ifndef WEND_FIELD_H
#define WEND_FIELD_H

#include "wend/search.h"
#include "wend/space.h"

#include <float.h>

WEND_BEGIN_C

#define WEND_MAX_FIELD_GOALS 16777216 /**< The most goals of a field: 2^24. */

/** A direction and a remaining cost for each node of a space, in 4 bytes. */
typedef struct wend_field wend_field;

/** How large a field is. */
typedef struct wend_field_desc {
    uint32_t tag;             /**< ::WEND_TAG. */
    int goal_capacity;        /**< The most goals at a time. Default 64. */
    wend_allocator allocator; /**< For the field. */
} wend_field_desc;

/** A field for up to 64 goals. */
static inline wend_field_desc wend_default_field_desc(void) {
    wend_field_desc desc = WEND_ZERO;
    desc.tag = WEND_TAG;
    desc.goal_capacity = 64;
    return desc;
}

/** Where a field is to lead. The field keeps none of these pointers. */
typedef struct wend_field_query {
    uint32_t tag;              /**< ::WEND_TAG. */
    int goal_count;            /**< How many goals, at least 1. */
    const wend_vec2 *goals;    /**< Blocked ones are passed over. Of several on one node, the
                                    nearest to it stands for all. */
    const wend_filter *filter; /**< Optional. */
    double max_cost;           /**< Leave out what is dearer than this, and save its time. Default
                                    `DBL_MAX`. */
    bool walk_out;             /**< Lead a unit in a wall or its margin out the short way. */
} wend_field_query;

/** The whole space, towards whichever of `goals` is cheapest to reach. */
static inline wend_field_query wend_default_field_query(const wend_vec2 *goals, int goal_count) {
    wend_field_query query = WEND_ZERO;
    query.tag = WEND_TAG;
    query.goals = goals;
    query.goal_count = goal_count;
    query.max_cost = DBL_MAX;
    return query;
}

/** What a field says at one position. */
typedef struct wend_flow {
    wend_vec2 direction;  /**< Of unit length, or zero where there is nowhere to go. */
    wend_vec2 target;     /**< How far that holds. Go no farther before asking again. */
    double cost;          /**< Still to pay. On a node it is the optimum, and between nodes an
                               estimate. If a field's costs pass 56,000 cells, or 16 million under
                               prices, each is rounded down by up to 2^-27 of the largest. */
    int goal_index;       /**< The goal that the position is exactly on, or -1. */
    bool lacks_clearance; /**< The way to `target` leads out of a wall or its margin. */
} wend_flow;

/** Makes a field, which is stale and leads nowhere until it is computed. It may be destroyed after
 * its space, but not otherwise used. */
WEND_API wend_status wend_field_create(const wend_space *space, const wend_field_desc *desc,
                                       wend_field **field);

/** Frees a field, or does nothing with null. */
WEND_API void wend_field_destroy(wend_field *field);

/** The bytes that a field holds. */
WEND_API size_t wend_field_bytes(const wend_field *field);

/** Fills a field, in one flood from all goals. The search is only scratch, and is free afterwards.
 * ::WEND_GOAL_BLOCKED, with the field as it was, if no goal can be reached from any node.
 * ::WEND_POOL_EXHAUSTED if the goals do not fit the field, or the space the search. */
WEND_API wend_status wend_field_compute(wend_field *field, wend_search *search,
                                        const wend_field_query *query);

/** Has the space been edited since the field was computed? */
WEND_API bool wend_field_is_stale(const wend_field *field);

/** Reads a field at any position. After ::WEND_START_BLOCKED and ::WEND_UNREACHABLE, `flow` has no
 * direction. A stale field gives ::WEND_STALE, with its old advice where that is still safe and no
 * direction elsewhere, so units can carry on until it is computed again. */
WEND_API wend_status wend_field_sample(const wend_field *field, wend_vec2 position,
                                       wend_flow *flow);

/** Moves a position along a field by a distance, 0 or more, turning on the way as often as needed.
 * ::WEND_OK once it is exactly on a goal, ::WEND_IN_PROGRESS before that, and otherwise as
 * wend_field_sample(). */
WEND_API wend_status wend_field_advance(const wend_field *field, double distance,
                                        wend_vec2 *position);

WEND_END_C

#endif
