#include "frozen.h"

static void note_layer(void *layers, wend_pen pen) {
    *(uint32_t *)layers |= 1u << pen.layer;
}

static void on_rect(void *context, wend_pen pen, wend_rect rect) {
    EXPECT(rect.min.x <= rect.max.x);
    note_layer(context, pen);
}

static void on_disc(void *context, wend_pen pen, wend_vec2 centre, float radius) {
    EXPECT(isfinite(centre.x) && radius > 0);
    note_layer(context, pen);
}

static void on_points(void *context, wend_pen pen, const wend_vec2 *points, int count) {
    EXPECT(points && count >= 2);
    note_layer(context, pen);
}

static void on_dot(void *context, wend_pen pen, wend_vec2 position) {
    EXPECT(isfinite(position.x));
    note_layer(context, pen);
}

void use_drawing(room *in) {
    NUMBERED(WEND_LAYER_GROUND, WEND_LAYER_COSTLY, WEND_LAYER_MARGIN, WEND_LAYER_WALL,
             WEND_LAYER_EXPANDED, WEND_LAYER_GRAPH, WEND_LAYER_RAW, WEND_LAYER_SIMPLIFIED,
             WEND_LAYER_SMOOTHED, WEND_LAYER_MARK);
    wend_layer layer = WEND_LAYER_SIMPLIFIED;
    wend_pen pen = wend_layer_pen(layer);
    EXPECT(pen.layer == layer && pen.colour != 0 && pen.width > 0);

    uint32_t drawn = 0;
    wend_draw draw = wend_default_draw();
    EXPECT(draw.tag == WEND_TAG);
    draw.context = &drawn, draw.view = (wend_rect){{0, 0}, {WIDTH, HEIGHT}};
    draw.hidden_layers = 1u << WEND_LAYER_GROUND;
    draw.rect = on_rect, draw.disc = on_disc, draw.dot = on_dot;
    draw.polygon = draw.polyline = on_points;

    OK(wend_find_path(in->search, in->space, &in->query, &in->path, NULL));
    wend_graph_desc desc = wend_default_graph_desc();
    desc.waypoints = in->points, desc.waypoint_count = in->path.count;
    wend_graph *graph;
    OK(wend_graph_create(&desc, &graph, NULL));

    OK(wend_draw_space(&draw, in->space));
    OK(wend_draw_expanded(&draw, in->search, in->space));
    OK(wend_draw_path(&draw, &in->path, layer));
    OK(wend_draw_graph(&draw, graph));
    EXPECT(drawn == (1u << WEND_LAYER_MARGIN | 1u << WEND_LAYER_WALL | 1u << WEND_LAYER_EXPANDED |
                     1u << WEND_LAYER_GRAPH | 1u << layer));
    wend_graph_destroy(graph);
}
