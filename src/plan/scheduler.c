/* Shares a frame's budget between a queue's two lanes, and takes each request through its phases:
 * searching, shaping, and storing the curve. */
#include "plan/queue.h"

#include "base/check.h"
#include "find/find_job.h"

/* These are in units of work. They were tuned on city and maze maps, so that a unit takes about as
 * long as a unit of search. */
enum {
    REQUEST_WORK = 16,              /* to begin a search, and again to deliver its answer */
    SIMPLIFYING_WORK_PER_POINT = 1, /* for each point of the raw path */
    TIGHTENING_WORK_PER_POINT = 4,
    SMOOTHING_WORK_PER_POINT = 2,
    LANE_TURN_WORK = 512 /* a lane searches for at most this long in one turn */
};

typedef enum lane_outcome { LANE_WORKED, LANE_NEEDS_BUDGET, LANE_NEEDS_STORAGE } lane_outcome;

typedef struct frame_budget {
    int64_t total, spent;
} frame_budget;

static int64_t shaping_work_for(const wend_request *request, double points) {
    const wend_style *style = &request->style;
    double spacing = style->segment_length * request->space->transform.cells_per_unit;
    double density = spacing > 0 && spacing < 1 ? 1 / spacing : 1;
    double each = SIMPLIFYING_WORK_PER_POINT + (style->tighten ? TIGHTENING_WORK_PER_POINT : 0) +
                  (style->keys_only ? 0 : SMOOTHING_WORK_PER_POINT * density);
    return REQUEST_WORK + (int64_t)wend_mind(points * each, INT32_MAX);
}

/* If even a straight line to the goal would take more than `quick_work` to shape, the request goes
 * directly to the slow lane. */
void wend_assign_lane(wend_queue *queue, wend_request *request) {
    const wend_query *query = &request->query;
    double cells =
        wend_distance(query->start, query->goal) * request->space->transform.cells_per_unit;
    bool is_far =
        query->target == WEND_TARGET_POINT && shaping_work_for(request, cells) > queue->quick_work;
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
    *lane = (wend_lane){.pool = lane->pool, .request = request};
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
        lane->shaping_work = shaping_work_for(request, sized.needed);
    } else {
        answer_request(queue, lane);
    }
}

static void search_in_lane(wend_queue *queue, wend_list list, frame_budget *budget) {
    wend_lane *lane = &queue->lanes[list];
    int64_t left = budget->total - budget->spent, spent = 0;
    int64_t turn = list == WEND_LIST_QUICK ? queue->quick_work - lane->work : LANE_TURN_WORK;
    if (turn > LANE_TURN_WORK) turn = LANE_TURN_WORK;
    wend_status status = wend_find_step(lane->pool, turn < left ? turn : left, &spent);
    budget->spent += spent;
    lane->work += spent;
    if (status == WEND_OK)
        finish_search(queue, lane);
    else if (list == WEND_LIST_QUICK && lane->work >= queue->quick_work)
        leave_quick_lane(queue);
}

/* This leaves the request's revision alone, so an edit since the search is still noticed when the
 * answer is taken. */
static void shape_in_lane(wend_queue *queue, wend_lane *lane) {
    wend_request *request = lane->request;
    wend_probe probe = wend_space_filtered_probe(request->space, request->query.filter);
    request->status = wend_search_shape(lane->pool, &probe, &request->style, NULL);
    lane->phase = WEND_LANE_STORING;
    if (request->status != WEND_OK && request->status != WEND_PARTIAL) answer_request(queue, lane);
}

static lane_outcome take_lane_turn(wend_queue *queue, wend_list list, frame_budget *budget) {
    wend_lane *lane = &queue->lanes[list];
    if (!lane->request) {
        begin_request(queue, list, budget);
        return LANE_WORKED;
    }
    if (lane->phase == WEND_LANE_SEARCHING) {
        search_in_lane(queue, list, budget);
        return LANE_WORKED;
    }
    if (lane->phase == WEND_LANE_SHAPING) {
        if (budget->spent && lane->shaping_work > budget->total - budget->spent)
            return LANE_NEEDS_BUDGET;
        budget->spent += lane->shaping_work;
        shape_in_lane(queue, lane);
        if (!lane->request) return LANE_WORKED;
    }
    WEND_ASSERT(lane->phase == WEND_LANE_STORING && lane->pool->found.shaped);
    if (!wend_curve_store_put(&queue->curves, lane->pool->found.shaped, &lane->request->curve))
        return LANE_NEEDS_STORAGE;
    answer_request(queue, lane);
    return LANE_WORKED;
}

/* Gives the lanes turns until the budget is spent. The lane that has done less work goes next, so a
 * lane that had to wait for a new budget gets it first. If a curve does not fit in the store, this
 * stops and returns false, so that the other lane cannot take the pages that are left. */
static bool share_budget(wend_queue *queue, frame_budget *budget) {
    bool is_waiting[WEND_LANES] = {false, false};
    while (budget->spent < budget->total) {
        bool quick = has_lane_work(queue, WEND_LIST_QUICK);
        bool slow = has_lane_work(queue, WEND_LIST_SLOW), is_shared = quick && slow;
        quick &= !is_waiting[WEND_LIST_QUICK];
        slow &= !is_waiting[WEND_LIST_SLOW];
        if (!quick && !slow) break;
        wend_list list =
            quick && (!slow || queue->quick_lead <= 0) ? WEND_LIST_QUICK : WEND_LIST_SLOW;
        int64_t before = budget->spent;
        lane_outcome outcome = take_lane_turn(queue, list, budget);
        int64_t gain = (budget->spent - before) * (list == WEND_LIST_QUICK ? 1 : -1);
        queue->quick_lead = is_shared ? queue->quick_lead + gain : 0;
        if (outcome == LANE_NEEDS_STORAGE) return false;
        is_waiting[list] = outcome == LANE_NEEDS_BUDGET;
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
