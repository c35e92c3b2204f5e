#include "support/boxes.h"

/* The share of the segment that lies in the box, or less than 0 if it misses. */
static double share_inside(wend_rect box, wend_vec2 a, wend_vec2 b) {
    const double starts[] = {a.x, a.y}, steps[] = {(double)b.x - a.x, (double)b.y - a.y};
    const double lows[] = {box.min.x, box.min.y}, highs[] = {box.max.x, box.max.y};
    double enter = 0, leave = 1;
    for (int axis = 0; axis < 2; axis++) {
        double low = lows[axis] - starts[axis], high = highs[axis] - starts[axis];
        if (steps[axis] == 0 && (low > 0 || high < 0)) return -1;
        if (steps[axis] == 0) continue;
        enter = fmax(enter, fmin(low / steps[axis], high / steps[axis]));
        leave = fmin(leave, fmax(low / steps[axis], high / steps[axis]));
    }
    return leave - enter;
}

static double span(double x, double y) {
    return sqrt(x * x + y * y);
}

static double point_to_box(wend_vec2 p, wend_rect box) {
    return span(fmax(fmax((double)box.min.x - p.x, (double)p.x - box.max.x), 0),
                fmax(fmax((double)box.min.y - p.y, (double)p.y - box.max.y), 0));
}

static double point_to_leg(double x, double y, wend_vec2 a, wend_vec2 b) {
    double dx = (double)b.x - a.x, dy = (double)b.y - a.y, square = dx * dx + dy * dy;
    double t = square > 0 ? fmin(fmax(((x - a.x) * dx + (y - a.y) * dy) / square, 0), 1) : 0;
    return span(a.x + t * dx - x, a.y + t * dy - y);
}

double box_clearance(const box_world *world, wend_vec2 a, wend_vec2 b) {
    double least = INFINITY;
    for (int i = 0; i < world->wall_count; i++) {
        wend_rect box = world->walls[i];
        if (share_inside(box, a, b) >= 0) return 0;
        least = fmin(least, fmin(point_to_box(a, box), point_to_box(b, box)));
        for (int k = 0; k < 4; k++)
            least = fmin(least, point_to_leg(k & 1 ? box.max.x : box.min.x,
                                             k & 2 ? box.max.y : box.min.y, a, b));
    }
    return least;
}

static bool is_clear_of_boxes(const wend_probe *probe, wend_vec2 a, wend_vec2 b) {
    double clearance = box_clearance(probe->context, a, b);
    return clearance > 0 && clearance >= probe->radius;
}

static double cost_among_boxes(const wend_probe *probe, wend_vec2 a, wend_vec2 b) {
    const box_world *world = probe->context;
    assert_true(box_clearance(world, a, b) >= probe->radius - 1e-3);
    double wet = fmax(share_inside(world->swamp, a, b), 0);
    return span((double)b.x - a.x, (double)b.y - a.y) * (1 + wet * world->swamp_cost);
}

static float room_among_boxes(const wend_probe *probe, wend_vec2 point, float limit) {
    return (float)fmin(box_clearance(probe->context, point, point), limit);
}

wend_probe box_probe(box_world *world, float radius) {
    wend_probe probe = wend_default_probe();
    probe.radius = radius;
    probe.context = world;
    probe.is_clear = is_clear_of_boxes;
    probe.cost = cost_among_boxes;
    probe.room = room_among_boxes;
    return probe;
}

static wend_vec2 random_step(rng *r, wend_vec2 from, double low, double high) {
    from.x += (float)random_real(r, low, high);
    from.y += (float)random_real(r, low, high);
    return from;
}

wend_vec2 random_position(rng *r) {
    return random_step(r, (wend_vec2){0, 0}, 0, 40);
}

static wend_rect random_box(rng *r, double longest_side) {
    wend_vec2 corner = random_position(r);
    return (wend_rect){corner, random_step(r, corner, 0.1, longest_side)};
}

box_world random_boxes(rng *r, int wall_count) {
    box_world world = {.wall_count = wall_count, .swamp = random_box(r, 20)};
    for (int i = 0; i < wall_count; i++) world.walls[i] = random_box(r, 6);
    return world;
}

void random_clear_path(rng *r, const wend_probe *probe, double stride, wend_path *path) {
    for (path->count = 0; path->count < path->capacity;) {
        wend_vec2 from = path->count ? path->points[path->count - 1] : random_position(r);
        wend_vec2 to = random_step(r, from, -stride, stride);
        if (probe->is_clear(probe, from, to)) path->points[path->count++] = to;
    }
}

double distance_to_path(const wend_path *path, wend_vec2 point) {
    double least = INFINITY;
    for (int i = 0; i < path->count; i++)
        least = fmin(least,
                     point_to_leg(point.x, point.y, path->points[i ? i - 1 : 0], path->points[i]));
    return least;
}

static bool is_link(const wend_path *path, int leg) {
    return path->marks && (path->marks[leg].flags & WEND_LINK);
}

bool is_clear_path(const wend_probe *probe, const wend_path *path) {
    for (int i = 0; i + 1 < path->count; i++)
        if (!is_link(path, i) && !probe->is_clear(probe, path->points[i], path->points[i + 1]))
            return false;
    return true;
}

double cost_of_path(const wend_probe *probe, const wend_path *path) {
    double cost = 0;
    for (int i = 0; i + 1 < path->count; i++)
        if (!is_link(path, i)) cost += probe->cost(probe, path->points[i], path->points[i + 1]);
    return cost;
}

double degrees_turned(const wend_path *path, int vertex) {
    const wend_vec2 *p = &path->points[vertex];
    double ux = (double)p[0].x - p[-1].x, uy = (double)p[0].y - p[-1].y;
    double wx = (double)p[1].x - p[0].x, wy = (double)p[1].y - p[0].y;
    return fabs(atan2(ux * wy - uy * wx, ux * wx + uy * wy)) * 45 / atan(1);
}

double most_degrees_turned(const wend_path *path) {
    double most = 0;
    for (int i = 1; i + 1 < path->count; i++) most = fmax(most, degrees_turned(path, i));
    return most;
}

void assert_close_points(const wend_path *actual, const wend_path *expected, double tolerance) {
    assert_int_equal(actual->count, expected->count);
    for (int i = 0; i < actual->count; i++) {
        assert_near(actual->points[i].x, expected->points[i].x, tolerance);
        assert_near(actual->points[i].y, expected->points[i].y, tolerance);
    }
}

void assert_same_points(const wend_path *actual, const wend_path *expected) {
    assert_close_points(actual, expected, 0);
}

int index_of_point(const wend_path *path, wend_vec2 point) {
    for (int i = 0; i < path->count; i++)
        if (path->points[i].x == point.x && path->points[i].y == point.y) return i;
    fail_msg("the path lacks the point (%g, %g)", point.x, point.y);
    return 0;
}
