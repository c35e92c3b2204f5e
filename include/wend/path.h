/** @file
 * Paths: points in the caller's buffer, which every stage reads and writes.
 */
#ifndef WEND_PATH_H
#define WEND_PATH_H

#include "wend/base.h"

WEND_BEGIN_C

/** Flags of a ::wend_mark. */
enum {
    WEND_PINNED = 1, /**< No stage moves or drops this point: a door, a waypoint. */
    WEND_LINK = 2    /**< The leg that starts here is not walked: a ladder, a teleport. Every stage
                          keeps it as one leg, with both ends. */
};

/** What is known of a point besides its position. All zero is an ordinary point. */
typedef struct wend_mark {
    uint32_t flags; /**< ::WEND_PINNED, ::WEND_LINK, both or neither. */
    uint32_t id;    /**< The caller's name for the pin or link. */
    uint32_t place; /**< Which floor the point is on, where floors overlap. See ::wend_spot. */
} wend_mark;

/** A polyline. On ::WEND_SHORT_BUFFER a call sets `needed` and leaves the rest as it was, unless
 * its own description says otherwise. */
typedef struct wend_path {
    wend_vec2 *points; /**< Room for `capacity` points. May be null if that is 0. */
    wend_mark *marks;  /**< Null, or room for one mark a point. */
    int count;         /**< Points in use. */
    int capacity;      /**< Points that fit. */
    int needed;        /**< A capacity that is enough for the last call that wrote here. */
} wend_path;

/** An empty path over the caller's buffer, to be written by a stage. */
static inline wend_path wend_path_buffer(wend_vec2 *points, int capacity) {
    wend_path path = WEND_ZERO;
    path.points = points;
    path.capacity = capacity;
    return path;
}

/** A path of the caller's own `count` points, to be read by a stage. */
static inline wend_path wend_path_of(wend_vec2 *points, int count) {
    wend_path path = wend_path_buffer(points, count);
    path.count = count;
    return path;
}

WEND_END_C

#endif
