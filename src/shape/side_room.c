#include "shape/side_room.h"

/* Bisection finds the room to within this fraction of its limit, or of a unit if that is less. */
#define ROOM_PRECISION (1.0 / 48)

/* The smoother may use up a little of the margin to round a corner. In a gap that is too narrow for
 * the margin, it may stray further from the middle. */
#define KEPT_MARGIN 0.97
#define KEPT_HALF_GAP 0.75

enum { MAX_ROOM_STEPS = 16, MAX_PIECES_PER_LEG = 4096 };

static bool is_good_ground(wend_sight *sight, const wend_piece *piece, wend_spot from,
                           wend_spot *to) {
    wend_leg leg;
    if (!wend_is_finite(to->position) || !wend_test_leg(sight, from, to, &leg)) return false;
    double rate = wend_maxd(piece->peak, piece->mean_cost);
    return wend_may_replace(
        leg, (wend_leg){rate * wend_distance(from.position, to->position), piece->peak, false},
        0.01);
}

/* Tests the way from the piece's middle, so that no thin wall is jumped, and then the moved piece.
 */
static bool can_move_piece(wend_sight *sight, const wend_piece *piece, double distance) {
    wend_spot middle = wend_beside(piece, distance);
    if (!is_good_ground(sight, piece, piece->middle, &middle)) return false;
    for (int sign = -1; sign <= 1 && piece->half_length > 0; sign += 2) {
        wend_dvec2 half = wend_scale(piece->direction, sign * piece->half_length);
        wend_spot end = wend_new_spot(wend_add(wend_widen(middle.position), half));
        if (!is_good_ground(sight, piece, middle, &end)) return false;
    }
    return true;
}

double wend_side_room(wend_sight *sight, const wend_piece *piece, double limit) {
    if (can_move_piece(sight, piece, limit)) return fabs(limit);
    double free = 0, blocked = limit;
    double precision = wend_mind(fabs(limit), 2.0 * sight->probe->unit) * ROOM_PRECISION;
    for (int i = 0; i < MAX_ROOM_STEPS && fabs(blocked - free) > precision; i++) {
        double middle = (free + blocked) / 2;
        *(can_move_piece(sight, piece, middle) ? &free : &blocked) = middle;
    }
    return fabs(free);
}

/* Returns how much nearer to an obstacle a piece is than the margin, or the gap there, allows. */
static double margin_shortfall(wend_sight *sight, const wend_piece *piece, double margin) {
    double kept = margin * KEPT_MARGIN;
    if (can_move_piece(sight, piece, kept) && can_move_piece(sight, piece, -kept)) return 0;
    double left = wend_side_room(sight, piece, 2 * margin),
           right = wend_side_room(sight, piece, -2 * margin);
    return wend_maxd(wend_mind(kept, KEPT_HALF_GAP * (left + right) / 2) - wend_mind(left, right),
                     0);
}

/* Gives the piece at the middle of part `index` out of `count` of a leg. Returns false if its floor
 * cannot be found. */
static bool find_piece(wend_sight *sight, const wend_spot ends[2], int index, int count,
                       wend_piece *piece) {
    wend_dvec2 along = wend_sub(wend_widen(ends[1].position), wend_widen(ends[0].position));
    double length = wend_length(along);
    wend_leg leg;
    if (length == 0) return false;
    piece->middle = wend_spot_between(ends[0], ends[1], (index + 0.5) / count);
    piece->direction = wend_scale(along, 1 / length);
    piece->half_length = length / count / 2;
    return !sight->probe->walk || wend_test_leg(sight, ends[0], &piece->middle, &leg);
}

bool wend_leg_keeps_margin(wend_stage *stage, const wend_spot fresh[2], const wend_spot old[2],
                           wend_leg old_leg) {
    wend_sight *sight = &stage->sight;
    double margin = stage->style->margin, length = wend_distance(old[0].position, old[1].position);
    int count = (int)wend_clamp(length / wend_maxd(sight->probe->unit, margin) + 0.5, 1,
                                MAX_PIECES_PER_LEG);
    wend_piece piece = {.peak = old_leg.peak, .mean_cost = length > 0 ? old_leg.cost / length : 0};
    for (int i = 0; i < count; i++) {
        double shortfall = find_piece(sight, fresh, i, count, &piece)
                               ? margin_shortfall(sight, &piece, margin)
                               : 0;
        if (shortfall == 0) continue;
        double before =
            find_piece(sight, old, i, count, &piece) ? margin_shortfall(sight, &piece, margin) : 0;
        if (shortfall > before + margin * 2 * ROOM_PRECISION) return false;
    }
    return true;
}
