/* Shares a frame's budget between a queue's two lanes, and takes each request through its phases:
 * searching, shaping, and storing the curve. */
#include "plan/queue.h"

#include "base/check.h"
#include "find/find_job.h"

/* These are in units of work. They were tuned on city and maze maps, so that a unit takes about as
 * long as a unit of search. */
enum {
    REQUEST_WORK = 16,   /* to begin a search, and again to deliver its answer */
    WORK_PER_CELL = 3,   /* an estimate for a long trip, by the distance between its ends */
    LANE_TURN_WORK = 512 /* a lane works for at most this long in one turn */
};

typedef struct frame_budget {
    int64_t total, spent;
} frame_budget;

/* If even a straight line to the goal would take more than `quick_work`, the request goes directly
 * to the slow lane. */
void wend_assign_lane(wend_queue *queue, wend_request *request) {
    const wend_query *query = &request->query;
    double cells =
        wend_distance(query->start, query->goal) * request->space->transform.cells_per_unit;
    bool is_far = query->target == WEND_TARGET_POINT && WORK_PER_CELL * cells > queue->quick_work;
    wend_move_request(queue, request, is_far ? WEND_LIST_SLOW : WEND_LIST_QUICK);
}

static bool has_lane_work(const wend_queue *queue, wend_list list) {
    return queue->lanes[list].request || queue->lists[list].first;
}

static void answer_request(wend_queue *queue, wend_lane *lane) {
    WEND_ASSERT(lane->request && lane->request->list == WEND_LIST_RUNNING);
    wend_move_request(queue, lane->request, WEND_LIST_ANSWERED);
    lane->request = NULL;
}

static void begin_request(wend_queue *queue, wend_list list, frame_budget *budget) {
    wend_lane *lane = &queue->lanes[list];
    wend_request *request = queue->lists[list].first;
    WEND_ASSERT(request && !lane->request);
    int renewal = wend_pool_renew(lane->pool);
    budget->spent += renewal;
    if (renewal) return;
    *lane = (wend_lane){.pool = lane->pool, .shaping = lane->shaping, .request = request};
    wend_move_request(queue, request, WEND_LIST_RUNNING);
    request->report = (wend_report){0};
    request->revision = request->space->revision;
    int64_t spent = 0;
    /* The query was checked on submission, so this fails only if data it points to has changed. */
    request->status = wend_begin_find_job(lane->pool, request->space, &request->query, &spent);
    budget->spent += REQUEST_WORK + spent;
    if (request->status != WEND_OK) answer_request(queue, lane);
}

/* Moves the quick lane's request to the slow lane. If that lane has no request, running or waiting,
 * the two lanes swap, so the search keeps its progress. Otherwise the request waits, and its search
 * starts again later. */
static void leave_quick_lane(wend_queue *queue) {
    wend_lane *quick = &queue->lanes[WEND_LIST_QUICK], *slow = &queue->lanes[WEND_LIST_SLOW];
    if (has_lane_work(queue, WEND_LIST_SLOW)) {
        wend_move_request(queue, quick->request, WEND_LIST_SLOW);
        quick->request = NULL;
        return;
    }
    wend_lane idle = *slow;
    *slow = *quick;
    *quick = idle;
}

/* Ends the search. The path stays in the pool: fetching it into an empty buffer only gives its
 * length, and WEND_SHORT_BUFFER then means that there is a path to shape. */
static void finish_search(wend_queue *queue, wend_lane *lane) {
    wend_request *request = lane->request;
    wend_path sized = {0};
    request->status = wend_find_finish(lane->pool, &sized, &request->report);
    request->revision = request->space->revision;
    if (request->status == WEND_SHORT_BUFFER) {
        lane->phase = WEND_LANE_SHAPING;
        wend_probe probe = wend_space_filtered_probe(request->space, request->query.filter);
        lane->fetching_work = sized.needed / wend_copies_per_work(sized.needed);
        wend_shaping_begin(lane->shaping, lane->pool, &probe, &request->style);
    } else {
        answer_request(queue, lane);
    }
}

/* This leaves the request's revision alone, so an edit since the search is still noticed when the
 * answer is taken. */
static void finish_shaping(wend_queue *queue, wend_lane *lane, wend_status status) {
    lane->request->status = status;
    if (status != WEND_OK && status != WEND_PARTIAL) {
        answer_request(queue, lane);
        return;
    }
    wend_report_shaping(lane->pool, &lane->request->report);
    lane->phase = WEND_LANE_STORING;
}

/* Searches or shapes for one turn. */
static void work_in_lane(wend_queue *queue, wend_list list, frame_budget *budget) {
    wend_lane *lane = &queue->lanes[list];
    int64_t left = budget->total - budget->spent, spent = 0;
    int64_t turn = list == WEND_LIST_QUICK ? queue->quick_work - lane->work : LANE_TURN_WORK;
    if (turn > LANE_TURN_WORK) turn = LANE_TURN_WORK;
    if (turn > left) turn = left;
    if (lane->phase == WEND_LANE_SEARCHING) {
        if (wend_find_step(lane->pool, turn, &spent) == WEND_OK) finish_search(queue, lane);
    } else {
        wend_status status = wend_shaping_step(lane->shaping, turn, &spent);
        lane->fetching_work = 0;
        if (status != WEND_IN_PROGRESS) finish_shaping(queue, lane, status);
    }
    budget->spent += spent;
    lane->work += spent;
    bool has_outgrown =
        lane->request && lane->phase != WEND_LANE_STORING && lane->work >= queue->quick_work;
    if (list == WEND_LIST_QUICK && has_outgrown) leave_quick_lane(queue);
}

/* Stores the next part of a lane's curve. Returns false if the whole curve does not fit. */
static bool store_in_lane(wend_queue *queue, wend_lane *lane, frame_budget *budget) {
    const wend_path *path = lane->pool->found.shaped;
    wend_curve *curve = &lane->request->curve;
    if (!curve->pages && !wend_curve_store_reserve(&queue->curves, path->count, curve))
        return false;
    int before = curve->count, rate = wend_copies_per_work(path->count);
    wend_curve_store_fill(&queue->curves, path, LANE_TURN_WORK * rate, curve);
    budget->spent += (curve->count - before) / rate;
    if (curve->count < path->count) return true;
    budget->spent += REQUEST_WORK;
    answer_request(queue, lane);
    return true;
}

/* Returns false if the lane's curve does not fit in the store. */
static bool take_lane_turn(wend_queue *queue, wend_list list, frame_budget *budget) {
    wend_lane *lane = &queue->lanes[list];
    if (!lane->request)
        begin_request(queue, list, budget);
    else if (lane->phase != WEND_LANE_STORING)
        work_in_lane(queue, list, budget);
    else
        return store_in_lane(queue, lane, budget);
    return true;
}

/* Gives the lanes turns until the budget is spent. The lane that has done less work goes next. If a
 * curve does not fit in the store, this stops and returns false, so that the other lane cannot take
 * the pages that are left. */
static bool share_budget(wend_queue *queue, frame_budget *budget) {
    while (budget->spent < budget->total) {
        bool quick = has_lane_work(queue, WEND_LIST_QUICK),
             slow = has_lane_work(queue, WEND_LIST_SLOW);
        if (!quick && !slow) break;
        wend_list list =
            quick && (!slow || queue->quick_lead <= 0) ? WEND_LIST_QUICK : WEND_LIST_SLOW;
        int64_t before = budget->spent,
                copying = queue->lanes[list].request ? queue->lanes[list].fetching_work : 0;
        /* Writing out a raw path cannot be split, so a long one waits for the next frame. */
        if (before > 0 && copying > LANE_TURN_WORK && copying > budget->total - before) break;
        /* A curve that has its pages must be finished, or the store could stay full for ever. */
        const wend_request *other = queue->lanes[!list].request;
        if (!take_lane_turn(queue, list, budget) &&
            !(other && other->curve.pages && store_in_lane(queue, &queue->lanes[!list], budget)))
            return false;
        int64_t gain = (budget->spent - before) * (list == WEND_LIST_QUICK ? 1 : -1);
        queue->quick_lead = quick && slow ? queue->quick_lead + gain : 0;
    }
    return true;
}

wend_status wend_queue_update(wend_queue *queue, int64_t budget, int64_t *spent) {
    if (!queue || budget < 1) return WEND_BAD_ARGUMENT;
    frame_budget frame = {budget, 0};
    bool has_storage = share_budget(queue, &frame);
    if (spent) *spent = frame.spent;
    if (!has_storage) return WEND_POOL_EXHAUSTED;
    bool is_busy = has_lane_work(queue, WEND_LIST_QUICK) || has_lane_work(queue, WEND_LIST_SLOW);
    return is_busy ? WEND_IN_PROGRESS : WEND_OK;
}
