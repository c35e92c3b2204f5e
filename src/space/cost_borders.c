#include "space/cost_borders.h"

static int blocks_for(int cells) {
    return (cells + WEND_COST_BLOCK_SIDE - 1) / WEND_COST_BLOCK_SIDE;
}

static wend_bits take_block_plane(wend_layout *layout, int length, int lines) {
    /* A sweep reads up to one line past the end, and up to a word before and two after a line. */
    ptrdiff_t stride = wend_words_for(blocks_for(length));
    size_t count = (size_t)(stride * (blocks_for(lines) + 1)) + 3;
    uint64_t *words = wend_layout_take(layout, count, sizeof *words);
    if (words) memset(words, 0, count * sizeof *words);
    return (wend_bits){words ? words + 1 : NULL, stride};
}

void wend_lay_out_cost_borders(wend_space *space, wend_layout *layout) {
    space->cost_borders = take_block_plane(layout, space->width, space->height);
    space->cost_border_columns = take_block_plane(layout, space->height, space->width);
}

static bool has_cost_border(const wend_space *space, int column, int row) {
    if (space->min_cost == space->max_cost) return false;
    int x0 = column * WEND_COST_BLOCK_SIDE, y0 = row * WEND_COST_BLOCK_SIDE;
    wend_box block = {x0, y0, x0 + WEND_COST_BLOCK_SIDE - 1, y0 + WEND_COST_BLOCK_SIDE - 1};
    wend_box cells = wend_box_grown(space->grid, block, 1);
    int low = UINT8_MAX, high = 0;
    for (int y = cells.y0; y <= cells.y1; y++)
        for (int x = cells.x0; x <= cells.x1; x++) {
            /* Subtracting 1 turns a wall into the highest byte, so that it is never the minimum. */
            int cost = wend_cost_at(space, wend_node_index(space, x, y));
            low = wend_min(low, (uint8_t)(cost - 1));
            high = wend_max(high, cost);
        }
    return low + 1 < high;
}

void wend_update_cost_borders(wend_space *space, wend_box cells) {
    wend_box box = wend_box_grown(space->grid, cells, 1);
    for (int row = box.y0 / WEND_COST_BLOCK_SIDE; row <= box.y1 / WEND_COST_BLOCK_SIDE; row++)
        for (int column = box.x0 / WEND_COST_BLOCK_SIDE; column <= box.x1 / WEND_COST_BLOCK_SIDE;
             column++) {
            bool has_border = has_cost_border(space, column, row);
            wend_set_bit(space->cost_borders, column, row, has_border);
            wend_set_bit(space->cost_border_columns, row, column, has_border);
        }
}
