#include "expect.h"

enum { CAPACITY = 256 };

int main(void) {
    wend_grid *grid;
    wend_space *space;
    wend_search *search;
    wend_grid_desc level = wend_default_grid_desc();
    level.width = 40, level.height = 30;
    wend_agent agent = wend_default_agent();
    wend_search_desc pool = wend_default_search_desc(40 * 30);
    OK(wend_grid_create(&level, &grid));
    OK(wend_grid_fill(grid, (wend_block){19, 0, 2, 12}, WEND_WALL));
    OK(wend_inflate(grid, &agent, &space));
    OK(wend_search_create(&pool, &search));

    wend_style style = wend_default_style();
    EXPECT(style.straighten && style.margin == 0 && style.heading.x == 0);
    style.margin = 2;
    style.heading = (wend_vec2){0, 1};
    style.end_heading = (wend_vec2){1, 0};

    wend_vec2 slack[] = {{6, 6}, {20, 28}, {34, 6}}, points[2][CAPACITY];
    wend_mark marks[CAPACITY];
    wend_path keys = wend_path_of(slack, COUNT_OF(slack));
    wend_path a = wend_path_buffer(points[0], CAPACITY), b = wend_path_buffer(points[1], CAPACITY);
    wend_probe probe = wend_space_probe(space);
    wend_measures measures;
    b.marks = marks;
    OK(wend_straighten(&probe, &keys, &a));
    OK(wend_add_margin(&probe, &style, &a, &b));
    OK(wend_measure(&probe, &b, &measures));
    EXPECT(measures.length < 36 && measures.least_clearance > 1.8);
    OK(wend_smooth(&probe, &style, &b, &a));
    OK(wend_join_headings(&probe, &style, &a, &b));
    EXPECT(!(marks[0].flags & WEND_TURN_IN_PLACE) && b.points[1].y > b.points[0].y);

    wend_query query = wend_default_query(slack[0], slack[2]);
    wend_report report;
    OK(wend_plan(search, space, &query, &style, &a, &report));
    EXPECT(!report.turns_at_start && !report.turns_at_end);

    wend_search_destroy(search);
    wend_space_destroy(space);
    wend_grid_destroy(grid);
    return EXIT_SUCCESS;
}
