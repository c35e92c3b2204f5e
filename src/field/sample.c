/* Steers an agent by a flow field from any position, and not only from a node. The method is our
 * own.
 *
 * An agent belongs to the node whose square it is in. It heads straight for that node's successor,
 * but only if the line crosses no square whose node is more expensive, and the agent can see the
 * node of each square on the way. So each time that it enters another square, the remaining cost
 * falls, and that is why it always arrives. If the straight line is not allowed, the agent first
 * goes to a point on the move itself, which is always safe.
 *
 * find_flow_target() tries the cases in order. */
#include "field/field.h"

#include "search/move_cost.h"
#include "space/escape.h"
#include "space/line_of_sight.h"

/* Drift is how far rounding may move an agent from the line that it was sent along, in cells. */
static const double FLOW_DRIFT = 1.0 / 1024;

/* The midpoint of a diagonal move is a corner of four squares. Within this many drifts of it,
 * rounding decides which square an agent is in, so the square is not used. */
enum { CROSSING_DRIFTS = 4 };

/* An agent that must stay out of the squares beside a diagonal move joins the move at this fraction
 * of its length. That is just before the midpoint, and so still in its own square. */
static const double JOINING_POINT = 0.4375;

typedef struct field_sampler {
    const wend_field *field;
    const wend_space *space;
    wend_vec2 position;
    wend_dvec2 cells; /* the position in cells */
    wend_flow *flow;  /* the result */
} field_sampler;

static wend_vec2 position_of_node(const field_sampler *sampler, wend_cell node) {
    return wend_node_position(sampler->space, node.x, node.y);
}

static wend_dvec2 offset_from_node(const field_sampler *sampler, wend_cell node) {
    return wend_sub(sampler->cells, wend_node_point(sampler->space, node.x, node.y));
}

static int direction_at(const field_sampler *sampler, wend_cell node) {
    return (int)(wend_field_entry(sampler->field, node) & WEND_FLOW_DIR_MASK);
}

static int goal_index_at(const field_sampler *sampler, wend_cell node) {
    int goal = (int)(wend_field_entry(sampler->field, node) >> WEND_FLOW_DIR_BITS);
    WEND_ASSERT(goal < sampler->field->goal_capacity);
    return goal;
}

static bool sees_point(const field_sampler *sampler, wend_vec2 point) {
    return wend_line_of_sight(sampler->space, sampler->position, point);
}

static double drift_in(const wend_space *space) {
    return wend_maxd(FLOW_DRIFT, space->grid->float_step);
}

static double segment_cost_in_field(const field_sampler *sampler, wend_vec2 from, wend_vec2 to) {
    return wend_cost_to_world(sampler->space, wend_snap_cost(sampler->space, NULL, from, to));
}

/* Returns the remaining cost from a node, which must have a direction, in the caller's units. */
static double cost_from_node(const field_sampler *sampler, wend_cell node) {
    const wend_field *field = sampler->field;
    uint32_t entry = wend_field_entry(field, node), value = entry >> WEND_FLOW_DIR_BITS;
    WEND_ASSERT((entry & WEND_FLOW_DIR_MASK) != WEND_NO_FLOW);
    if ((entry & WEND_FLOW_DIR_MASK) == WEND_FLOW_DIR_TO_GOAL)
        return segment_cost_in_field(sampler, position_of_node(sampler, node), field->goals[value]);
    return wend_cost_to_world(sampler->space, (int64_t)value << field->cost_shift);
}

static void steer_to_node(const field_sampler *sampler, wend_cell node) {
    wend_vec2 target = sampler->flow->target = position_of_node(sampler, node);
    sampler->flow->cost =
        segment_cost_in_field(sampler, sampler->position, target) + cost_from_node(sampler, node);
}

static void steer_to_goal(const field_sampler *sampler, int goal) {
    wend_vec2 target = sampler->flow->target = sampler->field->goals[goal];
    sampler->flow->cost = segment_cost_in_field(sampler, sampler->position, target);
    if (wend_is_same(sampler->position, target)) sampler->flow->goal_index = goal;
}

/* Steers to `target`, which is on a move. The remaining cost includes the fraction of the move that
 * is left, except that a tile price always counts in full. */
static void steer_along_move(const field_sampler *sampler, wend_cell node, int move,
                             wend_vec2 target) {
    wend_cell next = wend_cell_after(node, move);
    double cost = cost_from_node(sampler, node);
    if (!wend_has_prices(sampler->space)) {
        wend_dvec2 left = offset_from_node(sampler, next);
        double fraction = sqrt(wend_dot(left, left) / (wend_is_diagonal(move) ? 2 : 1));
        cost += (fraction - 1) * (cost - cost_from_node(sampler, next));
    }
    sampler->flow->target = target;
    sampler->flow->cost = cost;
}

/* Returns how far along a diagonal move the agent is, in x and in y. The two fractions are equal if
 * the agent is on the line of the move. */
static wend_dvec2 diagonal_fractions(const field_sampler *sampler, wend_cell node, int move) {
    wend_dvec2 offset = offset_from_node(sampler, node);
    return (wend_dvec2){offset.x * wend_dx(move), offset.y * wend_dy(move)};
}

static bool is_on_diagonal(const field_sampler *sampler, wend_dvec2 fractions) {
    return fabs(fractions.x - fractions.y) <= 2 * drift_in(sampler->space);
}

/* Keeps an agent that is at the midpoint of a diagonal move on that move. If two moves cross there,
 * it takes the one that ends at the cheaper node. */
static bool try_stay_on_diagonal(const field_sampler *sampler) {
    double offset = sampler->space->node_offset, min_cost = INFINITY;
    wend_cell low = {wend_floor(sampler->cells.x - offset), wend_floor(sampler->cells.y - offset)};
    for (int move = WEND_SOUTH_EAST; move < 8; move += 2) {
        wend_cell node = {low.x + (wend_dx(move) < 0), low.y + (wend_dy(move) < 0)};
        wend_dvec2 fractions = diagonal_fractions(sampler, node, move);
        if (fabs(fractions.x - 0.5) > CROSSING_DRIFTS * drift_in(sampler->space) ||
            !is_on_diagonal(sampler, fractions) || direction_at(sampler, node) != move)
            continue;
        wend_cell next = wend_cell_after(node, move);
        double cost = cost_from_node(sampler, next);
        if (cost >= min_cost) continue;
        min_cost = cost;
        steer_along_move(sampler, node, move, position_of_node(sampler, next));
    }
    return min_cost < INFINITY;
}

/* Sends an agent straight to a goal that it can see, if it is at least as near to the goal as the
 * node of the goal segment is. This keeps it on a segment that leaves its node's square. */
static bool try_stay_on_goal_segment(const field_sampler *sampler) {
    const wend_space *space = sampler->space;
    int left = wend_floor(sampler->cells.x - space->node_offset) - 1;
    int top = wend_floor(sampler->cells.y - space->node_offset) - 1, best = -1;
    double drift = drift_in(space) * space->transform.cell_size, min_distance = INFINITY;
    for (int i = 0; i < WEND_MAX_SNAPS; i++) {
        wend_cell node = {left + i % WEND_SNAP_WINDOW, top + i / WEND_SNAP_WINDOW};
        if (direction_at(sampler, node) != WEND_FLOW_DIR_TO_GOAL) continue;
        wend_vec2 goal = sampler->field->goals[goal_index_at(sampler, node)];
        double distance = wend_distance(sampler->position, goal);
        if (distance >= min_distance ||
            distance > wend_distance(position_of_node(sampler, node), goal) + drift ||
            !sees_point(sampler, goal))
            continue;
        min_distance = distance;
        best = goal_index_at(sampler, node);
    }
    if (best >= 0) steer_to_goal(sampler, best);
    return best >= 0;
}

/* Returns true if an agent may cut through the square beside a diagonal move. On uniform terrain
 * without a filter, the node of that square is cheaper than the node where the move starts. */
static bool may_pass_beside(const field_sampler *sampler, wend_cell node, int move,
                            wend_dvec2 fractions) {
    const wend_space *space = sampler->space;
    wend_cell beside = fractions.x > fractions.y ? (wend_cell){node.x + wend_dx(move), node.y}
                                                 : (wend_cell){node.x, node.y + wend_dy(move)};
    return !sampler->field->has_filter &&
           space->node_moves[wend_node_index(space, node.x, node.y)].uniform_cost &&
           direction_at(sampler, beside) != WEND_NO_FLOW &&
           sees_point(sampler, position_of_node(sampler, beside));
}

/* Steers along the node's move. Returns false if the agent has to go to the node first. */
static bool try_steer_by_move(const field_sampler *sampler, wend_cell node, int move) {
    wend_vec2 target = position_of_node(sampler, wend_cell_after(node, move));
    wend_dvec2 fractions = diagonal_fractions(sampler, node, move);
    bool is_on_move = wend_is_diagonal(move) && is_on_diagonal(sampler, fractions);
    if (wend_is_diagonal(move) && !is_on_move && !may_pass_beside(sampler, node, move, fractions))
        target = wend_narrow(wend_lerp(wend_widen(position_of_node(sampler, node)),
                                       wend_widen(target), JOINING_POINT));
    if (!is_on_move && !sees_point(sampler, target)) return false;
    steer_along_move(sampler, node, move, target);
    return true;
}

/* Steers straight to a goal that lies in the square of the agent's node. */
static bool try_steer_to_goal(const field_sampler *sampler, wend_cell node) {
    if (direction_at(sampler, node) != WEND_FLOW_DIR_TO_GOAL) return false;
    const wend_space *space = sampler->space;
    wend_vec2 goal = sampler->field->goals[goal_index_at(sampler, node)];
    wend_dvec2 segment = wend_sub(wend_to_cells_exact(&space->transform, goal),
                                  wend_node_point(space, node.x, node.y));
    if (wend_maxd(fabs(segment.x), fabs(segment.y)) > 0.5 || !sees_point(sampler, goal))
        return false;
    steer_to_goal(sampler, goal_index_at(sampler, node));
    return true;
}

/* Rounding can leave an agent that grazed a wall very slightly too near to it. Such an agent is
 * tested with a smaller radius, so that it can carry on. */
static bool sees_own_node(const field_sampler *sampler, wend_cell node) {
    const wend_space *space = sampler->space;
    if (sees_point(sampler, position_of_node(sampler, node))) return true;
    double radius = space->radius - wend_mind(drift_in(space), space->radius / 2);
    return !sees_point(sampler, sampler->position) &&
           wend_sweep_cells(space, sampler->cells, wend_node_point(space, node.x, node.y), radius,
                            NULL);
}

static bool try_steer_out_of_square(const field_sampler *sampler, wend_cell node) {
    int direction = direction_at(sampler, node);
    if (direction == WEND_NO_FLOW || !sees_own_node(sampler, node)) return false;
    if (direction == WEND_FLOW_DIR_TO_GOAL || !try_steer_by_move(sampler, node, direction))
        steer_to_node(sampler, node);
    return true;
}

/* Steers to the nearest of some nodes that has a direction. Returns false if none has. */
static bool try_steer_to_nearest(const field_sampler *sampler, const wend_snaps *snaps) {
    double min_distance = INFINITY;
    for (int i = 0; i < snaps->count; i++) {
        double distance = wend_length(offset_from_node(sampler, snaps->at[i].node));
        if (distance >= min_distance || direction_at(sampler, snaps->at[i].node) == WEND_NO_FLOW)
            continue;
        min_distance = distance;
        steer_to_node(sampler, snaps->at[i].node);
    }
    return min_distance < INFINITY;
}

/* The ways into other regions take longer to find, and matter only if the first leads nowhere. */
static wend_status steer_out_of_wall(const field_sampler *sampler) {
    wend_escape escape;
    wend_escape_begin(&escape, sampler->space, sampler->position);
    while (escape.phase < WEND_ESCAPE_OTHER_REGIONS) wend_escape_step(&escape);
    if (!escape.exits.count) return WEND_START_BLOCKED;
    if (direction_at(sampler, escape.exits.at[0].node) == WEND_NO_FLOW)
        while (escape.phase != WEND_ESCAPE_OVER) wend_escape_step(&escape);
    sampler->flow->lacks_clearance = try_steer_to_nearest(sampler, &escape.exits);
    return sampler->flow->lacks_clearance ? WEND_OK : WEND_UNREACHABLE;
}

/* The last resort, for an agent whose own node has no direction or is out of sight. */
static wend_status steer_to_snap(const field_sampler *sampler) {
    wend_snaps snaps;
    if (wend_snap_to_nodes(sampler->space, sampler->position, &snaps))
        return try_steer_to_nearest(sampler, &snaps) ? WEND_OK : WEND_UNREACHABLE;
    return sampler->field->walks_out ? steer_out_of_wall(sampler) : WEND_START_BLOCKED;
}

static wend_status find_flow_target(const field_sampler *sampler) {
    wend_cell cell;
    if (!wend_grid_cell_under(sampler->space->grid, sampler->cells, &cell))
        return steer_to_snap(sampler);
    wend_cell node = wend_node_around(sampler->space, sampler->cells);
    bool has_target = (sampler->field->has_outlying_goal && try_stay_on_goal_segment(sampler)) ||
                      try_steer_to_goal(sampler, node) || try_stay_on_diagonal(sampler) ||
                      try_steer_out_of_square(sampler, node);
    return has_target ? WEND_OK : steer_to_snap(sampler);
}

wend_status wend_field_sample(const wend_field *field, wend_vec2 position, wend_flow *flow) {
    if (!field || !flow || !wend_is_finite(position)) return WEND_BAD_ARGUMENT;
    const wend_space *space = field->space;
    field_sampler sampler = {field, space, position,
                             wend_to_cells_exact(&space->transform, position), flow};
    *flow = (wend_flow){.target = position, .goal_index = -1};
    wend_status status = find_flow_target(&sampler);
    if (wend_field_is_stale(field)) {
        status = WEND_STALE;
        if (!flow->lacks_clearance && !sees_point(&sampler, flow->target)) flow->target = position;
    }
    wend_dvec2 ahead = wend_sub(wend_widen(flow->target), wend_widen(position));
    double length = wend_length(ahead);
    if (length > 0) flow->direction = wend_narrow(wend_scale(ahead, 1 / length));
    return status;
}

wend_status wend_field_advance(const wend_field *field, double distance, wend_vec2 *position) {
    if (!position || !isfinite(distance) || distance < 0) return WEND_BAD_ARGUMENT;
    for (;;) {
        wend_flow flow;
        wend_status status = wend_field_sample(field, *position, &flow);
        if (status != WEND_OK && status != WEND_STALE) return status;
        double length = wend_distance(*position, flow.target);
        if (length == 0) return status;
        if (length > distance) {
            *position = wend_narrow(
                wend_lerp(wend_widen(*position), wend_widen(flow.target), distance / length));
            return status == WEND_OK ? WEND_IN_PROGRESS : status;
        }
        *position = flow.target;
        distance -= length;
    }
}
