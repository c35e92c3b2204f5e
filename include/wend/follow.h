/** @file
 * Following a path, frame by frame.
 *
 * Distances count walked legs only: a link has no length. Each call takes the path that the cursor
 * was placed on, which must have a point, and takes time only for the legs that it passes.
 */
#ifndef WEND_FOLLOW_H
#define WEND_FOLLOW_H

#include "wend/path.h"
#include "wend/probe.h"

WEND_BEGIN_C

/** What lies before a cursor. */
typedef enum wend_progress {
    WEND_PROGRESS_WALKING, /**< More of the path. */
    WEND_PROGRESS_AT_LINK, /**< A link. The cursor waits for wend_cursor_cross(). */
    WEND_PROGRESS_ARRIVED  /**< Nothing: it is exactly on the last point. */
} wend_progress;

/** A position on a path, for the caller to read. It holds no pointer, so it can be copied and
 * saved. wend_cursor_seek() initialises it. */
typedef struct wend_cursor {
    uint32_t tag;           /**< ::WEND_TAG. */
    wend_progress progress; /**< What lies before it. */
    wend_vec2 position;     /**< Where it is. */
    wend_vec2 heading;      /**< The unit direction of its leg. At a link or the end, that of the
                                 last leg walked, or zero if there was none. */
    int leg;                /**< The index of the point where its leg starts, or of the last. */
    uint32_t link_id;       /**< The id of the link that it waits at, or else 0. */
    double offset;          /**< How far it is from point `leg`. */
    double distance;        /**< How far it is from the path's start. */
    double unspent;         /**< What a link or the end left over of the latest distance given. */
} wend_cursor;

/** Places a cursor at a distance from the start, 0 or more, passing links on the way. With 0 this
 * begins a walk; otherwise it tells the position and heading at that distance. */
WEND_API wend_status wend_cursor_seek(wend_cursor *cursor, const wend_path *path, double distance);

/** Moves a cursor on by a distance, 0 or more, but not past a link or the end. */
WEND_API wend_status wend_cursor_advance(wend_cursor *cursor, const wend_path *path,
                                         double distance);

/** Moves a cursor to the far end of its link, and clears `unspent`. ::WEND_BAD_ARGUMENT unless it
 * waits at one. */
WEND_API wend_status wend_cursor_cross(wend_cursor *cursor, const wend_path *path);

/** After the agent was pushed to `position`: moves the cursor to the nearest point of the path that
 * the agent can go straight to, so never through a wall at a hairpin. It looks at most `range` of
 * path ahead, never back, and not past a pin or a link. The agent should then head for the cursor.
 *
 * ::WEND_PATH_BLOCKED, with the cursor unmoved, if there is no such point: plan anew. */
WEND_API wend_status wend_cursor_rejoin(wend_cursor *cursor, const wend_probe *probe,
                                        const wend_path *path, wend_vec2 position, double range);

WEND_END_C

#endif
