/* A plan as a picture. */
#ifndef WEND_CLI_PICTURE_H
#define WEND_CLI_PICTURE_H

#include "planner.h"
#include "read/input.h"

/* Draws the map, the ends and each stage that ran, with any renderer. */
void draw_plan(const wend_draw *draw, const planner *plan);

/* Writes that as SVG, with a key. `map_name` may be null. */
bool write_picture(const char *path, const char *map_name, const planner *plan, bool show_expanded,
                   problem *why);

#endif
