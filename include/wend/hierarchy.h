/** @file
 * The hierarchy: for long trips over large maps with mixed costs, where jumps do not help.
 *
 * It cuts a space into clusters of 32 by 32 cells, and knows the costs between their entrances. A
 * query that has it in wend_query::hierarchy finds a route on that coarse graph, and refines it on
 * the grid. It finds a path whenever A* does, but **the path need not be optimal**. The query's
 * weight applies to the coarse graph; its heuristic and landmarks are not used.
 *
 * Queries pass it over, and say so in wend_report::hierarchy, after an edit until it is refreshed.
 * So they do with a filter, a target other than a point, tile prices, ::WEND_METHOD_ASTAR or
 * ::WEND_METHOD_JUMP, and on a grid of under about 64 by 64 cells or only a cell or two wide.
 */
#ifndef WEND_HIERARCHY_H
#define WEND_HIERARCHY_H

#include "wend/find.h"

WEND_BEGIN_C

/** Builds the hierarchy of a space. It may be destroyed after the space, but not otherwise used.
 * `allocator` may be null. */
WEND_API wend_status wend_hierarchy_create(const wend_space *space, const wend_allocator *allocator,
                                           wend_hierarchy **hierarchy);

/** Frees a hierarchy, or does nothing with null. */
WEND_API void wend_hierarchy_destroy(wend_hierarchy *hierarchy);

/** The bytes that a hierarchy holds, with the scratch for a refresh: under 4,000 a cluster whatever
 * the map shows, and 200,000 more. */
WEND_API size_t wend_hierarchy_bytes(const wend_hierarchy *hierarchy);

/** Would a query pass this hierarchy over because of an edit? */
WEND_API bool wend_hierarchy_is_stale(const wend_hierarchy *hierarchy);

/** Catches up with the space's edits, for `budget` units of work (1 or more, and past that by at
 * most one cluster) or ::WEND_UNLIMITED. ::WEND_IN_PROGRESS until it equals a new one.
 *
 * It first repairs the clusters that edits touched, which soon ends its being stale. The rest of
 * the work renews the coarse graph's landmarks; until then, queries are slower. No other thread may
 * search with it during the call. */
WEND_API wend_status wend_hierarchy_refresh(wend_hierarchy *hierarchy, int64_t budget);

WEND_END_C

#endif
