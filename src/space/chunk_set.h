/* A set of chunks, with one bit for each. An edit uses it to visit only the chunks near its cells,
 * which for a diagonal wall or a ring are far fewer than those in its bounding box. */
#ifndef WEND_SPACE_CHUNK_SET_H
#define WEND_SPACE_CHUNK_SET_H

#include "grid/grid.h"

typedef struct wend_chunk_set {
    uint64_t *words;     /* row by row */
    int stride;          /* the number of words in a row */
    wend_box last_added; /* in chunks; most cells of an edit add the same ones as the cell before */
} wend_chunk_set;

/* Returns an empty set for this many columns and rows of chunks. */
wend_chunk_set wend_chunk_set_take(wend_layout *layout, int columns, int rows);

/* Adds the chunks that a box of nodes overlaps. */
void wend_chunk_set_add(wend_chunk_set *set, wend_box nodes);

/* Empties a set whose chunks all overlap this box of nodes. */
void wend_chunk_set_clear(wend_chunk_set *set, wend_box nodes);

/* Visits the nodes of `within` that are in the set, as boxes that each cover a run of chunks in one
 * row. Returns false after the last one:
 *
 *     for (wend_box run = WEND_NO_BOX; wend_chunk_set_next(set, within, &run);)
 */
bool wend_chunk_set_next(const wend_chunk_set *set, wend_box within, wend_box *run);

#endif
