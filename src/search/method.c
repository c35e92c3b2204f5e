/* Chooses how a query is searched. Only the map's content and the query may decide, never history,
 * so that every machine chooses alike. */
#include "search/landmarks.h"
#include "search/quest.h"

#include <stdlib.h>

/* In diagonal steps. The upper limit bounds the time and the new entries of one expansion. */
enum { SHORTEST_JUMP_LIMIT = 2, LONGEST_JUMP_LIMIT = 64 };

/* Jumps pay where they are long. Tuned on noise, rooms and cost patches of rising density. */
static const double MOST_STOPS_PER_NODE = 0.6;

static bool can_jump(const wend_space *space, const wend_query *query) {
    return !query->filter && !wend_has_prices(space) &&
           space->agent.diagonals != WEND_DIAGONALS_NONE;
}

static bool jumps_pay(const wend_space *space) {
    return (double)space->live_stops < MOST_STOPS_PER_NODE * (double)space->moving_nodes;
}

/* A short trip must not scan the whole map. */
static int jump_limit(const wend_quest *quest) {
    if (quest->query.target != WEND_TARGET_POINT) return LONGEST_JUMP_LIMIT;
    wend_cell from = quest->starts.at[0].node, to = quest->front.targets[0];
    int distance = wend_max(abs(from.x - to.x), abs(from.y - to.y));
    return wend_min(wend_max(distance / 2, SHORTEST_JUMP_LIMIT), LONGEST_JUMP_LIMIT);
}

void wend_quest_choose_method(wend_quest *quest) {
    const wend_query *query = &quest->query;
    wend_front *front = &quest->front;
    front->jumps = query->method != WEND_METHOD_ASTAR && can_jump(quest->space, query) &&
                   (query->method == WEND_METHOD_JUMP || jumps_pay(quest->space));
    front->longest_jump = jump_limit(quest);
    quest->report.method = front->jumps ? WEND_METHOD_JUMP : WEND_METHOD_ASTAR;

    const wend_landmarks *landmarks = query->landmarks;
    if (landmarks &&
        (quest->report.landmarks == WEND_USE_STALE || wend_landmarks_are_stale(landmarks))) {
        quest->report.landmarks = WEND_USE_STALE;
        landmarks = NULL;
    } else if (landmarks) {
        quest->report.landmarks = WEND_USE_USED;
        quest->landmarks_revision = landmarks->revision;
    }
    wend_front_aim(front, query->heuristic, query->weight, landmarks);
}
