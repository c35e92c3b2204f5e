/* A*, node by node. On flat ground, canonical ordering leaves most nodes one move to try. */
#include "search/loop.h"

WEND_INLINE void expand_flat(wend_loop *loop, unsigned mode, wend_stand at, unsigned moves) {
    int flat = loop->ways[at.index].flat;
    for (moves = wend_diagonals_last(moves); moves; moves &= moves - 1) {
        int move = wend_lowest_bit(moves) & 7;
        wend_stand next = wend_stepped(loop, at, move, 1, flat * loop->space->move_cost[move & 1]);
        wend_loop_relax(loop, mode, next, move);
    }
}

WEND_INLINE bool astar_loop(wend_front *front, unsigned mode, int64_t work_limit) {
    wend_loop loop = wend_loop_of(front);
    bool is_over = false;
    while (wend_loop_may_go_on(&loop, mode, work_limit)) {
        wend_stand at;
        unsigned flags;
        if (!wend_loop_next(&loop, mode, &at, &flags)) {
            is_over = true;
            break;
        }
        wend_ways ways = loop.ways[at.index];
        if (!ways.flat || flags & WEND_NODE_SEED || (mode & LOOP_GENERAL && front->filter))
            wend_loop_expand_fully(&loop, mode, at);
        else if (mode & LOOP_ESTIMATE || front->is_canonical)
            expand_flat(&loop, mode, at, wend_loop_onward(&loop, at, flags & WEND_NODE_MOVE));
        else
            expand_flat(&loop, mode, at, ways.moves);
    }
    front->state = loop.state;
    return is_over;
}

WEND_INLINE bool astar_in_mode(wend_front *front, unsigned cpu, int64_t work_limit) {
    switch (wend_loop_mode(front)) {
    case 0: return astar_loop(front, cpu, work_limit);
    case LOOP_ESTIMATE: return astar_loop(front, cpu | LOOP_ESTIMATE, work_limit);
    case LOOP_GENERAL: return astar_loop(front, cpu | LOOP_GENERAL, work_limit);
    default: return astar_loop(front, cpu | LOOP_ESTIMATE | LOOP_LANDMARKS, work_limit);
    }
}

#ifdef WEND_AVX2
WEND_AVX2 static bool astar_with_avx2(wend_front *front, int64_t work_limit) {
    return astar_in_mode(front, LOOP_AVX2, work_limit);
}
#endif

bool wend_run_astar(wend_front *front, int64_t work_limit) {
#ifdef WEND_AVX2
    if (front->search->has_avx2) return astar_with_avx2(front, work_limit);
#endif
    return astar_in_mode(front, 0, work_limit);
}
