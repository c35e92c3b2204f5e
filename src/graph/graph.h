/* The fields of a waypoint graph, and the functions that its search and its lookup table share. */
#ifndef WEND_GRAPH_GRAPH_H
#define WEND_GRAPH_GRAPH_H

#include "core/bvh.h"
#include "core/graph_landmarks.h"
#include "wend/graph.h"

#define WEND_MAX_EDGE_COST 1e30f

/* One direction of an edge. A two-way edge has two arcs. */
typedef struct wend_arc {
    double cost;
    uint32_t to, edge;
} wend_arc;

/* Adjacency lists. The arcs of waypoint w start at first[w] in `list`, and end where the next
 * waypoint's start. So `first` has one more entry than there are waypoints. */
typedef struct wend_arcs {
    int *first;
    wend_arc *list;
} wend_arcs;

struct wend_graph {
    wend_memory memory;
    int waypoint_count, edge_count, landmark_count;
    int arc_count;
    wend_vec2 *waypoints;
    wend_edge *edges;
    wend_arcs arcs;
    uint32_t *regions; /* each waypoint's connected component, with all edges open and two-way */
    wend_bvh bvh;
    uint64_t revision; /* increases when an edge opens or closes */

    /* The data for the heuristic. It assumes that every edge is open, so it stays admissible when
     * edges close. Every edge costs at least `cost_per_length` times its length, except for the
     * shortcuts, which are links that cost less, such as teleports. */
    double cost_per_length;
    int shortcut_count;
    wend_arc *shortcuts;
    double *to_shortcut; /* for each waypoint, a lower bound on the cost to a shortcut's start */
    wend_graph_landmarks landmarks;
    double cost_unit; /* the cost that 1 stands for in the landmarks' integers */
};

/* A query's start and goal, and the waypoints where they join the graph. `last` is WEND_NO_WAYPOINT
 * if the goal sees no waypoint. Both `first` and `last` are WEND_NO_WAYPOINT if the path is a
 * direct line. */
typedef struct wend_graph_endpoints {
    const wend_graph *graph;
    wend_vec2 start, goal;
    int first, last;   /* the first and last waypoints of the path */
    double first_cost; /* of the segment from `start` to `first`, or of the direct line */
    double last_cost;  /* of the segment from `last` to `goal` */
    wend_report report;
} wend_graph_endpoints;

typedef bool wend_waypoint_test(const void *context, int waypoint);

/* Allocates a graph and fills in its waypoints, edges, arcs and regions. The description must be
 * valid, and its probe is ignored. The graph is not usable until wend_graph_precompute() has
 * run. */
wend_status wend_graph_build(const wend_graph_desc *desc, wend_graph **graph);

/* Lists the arcs that leave each waypoint. If `backwards` is set, it lists the arcs that arrive
 * there instead, each reversed. */
void wend_graph_list_arcs(const wend_graph *graph, bool backwards, wend_arcs arcs);

/* Builds the BVH, `to_shortcut` and the landmarks, using temporary memory. */
wend_status wend_graph_precompute(wend_graph *graph);

/* Returns true if the agent can move in a straight line from a to b, and stores the cost. With a
 * null probe, every line is clear and costs its length. */
bool wend_graph_line_of_sight(const wend_probe *probe, wend_vec2 a, wend_vec2 b, double *cost);

wend_status wend_graph_check_query(const wend_graph *graph, const wend_graph_query *query,
                                   const wend_path *path);

/* Joins a query's start and goal to the graph. Returns WEND_OK if there is a direct line or a
 * search is needed, and otherwise the status that the query fails with. */
wend_status wend_graph_place_endpoints(wend_graph_endpoints *endpoints, const wend_graph *graph,
                                       const wend_graph_query *query);

/* Moves the goal to the nearest waypoint that passes `is_reachable`. There always is one, because
 * `first` must pass. */
void wend_graph_end_at_nearest(wend_graph_endpoints *endpoints, wend_waypoint_test *is_reachable,
                               const void *context);

/* A search leaves each waypoint with the edge that reached it, and `first` with WEND_NO_PARENT.
 * This reverses those along the route to `last`, so that each holds the edge that leaves it. */
void wend_graph_reverse_route(const wend_graph_endpoints *endpoints, uint32_t *edges);

/* Writes as much of the path as fits, and stores its cost in the report. `route` has the edge that
 * leaves each waypoint on the way. Returns the number of points in the whole path. */
int wend_graph_write_path(wend_graph_endpoints *endpoints, const uint32_t *route, wend_path *path);

static inline uint32_t wend_other_end(const wend_edge *edge, uint32_t waypoint) {
    WEND_ASSERT(waypoint == (uint32_t)edge->from || waypoint == (uint32_t)edge->to);
    return (uint32_t)(edge->from ^ edge->to) ^ waypoint;
}

static inline bool wend_arc_is_open(const wend_graph *graph, const wend_arc *arc) {
    return !(graph->edges[arc->edge].flags & WEND_EDGE_CLOSED);
}

static inline bool wend_is_distance_limit(float distance) {
    return isfinite(distance) && distance >= 0;
}

/* In the public API, a distance limit of 0 means no limit. */
static inline double wend_distance_limit(float distance) {
    return distance > 0 ? distance : INFINITY;
}

#endif
