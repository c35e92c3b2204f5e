#include "frozen.h"

#include <stdlib.h>

static wend_landmarks *saved_and_loaded(const wend_space *space, const wend_landmarks *landmarks) {
    size_t size;
    EXPECT(wend_landmarks_save(landmarks, NULL, 0, &size) == WEND_SHORT_BUFFER);
    void *data = malloc(size);
    OK(wend_landmarks_save(landmarks, data, size, &size));
    wend_allocator allocator = counted();
    wend_landmarks *loaded;
    OK(wend_landmarks_load(space, &allocator, data, size, &loaded));
    free(data);
    return loaded;
}

static void use_landmarks(room *in) {
    wend_landmarks_desc desc = wend_default_landmarks_desc();
    EXPECT(desc.tag == WEND_TAG && WEND_MAX_LANDMARKS >= 64);
    desc.count = 4, desc.positions = &in->query.goal, desc.position_count = 1;
    desc.allocator = counted();
    wend_landmarks *built;
    OK(wend_landmarks_create(in->space, &desc, &built));
    wend_landmarks *landmarks = saved_and_loaded(in->space, built);
    wend_landmarks_destroy(built);
    EXPECT(wend_landmarks_bytes(landmarks) > 0);

    wend_query query = in->query;
    wend_report report;
    query.landmarks = landmarks;
    OK(wend_find_path(in->search, in->space, &query, NULL, &report));
    wend_use use = report.landmarks;
    EXPECT(use == WEND_USE_USED && report.hierarchy == WEND_USE_NONE);
    NEAR(report.cost, ROOM_COST);

    OK(wend_grid_set(in->grid, (wend_cell){WALL_X, 0}, WEND_FLOOR));
    EXPECT(wend_landmarks_is_stale(landmarks));
    OK(wend_landmarks_refresh(landmarks, WEND_UNLIMITED));
    EXPECT(!wend_landmarks_is_stale(landmarks));
    wend_landmarks_destroy(landmarks);
}

/* A hierarchy is passed over in a room, so it gets a plain. */
static void use_a_hierarchy(void) {
    enum { SIDE = 128 };
    wend_grid_desc level = wend_default_grid_desc();
    level.width = level.height = SIDE;
    wend_agent agent = wend_default_agent();
    wend_search_desc pool = wend_default_search_desc(SIDE * SIDE);
    wend_allocator allocator = counted();
    room plain;
    wend_hierarchy *hierarchy;
    OK(wend_grid_create(&level, &plain.grid));
    OK(wend_inflate(plain.grid, &agent, &plain.space));
    OK(wend_search_create(&pool, &plain.search));
    OK(wend_hierarchy_create(plain.space, &allocator, &hierarchy));

    OK(wend_grid_set(plain.grid, (wend_cell){64, 0}, WEND_WALL));
    EXPECT(wend_hierarchy_is_stale(hierarchy) && wend_hierarchy_bytes(hierarchy) > 0);
    OK(wend_hierarchy_refresh(hierarchy, WEND_UNLIMITED));
    wend_query query = wend_default_query(at(0.5f, 0.5f), at(SIDE - 0.5f, 0.5f));
    query.hierarchy = hierarchy, query.method = WEND_METHOD_HIERARCHY;
    wend_report report;
    OK(wend_find_path(plain.search, plain.space, &query, NULL, &report));
    EXPECT(report.hierarchy == WEND_USE_USED && report.cost > SIDE - 1);

    wend_hierarchy_destroy(hierarchy);
    wend_search_destroy(plain.search);
    wend_space_destroy(plain.space);
    wend_grid_destroy(plain.grid);
}

void use_accelerators(room *in) {
    NUMBERED(WEND_USE_NONE, WEND_USE_USED, WEND_USE_STALE, WEND_USE_NOT_FITTING);
    use_landmarks(in);
    use_a_hierarchy();
}
