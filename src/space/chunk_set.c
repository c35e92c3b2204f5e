#include "space/chunk_set.h"

#include "space/bit_plane.h"
#include "space/regions.h"

#include <string.h>

wend_chunk_set wend_chunk_set_take(wend_layout *layout, int columns, int rows) {
    wend_chunk_set set = {.stride = wend_words_for(columns), .last_added = WEND_NO_BOX};
    size_t count = (size_t)set.stride * (size_t)rows;
    set.words = wend_layout_take(layout, count, sizeof *set.words);
    if (set.words) memset(set.words, 0, count * sizeof *set.words);
    return set;
}

void wend_chunk_set_add(wend_chunk_set *set, wend_box nodes) {
    wend_box chunks = wend_chunks_of(nodes);
    if (memcmp(&chunks, &set->last_added, sizeof chunks) == 0) return;
    set->last_added = chunks;
    for (int row = chunks.y0; row <= chunks.y1; row++)
        for (int word = chunks.x0 / 64; word <= chunks.x1 / 64; word++)
            set->words[row * set->stride + word] |= wend_span_mask(word, chunks.x0, chunks.x1);
}

void wend_chunk_set_clear(wend_chunk_set *set, wend_box nodes) {
    wend_box chunks = wend_chunks_of(nodes);
    set->last_added = WEND_NO_BOX;
    memset(set->words + chunks.y0 * set->stride, 0,
           (size_t)((chunks.y1 - chunks.y0 + 1) * set->stride) * sizeof *set->words);
}

/* Returns the first column from `first` to `last` whose bit equals `is_member`, or else last +
 * 1. */
static int find_chunk_in_row(const uint64_t *row, int first, int last, bool is_member) {
    for (int word = first / 64; first <= last && word <= last / 64; word++) {
        uint64_t bits = (is_member ? row[word] : ~row[word]) & wend_span_mask(word, first, last);
        if (bits) return word * 64 + wend_lowest_bit(bits);
    }
    return last + 1;
}

bool wend_chunk_set_next(const wend_chunk_set *set, wend_box within, wend_box *run) {
    wend_box chunks = wend_chunks_of(within);
    bool is_first = wend_box_is_empty(*run);
    int row = is_first ? chunks.y0 : run->y0 / WEND_CHUNK_SIDE;
    int column = is_first ? chunks.x0 : run->x1 / WEND_CHUNK_SIDE + 1;
    for (; row <= chunks.y1; row++, column = chunks.x0) {
        const uint64_t *words = set->words + row * set->stride;
        column = find_chunk_in_row(words, column, chunks.x1, true);
        if (column > chunks.x1) continue;
        int end = find_chunk_in_row(words, column, chunks.x1, false);
        *run = (wend_box){wend_max(column * WEND_CHUNK_SIDE, within.x0),
                          wend_max(row * WEND_CHUNK_SIDE, within.y0),
                          wend_min(end * WEND_CHUNK_SIDE - 1, within.x1),
                          wend_min((row + 1) * WEND_CHUNK_SIDE - 1, within.y1)};
        return true;
    }
    return false;
}
