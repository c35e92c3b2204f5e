/** @file
 * Search, simplification and smoothing in one call. The intermediate paths are stored in the
 * search's scratch memory, so you only need a buffer for the final curve.
 */
#ifndef WEND_PLAN_H
#define WEND_PLAN_H

#include "wend/find.h"
#include "wend/shape.h"

WEND_BEGIN_C

/** Finds a path and shapes it. This calls wend_find_path(), and then wend_search_shape() with the
 * space's probe and the query's filter. It returns the statuses of those two functions. `curve` and
 * `report` may be null. The report describes the search, so its cost is that of the raw path.
 *
 * Curves run at any angle, even on a four-way space. If units move from tile to tile, use
 * wend_find_path() instead. */
WEND_API wend_status wend_plan(wend_search *search, const wend_space *space,
                               const wend_query *query, const wend_style *style, wend_path *curve,
                               wend_report *report);

/** Shapes the path that a search last found. The search may have been on a space, graph or mesh,
 * and may have been time-sliced. This runs wend_simplify(), and then those of wend_straighten(),
 * wend_tighten(), wend_add_margin(), wend_smooth() and wend_join_headings() that the style asks
 * for. Each call starts again from the raw path.
 *
 * On success it returns the search's status, ::WEND_OK or ::WEND_PARTIAL. After that,
 * wend_search_path() returns the curve. Use it to fetch the curve after ::WEND_SHORT_BUFFER, or if
 * `curve` was null.
 *
 * Returns ::WEND_BAD_HANDLE if the search holds no path. Returns ::WEND_POOL_EXHAUSTED if a stage
 * needs more points than wend_search_desc::point_capacity. In that case `curve` is empty, its
 * `needed` is the size of that stage, and the search still holds the raw path. ::WEND_TOO_LARGE is
 * as for wend_smooth().
 *
 * Shaping does not repair a path. If an edit has blocked a segment since the search, that segment
 * stays blocked. */
WEND_API wend_status wend_search_shape(wend_search *search, const wend_probe *probe,
                                       const wend_style *style, wend_path *curve);

WEND_END_C

#endif
