#include "base/memory.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

/* MSVC has no aligned_alloc, so align by hand and keep the offset in the byte before the block. */
static void *allocate_from_libc(size_t size) {
    unsigned char *raw = malloc(size + CACHE_LINE);
    if (!raw) return NULL;
    size_t offset = CACHE_LINE - (size_t)((uintptr_t)raw % CACHE_LINE);
    raw[offset - 1] = (unsigned char)offset;
    return raw + offset;
}

static void release_to_libc(unsigned char *block) {
    free(block - block[-1]);
}

void *wend_layout_take(wend_layout *layout, size_t count, size_t size) {
    void *array = layout->block ? layout->block + layout->bytes : NULL;
    layout->bytes += ((uint64_t)count * size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return array;
}

wend_status wend_layout_allocate(wend_layout *layout, const wend_allocator *allocator,
                                 wend_memory *memory) {
    if (!allocator->allocate != !allocator->release) return WEND_BAD_ARGUMENT;
    if (layout->bytes > PTRDIFF_MAX - CACHE_LINE) return WEND_OUT_OF_MEMORY;
    size_t bytes = (size_t)layout->bytes;
    void *block = allocator->allocate ? allocator->allocate(allocator->context, bytes, CACHE_LINE)
                                      : allocate_from_libc(bytes);
    if (!block) return WEND_OUT_OF_MEMORY;
    *memory = (wend_memory){*allocator, block, bytes};
    *layout = (wend_layout){block, 0};
    return WEND_OK;
}

void wend_release(wend_memory memory) {
    if (memory.allocator.release)
        memory.allocator.release(memory.allocator.context, memory.block, memory.bytes);
    else
        release_to_libc(memory.block);
}
