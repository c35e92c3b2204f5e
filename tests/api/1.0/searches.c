#include "frozen.h"

static void find_at_once(room *in) {
    wend_method method = WEND_METHOD_ASTAR;
    wend_heuristic heuristic = WEND_HEURISTIC_EUCLIDEAN;
    wend_query query = in->query;
    EXPECT(query.tag == WEND_TAG && query.weight == 1 && WEND_MAX_WEIGHT >= 1000);
    query.method = method, query.heuristic = heuristic;
    wend_path none = wend_path_buffer(NULL, 0);
    wend_report report;
    EXPECT(wend_find_path(in->search, in->space, &query, &none, &report) == WEND_SHORT_BUFFER);
    OK(wend_search_path(in->search, &in->path));
    EXPECT(in->path.count == none.needed && in->path.capacity == MOST_POINTS);
    EXPECT(is_at(in->path.points[in->path.count - 1], query.goal.x, query.goal.y));

    NEAR(report.cost, ROOM_COST);
    EXPECT(report.method == method && report.expanded > 0 && report.work > 0);
    EXPECT(!report.start_moved && !report.goal_moved && !report.outdated);
    EXPECT(wend_find_has_expanded(in->search, in->space, (wend_cell){WALL_X, WALL_HEIGHT}));
}

static void find_in_slices(room *in) {
    wend_report report;
    int64_t spent;
    OK(wend_find_begin(in->search, in->space, &in->query));
    while (wend_find_step(in->search, 4, &spent) == WEND_IN_PROGRESS) EXPECT(spent > 0);
    OK(wend_find_finish(in->search, &in->path, &report));
    NEAR(report.cost, ROOM_COST);

    OK(wend_find_begin(in->search, in->space, &in->query));
    wend_find_cancel(in->search);
    EXPECT(wend_find_step(in->search, WEND_UNLIMITED, NULL) == WEND_BAD_HANDLE);
}

static void find_other_targets(room *in) {
    const wend_vec2 goals[] = {{13.5f, 0.5f}, {3.5f, 2.5f}};
    wend_target target = WEND_TARGET_ANY;
    wend_query query = in->query;
    wend_report report;
    query.target = target, query.goals = goals, query.goal_count = 2;
    OK(wend_find_path(in->search, in->space, &query, NULL, &report));
    EXPECT(report.goal_index == 1);

    query.target = WEND_TARGET_AREA, query.area = (wend_rect){{8, 0}, {9, 5}}, query.range = 2;
    OK(wend_find_path(in->search, in->space, &query, NULL, &report));
    NEAR(report.cost, 3);

    query = in->query;
    query.start = at(7.9f, 0.5f), query.goal = at(8.5f, 3.5f);
    query.walk_out = query.nearest = true;
    EXPECT(wend_find_path(in->search, in->space, &query, NULL, &report) == WEND_PARTIAL);
    EXPECT(report.start_moved && report.goal_moved);
}

void use_searches(room *in) {
    NUMBERED(WEND_METHOD_AUTO, WEND_METHOD_ASTAR, WEND_METHOD_JUMP, WEND_METHOD_HIERARCHY,
             WEND_METHOD_TABLE);
    NUMBERED(WEND_HEURISTIC_OCTILE, WEND_HEURISTIC_EUCLIDEAN, WEND_HEURISTIC_MANHATTAN);
    NUMBERED(WEND_TARGET_POINT, WEND_TARGET_ANY, WEND_TARGET_AREA);
    find_at_once(in);
    find_in_slices(in);
    find_other_targets(in);
}
