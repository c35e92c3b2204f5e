#include "frozen.h"

static void use_a_range(room *in) {
    wend_range_query query = wend_default_range_query(at(3.5f, 3.5f), 1);
    EXPECT(query.tag == WEND_TAG && query.start.x == 3.5f && query.max_cost == 1 && !query.filter);
    wend_reach cells[8], reach;
    int count;
    OK(wend_range_find(in->search, in->space, &query, &count));
    EXPECT(count == 5);
    OK(wend_range_list(in->search, cells, COUNT_OF(cells), &count));
    OK(wend_range_at(in->search, cells[0].cell, &reach));
    EXPECT(reach.cell.y == 2 && reach.previous.y == 3);
    NEAR(reach.cost, 1);
    OK(wend_range_path(in->search, reach.cell, &in->path));
    EXPECT(in->path.count == 2);
}

static void use_a_field(room *in) {
    wend_field_desc desc = wend_default_field_desc();
    EXPECT(desc.tag == WEND_TAG && WEND_MAX_FIELD_GOALS >= 1 << 24);
    desc.goal_capacity = 1, desc.allocator = counted();
    wend_field *field;
    OK(wend_field_create(in->space, &desc, &field));
    EXPECT(wend_field_bytes(field) > 0 && wend_field_is_stale(field));

    wend_field_query query = wend_default_field_query(&in->query.goal, 1);
    EXPECT(query.tag == WEND_TAG && query.goals && query.goal_count == 1 && !query.filter);
    query.max_cost = 100, query.walk_out = true;
    OK(wend_field_compute(field, in->search, &query));

    wend_vec2 position = in->query.start;
    wend_flow flow;
    OK(wend_field_sample(field, position, &flow));
    NEAR(flow.cost, ROOM_COST);
    EXPECT(flow.direction.y > 0 && flow.target.y > position.y);
    EXPECT(flow.goal_index == -1 && !flow.lacks_clearance);
    OK(wend_field_advance(field, 100, &position));
    EXPECT(is_at(position, in->query.goal.x, in->query.goal.y));
    wend_field_destroy(field);
}

static void use_a_queue(room *in) {
    wend_queue_desc desc = wend_default_queue_desc(WIDTH * HEIGHT);
    EXPECT(desc.tag == WEND_TAG && desc.node_count == WIDTH * HEIGHT);
    EXPECT(WEND_MAX_REQUESTS >= 1 << 20);
    desc.point_capacity = desc.stored_point_capacity = MOST_POINTS;
    desc.request_capacity = 2, desc.quick_work = 64, desc.allocator = counted();
    wend_queue *queue;
    OK(wend_queue_create(&desc, &queue));

    wend_style style = wend_default_style();
    wend_ticket dropped, kept;
    OK(wend_queue_submit(queue, in->space, &in->query, &style, 1, &dropped));
    OK(wend_queue_submit(queue, in->space, &in->query, &style, 2, &kept));
    OK(wend_queue_cancel(queue, dropped));
    EXPECT(wend_queue_count(queue) == 1 && wend_queue_bytes(queue) > 0);

    int64_t spent;
    uint64_t owner;
    wend_report report;
    OK(wend_queue_update(queue, WEND_UNLIMITED, &spent));
    EXPECT(spent > 0 && wend_queue_next(queue, &owner) == kept && owner == 2);
    OK(wend_queue_take(queue, kept, &in->path, &report));
    NEAR(report.cost, ROOM_COST);
    EXPECT(wend_queue_next(queue, NULL) == WEND_NO_TICKET);
    wend_queue_destroy(queue);
}

static bool would_cut(room *in, int towers) {
    const wend_cell gap[] = {{WALL_X, 5}, {WALL_X, 6}, {WALL_X, 7}};
    bool is_cut;
    OK(wend_space_would_cut(in->search, in->space, gap, towers, in->query.start, in->query.goal,
                            &is_cut));
    return is_cut;
}

void use_crowds(room *in) {
    use_a_range(in);
    use_a_field(in);
    use_a_queue(in);
    EXPECT(!would_cut(in, 2) && would_cut(in, 3));
}
