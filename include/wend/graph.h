/** @file
 * Waypoint graphs: points joined by edges, which may be one-way, ladders, teleports or doors.
 *
 * A graph's waypoints and costs are fixed when it is made. Edges open and close at any time, and
 * its landmarks never go stale.
 */
#ifndef WEND_GRAPH_H
#define WEND_GRAPH_H

#include "wend/search.h"
#include "wend/space.h"

WEND_BEGIN_C

#define WEND_MAX_WAYPOINTS 16777216 /**< The most waypoints in a graph: 2^24. */
#define WEND_MAX_EDGES 268435456    /**< The most edges in a graph: 2^28. */
#define WEND_MAX_GRAPH_LANDMARKS 64 /**< The most landmarks in a graph. */
#define WEND_BY_LENGTH (-1.0f)      /**< As an edge's cost: the distance between its ends. */
#define WEND_NO_WAYPOINT (-1)       /**< In place of a waypoint's index. */

/** A waypoint graph. */
typedef struct wend_graph wend_graph;

/** Flags of a ::wend_edge. */
enum {
    WEND_EDGE_ONE_WAY = 1, /**< It leads only from `from` to `to`. */
    WEND_EDGE_LINK = 2,    /**< A ladder or teleport: in a path, its leg has ::WEND_LINK. */
    WEND_EDGE_DOOR = 4,    /**< In a path, both its ends have ::WEND_PINNED. */
    WEND_EDGE_CLOSED = 8   /**< No path takes it. See wend_graph_set_open(). */
};

/** A way between two waypoints. */
typedef struct wend_edge {
    int from;       /**< A waypoint's index. */
    int to;         /**< Another's. */
    float cost;     /**< From 0 to 1e30, or ::WEND_BY_LENGTH. An edge that is far cheaper than its
                         length should be a link: otherwise it weakens the heuristic everywhere. */
    uint32_t flags; /**< Any of `WEND_EDGE_*`. */
    uint32_t id;    /**< The caller's name for a link or door, for the marks of a path. */
} wend_edge;

/** An open two-way edge that costs its length. */
static inline wend_edge wend_edge_between(int from, int to) {
    wend_edge edge = {from, to, WEND_BY_LENGTH, 0, 0};
    return edge;
}

/** What a graph is made from. Everything is copied. */
typedef struct wend_graph_desc {
    uint32_t tag;               /**< ::WEND_TAG. */
    int waypoint_count;         /**< How many waypoints, 0 or more. */
    const wend_vec2 *waypoints; /**< Each coordinate within 1e12. Several may share a position. */
    const wend_edge *edges;     /**< May be null if there are none. They keep their indices. */
    int edge_count;             /**< How many, 0 or more. */
    const wend_probe *probe;    /**< Optional: also join each pair of waypoints that has no edge and
                                     is clear both ways, at the probe's cost. */
    float join_distance;        /**< The longest such edge. Default 0: no limit, which asks the
                                     probe about every pair. */
    int landmark_count;         /**< Default 0. Each takes 4 bytes a waypoint, or 8 if any edge is
                                     one-way, rounded up to 32 in all. They never change a cost. */
    wend_allocator allocator;   /**< For the graph, and for scratch while it is made. */
} wend_graph_desc;

/** No waypoints yet. */
static inline wend_graph_desc wend_default_graph_desc(void) {
    wend_graph_desc desc = WEND_ZERO;
    desc.tag = WEND_TAG;
    return desc;
}

/** A question for a search on a graph.
 *
 * An end that names no waypoint joins the nearest that it can see. If both ends join the same one,
 * or one sees none, the path is the straight line where the probe allows it. */
typedef struct wend_graph_query {
    uint32_t tag;            /**< ::WEND_TAG. */
    wend_vec2 start;         /**< Where the agent is. */
    wend_vec2 goal;          /**< Where it is to go. */
    int start_waypoint;      /**< Used in place of `start`. Default ::WEND_NO_WAYPOINT. */
    int goal_waypoint;       /**< Used in place of `goal`. Default ::WEND_NO_WAYPOINT. */
    float sight;             /**< How far an end can see. Default 0: no limit. */
    const wend_probe *probe; /**< What an end can see. Default null: everything. */
    float weight;            /**< As in ::wend_query. Default 1, which is optimal. */
    bool nearest;            /**< If the goal sees no waypoint or is cut off, end at the nearest one
                                  that can be reached, and return ::WEND_PARTIAL. */
} wend_graph_query;

/** The cheapest path from `start` to `goal`, by way of the waypoints nearest to them. */
static inline wend_graph_query wend_default_graph_query(wend_vec2 start, wend_vec2 goal) {
    wend_graph_query query = WEND_ZERO;
    query.tag = WEND_TAG;
    query.start = start;
    query.goal = goal;
    query.start_waypoint = query.goal_waypoint = WEND_NO_WAYPOINT;
    query.weight = 1;
    return query;
}

/** The cheapest path from one waypoint to another. */
static inline wend_graph_query wend_default_waypoint_query(int start, int goal) {
    const wend_vec2 unused = {0, 0};
    wend_graph_query query = wend_default_graph_query(unused, unused);
    query.start_waypoint = start;
    query.goal_waypoint = goal;
    return query;
}

/** Makes a graph. ::WEND_BAD_DATA for an edge whose ends, cost or flags are out of range. Its index
 * goes to `bad_edge`, which otherwise gets -1 and may be null. */
WEND_API wend_status wend_graph_create(const wend_graph_desc *desc, wend_graph **graph,
                                       int *bad_edge);

/** Frees a graph, or does nothing with null. */
WEND_API void wend_graph_destroy(wend_graph *graph);

/** The bytes that a graph holds. */
WEND_API size_t wend_graph_bytes(const wend_graph *graph);

/** The `node_count` that a search needs for this graph: about two a waypoint. */
WEND_API int wend_graph_node_count(const wend_graph *graph);

/** A graph's own waypoints and edges, with those that a probe made, every cost worked out and the
 * flags kept current. It serves to draw the graph, or to save it and make it again. */
WEND_API wend_graph_desc wend_graph_describe(const wend_graph *graph);

/** Opens or closes an edge. No other thread may use the graph meanwhile. */
WEND_API wend_status wend_graph_set_open(wend_graph *graph, int edge, bool is_open);

/** Finds the nearest waypoint that the agent can go straight to. `probe` and `sight` are as in
 * ::wend_graph_query. ::WEND_UNREACHABLE if there is none. */
WEND_API wend_status wend_graph_nearest(const wend_graph *graph, const wend_probe *probe,
                                        wend_vec2 position, float sight, int *waypoint);

/** Finds a path: its ends and every waypoint between. Statuses, `path` and `report` are as for
 * wend_find_path(); an end is blocked if it sees no waypoint.
 *
 * The `id` of a mark is the edge's where a link starts and at both ends of a door. Elsewhere it
 * is the waypoint's index, or `UINT32_MAX` at an end that is no waypoint. Where two such edges
 * meet, the one that leaves the point gives the id. */
WEND_API wend_status wend_graph_find_path(wend_search *search, const wend_graph *graph,
                                          const wend_graph_query *query, wend_path *path,
                                          wend_report *report);

/** Lists the nodes of a space at which paths bend round walls. As waypoints, joined through the
 * space's probe with no limit on distance, they connect every two nodes that the space does. */
WEND_API wend_status wend_space_corners(const wend_space *space, wend_path *corners);

WEND_END_C

#endif
