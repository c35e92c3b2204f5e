/* The cost borders are the passable cells that have a passable neighbour of another cost, among the
 * eight around them. A clear line that meets none of them lies on terrain of one cost, so a swamp
 * slows shaping only near its edge. Like the walls, they are stored by rows and by columns. */
#ifndef WEND_SPACE_COST_BORDERS_H
#define WEND_SPACE_COST_BORDERS_H

#include "space/space.h"

/* Brings the borders up to date after a box of cells has changed. */
void wend_update_cost_borders(wend_space *space, wend_box cells);

#endif
