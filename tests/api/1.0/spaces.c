#include "frozen.h"

static void ask_about_places(const wend_space *space) {
    wend_cell node;
    wend_vec2 nearest;
    EXPECT(wend_space_node_at(space, at(2.6f, 1.4f), &node) && wend_space_is_usable(space, node));
    EXPECT(is_at(wend_space_node_position(space, node), 2.5f, 1.5f));
    EXPECT(!wend_space_is_walkable(space, at(7.8f, 1.5f)));
    EXPECT(wend_space_is_reachable(space, at(1, 1), at(15, 1)));
    OK(wend_space_nearest(space, at(7.8f, 1.5f), &nearest));
    EXPECT(is_at(nearest, 7.5f, 1.5f));

    wend_hit hit;
    EXPECT(wend_space_cast(space, at(5.6f, 1.5f), at(9.6f, 1.5f), &hit) == WEND_PATH_BLOCKED);
    EXPECT(is_at(hit.position, 7.6f, 1.5f) && is_at(hit.normal, -1, 0) && hit.cell.x == WALL_X);
    NEAR(hit.fraction, 0.5);
}

static float closed_column(void *context, wend_cell from, wend_cell to) {
    return from.x == *(int *)context || to.x == *(int *)context ? WEND_MOVE_FORBIDDEN : 0;
}

static void obey_a_filter(room *in) {
    int column = 5, first_blocked;
    wend_filter filter = {.extra_cost = closed_column, .context = &column};
    wend_vec2 points[] = {{1.5f, 1.5f}, {3.5f, 1.5f}, {6.5f, 1.5f}};
    wend_path path = wend_path_of(points, 3);
    OK(wend_space_check_path(in->space, NULL, &path, 0, NULL));
    EXPECT(wend_space_check_path(in->space, &filter, &path, 0, &first_blocked) ==
           WEND_PATH_BLOCKED);
    EXPECT(first_blocked == 1);

    wend_probe probe = wend_space_filtered_probe(in->space, &filter);
    EXPECT(!probe.is_clear(&probe, points[1], points[2]));
    in->query.filter = &filter;
    EXPECT(wend_find_path(in->search, in->space, &in->query, NULL, NULL) == WEND_UNREACHABLE);
    in->query.filter = NULL;
}

static void pay_by_the_tile(room *in) {
    wend_agent agent = wend_default_agent();
    EXPECT(agent.tag == WEND_TAG && agent.costs[WEND_WALL] == WEND_IMPASSABLE);
    agent.diagonals = WEND_DIAGONALS_NO_CUTTING;
    agent.straight_price = 2, agent.diagonal_price = 3;
    wend_space *tiles;
    wend_report report;
    OK(wend_inflate(in->grid, &agent, &tiles));
    OK(wend_find_path(in->search, tiles, &in->query, NULL, &report));
    EXPECT(report.cost == 4 * 2 + 8 * 3);
    wend_space_destroy(tiles);
}

void use_spaces(room *in) {
    NUMBERED(WEND_DIAGONALS_NO_CUTTING, WEND_DIAGONALS_NONE, WEND_DIAGONALS_ONE_CORNER,
             WEND_DIAGONALS_ALWAYS);
    wend_diagonals rule = wend_space_agent(in->space).diagonals;
    EXPECT(rule == WEND_DIAGONALS_NO_CUTTING && WEND_MAX_RADIUS >= 256);
    EXPECT(wend_space_grid(in->space) == in->grid);
    ask_about_places(in->space);
    obey_a_filter(in);
    pay_by_the_tile(in);

    uint64_t revision = wend_space_revision(in->space);
    OK(wend_grid_set(in->grid, (wend_cell){0, 0}, WEND_WALL));
    EXPECT(wend_space_revision(in->space) > revision);
}
