#include "frozen.h"

/* Two squares side by side. The second is a ramp, at twice the cost. */
static wend_mesh *make_mesh(void) {
    const wend_vec2 vertices[] = {{0, 0}, {4, 0}, {8, 0}, {0, 4}, {4, 4}, {8, 4}};
    const float heights[] = {0, 0, 2, 0, 0, 2}, costs[] = {1, 2};
    const int indices[] = {0, 1, 4, 3, 1, 2, 5, 4}, sizes[] = {4, 4};
    wend_mesh_desc desc = wend_default_mesh_desc();
    desc.vertices = vertices, desc.heights = heights, desc.vertex_count = 6;
    desc.indices = indices, desc.index_count = 8;
    desc.sizes = sizes, desc.costs = costs, desc.polygon_count = 2;
    desc.allocator = counted();
    wend_mesh *mesh;
    int bad_polygon;
    OK(wend_mesh_create(&desc, &mesh, &bad_polygon));
    EXPECT(desc.tag == WEND_TAG && bad_polygon == -1 && WEND_MAX_MESH_INDICES >= 1 << 24);
    return mesh;
}

static void locate_and_walk(const wend_mesh *mesh) {
    wend_mesh_point point = wend_mesh_point_at(at(6, 2));
    EXPECT(point.height == WEND_ANY_HEIGHT && point.polygon == WEND_ANY_POLYGON);
    OK(wend_mesh_locate(mesh, point, &point));
    EXPECT(point.polygon == 1);
    NEAR(point.height, 1);
    OK(wend_mesh_nearest(mesh, wend_mesh_point_at(at(-1, 2)), &point));
    EXPECT(is_at(point.position, 0, 2));

    wend_probe probe = wend_mesh_probe(mesh);
    wend_spot from = {.position = {1, 2}, .place = 1}, to = {{6, 2}, 0};
    double cost;
    EXPECT(probe.walk(&probe, from, &to, &cost) && to.place == 2);
    NEAR(cost, 3 + 2 * 2);
}

void use_meshes(room *in) {
    wend_mesh *mesh = make_mesh();
    EXPECT(wend_mesh_bytes(mesh) > 0 && wend_mesh_node_count(mesh) <= WIDTH * HEIGHT);
    locate_and_walk(mesh);

    wend_mesh_query query = wend_default_mesh_query(at(1, 2), at(6, 2));
    EXPECT(query.tag == WEND_TAG && query.weight == 1 && query.goal.position.x == 6);
    wend_report report;
    OK(wend_mesh_set_cost(mesh, 1, 1));
    OK(wend_mesh_find_path(in->search, mesh, &query, &in->path, &report));
    NEAR(report.cost, 5);

    OK(wend_mesh_set_open(mesh, 1, false));
    query.start.position.x = -1, query.walk_out = query.nearest = true;
    EXPECT(wend_mesh_find_path(in->search, mesh, &query, &in->path, NULL) == WEND_PARTIAL);

    wend_draw draw = wend_default_draw();
    OK(wend_draw_mesh(&draw, mesh));
    wend_mesh_destroy(mesh);
}
