#include "frozen.h"

#include <stdio.h>
#include <stdlib.h>

static size_t live_bytes;

void expect(bool holds, const char *condition, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    exit(EXIT_FAILURE);
}

/* The block is preceded by the pointer that malloc gave. */
static void *allocate(void *context, size_t size, size_t alignment) {
    char *whole = malloc(size + alignment + sizeof(void *));
    if (!whole) return NULL;
    char *block = whole + sizeof(void *);
    block += (alignment - (uintptr_t)block % alignment) % alignment;
    ((void **)block)[-1] = whole;
    *(size_t *)context += size;
    return block;
}

static void release(void *context, void *block, size_t size) {
    *(size_t *)context -= size;
    free(((void **)block)[-1]);
}

wend_allocator counted(void) {
    return (wend_allocator){.allocate = allocate, .release = release, .context = &live_bytes};
}

wend_vec2 at(float x, float y) {
    return (wend_vec2){x, y};
}

bool is_at(wend_vec2 point, float x, float y) {
    return fabsf(point.x - x) < 0.01f && fabsf(point.y - y) < 0.01f;
}

static void use_base(void) {
    EXPECT(WEND_VERSION_MAJOR == 1 && wend_version() == WEND_VERSION);
    EXPECT(wend_version() / 100 % 100 == WEND_VERSION_MINOR);
    EXPECT(wend_version() % 100 == WEND_VERSION_PATCH);
    NUMBERED(WEND_OK, WEND_PARTIAL, WEND_IN_PROGRESS, WEND_UNREACHABLE, WEND_START_BLOCKED,
             WEND_GOAL_BLOCKED, WEND_PATH_BLOCKED, WEND_SHORT_BUFFER, WEND_POOL_EXHAUSTED,
             WEND_OUT_OF_MEMORY, WEND_BAD_ARGUMENT, WEND_NOT_INITIALISED, WEND_VERSION_MISMATCH,
             WEND_TOO_LARGE, WEND_BAD_DATA, WEND_WRONG_WORLD, WEND_STALE, WEND_BAD_HANDLE,
             WEND_TABLE_TOO_LARGE);
    wend_status status = WEND_STALE;
    EXPECT(wend_status_text(status)[0] != '\0');
}

static void in_a_room(void (*use)(room *)) {
    room in;
    wend_grid_desc level = wend_default_grid_desc();
    level.width = WIDTH, level.height = HEIGHT, level.allocator = counted();
    OK(wend_grid_create(&level, &in.grid));
    OK(wend_grid_fill(in.grid, (wend_block){WALL_X, 0, 1, WALL_HEIGHT}, WEND_WALL));

    wend_agent agent = wend_default_agent();
    agent.radius = 0.4f, agent.allocator = counted();
    OK(wend_inflate(in.grid, &agent, &in.space));

    wend_search_desc pool = wend_default_search_desc(wend_space_node_count(in.space));
    EXPECT(pool.tag == WEND_TAG && pool.node_count == WIDTH * HEIGHT && pool.point_capacity == -1);
    pool.allocator = counted();
    OK(wend_search_create(&pool, &in.search));
    EXPECT(live_bytes ==
           wend_grid_bytes(in.grid) + wend_space_bytes(in.space) + wend_search_bytes(in.search));

    in.query = wend_default_query(at(3.5f, 0.5f), at(13.5f, 0.5f));
    in.path = wend_path_buffer(in.points, MOST_POINTS);
    in.path.marks = in.marks;
    use(&in);

    wend_grid_destroy(in.grid);
    wend_space_destroy(in.space);
    wend_search_destroy(in.search);
    EXPECT(live_bytes == 0);
}

int main(void) {
    use_base();
    in_a_room(use_grids);
    in_a_room(use_spaces);
    in_a_room(use_searches);
    in_a_room(use_accelerators);
    in_a_room(use_shaping);
    in_a_room(use_graphs);
    in_a_room(use_meshes);
    in_a_room(use_crowds);
    in_a_room(use_drawing);
    return EXIT_SUCCESS;
}
