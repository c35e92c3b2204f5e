/* Each object is one block from its allocator, so making it either succeeds or leaves nothing. */
#ifndef WEND_BASE_MEMORY_H
#define WEND_BASE_MEMORY_H

#include "wend/base.h"

/* What an object keeps in order to give its block back. */
typedef struct wend_memory {
    wend_allocator allocator;
    void *block;
    size_t bytes;
} wend_memory;

/* Cuts a block into arrays. An object lays itself out twice with the same code: over a zeroed
 * layout, to measure, and again after wend_layout_allocate(), to get its pointers. */
typedef struct wend_layout {
    char *block;
    uint64_t bytes;
} wend_layout;

/* The next array, aligned to a cache line and not cleared. Null while measuring. */
void *wend_layout_take(wend_layout *layout, size_t count, size_t size);

/* Allocates what was measured, and rewinds the layout to the start of that block. */
wend_status wend_layout_allocate(wend_layout *layout, const wend_allocator *allocator,
                                 wend_memory *memory);

/* By value, since the record usually lies in the block. */
void wend_release(wend_memory memory);

#endif
