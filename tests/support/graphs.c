#include "support/graphs.h"

test_graph graph_of(const wend_graph_desc *desc) {
    test_graph world = {0};
    assert_ok(wend_graph_create(desc, &world.graph, NULL));
    if (desc->waypoint_count <= WEND_MAX_TABLE_WAYPOINTS)
        assert_ok(wend_table_create(world.graph, NULL, &world.table));
    wend_search_desc pool = wend_default_search_desc(wend_graph_node_count(world.graph));
    assert_ok(wend_search_create(&pool, &world.search));
    world.path.capacity = desc->waypoint_count + 2;
    world.path.points = calloc((size_t)world.path.capacity, sizeof(wend_vec2));
    world.path.marks = calloc((size_t)world.path.capacity, sizeof(wend_mark));
    return world;
}

wend_status ask_both(test_graph *world, const wend_graph_query *query) {
    wend_report read;
    assert_ok(wend_table_refresh(world->table, WEND_UNLIMITED));
    wend_status status = wend_table_find_path(world->table, query, &world->path, &read);
    bool has_path = status == WEND_OK || status == WEND_PARTIAL;
    assert_int_equal(world->path.count > 0, has_path);
    wend_vec2 end = world->path.points[has_path ? world->path.count - 1 : 0];

    assert_status(
        wend_graph_find_path(world->search, world->graph, query, &world->path, &world->report),
        status);
    assert_int_equal(world->path.count > 0, has_path);
    assert_near(read.cost, world->report.cost, 1e-6);
    assert_int_equal(read.expanded, 0);
    if (has_path) assert_memory_equal(&end, &world->path.points[world->path.count - 1], sizeof end);
    return status;
}

void free_test_graph(test_graph *world) {
    wend_graph_destroy(world->graph);
    wend_table_destroy(world->table);
    wend_search_destroy(world->search);
    free(world->path.points);
    free(world->path.marks);
}
