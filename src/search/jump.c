/* Jump point search. Canonical ordering leaves most flat nodes only the move that led to them, so a
 * jump passes them without the open list, up to the next node where the space's stops say that a
 * path may turn. Nodes that are not flat are expanded as in A*, so mixed costs stay optimal. */
#include "search/loop.h"

/* A straight jump ends after this many words, which bounds an expansion's time and its rise in f.
 */
enum { LONGEST_SCAN = 8 };

/* The steps to where a jump along a line ends; negative if that is a dead end. */
WEND_INLINE int scan_line(const wend_stops *line, int from, int way) {
    unsigned first = (unsigned)(from + way), word = first / 64;
    uint64_t bits =
        line[word].any & (way > 0 ? ~(uint64_t)0 << first % 64 : ~(uint64_t)0 >> (63 - first % 64));
    for (int words = 1; !bits; words++) {
        if (words == LONGEST_SCAN) return ((int)word * 64 + (way > 0 ? 63 : 0) - from) * way;
        word += (unsigned)way;
        bits = line[word].any;
    }
    int bit = way > 0 ? wend_lowest_bit(bits) : wend_highest_bit(bits);
    int steps = ((int)word * 64 + bit - from) * way;
    return line[word].live >> bit & 1 ? steps : -steps;
}

/* The node must have the move. `cost` is that of one straight step. */
WEND_INLINE void jump_straight(wend_loop *loop, unsigned mode, wend_stand at, int move, int cost) {
    bool is_level = wend_dx(move) != 0;
    int way = wend_dx(move) + wend_dy(move), line = is_level ? at.y : at.x;
    int from = is_level ? at.x : at.y;
    const wend_space *space = loop->space;
    int steps = scan_line(space->stops[move / 2] + line * space->stop_stride[!is_level], from, way);

    wend_box box = loop->box;
    if (!is_level) box = (wend_box){box.y0, box.x0, box.y1, box.x1};
    if (WEND_UNLIKELY(((line - box.y0) | (box.y1 - line)) >= 0)) {
        int near = ((way > 0 ? box.x0 : box.x1) - from) * way;
        int far = ((way > 0 ? box.x1 : box.x0) - from) * way;
        if (far > 0 && near <= wend_max(steps, -steps)) steps = wend_max(near, 1);
    }
    if (steps > 0)
        wend_loop_relax(loop, mode, wend_stepped(loop, at, move, steps, (int64_t)steps * cost),
                        move);
}

/* The nodes on the way are expanded as they are passed, and never queued. Their words are stored,
 * which ends later jumps that arrive no cheaper, and lets the path be traced without parents. */
WEND_INLINE void jump_diagonally(wend_loop *loop, unsigned mode, wend_stand at, int move,
                                 wend_ways ways) {
    int straight = ways.flat * WEND_STRAIGHT_COST, diagonal = ways.flat * WEND_DIAGONAL_COST;
    int left = wend_turned(move, -1), right = wend_turned(move, 1);
    unsigned natural = wend_move_bit(left) | wend_move_bit(move) | wend_move_bit(right);
    for (int steps = loop->front->longest_jump; ways.moves & wend_move_bit(move); steps--) {
        at = wend_stepped(loop, at, move, 1, diagonal);
        if (!wend_loop_is_cheaper(loop, at)) return;
        unsigned follow = loop->space->follow[move][ways.moves];
        ways = loop->ways[at.index];
        if (!ways.flat || ways.moves & follow & ~natural || !steps || wend_loop_in_box(loop, at)) {
            wend_loop_relax(loop, mode, at, move);
            return;
        }
        loop->nodes[at.index] = at.word | (unsigned)move | WEND_NODE_CLOSED;
        loop->state.work++;
        if (ways.moves & wend_move_bit(left)) jump_straight(loop, mode, at, left, straight);
        if (ways.moves & wend_move_bit(right)) jump_straight(loop, mode, at, right, straight);
    }
}

/* Each case is compiled for its own direction. */
WEND_INLINE void jump_from(wend_loop *loop, unsigned mode, wend_stand at, unsigned moves) {
    wend_ways ways = loop->ways[at.index];
    int cost = ways.flat * WEND_STRAIGHT_COST;
    for (; moves; moves &= moves - 1) {
        switch (wend_lowest_bit(moves)) {
        case WEND_EAST: jump_straight(loop, mode, at, WEND_EAST, cost); break;
        case WEND_SOUTH: jump_straight(loop, mode, at, WEND_SOUTH, cost); break;
        case WEND_WEST: jump_straight(loop, mode, at, WEND_WEST, cost); break;
        case WEND_NORTH: jump_straight(loop, mode, at, WEND_NORTH, cost); break;
        case WEND_SOUTH_EAST: jump_diagonally(loop, mode, at, WEND_SOUTH_EAST, ways); break;
        case WEND_SOUTH_WEST: jump_diagonally(loop, mode, at, WEND_SOUTH_WEST, ways); break;
        case WEND_NORTH_WEST: jump_diagonally(loop, mode, at, WEND_NORTH_WEST, ways); break;
        default: jump_diagonally(loop, mode, at, WEND_NORTH_EAST, ways); break;
        }
    }
}

WEND_INLINE bool jump_loop(wend_front *front, unsigned mode, int64_t work_limit) {
    wend_loop loop = wend_loop_of(front);
    bool is_over = false;
    while (wend_loop_may_go_on(&loop, mode, work_limit)) {
        wend_stand at;
        unsigned flags;
        if (!wend_loop_next(&loop, mode, &at, &flags)) {
            is_over = true;
            break;
        }
        if (wend_loop_g(&loop, at.word) >= loop.state.bound) continue;
        if (!loop.ways[at.index].flat || flags & WEND_NODE_SEED)
            wend_loop_expand_fully(&loop, mode, at);
        else
            jump_from(&loop, mode, at, wend_loop_onward(&loop, at, flags & WEND_NODE_MOVE));
    }
    front->state = loop.state;
    return is_over;
}

static bool jump_generally(wend_front *front, int64_t work_limit) {
    return jump_loop(front, LOOP_GENERAL, work_limit);
}

WEND_INLINE bool jump_in_mode(wend_front *front, unsigned cpu, int64_t work_limit) {
    return front->distances ? jump_loop(front, cpu | LOOP_ESTIMATE | LOOP_LANDMARKS, work_limit)
                            : jump_loop(front, cpu | LOOP_ESTIMATE, work_limit);
}

#ifdef WEND_AVX2
WEND_AVX2 static bool jump_with_avx2(wend_front *front, int64_t work_limit) {
    return jump_in_mode(front, LOOP_AVX2, work_limit);
}
#endif

bool wend_run_jumps(wend_front *front, int64_t work_limit) {
    if (!(wend_loop_mode(front) & LOOP_ESTIMATE)) return jump_generally(front, work_limit);
#ifdef WEND_AVX2
    if (front->search->has_avx2) return jump_with_avx2(front, work_limit);
#endif
    return jump_in_mode(front, 0, work_limit);
}
