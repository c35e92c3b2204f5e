/* Levels for tests: drawn in ASCII, or random. */
#ifndef WEND_TESTS_SCENE_H
#define WEND_TESTS_SCENE_H

#include "support/testing.h"

typedef struct scene {
    wend_grid *grid;
    wend_space *space;
    wend_search *search;
    int width, height;
    float cell_size;
    wend_vec2 start, goal; /* the centres of S and G */
    wend_path path;        /* a buffer for any raw path */
} scene;

scene scene_of(const wend_grid_desc *level, const wend_agent *agent);

/* Rows are separated by '/'. '#' is wall, a digit is that cost, and '.', 'S' and 'G' cost 1. */
scene scene_drawn(const char *rows, float radius, wend_diagonals diagonals);

/* All floor. */
scene scene_empty(int width, int height, float radius);

/* What a random scene may have besides walls. */
enum {
    WITH_COSTS = 1,
    WITH_RADIUS = 2,
    WITH_FRAME = 4, /* an origin and a cell size */
    WITH_RULES = 8, /* any diagonal rule */
    WITH_PRICES = 16,
    WITH_ALL_BUT_PRICES = 15
};

scene scene_random(rng *r, int longest_side, unsigned features);

/* A random block of the scene and terrain for it, as an edit. */
void scene_edit_randomly(const scene *level, rng *r, int longest_side, unsigned features);

/* Each is false if many tries found none. */
bool scene_random_node(const scene *level, rng *r, wend_cell *node);
bool scene_random_walkable(const scene *level, rng *r, wend_vec2 *position);

/* Anywhere in the grid, or up to `margin` cells outside. */
wend_vec2 scene_random_position(const scene *level, rng *r, double margin);

void scene_destroy(scene *level);

#endif
