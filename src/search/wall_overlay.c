#include "search/wall_overlay.h"

#include "space/dilate.h"
#include "space/moves.h"
#include "space/snap.h"

#include <string.h>

static const char CUT_JOB = 'c';

static void overlay_wall(const wend_wall_overlay *overlay, wend_cell cell) {
    const wend_space *space = overlay->space;
    wend_box near = wend_nodes_near(space, cell);
    for (int y = near.y0; y <= near.y1; y++)
        for (int x = near.x0; x <= near.x1; x++) {
            unsigned flags = WEND_OVERLAY_NEAR;
            if (wend_kernel_covers(&space->node_kernel, cell.x - x, cell.y - y))
                flags |= WEND_OVERLAY_COVERED;
            if (wend_kernel_covers(&space->midpoint_kernel, cell.x - x, cell.y - y))
                flags |= WEND_OVERLAY_BLOCKED_MIDPOINT;
            wend_add_overlay_flags(overlay, x, y, flags);
        }
    /* One exit of a chunk stands for the moves beside it, so a change just across the border
     * counts too. */
    wend_box chunks = wend_chunks_of(wend_box_grown(space->grid, near, 1));
    for (int row = chunks.y0; row <= chunks.y1; row++)
        for (int column = chunks.x0; column <= chunks.x1; column++)
            wend_add_overlay_flags(overlay, column * WEND_CHUNK_SIDE, row * WEND_CHUNK_SIDE,
                                   WEND_OVERLAY_TOUCHED);
}

void wend_mark_overlay(const wend_wall_overlay *overlay) {
    wend_pool_claim(overlay->pool, &CUT_JOB);
    wend_pool_forget_nodes(overlay->pool);
    for (int i = 0; i < overlay->count; i++) overlay_wall(overlay, overlay->cells[i]);
}

WEND_INLINE uint64_t blocked_in_overlay(const void *context, wend_lattice lattice, int x, int y) {
    const wend_wall_overlay *overlay = context;
    if (wend_blocked_bits(overlay->space, lattice, x, y) & 1) return 1;
    unsigned flag =
        lattice == WEND_NODE_LATTICE ? WEND_OVERLAY_COVERED : WEND_OVERLAY_BLOCKED_MIDPOINT;
    return (wend_overlay_flags_at(overlay, x, y) & flag) != 0;
}

bool wend_overlay_is_usable(const wend_wall_overlay *overlay, int x, int y) {
    return wend_grid_has(overlay->space->grid, x, y) &&
           !blocked_in_overlay(overlay, WEND_NODE_LATTICE, x, y);
}

unsigned wend_overlay_moves(const wend_wall_overlay *overlay, int x, int y) {
    const wend_space *space = overlay->space;
    WEND_ASSERT(wend_overlay_is_usable(overlay, x, y));
    if (!(wend_overlay_flags_at(overlay, x, y) & WEND_OVERLAY_NEAR))
        return space->node_moves[wend_node_index(space, x, y)].moves;
    wend_neighbourhood around;
    wend_look_around(space, blocked_in_overlay, overlay, x, y, &around);
    return wend_moves_of_bit(space->agent.diagonals, &around, 0);
}

/* Points `plane` at a copy of its lines `first` to `last`. In the copy, neighbouring lines share
 * their border, of at least one bit of wall. That is all that a line-of-sight test needs, and it
 * lets two planes fit the arena for a grid of any shape. */
static void copy_lines(wend_bits *plane, int length, int lines, int first, int last,
                       wend_layout *arena) {
    ptrdiff_t stride = wend_words_for(length + 1);
    uint64_t *words = wend_layout_take(arena, (size_t)(stride * (lines + 2) + 3), sizeof *words);
    wend_bits copy = {words + stride + 1, stride};
    wend_line(copy, first - 1)[-1] = wend_line(copy, last + 1)[stride] = ~(uint64_t)0;
    for (int line = first - 1; line <= last + 1; line++)
        memcpy(wend_line(copy, line), wend_line(*plane, line), (size_t)stride * sizeof *words);
    *plane = copy;
}

void wend_overlay_view(const wend_wall_overlay *overlay, wend_cell a, wend_cell b,
                       wend_space *view) {
    *view = *overlay->space;
    wend_box box = wend_box_with((wend_box){a.x, a.y, a.x, a.y}, b.x, b.y);
    box = wend_box_grown(view->grid, box, (int)view->radius + WEND_SNAP_WINDOW + 1);
    wend_layout arena = wend_pool_arena(overlay->pool);
    copy_lines(&view->walls, view->width, view->height, box.y0, box.y1, &arena);
    copy_lines(&view->wall_columns, view->height, view->width, box.x0, box.x1, &arena);
    for (int i = 0; i < overlay->count; i++) {
        wend_cell cell = overlay->cells[i];
        if (!wend_box_has(box, cell.x, cell.y)) continue;
        wend_set_bit(view->walls, cell.x, cell.y, true);
        wend_set_bit(view->wall_columns, cell.y, cell.x, true);
    }
}
