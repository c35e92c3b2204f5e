#include "grid/ways.h"

/* Among equally cheap paths, the canonical one moves diagonally as early as it can (on a four-way
 * space, horizontally). A move is left out when the node before has a way to its target that is
 * cheaper, or as cheap and canonical. That holds for any radius and diagonal rule, since it asks
 * only which moves there are. */
static unsigned moves_to_follow(wend_diagonals rule, int move, unsigned before) {
    bool is_four_way = rule == WEND_DIAGONALS_NONE;
    int turn = is_four_way ? 2 : 1;
    bool fans_out = is_four_way ? wend_dy(move) == 0 : move & 1;
    unsigned follow = wend_move_bit(move);
    for (int side = -1; side <= 1; side += 2) {
        unsigned beside = wend_move_bit(move + side * turn);
        if (fans_out) follow |= beside;
        if (!(before & beside)) follow |= beside | wend_move_bit(move + 2 * side);
    }
    return follow;
}

void wend_fill_follow_table(wend_space *space) {
    for (int move = 0; move < 8; move++)
        for (unsigned before = 0; before < 256; before++)
            space->follow[move][before] =
                (uint8_t)moves_to_follow(space->agent.diagonals, move, before);
}

/* The one passable cost among the cells that moves near a node can pay for, or 0. */
static uint8_t flat_cost(const wend_space *space, int x, int y) {
    if (wend_has_prices(space)) return 0;
    if (space->cheapest == space->dearest) return (uint8_t)space->cheapest;
    int back = 1 + space->node_disc.on_corners;
    wend_box cells = wend_box_grown(space->grid, (wend_box){x - back, y - back, x + 1, y + 1}, 0);
    int own = wend_cost_at(space, wend_node_index(space, x, y));
    for (int row = cells.y0; row <= cells.y1; row++)
        for (int column = cells.x0; column <= cells.x1; column++) {
            int cost = wend_cost_at(space, wend_node_index(space, column, row));
            if (cost != own && cost != WEND_IMPASSABLE) return 0;
        }
    return (uint8_t)own;
}

/* For 64 nodes of a row, a word for each move. */
typedef struct neighbourhood {
    uint64_t usable[8], roomy[8];
    uint64_t is_open; /* every neighbour is usable, and so every midpoint has clearance */
} neighbourhood;

static void look_around(const wend_space *space, int x, int y, neighbourhood *around) {
    around->is_open = ~(uint64_t)0;
    for (int move = 0; move < 8; move++) {
        wend_cell middle = wend_midpoint_of(space, x, y, move);
        around->usable[move] =
            ~wend_bits_from(space->unusable, x + wend_dx(move), y + wend_dy(move));
        around->roomy[move] = move & 1 ? ~wend_bits_from(space->pinched, middle.x, middle.y) : 0;
        around->is_open &= around->usable[move];
    }
}

static unsigned moves_of_bit(wend_diagonals rule, const neighbourhood *around, int bit) {
    if (around->is_open >> bit & 1) return wend_moves_among(rule, WEND_ALL_MOVES, WEND_ALL_MOVES);
    unsigned usable = 0, roomy = 0;
    for (int move = 0; move < 8; move++)
        usable |= (unsigned)(around->usable[move] >> bit & 1) << move;
    for (int move = 1; move < 8; move += 2)
        roomy |= (unsigned)(around->roomy[move] >> bit & 1) << move;
    return wend_moves_among(rule, usable, roomy);
}

static bool is_rough(wend_ways ways) {
    return ways.moves && !ways.flat;
}

/* Updates `count` nodes from (x, y), at most 64. Returns a bit for each whose links changed. */
static uint64_t update_run_of_ways(wend_space *space, int x, int y, int count) {
    neighbourhood around;
    look_around(space, x, y, &around);
    uint64_t usable = ~wend_bits_from(space->unusable, x, y), changed = 0;
    wend_ways *run = &space->ways[wend_node_index(space, x, y)];
    int moving = 0, rough = 0;
    for (int i = 0; i < count; i++) {
        wend_ways ways = {0, 0};
        if (usable >> i & 1) {
            ways.moves = (uint8_t)moves_of_bit(space->agent.diagonals, &around, i);
            ways.flat = flat_cost(space, x + i, y);
        }
        /* Ways cannot tell a node with no move from none, so ask the regions what was there. */
        bool is_changed = ways.moves != run[i].moves;
        if (!ways.moves && !is_changed)
            is_changed = (usable >> i & 1) != wend_is_labelled(&space->regions, x + i, y);
        changed |= (uint64_t)is_changed << i;
        moving += (ways.moves != 0) - (run[i].moves != 0);
        rough += is_rough(ways) - is_rough(run[i]);
        run[i] = ways;
    }
    space->moving_nodes += moving;
    space->rough_nodes += rough;
    return changed;
}

wend_box wend_update_ways(wend_space *space, wend_box box) {
    wend_box changed = WEND_NO_BOX;
    for (int y = box.y0; y <= box.y1; y++)
        for (int x = box.x0; x <= box.x1; x += 64) {
            uint64_t bits = update_run_of_ways(space, x, y, wend_min(64, box.x1 - x + 1));
            if (!bits) continue;
            changed = wend_box_with(changed, x + wend_lowest_bit(bits), y);
            changed = wend_box_with(changed, x + wend_highest_bit(bits), y);
        }
    return changed;
}
