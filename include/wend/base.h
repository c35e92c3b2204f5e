/** @file
 * Versions, statuses, positions and allocators: what every other header builds on.
 *
 * Rules for the whole API:
 * - Arguments come as objects, options, inputs, outputs. A pointer may be null only where that is
 *   said; otherwise the call gives ::WEND_BAD_ARGUMENT, or a zero result if it has no status.
 * - Positions and lengths are in world units. NaN and infinities are refused.
 * - Only functions that make an object allocate. A failed call changes no object.
 * - Any number of threads may use an object through `const` pointers at once.
 */
#ifndef WEND_BASE_H
#define WEND_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WEND_VERSION_MAJOR 1 /**< Changes when the API breaks. */
#define WEND_VERSION_MINOR 0 /**< Changes when the API grows. */
#define WEND_VERSION_PATCH 0 /**< Changes with fixes alone. */
/** The headers' version as one number, to compare with wend_version(). */
#define WEND_VERSION (WEND_VERSION_MAJOR * 10000 + WEND_VERSION_MINOR * 100 + WEND_VERSION_PATCH)

/** The first field of every options struct, set by its `wend_default_*` function. It lets the
 * library refuse a struct that was never initialised, or that comes from other headers. */
#define WEND_TAG (0x57450000u + WEND_VERSION_MAJOR * 256u + WEND_VERSION_MINOR)

/** @cond */
#if defined(WEND_SHARED) && defined(_WIN32) && defined(WEND_BUILDING)
#define WEND_API __declspec(dllexport)
#elif defined(WEND_SHARED) && defined(_WIN32)
#define WEND_API __declspec(dllimport)
#elif defined(WEND_SHARED) && defined(__GNUC__)
#define WEND_API __attribute__((visibility("default")))
#else
#define WEND_API
#endif

#ifdef __cplusplus
#define WEND_BEGIN_C extern "C" {
#define WEND_END_C }
#define WEND_ZERO                                                                                  \
    {}
#else
#define WEND_BEGIN_C
#define WEND_END_C
#define WEND_ZERO                                                                                  \
    { 0 }
#endif
/** @endcond */

WEND_BEGIN_C

/** How a call ended. Only ::WEND_OK is success. New values are added at the end. */
typedef enum wend_status {
    WEND_OK = 0,           /**< Done as asked. */
    WEND_PARTIAL,          /**< There is a path, but to the nearest point in place of the goal. */
    WEND_IN_PROGRESS,      /**< The work budget ran out: call again. */
    WEND_UNREACHABLE,      /**< No path joins the ends. */
    WEND_START_BLOCKED,    /**< The agent does not fit at the start. */
    WEND_GOAL_BLOCKED,     /**< The agent does not fit at the goal. */
    WEND_PATH_BLOCKED,     /**< The agent cannot walk the given path. */
    WEND_SHORT_BUFFER,     /**< The output does not fit. The call gives the size that would. */
    WEND_POOL_EXHAUSTED,   /**< Memory fixed at creation is too small for this job. */
    WEND_OUT_OF_MEMORY,    /**< The allocator returned null. */
    WEND_BAD_ARGUMENT,     /**< A null pointer, NaN, or a value out of range. */
    WEND_NOT_INITIALISED,  /**< Options that did not come from their `wend_default_*` function. */
    WEND_VERSION_MISMATCH, /**< Headers or saved data of a version that this library is not. */
    WEND_TOO_LARGE,        /**< A size or coordinate past the library's limits. */
    WEND_BAD_DATA,         /**< Text, polygons or saved data that are malformed or damaged. */
    WEND_WRONG_WORLD,      /**< An accelerator or saved data made for another space or graph. */
    WEND_STALE,            /**< The world was edited after this was computed. */
    WEND_BAD_HANDLE,       /**< No such request or search is under way. */
    WEND_TABLE_TOO_LARGE   /**< The graph is past a lookup table's limit: give it landmarks. */
} wend_status;

/** A position or direction, laid out like an engine's own two-float vector. */
typedef struct wend_vec2 {
    float x; /**< Along a grid's rows. */
    float y; /**< Across a grid's rows. */
} wend_vec2;

/** An axis-aligned rectangle in world units. */
typedef struct wend_rect {
    wend_vec2 min; /**< The corner with the lowest x and y. */
    wend_vec2 max; /**< The corner with the highest x and y. */
} wend_rect;

/** Where an object gets its memory. Leave both functions null for `malloc` and `free`. */
typedef struct wend_allocator {
    /** Returns `size` bytes at a multiple of `alignment` (a power of two), or null. */
    void *(*allocate)(void *context, size_t size, size_t alignment);
    /** Takes back a block, with the size that it was asked for. */
    void (*release)(void *context, void *block, size_t size);
    void *context; /**< Passed to both. It must outlive the object. */
} wend_allocator;

/** A work budget that never runs out. Budgets count work, about one node a unit, and never time,
 * so that all machines stop at the same place. */
#define WEND_UNLIMITED INT64_MAX

/** The version of the linked library, in the form of ::WEND_VERSION. */
WEND_API int wend_version(void);

/** A short English text for a status. Never null. */
WEND_API const char *wend_status_text(wend_status status);

WEND_END_C

#endif
