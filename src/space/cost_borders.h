/* The cost borders say where the terrain's cost changes, with one bit for each block of 4 by 4
 * cells. A block's bit is set if the passable cells in it, and next to it, differ in cost. A clear
 * line that meets no such block lies on terrain of one cost, so a swamp slows shaping only near its
 * edge.
 *
 * Like the walls, they are stored by rows and by columns. A false alarm is harmless, so these
 * planes have no border, and a reader who steps off a line sees the next one. */
#ifndef WEND_SPACE_COST_BORDERS_H
#define WEND_SPACE_COST_BORDERS_H

#include "space/space.h"

enum { WEND_COST_BLOCK_SIDE = 4 };

void wend_lay_out_cost_borders(wend_space *space, wend_layout *layout);

/* Brings the borders up to date after a box of cells has changed. */
void wend_update_cost_borders(wend_space *space, wend_box cells);

#endif
