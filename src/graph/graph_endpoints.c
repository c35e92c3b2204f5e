/* The parts of a graph query that A* and the lookup table share: joining the start and the goal to
 * waypoints, and writing the path. */
#include "base/check.h"
#include "graph/graph.h"

/* The context for line-of-sight tests between the start or the goal and a waypoint. */
typedef struct graph_view {
    const wend_graph *graph;
    const wend_probe *probe;
    wend_vec2 position;
    bool is_goal; /* if set, the agent moves from the waypoint to `position` */
    double *cost; /* receives the cost of the last segment that was clear */
} graph_view;

typedef struct graph_path_writer {
    wend_path *path;
    int count;
} graph_path_writer;

bool wend_graph_line_of_sight(const wend_probe *probe, wend_vec2 a, wend_vec2 b, double *cost) {
    double found = wend_distance(a, b);
    if (probe && probe->walk) {
        if (!probe->walk(probe, (wend_spot){a, 0}, &(wend_spot){b, 0}, &found)) return false;
    } else if (probe) {
        if (!probe->is_clear(probe, a, b)) return false;
        if (probe->cost) found = probe->cost(probe, a, b);
    }
    if (!(found >= 0 && found <= WEND_MAX_EDGE_COST)) return false;
    *cost = found;
    return true;
}

/* Returns the nearest waypoint within `sight` that passes `test`. Ties go to the lowest index. The
 * test runs only on waypoints that would be the best so far, so the last to pass is the result. */
static int nearest_waypoint(const wend_graph *graph, wend_vec2 position, float sight,
                            wend_waypoint_test *test, const void *context) {
    int best = WEND_NO_WAYPOINT;
    wend_bvh_query nearby;
    wend_bvh_query_begin(&nearby, &graph->bvh, position, wend_distance_limit(sight));
    for (int w; wend_bvh_query_next(&nearby, &w);) {
        double distance_sq = wend_distance_sq(wend_widen(graph->waypoints[w]), nearby.centre);
        if (distance_sq == nearby.limit_sq && best != WEND_NO_WAYPOINT && w > best) continue;
        if (!test(context, w)) continue;
        best = w;
        nearby.limit_sq = distance_sq;
    }
    return best;
}

static bool is_in_view(const void *context, int waypoint) {
    const graph_view *view = context;
    wend_vec2 other = view->graph->waypoints[waypoint];
    return view->is_goal ? wend_graph_line_of_sight(view->probe, other, view->position, view->cost)
                         : wend_graph_line_of_sight(view->probe, view->position, other, view->cost);
}

static int nearest_in_view(graph_view view, float sight) {
    return nearest_waypoint(view.graph, view.position, sight, is_in_view, &view);
}

static wend_status check_view(const wend_probe *probe, wend_vec2 position, float sight) {
    if (probe) WEND_TRY(wend_check_probe(probe));
    return wend_is_distance_limit(sight) ? wend_check_position(position) : WEND_BAD_ARGUMENT;
}

wend_status wend_graph_nearest(const wend_graph *graph, const wend_probe *probe, wend_vec2 position,
                               float sight, int *waypoint) {
    if (!graph || !waypoint) return WEND_BAD_ARGUMENT;
    WEND_TRY(check_view(probe, position, sight));
    double cost;
    int found = nearest_in_view((graph_view){graph, probe, position, false, &cost}, sight);
    if (found == WEND_NO_WAYPOINT) return WEND_UNREACHABLE;
    *waypoint = found;
    return WEND_OK;
}

wend_status wend_graph_check_query(const wend_graph *graph, const wend_graph_query *query,
                                   const wend_path *path) {
    WEND_TRY(wend_check_options(query));
    if (path) WEND_TRY(wend_check_output(path));
    if (wend_min(query->start_waypoint, query->goal_waypoint) < WEND_NO_WAYPOINT ||
        wend_max(query->start_waypoint, query->goal_waypoint) >= graph->waypoint_count ||
        !wend_astar_is_weight(query->weight))
        return WEND_BAD_ARGUMENT;
    WEND_TRY(check_view(query->probe, query->start, query->sight));
    return wend_check_position(query->goal);
}

/* Uses the straight line from start to goal if it is clear, and if they join the same waypoint or
 * one of them joins none. Otherwise, two points in an empty room would have no path, or one through
 * a distant corner. */
static bool try_direct_line(wend_graph_endpoints *endpoints, const wend_graph_query *query) {
    bool is_joined = endpoints->first != WEND_NO_WAYPOINT && endpoints->last != WEND_NO_WAYPOINT;
    bool may_test = query->probe || wend_is_same(endpoints->start, endpoints->goal);
    double cost;
    if (query->start_waypoint != WEND_NO_WAYPOINT || query->goal_waypoint != WEND_NO_WAYPOINT ||
        !may_test || (is_joined && endpoints->first != endpoints->last) ||
        !wend_graph_line_of_sight(query->probe, endpoints->start, endpoints->goal, &cost) ||
        (is_joined && cost > endpoints->first_cost + endpoints->last_cost))
        return false;
    endpoints->first = endpoints->last = WEND_NO_WAYPOINT;
    endpoints->first_cost = cost;
    endpoints->last_cost = 0;
    return true;
}

wend_status wend_graph_place_endpoints(wend_graph_endpoints *endpoints, const wend_graph *graph,
                                       const wend_graph_query *query) {
    *endpoints = (wend_graph_endpoints){.graph = graph,
                                        .start = query->start,
                                        .goal = query->goal,
                                        .first = query->start_waypoint,
                                        .last = query->goal_waypoint,
                                        .report.method = WEND_METHOD_ASTAR};
    graph_view out = {graph, query->probe, query->start, false, &endpoints->first_cost};
    graph_view in = {graph, query->probe, query->goal, true, &endpoints->last_cost};
    if (endpoints->first == WEND_NO_WAYPOINT)
        endpoints->first = nearest_in_view(out, query->sight);
    else
        endpoints->start = graph->waypoints[endpoints->first];
    if (endpoints->last == WEND_NO_WAYPOINT)
        endpoints->last = nearest_in_view(in, query->sight);
    else
        endpoints->goal = graph->waypoints[endpoints->last];

    if (try_direct_line(endpoints, query)) return WEND_OK;
    if (endpoints->first == WEND_NO_WAYPOINT) return WEND_START_BLOCKED;
    if (query->nearest) return WEND_OK;
    if (endpoints->last == WEND_NO_WAYPOINT) return WEND_GOAL_BLOCKED;
    return graph->regions[endpoints->first] == graph->regions[endpoints->last] ? WEND_OK
                                                                               : WEND_UNREACHABLE;
}

void wend_graph_end_at_nearest(wend_graph_endpoints *endpoints, wend_waypoint_test *is_reachable,
                               const void *context) {
    endpoints->last = nearest_waypoint(endpoints->graph, endpoints->goal, 0, is_reachable, context);
    WEND_ASSERT(endpoints->last != WEND_NO_WAYPOINT);
    endpoints->goal = endpoints->graph->waypoints[endpoints->last];
    endpoints->last_cost = 0;
    endpoints->report.goal_moved = true;
}

void wend_graph_reverse_route(const wend_graph_endpoints *endpoints, uint32_t *edges) {
    uint32_t at = (uint32_t)endpoints->last;
    for (uint32_t edge = edges[at]; edge != WEND_NO_PARENT;) {
        WEND_ASSERT(edge < (uint32_t)endpoints->graph->edge_count);
        at = wend_other_end(&endpoints->graph->edges[edge], at);
        uint32_t earlier = edges[at];
        edges[at] = edge;
        edge = earlier;
    }
}

static void write_graph_point(graph_path_writer *writer, wend_vec2 position, wend_mark mark) {
    wend_path *path = writer->path;
    if (writer->count < path->capacity) {
        path->points[writer->count] = position;
        if (path->marks) path->marks[writer->count] = mark;
    }
    writer->count++;
}

/* Writes the waypoints from `first` to `last`, and returns the cost of the edges between. */
static double write_waypoints(const wend_graph_endpoints *endpoints, const uint32_t *route,
                              graph_path_writer *writer) {
    const wend_graph *graph = endpoints->graph;
    uint32_t at = (uint32_t)endpoints->first;
    wend_mark mark = {.id = at};
    double cost = 0;
    while (at != (uint32_t)endpoints->last) {
        WEND_ASSERT(writer->count < graph->waypoint_count); /* a route visits no waypoint twice */
        const wend_edge *edge = &graph->edges[route[at]];
        uint32_t pin = edge->flags & WEND_EDGE_DOOR ? WEND_PINNED : 0;
        uint32_t link = edge->flags & WEND_EDGE_LINK ? WEND_LINK : 0;
        if (pin | link) mark = (wend_mark){.flags = mark.flags | pin | link, .id = edge->id};
        write_graph_point(writer, graph->waypoints[at], mark);
        at = wend_other_end(edge, at);
        mark = (wend_mark){.flags = pin, .id = pin ? edge->id : at};
        cost += edge->cost;
    }
    write_graph_point(writer, graph->waypoints[at], mark);
    return cost;
}

int wend_graph_write_path(wend_graph_endpoints *endpoints, const uint32_t *route, wend_path *path) {
    const wend_mark off_graph = {.id = UINT32_MAX};
    bool is_direct = endpoints->first == WEND_NO_WAYPOINT;
    graph_path_writer writer = {path, 0};
    if (is_direct || !wend_is_same(endpoints->start, endpoints->graph->waypoints[endpoints->first]))
        write_graph_point(&writer, endpoints->start, off_graph);
    double between = is_direct ? 0 : write_waypoints(endpoints, route, &writer);
    if (!wend_is_same(endpoints->goal,
                      is_direct ? endpoints->start : endpoints->graph->waypoints[endpoints->last]))
        write_graph_point(&writer, endpoints->goal, off_graph);
    endpoints->report.cost = endpoints->first_cost + between + endpoints->last_cost;
    return writer.count;
}
