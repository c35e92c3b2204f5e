/* A program written against Wend 1.0, which uses every function, field and constant of that API.
 * It must build and pass with every 1.x, so DO NOT EDIT this folder. It relies only on what the
 * headers promise, and never on which of two equally good paths is found. */
#ifndef FROZEN_H
#define FROZEN_H

#include <wend/wend.h>

#include <math.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == WEND_OK)
#define NEAR(actual, expected) EXPECT(fabs((double)(actual) - (expected)) < 0.01)

/* An enum's values keep their numbers, because games save them. */
#define NUMBERED(...)                                                                              \
    do {                                                                                           \
        const int values[] = {__VA_ARGS__};                                                        \
        for (int i = 0; i < COUNT_OF(values); i++) EXPECT(values[i] == i);                         \
    } while (0)

enum { WIDTH = 16, HEIGHT = 8, WALL_X = 8, WALL_HEIGHT = 5, MOST_POINTS = 512 };

/* A room with a wall that hangs from its top, an agent of radius 0.4, and a search. */
typedef struct room {
    wend_grid *grid;
    wend_space *space;
    wend_search *search;
    wend_query query; /* from one side of the wall to the other */
    wend_path path;
    wend_vec2 points[MOST_POINTS];
    wend_mark marks[MOST_POINTS];
} room;

#define ROOM_COST (8 * 1.41421356 + 4) /* of that query */

void expect(bool holds, const char *condition, const char *file, int line);
wend_allocator counted(void);
wend_vec2 at(float x, float y);
bool is_at(wend_vec2 point, float x, float y);

/* Each gets a room of its own. */
void use_grids(room *in);
void use_spaces(room *in);
void use_searches(room *in);
void use_accelerators(room *in);
void use_shaping(room *in);
void use_graphs(room *in);
void use_meshes(room *in);
void use_crowds(room *in);
void use_drawing(room *in);

#endif
