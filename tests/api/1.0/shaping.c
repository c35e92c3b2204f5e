#include "frozen.h"

static void run_each_stage(room *in, const wend_probe *probe, const wend_style *style) {
    wend_vec2 points[MOST_POINTS];
    wend_path curve = wend_path_buffer(points, MOST_POINTS);
    OK(wend_find_path(in->search, in->space, &in->query, &in->path, NULL));
    OK(wend_simplify(probe, &in->path, &in->path));
    OK(wend_tighten(probe, &in->path, &in->path));
    OK(wend_smooth(probe, style, &in->path, &curve));
    EXPECT(curve.count > in->path.count);
    EXPECT(curve.count <= wend_smooth_bound(probe, style, &in->path));
    OK(wend_thin(probe, 0.01f, &curve, &curve));

    wend_measures measures;
    OK(wend_measure(probe, &curve, &measures));
    NEAR(measures.cost, measures.length);
    EXPECT(measures.length <= 1.05 * ROOM_COST && measures.blocked_legs == 0);
    EXPECT(measures.turning_points > 0 && measures.largest_turn > 0);
    EXPECT(measures.tightest_radius > 0 && measures.least_clearance > 0.39);
}

static void draw_the_pseudo_curve(room *in) {
    wend_vec2 points[] = {{0, 0}, {2.5f, 0}, {2.5f, 2.7f}};
    wend_path keys = wend_path_of(points, 3);
    OK(wend_interpolate(1, &keys, &in->path));
    OK(wend_blend(0.8f, 1, &in->path, &in->path));
    EXPECT(in->path.count == 6 && is_at(in->points[2], 2, 0.36f));
}

/* The game's own probe, which passes each question on to the one in its context. */
static bool is_clear(const wend_probe *probe, wend_vec2 a, wend_vec2 b) {
    const wend_probe *inner = probe->context;
    return inner->is_clear(inner, a, b);
}

static double cost(const wend_probe *probe, wend_vec2 a, wend_vec2 b) {
    const wend_probe *inner = probe->context;
    return inner->cost(inner, a, b);
}

static float room_at(const wend_probe *probe, wend_vec2 point, float limit) {
    const wend_probe *inner = probe->detail;
    return inner->room(inner, point, limit);
}

static void follow_over_a_link(const wend_probe *probe) {
    wend_vec2 points[] = {{1, 1}, {4, 1}, {12, 1}, {12, 3}};
    wend_mark marks[4] = {{.flags = WEND_PINNED}, {.flags = WEND_LINK, .id = 7, .place = 0}};
    wend_path path = wend_path_of(points, 4);
    path.marks = marks;

    wend_cursor cursor;
    OK(wend_cursor_seek(&cursor, &path, 0));
    OK(wend_cursor_rejoin(&cursor, probe, &path, at(2, 2), 5));
    EXPECT(cursor.tag == WEND_TAG && is_at(cursor.position, 2, 1) && is_at(cursor.heading, 1, 0));
    NEAR(cursor.offset, 1);
    OK(wend_cursor_advance(&cursor, &path, 2.5));
    wend_progress progress = cursor.progress;
    EXPECT(progress == WEND_PROGRESS_AT_LINK && cursor.link_id == 7 && cursor.leg == 1);
    NEAR(cursor.unspent, 0.5);
    OK(wend_cursor_cross(&cursor, &path));
    OK(wend_cursor_advance(&cursor, &path, 9));
    NEAR(cursor.distance, 5);
}

void use_shaping(room *in) {
    NUMBERED(WEND_PROGRESS_WALKING, WEND_PROGRESS_AT_LINK, WEND_PROGRESS_ARRIVED);
    wend_probe inner = wend_space_probe(in->space), probe = wend_default_probe();
    probe.radius = inner.radius, probe.unit = inner.unit, probe.detail = probe.context = &inner;
    probe.is_clear = is_clear, probe.cost = cost, probe.room = room_at;

    wend_style style = wend_default_style();
    EXPECT(style.tag == WEND_TAG && probe.tag == WEND_TAG);
    EXPECT(WEND_MAX_PASSES >= 32 && WEND_MAX_POINTS >= 1 << 28);
    style.segment_length = 0.5f, style.strength = 0.7f, style.passes = 3, style.tighten = true;
    run_each_stage(in, &probe, &style);

    OK(wend_plan(in->search, in->space, &in->query, &style, &in->path, NULL));
    int curve_points = in->path.count;
    style.keys_only = true;
    OK(wend_search_shape(in->search, &probe, &style, &in->path));
    EXPECT(in->path.count < curve_points);

    draw_the_pseudo_curve(in);
    follow_over_a_link(&probe);
}
