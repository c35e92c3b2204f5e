/* Checks of the arguments that many public functions share. */
#ifndef WEND_BASE_CHECK_H
#define WEND_BASE_CHECK_H

#include "wend/path.h"
#include "wend/probe.h"

/* Returns from the calling function unless the status is WEND_OK. */
#define WEND_TRY(call)                                                                             \
    do {                                                                                           \
        wend_status tried = (call);                                                                \
        if (tried != WEND_OK) return tried;                                                        \
    } while (0)

/* Any options struct: not null, and tagged by these headers. */
static inline wend_status wend_check_options(const void *options) {
    if (!options) return WEND_BAD_ARGUMENT;
    uint32_t tag = *(const uint32_t *)options;
    if (tag == WEND_TAG) return WEND_OK;
    return tag >> 16 == WEND_TAG >> 16 ? WEND_VERSION_MISMATCH : WEND_NOT_INITIALISED;
}

wend_status wend_check_probe(const wend_probe *probe);

/* A path to be read: all its points are there and finite. */
wend_status wend_check_input(const wend_path *path);

/* A path to be written. */
wend_status wend_check_output(const wend_path *path);

/* Notes that `count` points are needed, and says whether they fit. */
static inline wend_status wend_reserve(wend_path *path, int count) {
    path->needed = count;
    return count <= path->capacity ? WEND_OK : WEND_SHORT_BUFFER;
}

#endif
