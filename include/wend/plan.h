/** @file
 * The whole pipeline in one call. The stages work in the search's scratch, so the caller sizes only
 * the buffer for the result.
 */
#ifndef WEND_PLAN_H
#define WEND_PLAN_H

#include "wend/find.h"
#include "wend/shape.h"

WEND_BEGIN_C

/** Finds a path and shapes it: wend_find_path(), then wend_search_shape() over the space's probe
 * with the query's filter. The statuses are those of the two. `curve` and `report` may be null.
 * The report is the search's, so its cost is that of the raw path. Curves run at any angle, also on
 * a four-way space: a game that moves by tiles wants wend_find_path(). */
WEND_API wend_status wend_plan(wend_search *search, const wend_space *space,
                               const wend_query *query, const wend_style *style, wend_path *curve,
                               wend_report *report);

/** Shapes the path that a search last found, on a space, graph or mesh, at once or in slices:
 * wend_simplify(), then wend_tighten() and wend_smooth() as the style says. Another call starts
 * again from the raw path.
 *
 * It returns ::WEND_OK or ::WEND_PARTIAL as the search did. From then on wend_search_path() gives
 * the curve, which is how to fetch it after ::WEND_SHORT_BUFFER or if `curve` is null.
 *
 * ::WEND_BAD_HANDLE if the search holds no path. ::WEND_POOL_EXHAUSTED if a stage has more points
 * than wend_search_desc::point_capacity; `curve` is then empty with that stage's size in `needed`,
 * and the search holds the raw path.
 *
 * Shaping does not mend a path: a leg that an edit has blocked since the search stays blocked. */
WEND_API wend_status wend_search_shape(wend_search *search, const wend_probe *probe,
                                       const wend_style *style, wend_path *curve);

WEND_END_C

#endif
