#include "expect.h"

int main(void) {
    wend_grid_desc level = wend_default_grid_desc();
    level.width = level.height = 50;
    wend_agent agent = wend_default_agent();
    wend_search_desc pool = wend_default_search_desc(level.width * level.height);
    wend_field_desc desc = wend_default_field_desc();
    EXPECT(!desc.sliced);
    desc.sliced = true;
    wend_grid *grid;
    wend_space *space;
    wend_search *search;
    wend_field *field;
    OK(wend_grid_create(&level, &grid));
    OK(wend_inflate(grid, &agent, &space));
    OK(wend_search_create(&pool, &search));
    OK(wend_field_create(space, &desc, &field));

    wend_vec2 unit = {0.5f, 0.5f}, goal = {10.5f, 0.5f};
    wend_field_query query = wend_default_field_query(&goal, 1);
    EXPECT(!query.any_angle);
    OK(wend_field_compute(field, search, &query));
    goal = (wend_vec2){40.5f, 30.5f};
    query.any_angle = true;
    OK(wend_field_begin(field, search, &query));
    wend_flow flow;
    int64_t spent;
    while (wend_field_step(field, search, 100, &spent) == WEND_IN_PROGRESS) {
        OK(wend_field_sample(field, unit, &flow));
        EXPECT(spent >= 100 && flow.cost == 10);
    }
    OK(wend_field_sample(field, unit, &flow));
    NEAR(flow.direction.x, 0.8);
    NEAR(flow.direction.y, 0.6);
    wend_field_destroy(field);
    wend_search_destroy(search);
    wend_space_destroy(space);
    wend_grid_destroy(grid);
    return 0;
}
