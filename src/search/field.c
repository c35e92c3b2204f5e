/* Makes flow fields: one flood from the goals, packed into 4 bytes a node. */
#include "search/field.h"

#include "base/check.h"
#include "grid/sweep.h"
#include "search/quest.h"

enum { FIELD_VALUE_BITS = 32 - WEND_WAY_BITS };

static const char FIELD_JOB = 'f';

static void lay_out_field(wend_field *field, wend_layout *layout) {
    size_t nodes = (size_t)wend_space_node_count(field->space);
    field->entries = wend_layout_take(layout, nodes, sizeof *field->entries);
    field->goals = wend_layout_take(layout, (size_t)field->goal_capacity, sizeof *field->goals);
}

wend_status wend_field_create(const wend_space *space, const wend_field_desc *desc,
                              wend_field **field) {
    WEND_TRY(wend_check_options(desc));
    if (!space || !field || desc->goal_capacity < 1) return WEND_BAD_ARGUMENT;
    if (desc->goal_capacity > WEND_MAX_FIELD_GOALS) return WEND_TOO_LARGE;
    wend_field draft = {.space = space, .goal_capacity = desc->goal_capacity, .box = WEND_NO_BOX};
    wend_layout layout = {0};
    wend_layout_take(&layout, 1, sizeof draft);
    lay_out_field(&draft, &layout);
    WEND_TRY(wend_layout_allocate(&layout, &desc->allocator, &draft.memory));
    *field = wend_layout_take(&layout, 1, sizeof draft);
    lay_out_field(&draft, &layout);
    **field = draft;
    return WEND_OK;
}

void wend_field_destroy(wend_field *field) {
    if (field) wend_release(field->memory);
}

size_t wend_field_bytes(const wend_field *field) {
    return field ? field->memory.bytes : 0;
}

bool wend_field_is_stale(const wend_field *field) {
    return field &&
           (wend_box_is_empty(field->box) || field->space_revision != field->space->revision);
}

static wend_status check_field_query(const wend_field *field, const wend_search *search,
                                     const wend_field_query *query) {
    WEND_TRY(wend_check_options(query));
    if (!field || !search || !query->goals || query->goal_count < 1 || !isfinite(query->max_cost) ||
        query->max_cost < 0 || !wend_filter_is_sound(query->filter))
        return WEND_BAD_ARGUMENT;
    for (int i = 0; i < query->goal_count; i++)
        if (!wend_is_finite(query->goals[i])) return WEND_BAD_ARGUMENT;
    bool fits = query->goal_count <= field->goal_capacity &&
                wend_space_node_count(field->space) <= search->node_count;
    return fits ? WEND_OK : WEND_POOL_EXHAUSTED;
}

/* The nodes from which a goal's last leg can start, and what it costs from each. */
typedef struct last_legs {
    int count;
    wend_cell nodes[WEND_MOST_ANCHORS];
    int64_t costs[WEND_MOST_ANCHORS];
} last_legs;

static void find_last_legs(const wend_front *front, wend_vec2 goal, last_legs *legs) {
    wend_anchors anchors;
    wend_find_anchors(front->space, goal, &anchors);
    legs->count = 0;
    for (int i = 0; i < anchors.count; i++) {
        wend_cell node = anchors.at[i].node;
        int64_t cost = wend_join_cost(front->space, front->filter,
                                      wend_node_position(front->space, node.x, node.y), goal);
        if (cost < 0 || cost >= front->state.bound) continue;
        legs->nodes[legs->count] = node;
        legs->costs[legs->count++] = cost;
    }
}

/* Returns a box that the flood cannot leave, which is empty if there is no seed. */
static wend_box seed_goals(wend_front *front, const wend_field_query *query) {
    const wend_space *space = front->space;
    wend_box seeds = WEND_NO_BOX;
    for (int goal = 0; goal < query->goal_count; goal++) {
        last_legs legs;
        find_last_legs(front, query->goals[goal], &legs);
        for (int i = 0; i < legs.count; i++) {
            wend_front_seed(front, legs.nodes[i], legs.costs[i]);
            seeds = wend_box_with(seeds, legs.nodes[i].x, legs.nodes[i].y);
        }
    }
    if (wend_box_is_empty(seeds)) return seeds;
    int64_t steps = front->state.bound / (space->cheapest * space->move_cost[0]);
    return wend_box_grown(space->grid, seeds, steps < WEND_MAX_SIDE ? (int)steps : WEND_MAX_SIDE);
}

/* Returns the bits that any cost has, before the shift. */
static uint64_t pack_flood(wend_field *field, const wend_search *search) {
    const wend_search pool = {.stamp = search->stamp, .g_limit = search->g_limit};
    int width = field->box.x1 - field->box.x0 + 1, shift = field->cost_shift;
    uint64_t cost_bits = 0;
    for (int y = field->box.y0; y <= field->box.y1; y++) {
        int first = wend_node_index(field->space, field->box.x0, y);
        const uint64_t *words = search->nodes + first;
        uint32_t *entries = field->entries + first;
        for (int i = 0; i < width; i++) {
            entries[i] = WEND_NO_WAY;
            if (!wend_is_flooded(&pool, words[i])) continue;
            uint64_t g = (uint64_t)wend_node_g(&pool, words[i]);
            int onward = wend_turned((int)(words[i] & WEND_NODE_MOVE), 4);
            entries[i] = (uint32_t)(g >> shift << WEND_WAY_BITS) | (uint32_t)onward;
            cost_bits |= g;
        }
    }
    return cost_bits;
}

/* Goes backwards, so that of goals which cost the same from a node, the first has the last word. */
static void enter_goals(wend_field *field, const wend_front *front, const wend_field_query *query) {
    const wend_space *space = field->space;
    field->has_outlying_goal = false;
    for (int goal = query->goal_count - 1; goal >= 0; goal--) {
        wend_vec2 position = field->goals[goal] = query->goals[goal];
        last_legs legs;
        find_last_legs(front, position, &legs);
        for (int i = 0; i < legs.count; i++) {
            int index = wend_node_index(space, legs.nodes[i].x, legs.nodes[i].y);
            uint64_t word = front->search->nodes[index];
            if (!(word & WEND_NODE_SEED) || wend_node_g(front->search, word) != legs.costs[i])
                continue;
            field->entries[index] = (uint32_t)goal << WEND_WAY_BITS | WEND_WAY_TO_GOAL;
            wend_point cells = wend_to_cells_snapped(&space->frame, position);
            if (!wend_is_same_cell(wend_node_around(space, cells), legs.nodes[i]))
                field->has_outlying_goal = true;
        }
    }
}

wend_status wend_field_compute(wend_field *field, wend_search *search,
                               const wend_field_query *query) {
    WEND_TRY(check_field_query(field, search, query));
    const wend_space *space = field->space;
    wend_pool_claim(search, &FIELD_JOB);
    wend_front front;
    wend_front_begin(&front, search, space, query->filter);
    if (query->filter || wend_has_prices(space)) front.travel = WEND_TO_SEEDS;
    if (query->max_cost > 0) front.state.bound = wend_bound_from_world(space, query->max_cost);
    wend_box box = seed_goals(&front, query);
    if (wend_box_is_empty(box)) return WEND_GOAL_BLOCKED;
    wend_front_run(&front, WEND_UNLIMITED);

    field->box = box;
    field->space_revision = space->revision;
    field->has_filter = query->filter != NULL;
    field->walks_out = query->walk_out;
    field->cost_shift = 0;
    uint64_t excess = pack_flood(field, search) >> FIELD_VALUE_BITS;
    if (excess) {
        field->cost_shift = wend_highest_bit(excess) + 1;
        pack_flood(field, search);
    }
    enter_goals(field, &front, query);
    return WEND_OK;
}
