/** @file
 * The tower-defence question: would building here seal the last route?
 */
#ifndef WEND_CUT_H
#define WEND_CUT_H

#include "wend/search.h"
#include "wend/space.h"

WEND_BEGIN_C

/** Would `start` be cut off from `goal` if these cells were impassable? `is_cut` gets the opposite
 * of what wend_space_is_reachable() would say after that edit, so it is also true if they are cut
 * off already, or if the cells would leave no room at either.
 *
 * Nothing is edited: the search is the scratch, and loses what it held. The time follows the way
 * round the cells, or the smaller side of the cut, and not the distance between the ends.
 *
 * `cells` may repeat, and be null if `count` is 0. ::WEND_BAD_ARGUMENT if one is outside the grid.
 * ::WEND_POOL_EXHAUSTED if the search has fewer nodes than the space. */
WEND_API wend_status wend_space_would_cut(wend_search *search, const wend_space *space,
                                          const wend_cell *cells, int count, wend_vec2 start,
                                          wend_vec2 goal, bool *is_cut);

WEND_END_C

#endif
