/* The flood for flow fields without a filter or tile prices: see field/dijkstra.c. */
#ifndef WEND_FIELD_DIJKSTRA_H
#define WEND_FIELD_DIJKSTRA_H

#include "field/field.h"

/* The ring of buckets must span the most expensive goal segment or move. That is under 3 cells at
 * cost 255, and a bucket is at least 4,096 wide in integer costs, so it spans under 900 buckets. */
enum { WEND_FIELD_BUCKETS = 1024 };

typedef struct wend_bucket_page wend_bucket_page;

typedef struct wend_field_dijkstra {
    const wend_space *space;
    uint32_t *entries;
    int64_t cost_limit;
    int shift;                    /* an entry shifted right by this is its bucket */
    bool has_overflowed;          /* a cost did not fit an entry, or the pages ran out */
    wend_bucket_page *free_pages; /* a list of pages that can be used again */
    wend_bucket_page *unused_pages, *pages_end; /* the range of pages that were never used */
    int pages_in_use;
    unsigned current; /* the bucket that is being emptied */
    /* Moves that are tried whatever canonical ordering says. That ordering counts on moves that
     * other nodes have yet to make, so after an edit this has to be all of them. */
    unsigned unpruned_moves;
    wend_bucket_page *buckets[WEND_FIELD_BUCKETS];
} wend_field_dijkstra;

/* Starts a flood, which keeps its open list in the search's arena. No terrain may be or become
 * cheaper than `min_cost`. */
void wend_dijkstra_begin(wend_field_dijkstra *dijkstra, const wend_space *space, uint32_t *entries,
                         wend_search *search, int min_cost, int64_t cost_limit);

/* The entries in the field's box must have been cleared to all ones. */
void wend_dijkstra_add_source(wend_field_dijkstra *dijkstra, wend_cell node, int64_t cost);

/* Floods until `work`, which it adds to, reaches `work_limit`. Returns true once the flood is over.
 * If it has overflowed, the entries are then invalid. */
bool wend_dijkstra_run(wend_field_dijkstra *dijkstra, int64_t work_limit, int64_t *work);

#endif
