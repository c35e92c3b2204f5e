/* What a graph precomputes, using temporary memory: its BVH, and the tables for its heuristic. The
 * heuristic itself is in graph_find.c.
 *
 * The tables are computed in integers, which cannot cover the whole range of edge costs. They need
 * only be lower bounds, so each cost is capped and rounded down. A few huge edges then count for
 * less than they cost, and leave the precision for all the others. */
#include "base/check.h"
#include "graph/graph.h"

#include <float.h>

enum {
    /* A path costs at most half of WEND_ASTAR_MAX_COST, or 2^41. Without its low 12 bits, any cost
     * therefore fits in a landmark row, whose maximum is 2^29. */
    GRAPH_LANDMARK_SHIFT = 12,
    /* Costs are capped at about 2 to this power times the median. */
    COST_CAP_EXPONENT = 14,
    MIN_COST_EXPONENT = FLT_MIN_EXP - FLT_MANT_DIG,
    COST_EXPONENTS = FLT_MAX_EXP - MIN_COST_EXPONENT + 1
};

typedef struct graph_builder {
    wend_graph *graph;
    wend_search pool;
    wend_arcs in_arcs; /* the reversed arcs; without one-way edges, the graph's own arcs */
    double cost_cap, units_per_cost;
} graph_builder;

/* Returns the power of two just above the median of the costs that are not 0. */
static double median_edge_cost(const wend_graph *graph) {
    int counts[COST_EXPONENTS] = {0}, total = 0, exponent;
    for (const wend_edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
        if (edge->cost == 0) continue;
        (void)frexp((double)edge->cost, &exponent);
        counts[exponent - MIN_COST_EXPONENT]++;
        total++;
    }
    int median = 0;
    for (int below = counts[0]; 2 * below < total;) below += counts[++median];
    return ldexp(1, median + MIN_COST_EXPONENT);
}

static void choose_cost_unit(graph_builder *builder) {
    wend_graph *graph = builder->graph;
    builder->cost_cap = ldexp(median_edge_cost(graph), COST_CAP_EXPONENT);
    double total = 0, max_cost = 0;
    for (int e = 0; e < graph->edge_count; e++) {
        double cost = wend_mind(graph->edges[e].cost, builder->cost_cap);
        total += cost;
        max_cost = wend_maxd(max_cost, cost);
    }
    builder->units_per_cost = wend_astar_scale(wend_mind(total, max_cost * graph->waypoint_count));
    graph->cost_unit = 1 / builder->units_per_cost;
    graph->landmarks.shift = GRAPH_LANDMARK_SHIFT;
}

static void relax_along(const graph_builder *builder, const wend_arcs *arcs, wend_astar *dijkstra,
                        uint32_t node, int64_t g) {
    const wend_arc *end = arcs->list + arcs->first[node + 1];
    for (const wend_arc *arc = arcs->list + arcs->first[node]; arc < end; arc++) {
        int64_t cost =
            g + (int64_t)(wend_mind(arc->cost, builder->cost_cap) * builder->units_per_cost);
        if (wend_astar_improves(dijkstra, arc->to, cost))
            wend_astar_push(dijkstra, arc->to, node, cost, 0);
    }
}

static void relax_graph_edges(const void *world, wend_astar *dijkstra, uint32_t node, int64_t g,
                              wend_edge_direction direction) {
    const graph_builder *builder = world;
    if (direction & WEND_OUT_EDGES) relax_along(builder, &builder->graph->arcs, dijkstra, node, g);
    if (direction & WEND_IN_EDGES) relax_along(builder, &builder->in_arcs, dijkstra, node, g);
}

/* Fills `to_shortcut` with one Dijkstra search, backwards from the starts of all shortcuts. */
static void find_costs_to_shortcuts(graph_builder *builder) {
    wend_graph *graph = builder->graph;
    wend_astar dijkstra =
        wend_astar_begin(&builder->pool, wend_pool_arena(&builder->pool), graph->waypoint_count, 0);
    for (int i = 0; i < graph->shortcut_count; i++) {
        const wend_arc *arc = &graph->shortcuts[i];
        wend_astar_push(&dijkstra, wend_other_end(&graph->edges[arc->edge], arc->to), 0, 0, 0);
    }
    for (int w = 0; w < graph->waypoint_count; w++) graph->to_shortcut[w] = INFINITY;
    uint32_t node;
    for (int64_t g; wend_astar_pop(&dijkstra, &node, &g);) {
        graph->to_shortcut[node] = (double)g * graph->cost_unit;
        relax_along(builder, &builder->in_arcs, &dijkstra, node, g);
    }
}

static wend_rect waypoint_box(const void *world, int waypoint) {
    const wend_graph *graph = world;
    return (wend_rect){graph->waypoints[waypoint], graph->waypoints[waypoint]};
}

static void lay_out_builder(void *owner, wend_layout *layout) {
    graph_builder *builder = owner;
    const wend_graph *graph = builder->graph;
    int nodes = wend_astar_pool_size(graph->waypoint_count, WEND_ASTAR_OPEN_BYTES);
    wend_pool_lay_out(&builder->pool, layout, nodes, 0);
    if (!graph->landmarks.is_directed) return;
    builder->in_arcs.first =
        wend_layout_take(layout, (size_t)graph->waypoint_count + 1, sizeof(int));
    builder->in_arcs.list = wend_layout_take(layout, (size_t)graph->arc_count, sizeof(wend_arc));
}

wend_status wend_graph_precompute(wend_graph *graph) {
    graph_builder builder = {.graph = graph, .in_arcs = graph->arcs};
    wend_memory scratch;
    WEND_TRY(wend_allocate_arrays(&builder, lay_out_builder, &graph->memory.allocator, &scratch));

    wend_layout arena = wend_pool_arena(&builder.pool);
    wend_heap sorter = wend_heap_take(&arena, (uint32_t)graph->waypoint_count);
    wend_bvh_build(&graph->bvh, sorter, waypoint_box, graph);
    choose_cost_unit(&builder);
    if (graph->landmarks.is_directed) wend_graph_list_arcs(graph, true, builder.in_arcs);
    if (graph->shortcut_count > 0) find_costs_to_shortcuts(&builder);
    wend_graph_landmarks_build(&graph->landmarks, &(wend_graph_landmarks_progress){0},
                               &builder.pool, relax_graph_edges, &builder,
                               &(int64_t){WEND_UNLIMITED});
    wend_release(scratch);
    return WEND_OK;
}
