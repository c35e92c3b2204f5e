/* Whole grids compared with a drawing. */
#ifndef WEND_TESTS_ROWS_H
#define WEND_TESTS_ROWS_H

#include "support/testing.h"

/* `expected` has rows parted by '/': '#' for terrain 0, '.' for 1, digits for 2 to 9, and '+' for
 * any other. */
#define assert_rows(grid, expected) check_rows(grid, expected, __FILE__, __LINE__)

void check_rows(const wend_grid *grid, const char *expected, const char *file, int line);

/* A grid that is all floor. */
wend_grid *floor_grid(int width, int height, float cell_size, wend_vec2 origin);

/* Fails unless a space has the usable nodes of one that is made now for the same agent. */
void assert_up_to_date(const wend_grid *grid, const wend_space *space);

#endif
