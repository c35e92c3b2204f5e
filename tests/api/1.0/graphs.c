#include "frozen.h"

static void use_a_table(room *in, wend_graph *graph) {
    wend_allocator allocator = counted();
    wend_table *table;
    double cost;
    OK(wend_table_create(graph, &allocator, &table));
    EXPECT(wend_table_bytes(table) > 0 && WEND_MAX_TABLE_WAYPOINTS >= 1024);
    OK(wend_table_cost(table, 0, 2, &cost));
    NEAR(cost, 6);

    OK(wend_graph_set_open(graph, 2, true));
    EXPECT(wend_table_is_stale(table));
    OK(wend_table_refresh(table, WEND_UNLIMITED));
    wend_graph_query query = wend_default_waypoint_query(0, 2);
    wend_report report;
    OK(wend_table_find_path(table, &query, &in->path, &report));
    EXPECT(report.method == WEND_METHOD_TABLE && (in->marks[0].flags & WEND_PINNED));
    NEAR(report.cost, 5);
    wend_table_destroy(table);
}

static void use_given_edges(room *in) {
    const wend_vec2 waypoints[] = {{0, 0}, {4, 0}, {4, 3}};
    const wend_edge edges[] = {
        wend_edge_between(0, 1),
        {.from = 1, .to = 2, .cost = 2, .flags = WEND_EDGE_LINK | WEND_EDGE_ONE_WAY, .id = 9},
        {0, 2, WEND_BY_LENGTH, WEND_EDGE_DOOR | WEND_EDGE_CLOSED, 8}};
    wend_graph_desc desc = wend_default_graph_desc();
    desc.waypoints = waypoints, desc.waypoint_count = 3, desc.edges = edges, desc.edge_count = 3;
    desc.landmark_count = 1, desc.allocator = counted();
    wend_graph *graph;
    int bad_edge;
    OK(wend_graph_create(&desc, &graph, &bad_edge));
    EXPECT(desc.tag == WEND_TAG && bad_edge == -1 && wend_graph_bytes(graph) > 0);
    EXPECT(wend_graph_node_count(graph) <= WIDTH * HEIGHT);
    NEAR(wend_graph_describe(graph).edges[2].cost, 5);

    wend_graph_query query = wend_default_waypoint_query(0, 2);
    EXPECT(query.tag == WEND_TAG && query.goal_waypoint == 2);
    OK(wend_graph_find_path(in->search, graph, &query, &in->path, NULL));
    EXPECT(in->path.count == 3 && (in->marks[1].flags & WEND_LINK) && in->marks[1].id == 9);
    use_a_table(in, graph);
    wend_graph_destroy(graph);
}

static void use_corners(room *in) {
    wend_probe probe = wend_space_probe(in->space);
    OK(wend_space_corners(in->space, &in->path));
    wend_graph_desc desc = wend_default_graph_desc();
    desc.waypoints = in->points, desc.waypoint_count = in->path.count;
    desc.probe = &probe, desc.join_distance = WIDTH;
    wend_graph *graph;
    int waypoint;
    OK(wend_graph_create(&desc, &graph, NULL));
    OK(wend_graph_nearest(graph, &probe, in->query.start, 0, &waypoint));
    EXPECT(in->points[waypoint].x < WALL_X);

    wend_graph_query query = wend_default_graph_query(in->query.start, in->query.goal);
    EXPECT(query.start_waypoint == WEND_NO_WAYPOINT && query.start.x < query.goal.x);
    query.probe = &probe, query.sight = WIDTH, query.weight = 1.5f, query.nearest = true;
    OK(wend_graph_find_path(in->search, graph, &query, &in->path, NULL));
    OK(wend_space_check_path(in->space, NULL, &in->path, 0, NULL));
    wend_graph_destroy(graph);
}

void use_graphs(room *in) {
    EXPECT(WEND_MAX_WAYPOINTS >= 1 << 24 && WEND_MAX_EDGES >= 1 << 28);
    EXPECT(WEND_MAX_GRAPH_LANDMARKS >= 64);
    use_given_edges(in);
    use_corners(in);
}
