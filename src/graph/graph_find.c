/* A* on a waypoint graph. */
#include "base/check.h"
#include "graph/graph.h"

/* What the estimate needs to know of the goal. */
typedef struct graph_aim {
    const wend_graph *graph;
    wend_vec2 goal;
    int64_t after_shortcut; /* the least that a path costs from the start of its last shortcut */
    const int32_t *row;     /* of landmark distances, or null */
} graph_aim;

int wend_graph_node_count(const wend_graph *graph) {
    return graph ? wend_astar_pool_size(graph->waypoint_count, WEND_ASTAR_PATH_BYTES) : 0;
}

static inline int64_t crow_flight_cost(const graph_aim *aim, uint32_t waypoint) {
    double cost = aim->graph->rate * wend_distance(aim->graph->waypoints[waypoint], aim->goal);
    return (int64_t)wend_least(cost, (double)WEND_ASTAR_MOST_COST);
}

static graph_aim aim_at_waypoint(const wend_graph *graph, int goal) {
    graph_aim aim = {graph, graph->waypoints[goal], WEND_ASTAR_MOST_COST, NULL};
    if (graph->landmark_count > 0) aim.row = wend_bounds_row(&graph->landmarks, (uint32_t)goal);
    for (int i = 0; i < graph->shortcut_count; i++) {
        int64_t cost = graph->shortcuts[i].cost + crow_flight_cost(&aim, graph->shortcuts[i].to);
        if (cost < aim.after_shortcut) aim.after_shortcut = cost;
    }
    return aim;
}

/* A path either takes no shortcut, or first has to reach one. */
static inline int64_t graph_estimate(const graph_aim *aim, uint32_t waypoint) {
    const wend_graph *graph = aim->graph;
    int64_t h = crow_flight_cost(aim, waypoint);
    if (graph->shortcut_count > 0 && graph->to_shortcut[waypoint] + aim->after_shortcut < h)
        h = graph->to_shortcut[waypoint] + aim->after_shortcut;
    int64_t bound = aim->row ? wend_bounds_estimate(&graph->landmarks, waypoint, aim->row) : 0;
    return bound > h ? bound : h;
}

/* A node's parent is the edge that reached it. A search that fails closes all that it can reach. */
static wend_astar search_waypoints(wend_search *search, const wend_trip *trip, float weight) {
    const wend_graph *graph = trip->graph;
    bool has_goal = trip->last != WEND_NO_WAYPOINT;
    graph_aim aim = aim_at_waypoint(graph, has_goal ? trip->last : trip->first);
    wend_astar astar = wend_astar_begin(search, graph->waypoint_count, 0, has_goal ? weight : 0);
    wend_astar_reach(&astar, (uint32_t)trip->first, WEND_NO_PARENT, 0, 0);
    uint32_t node;
    for (int64_t g; wend_astar_next(&astar, &node, &g) && node != (uint32_t)trip->last;) {
        const wend_arc *end = graph->arcs.list + graph->arcs.first[node + 1];
        for (const wend_arc *arc = graph->arcs.list + graph->arcs.first[node]; arc < end; arc++)
            if (wend_astar_improves(&astar, arc->to, g + arc->cost) && wend_arc_is_open(graph, arc))
                wend_astar_reach(&astar, arc->to, arc->edge, g + arc->cost,
                                 graph_estimate(&aim, arc->to));
    }
    return astar;
}

static bool is_waypoint_closed(const void *astar, int waypoint) {
    return waypoint != WEND_NO_WAYPOINT && wend_astar_is_closed(astar, (uint32_t)waypoint);
}

/* Afterwards each waypoint of the route has the edge that leaves it, not the one that
 * reaches it. */
static void turn_parents_round(const wend_trip *trip, uint32_t *parents) {
    uint32_t at = (uint32_t)trip->last;
    for (uint32_t edge = parents[at]; edge != WEND_NO_PARENT;) {
        at = wend_other_end(&trip->graph->edges[edge], at);
        uint32_t earlier = parents[at];
        parents[at] = edge;
        edge = earlier;
    }
}

static uint32_t step_by_parents(const void *parents, uint32_t waypoint) {
    return ((const uint32_t *)parents)[waypoint];
}

static wend_status find_graph_route(wend_search *search, const wend_graph_query *query,
                                    wend_trip *trip) {
    wend_astar astar;
    if (trip->first == WEND_NO_WAYPOINT) {
        astar = wend_astar_begin(search, 0, 0, 0); /* a direct line needs only the path buffer */
    } else {
        astar = search_waypoints(search, trip, query->weight);
        trip->report.work = trip->report.expanded = astar.expanded;
        if (trip->graph->landmark_count > 0) trip->report.landmarks = WEND_USE_USED;
        if (!is_waypoint_closed(&astar, trip->last)) {
            if (!query->nearest) return WEND_UNREACHABLE;
            wend_trip_stop_short(trip, is_waypoint_closed, &astar);
        }
        turn_parents_round(trip, astar.parents);
    }
    wend_status status = trip->report.goal_moved ? WEND_PARTIAL : WEND_OK;
    wend_path path = wend_astar_path_buffer(search, &astar);
    path.count = wend_trip_write(trip, step_by_parents, astar.parents, &path);
    wend_astar_keep_path(search, path, status);
    return status;
}

wend_status wend_graph_find_path(wend_search *search, const wend_graph *graph,
                                 const wend_graph_query *query, wend_path *path,
                                 wend_report *report) {
    if (!search || !graph) return WEND_BAD_ARGUMENT;
    WEND_TRY(wend_graph_check_query(graph, query, path));
    if (search->node_count < wend_graph_node_count(graph)) return WEND_POOL_EXHAUSTED;

    wend_pool_claim(search, NULL);
    wend_trip trip;
    wend_status status = wend_trip_begin(&trip, graph, query);
    if (status == WEND_OK) status = find_graph_route(search, query, &trip);
    if (report) *report = trip.report;
    return wend_astar_answer(search, status, path);
}
