/* Disjoint sets (union-find) with path halving. Source: Tarjan and van Leeuwen, "Worst-case
 * analysis of set union algorithms", Journal of the ACM 31(2), 1984.
 *
 * The caller owns the array of parents, and starts each element as its own parent. */
#ifndef WEND_BASE_UNION_FIND_H
#define WEND_BASE_UNION_FIND_H

#include "base/arithmetic.h"

#include <stdint.h>

/* Returns the root, which is the element that represents this element's set. */
static inline uint32_t wend_root_of(uint32_t *parents, uint32_t element) {
    while (parents[element] != element) element = parents[element] = parents[parents[element]];
    return element;
}

/* Merges the sets of two elements. The lower root stays, so no element is lower than its parent. */
static inline void wend_merge_sets(uint32_t *parents, uint32_t a, uint32_t b) {
    a = wend_root_of(parents, a);
    b = wend_root_of(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

#endif
