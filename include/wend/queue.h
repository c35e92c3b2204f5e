/** @file
 * The request queue: curves for thousands of units, for a fixed amount of work a frame.
 *
 * It runs one search in each of two lanes. Requests go through the quick lane in the order of their
 * submission, and one that turns out to be long moves to the slow lane. While both have work, they
 * share the budget evenly. So a long search never holds up the short ones, and neither starves.
 *
 * The grids may be edited between any two calls. A curve can be walked at the moment it is taken:
 * one that an edit has spoilt is planned anew. Without edits, it has the bits of wend_plan()'s.
 * Only edits are noticed: a filter should read a snapshot that lasts until the curve is taken.
 */
#ifndef WEND_QUEUE_H
#define WEND_QUEUE_H

#include "wend/plan.h"

WEND_BEGIN_C

#define WEND_MAX_REQUESTS 1048576 /**< The most requests in a queue: 2^20. */
#define WEND_NO_TICKET 0          /**< The ticket of no request. */

/** A request queue. One thread may use it at a time. */
typedef struct wend_queue wend_queue;

/** Names a request until it is taken or cancelled. A queue never gives the same ticket twice. */
typedef uint64_t wend_ticket;

/** How large a queue is. It takes no memory after it is made. */
typedef struct wend_queue_desc {
    uint32_t tag;              /**< ::WEND_TAG. */
    int node_count;            /**< For each lane, as in ::wend_search_desc. */
    int point_capacity;        /**< For each lane, as in ::wend_search_desc, but not 0. */
    int request_capacity;      /**< The most requests that are not yet taken. Default 1,024. */
    int stored_point_capacity; /**< Room for the curves that wait to be taken. It is raised to
                                 `point_capacity`, so that any one fits. Default 65,536. */
    int quick_work;            /**< What a request may take in the quick lane. Default 4,096. */
    wend_allocator allocator;  /**< For the queue. */
} wend_queue_desc;

/** A queue for spaces of up to `node_count` nodes. */
static inline wend_queue_desc wend_default_queue_desc(int node_count) {
    wend_queue_desc desc = WEND_ZERO;
    desc.tag = WEND_TAG;
    desc.node_count = node_count;
    desc.point_capacity = -1;
    desc.request_capacity = 1024;
    desc.stored_point_capacity = 65536;
    desc.quick_work = 4096;
    return desc;
}

/** Makes a queue: two searches, some 240 bytes a request, and 8 a stored point. */
WEND_API wend_status wend_queue_create(const wend_queue_desc *desc, wend_queue **queue);

/** Frees a queue with its requests, or does nothing with null. */
WEND_API void wend_queue_destroy(wend_queue *queue);

/** The bytes that a queue holds. */
WEND_API size_t wend_queue_bytes(const wend_queue *queue);

/** How many requests have been neither taken nor cancelled. */
WEND_API int wend_queue_count(const wend_queue *queue);

/** Asks for what wend_plan() would give. `query` and `style` are copied, but the space and all that
 * the query points at must last until the request is taken or cancelled. `owner` is the caller's,
 * such as a unit's index, and `ticket` may be null.
 *
 * ::WEND_POOL_EXHAUSTED if the queue is full, or has fewer nodes than the space. */
WEND_API wend_status wend_queue_submit(wend_queue *queue, const wend_space *space,
                                       const wend_query *query, const wend_style *style,
                                       uint64_t owner, wend_ticket *ticket);

/** Searches and shapes for `budget` units (1 or more), and past that by at most one search step's
 * overrun. A curve is shaped in one piece, so one that does not fit the rest of the budget waits
 * for the next call; if it would fit no call, it gets one to itself. `spent` may be null.
 *
 * ::WEND_OK once every request has its answer, and ::WEND_IN_PROGRESS before that.
 * ::WEND_POOL_EXHAUSTED if the work cannot go on until some curves are taken. */
WEND_API wend_status wend_queue_update(wend_queue *queue, int64_t budget, int64_t *spent);

/** The request that has had its answer longest, or ::WEND_NO_TICKET. It stays so until it is taken
 * or cancelled. `owner` gets what it was submitted with, and may be null. */
WEND_API wend_ticket wend_queue_next(wend_queue *queue, uint64_t *owner);

/** Gives a request's answer, as wend_plan() would, and ends the request. `curve` and `report` may
 * be null. wend_report::outdated says that the space was edited since the search began afresh for
 * the last time, so that another search might cost less, or succeed where this one failed.
 *
 * The request lives on after ::WEND_IN_PROGRESS, which means that it has no answer yet, and after
 * ::WEND_SHORT_BUFFER. ::WEND_BAD_HANDLE if the ticket names no request. */
WEND_API wend_status wend_queue_take(wend_queue *queue, wend_ticket ticket, wend_path *curve,
                                     wend_report *report);

/** Ends a request at any stage. ::WEND_BAD_HANDLE if the ticket names none. */
WEND_API wend_status wend_queue_cancel(wend_queue *queue, wend_ticket ticket);

WEND_END_C

#endif
