#include "search/route.h"

#include "base/check.h"

/* Steps back from a node to the one that reached it. A jump leaves no word on the way, so that is
 * the first node whose own path is as cheap as the jump's was there. Returns the steps, or 0. */
static int trace_run(const wend_front *front, wend_cell *node, int move, int64_t *cost) {
    const wend_space *space = front->space;
    const wend_search *search = front->search;
    int index = wend_node_index(space, node->x, node->y), step = space->step[move], steps = 0;
    int64_t g = wend_node_g(search, search->nodes[index]), left = g;
    wend_cell at = *node;
    do {
        if (!(space->ways[index].moves & wend_move_bit(move + 4)) || left < 0) return 0;
        index -= step;
        at = (wend_cell){at.x - wend_dx(move), at.y - wend_dy(move)};
        int flat = front->filter ? 0 : space->ways[index].flat;
        int64_t paid =
            flat ? flat * space->move_cost[move & 1] : wend_front_move_cost(front, at, move);
        if (paid < 0) return 0;
        left -= paid;
        steps++;
    } while (front->jumps && wend_node_g(search, search->nodes[index]) > left);
    *node = at;
    *cost += g - left;
    return steps;
}

static void reverse_runs(wend_route *route) {
    for (int i = 0, j = route->run_count - 1; i < j; i++, j--) {
        wend_run run = route->runs[i];
        route->runs[i] = route->runs[j];
        route->runs[j] = run;
    }
}

bool wend_trace_route(const wend_front *front, wend_cell node, wend_route *route) {
    bool is_to_seeds = front->travel == WEND_TO_SEEDS;
    wend_run *runs = front->search->arena;
    wend_cell at = node;
    int run_count = 0, node_count = 1;
    int64_t cost = 0;
    for (;;) {
        uint64_t word = front->search->nodes[wend_node_index(front->space, at.x, at.y)];
        if (word & WEND_NODE_SEED) break;
        int move = (int)(word & WEND_NODE_MOVE), steps = trace_run(front, &at, move, &cost);
        if (!steps) return false;
        node_count += steps;
        if (is_to_seeds) move = wend_turned(move, 4);
        if (!run_count || runs[run_count - 1].move != move)
            runs[run_count++] = (wend_run){(uint16_t)move, 0};
        runs[run_count - 1].steps = (uint16_t)(runs[run_count - 1].steps + steps);
    }
    route->first = is_to_seeds ? node : at;
    route->last = is_to_seeds ? at : node;
    route->node_count = node_count;
    route->runs = runs;
    route->run_count = run_count;
    route->cost = cost;
    if (!is_to_seeds) reverse_runs(route);
    return true;
}

static wend_point route_node_point(const wend_route *route, wend_cell node) {
    return (wend_point){node.x + route->node_offset, node.y + route->node_offset};
}

static bool is_on_route_node(const wend_route *route, wend_vec2 position, wend_cell node) {
    return wend_is_same(position, wend_to_world(&route->frame, route_node_point(route, node)));
}

static void write_route_nodes(const wend_route *route, wend_vec2 *out) {
    wend_frame frame = route->frame;
    wend_point at = route_node_point(route, route->first);
    *out++ = wend_to_world(&frame, at);
    for (int i = 0; i < route->run_count; i++) {
        wend_run run = route->runs[i];
        wend_point step = {wend_dx(run.move), wend_dy(run.move)};
        for (int steps = run.steps; steps > 0; steps--) {
            at = wend_add(at, step);
            *out++ = wend_to_world(&frame, at);
        }
    }
}

wend_status wend_write_route(const wend_route *route, wend_path *path) {
    int nodes = route->node_count;
    bool adds_start = !nodes || !is_on_route_node(route, route->start, route->first);
    bool adds_end = nodes ? !is_on_route_node(route, route->end, route->last)
                          : !wend_is_same(route->start, route->end);
    int count = adds_start + nodes + adds_end;
    WEND_TRY(wend_reserve(path, count));
    if (nodes) write_route_nodes(route, path->points + adds_start);
    path->points[0] = route->start;
    path->points[count - 1] = route->end;
    if (path->marks) memset(path->marks, 0, (size_t)count * sizeof *path->marks);
    path->count = count;
    return WEND_OK;
}
