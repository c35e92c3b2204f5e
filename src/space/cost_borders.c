#include "space/cost_borders.h"

static void clear_box_of_bits(wend_bits plane, int first, int last, int top, int bottom) {
    for (int line = top; line <= bottom; line++)
        for (int word = first / 64; word <= last / 64; word++)
            wend_line(plane, line)[word] &= ~wend_span_mask(word, first, last);
}

/* The range of the passable cells' costs among some cells. With none, `low` exceeds `high`. */
typedef struct cost_range {
    unsigned low, high;
} cost_range;

/* Returns the range in the cell (x, y) and those above and below it. */
static cost_range cost_range_in_column(const wend_space *space, int x, int y) {
    if (x < 0 || x >= space->width) return (cost_range){UINT8_MAX, 0};
    int index = wend_node_index(space, x, y);
    int above = wend_cost_at(space, index - (y > 0 ? space->width : 0));
    int below = wend_cost_at(space, index + (y + 1 < space->height ? space->width : 0));
    int here = wend_cost_at(space, index);
    /* Subtracting 1 turns a wall into the highest byte, so that it never gives the minimum. */
    int low = wend_min(wend_min((uint8_t)(above - 1), (uint8_t)(below - 1)), (uint8_t)(here - 1));
    return (cost_range){(unsigned)low + 1, (unsigned)wend_max(wend_max(above, below), here)};
}

static void mark_borders_in_row(wend_space *space, int y, int first, int last) {
    cost_range left = cost_range_in_column(space, first - 1, y);
    cost_range middle = cost_range_in_column(space, first, y);
    for (int x = first; x <= last; x++) {
        cost_range right = cost_range_in_column(space, x + 1, y);
        unsigned cost = (unsigned)wend_cost_at(space, wend_node_index(space, x, y));
        bool has_cheaper = (left.low < cost) | (middle.low < cost) | (right.low < cost);
        bool has_costlier = (left.high > cost) | (middle.high > cost) | (right.high > cost);
        if ((has_cheaper | has_costlier) & (cost != WEND_IMPASSABLE)) {
            wend_set_bit(space->cost_borders, x, y, true);
            wend_set_bit(space->cost_border_columns, y, x, true);
        }
        left = middle;
        middle = right;
    }
}

void wend_update_cost_borders(wend_space *space, wend_box cells) {
    wend_box box = wend_box_grown(space->grid, cells, 1);
    clear_box_of_bits(space->cost_borders, box.x0, box.x1, box.y0, box.y1);
    clear_box_of_bits(space->cost_border_columns, box.y0, box.y1, box.x0, box.x1);
    if (space->min_cost == space->max_cost) return;
    for (int y = box.y0; y <= box.y1; y++) mark_borders_in_row(space, y, box.x0, box.x1);
}
