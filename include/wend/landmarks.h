/** @file
 * Landmarks: exact distances to a few nodes, which bound the distance between any two. They make
 * searches several times as fast, for 4 bytes a node each, and never change a path's cost.
 *
 * They stay in use while edits only close cells or raise costs. After any other edit, queries pass
 * them over until a refresh has finished.
 */
#ifndef WEND_LANDMARKS_H
#define WEND_LANDMARKS_H

#include "wend/find.h"

WEND_BEGIN_C

#define WEND_MAX_LANDMARKS 64 /**< The most landmarks in one set. */

/** How many landmarks there are, and where. */
typedef struct wend_landmarks_desc {
    uint32_t tag;               /**< ::WEND_TAG. */
    int count;                  /**< Default 16. Memory is taken for a multiple of 8. */
    const wend_vec2 *positions; /**< Optional: bases, gates. Each takes the nearest usable node. */
    int position_count;         /**< At most `count`. The rest are spread far apart, and every
                                     region gets a full set of its own. */
    wend_allocator allocator;   /**< For the landmarks. */
} wend_landmarks_desc;

/** Sixteen landmarks, placed automatically. */
static inline wend_landmarks_desc wend_default_landmarks_desc(void) {
    wend_landmarks_desc desc = WEND_ZERO;
    desc.tag = WEND_TAG;
    desc.count = 16;
    return desc;
}

/** Builds landmarks for a space, at about one flood of the map each. They may be destroyed after
 * the space, but not otherwise used. */
WEND_API wend_status wend_landmarks_create(const wend_space *space, const wend_landmarks_desc *desc,
                                           wend_landmarks **landmarks);

/** Frees landmarks, or does nothing with null. */
WEND_API void wend_landmarks_destroy(wend_landmarks *landmarks);

/** The bytes that landmarks hold, with the scratch for a refresh. */
WEND_API size_t wend_landmarks_bytes(const wend_landmarks *landmarks);

/** Would a query pass these landmarks over? */
WEND_API bool wend_landmarks_is_stale(const wend_landmarks *landmarks);

/** Catches up with the space's edits, for `budget` units of work or ::WEND_UNLIMITED.
 * ::WEND_IN_PROGRESS until done. The landmarks are stale meanwhile, and an edit that opens or
 * cheapens a cell makes the refresh start over. No other thread may search with them. */
WEND_API wend_status wend_landmarks_refresh(wend_landmarks *landmarks, int64_t budget);

/** Saves landmarks in a form that is the same on every platform. `size` gets the bytes needed, also
 * with ::WEND_SHORT_BUFFER; `data` may be null if `capacity` is 0. Stale landmarks are saved as
 * stale. ::WEND_IN_PROGRESS during a refresh: finish it first. */
WEND_API wend_status wend_landmarks_save(const wend_landmarks *landmarks, void *data,
                                         size_t capacity, size_t *size);

/** Loads saved landmarks, which then give the same paths as those that were saved. `allocator` may
 * be null. ::WEND_BAD_DATA if they are damaged, ::WEND_VERSION_MISMATCH if a later Wend wrote them,
 * and ::WEND_WRONG_WORLD unless the space's content is what it was when they were saved. */
WEND_API wend_status wend_landmarks_load(const wend_space *space, const wend_allocator *allocator,
                                         const void *data, size_t size, wend_landmarks **landmarks);

WEND_END_C

#endif
