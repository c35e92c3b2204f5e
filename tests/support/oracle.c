#include "support/oracle.h"

static const double TOLERANCE = 1.0 / 256, SLACK = 1.0 / 1024;

typedef struct point {
    double x, y;
} point;

typedef struct world {
    wend_grid_desc level;
    wend_agent agent;
} world;

static world world_of(const wend_space *space) {
    return (world){wend_grid_describe(wend_space_grid(space)), wend_space_agent(space)};
}

static point in_cells(const world *w, wend_vec2 v) {
    return (point){((double)v.x - w->level.origin.x) / w->level.cell_size,
                   ((double)v.y - w->level.origin.y) / w->level.cell_size};
}

static int cost_of(const world *w, int x, int y) {
    if (x < 0 || y < 0 || x >= w->level.width || y >= w->level.height) return 0;
    return w->agent.costs[w->level.terrain[y * w->level.width + x]];
}

static double point_to_segment(point p, point a, point b) {
    double dx = b.x - a.x, dy = b.y - a.y, span = dx * dx + dy * dy;
    double t = span > 0 ? fmin(1, fmax(0, ((p.x - a.x) * dx + (p.y - a.y) * dy) / span)) : 0;
    double x = a.x + t * dx - p.x, y = a.y + t * dy - p.y;
    return sqrt(x * x + y * y);
}

/* The share of a segment that lies in a box, or negative if they do not meet. */
static double share_inside(point a, point b, point low, point high) {
    double from[] = {a.x, a.y}, to[] = {b.x, b.y}, lows[] = {low.x, low.y};
    double highs[] = {high.x, high.y}, enter = 0, leave = 1;
    for (int i = 0; i < 2; i++) {
        double run = to[i] - from[i];
        if (run == 0 && (from[i] < lows[i] || from[i] > highs[i])) return -1;
        if (run == 0) continue;
        enter = fmax(enter, fmin((lows[i] - from[i]) / run, (highs[i] - from[i]) / run));
        leave = fmin(leave, fmax((lows[i] - from[i]) / run, (highs[i] - from[i]) / run));
    }
    return leave - enter;
}

static double segment_to_square(point a, point b, int x, int y, double inset) {
    point low = {x + inset, y + inset}, high = {x + 1 - inset, y + 1 - inset};
    if (share_inside(a, b, low, high) >= 0) return 0;
    point corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    double least = INFINITY;
    for (int i = 0; i < 4; i++) {
        least = fmin(least, point_to_segment(corners[i], a, b));
        least = fmin(least, point_to_segment(a, corners[i], corners[(i + 1) % 4]));
        least = fmin(least, point_to_segment(b, corners[i], corners[(i + 1) % 4]));
    }
    return least;
}

static double clearance(const world *w, point a, point b, double limit, double inset) {
    double least = limit;
    for (int y = (int)floor(fmin(a.y, b.y) - limit); y <= fmax(a.y, b.y) + limit; y++)
        for (int x = (int)floor(fmin(a.x, b.x) - limit); x <= fmax(a.x, b.x) + limit; x++)
            if (!cost_of(w, x, y)) least = fmin(least, segment_to_square(a, b, x, y, inset));
    return least;
}

double oracle_clearance(const wend_space *space, wend_vec2 a, wend_vec2 b, double limit) {
    world w = world_of(space);
    return clearance(&w, in_cells(&w, a), in_cells(&w, b), limit, 0);
}

void assert_keeps_clearance(const wend_space *space, const wend_path *path, int first) {
    world w = world_of(space);
    double radius = (double)w.agent.radius / w.level.cell_size;
    double inset = w.agent.diagonals >= WEND_DIAGONALS_ONE_CORNER ? TOLERANCE : 0;
    for (int i = first; i < path->count; i++) {
        wend_vec2 a = path->points[i], b = path->points[i + 1 < path->count ? i + 1 : i];
        float far = fmaxf(fmaxf(fabsf(a.x), fabsf(a.y)), fmaxf(fabsf(b.x), fabsf(b.y)));
        double step = (nextafterf(far, INFINITY) - far) / w.level.cell_size;
        double found = clearance(&w, in_cells(&w, a), in_cells(&w, b), radius + 0.1, inset);
        if (found <= 0 || found < radius - fmax(TOLERANCE, step))
            fail_msg("leg %d of %d has clearance %g, not %g", i, path->count, found, radius);
    }
}

bool oracle_leaves_wall_once(const wend_space *space, wend_vec2 from, wend_vec2 to) {
    enum { SAMPLES = 400 };
    world w = world_of(space);
    point a = in_cells(&w, from), b = in_cells(&w, to);
    bool has_left = false;
    for (int i = 0; i <= SAMPLES; i++) {
        point p = {a.x + (b.x - a.x) * i / SAMPLES, a.y + (b.y - a.y) * i / SAMPLES};
        if (has_left && clearance(&w, p, p, 0.1, TOLERANCE) == 0) return false;
        has_left |= clearance(&w, p, p, 0.1, 0) > TOLERANCE;
    }
    return true;
}

/* In cells. A segment along a border is laid on it, and each stretch pays the costlier side. */
static double cost_in_cells(const world *w, point a, point b) {

    double length = hypot(b.x - a.x, b.y - a.y), sum = 0;
    int up = fabs(a.y - round(a.y)) <= TOLERANCE && fabs(b.y - round(a.y)) <= TOLERANCE;
    int left = fabs(a.x - round(a.x)) <= TOLERANCE && fabs(b.x - round(a.x)) <= TOLERANCE;
    if (up) a.y = b.y = round(a.y) + 0.5;
    if (left) a.x = b.x = round(a.x) + 0.5;
    for (int y = (int)fmin(a.y, b.y); y <= fmax(a.y, b.y); y++)
        for (int x = (int)fmin(a.x, b.x); x <= fmax(a.x, b.x); x++) {
            double share = share_inside(a, b, (point){x, y}, (point){x + 1, y + 1});
            double below = fmax(cost_of(w, x, y), cost_of(w, x - left, y));
            double above = fmax(cost_of(w, x, y - up), cost_of(w, x - left, y - up));
            sum += fmax(share, 0) * fmax(fmax(below, above), 1); /* a grazed wall is not free */
        }
    return sum * length;
}

double oracle_segment_cost(const wend_space *space, wend_vec2 a, wend_vec2 b) {
    world w = world_of(space);
    return cost_in_cells(&w, in_cells(&w, a), in_cells(&w, b)) * w.level.cell_size;
}

double oracle_path_cost(const wend_space *space, const wend_path *path) {
    double sum = 0;
    for (int i = 1; i < path->count; i++)
        sum += oracle_segment_cost(space, path->points[i - 1], path->points[i]);
    return sum;
}

static double cost_of_move(const world *w, point a, int dx, int dy, double radius) {
    int x = (int)a.x, y = (int)a.y;
    point b = {a.x + dx, a.y + dy};
    wend_diagonals rule = w->agent.diagonals;
    if (dx && dy && rule == WEND_DIAGONALS_NONE) return INFINITY;
    if (dx && dy && rule == WEND_DIAGONALS_ONE_CORNER && !cost_of(w, x + dx, y) &&
        !cost_of(w, x, y + dy))
        return INFINITY;
    if (rule < WEND_DIAGONALS_ONE_CORNER && clearance(w, a, b, radius, 0) < radius) return INFINITY;
    if (!w->agent.straight_price) return cost_in_cells(w, a, b) * w->level.cell_size;
    int price = dx && dy ? w->agent.diagonal_price : w->agent.straight_price;
    return price * cost_of(w, x + dx, y + dy);
}

oracle oracle_of(const wend_space *space, const wend_filter *filter) {
    world w = world_of(space);
    int width = w.level.width, height = w.level.height, nodes = width * height;
    double radius = fmax((double)w.agent.radius / w.level.cell_size - SLACK, SLACK);
    double offset = (int)ceil(2 * radius) % 2 ? 0.5 : 0;
    oracle graph = {width, height, calloc(nodes, sizeof(bool)), calloc(nodes, sizeof *graph.moves)};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            point p = {x + offset, y + offset};
            graph.usable[y * width + x] = clearance(&w, p, p, radius, 0) >= radius;
        }
    for (int i = 0; i < nodes * 9; i++) {
        int node = i / 9, move = i % 9, dx = move % 3 - 1, dy = move / 3 - 1;
        wend_cell from = {node % width, node / width}, to = {from.x + dx, from.y + dy};
        double *cost = &graph.moves[node][move];
        *cost = INFINITY;
        if ((!dx && !dy) || !graph.usable[node] || !cost_of(&w, to.x, to.y) ||
            !graph.usable[to.y * width + to.x])
            continue;
        float toll = filter ? filter->extra_cost(filter->context, from, to) : 0;
        point p = {from.x + offset, from.y + offset};
        if (toll >= 0) *cost = toll + cost_of_move(&w, p, dx, dy, radius);
    }
    return graph;
}

void oracle_destroy(oracle *graph) {
    free(graph->usable);
    free(graph->moves);
}

/* Dijkstra, with the frontier in an unsorted array. */
double *oracle_costs_from(const oracle *graph, wend_cell start) {
    int nodes = graph->width * graph->height, count = 1;
    double *costs = calloc(nodes, sizeof *costs);
    int *frontier = calloc(nodes, sizeof *frontier);
    for (int i = 0; i < nodes; i++) costs[i] = INFINITY;
    frontier[0] = start.y * graph->width + start.x;
    costs[frontier[0]] = 0;
    while (count > 0) {
        int best = 0;
        for (int i = 1; i < count; i++)
            if (costs[frontier[i]] < costs[frontier[best]]) best = i;
        int node = frontier[best];
        frontier[best] = frontier[--count];
        for (int move = 0; move < 9; move++) {
            double cost = costs[node] + graph->moves[node][move];
            int next = node + (move / 3 - 1) * graph->width + move % 3 - 1;
            if (isinf(cost) || cost >= costs[next]) continue;
            if (isinf(costs[next])) frontier[count++] = next;
            costs[next] = cost;
        }
    }
    free(frontier);
    return costs;
}

double oracle_cost(const oracle *graph, wend_cell start, wend_cell goal) {
    double *costs = oracle_costs_from(graph, start), cost = costs[goal.y * graph->width + goal.x];
    free(costs);
    return cost;
}
