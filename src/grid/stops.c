/* Where straight jumps end. Holding this as bits lets a jump cover 64 nodes with one load. */
#include "grid/ways.h"

static wend_stops *stops_of_line(const wend_space *space, int move, int line) {
    return space->stops[move / 2] + line * space->stop_stride[move / 2 % 2];
}

static void clear_stops(wend_space *space, int move, wend_box box) {
    if (wend_dx(move) == 0) box = (wend_box){box.y0, box.x0, box.y1, box.x1};
    for (int line = box.y0; line <= box.y1; line++)
        for (int word = box.x0 / 64; word <= box.x1 / 64; word++) {
            wend_stops *stops = stops_of_line(space, move, line) + word;
            uint64_t mask = wend_span_mask(word, box.x0, box.x1);
            if (stops->live & mask) space->live_stops -= wend_count_bits(stops->live & mask);
            stops->any &= ~mask;
            stops->live &= ~mask;
        }
}

WEND_INLINE void mark_stop(wend_space *space, const wend_ways *node, int x, int y, int move) {
    if (!(node->moves & wend_move_bit(move + 4))) return;
    unsigned onward = node->moves & space->follow[move][node[-space->step[move]].moves];
    if (node->flat && onward == wend_move_bit(move)) return;
    bool is_live = !node->flat || onward;
    unsigned along = (unsigned)(wend_dx(move) ? x : y);
    wend_stops *stops = stops_of_line(space, move, wend_dx(move) ? y : x) + along / 64;
    stops->any |= (uint64_t)1 << along % 64;
    stops->live |= (uint64_t)is_live << along % 64;
    space->live_stops += is_live;
}

void wend_update_stops(wend_space *space, wend_box box) {
    if (space->agent.diagonals == WEND_DIAGONALS_NONE || wend_has_prices(space)) return;
    for (int move = 0; move < 8; move += 2) clear_stops(space, move, box);
    for (int y = box.y0; y <= box.y1; y++)
        for (int x = box.x0; x <= box.x1; x++) {
            const wend_ways *node = &space->ways[wend_node_index(space, x, y)];
            /* Amid usable nodes, the node before has both diagonals that would force a turn. */
            if (!node->moves || (node->moves == WEND_ALL_MOVES && node->flat)) continue;
            mark_stop(space, node, x, y, WEND_EAST);
            mark_stop(space, node, x, y, WEND_SOUTH);
            mark_stop(space, node, x, y, WEND_WEST);
            mark_stop(space, node, x, y, WEND_NORTH);
        }
}
