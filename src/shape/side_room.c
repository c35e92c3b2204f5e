#include "shape/side_room.h"

#include "base/turn.h"

/* Bisection finds the room to within this fraction of its limit, or of a unit if that is less. */
#define ROOM_PRECISION (1.0 / 48)

/* The smoother may use up a little of the margin to round a corner. Where the path has less than
 * MIN_FULL_MARGIN of it, as in a narrow gap, it may use up the last fraction of what room there
 * is. */
#define KEPT_MARGIN 0.97
#define MIN_FULL_MARGIN 0.9
#define USABLE_GAP 0.3

enum { MAX_ROOM_STEPS = 16, MAX_PIECES_PER_LEG = 4096 };

static bool is_good_ground(wend_sight *sight, const wend_piece *piece, wend_spot from,
                           wend_spot *to) {
    wend_leg leg;
    if (!wend_is_finite(to->position) || !wend_test_leg(sight, from, to, &leg)) return false;
    double rate = wend_maxd(piece->peak, piece->mean_cost);
    return wend_may_replace(
        leg,
        (wend_leg){rate * wend_distance(from.position, to->position), piece->peak, false, false},
        0.01);
}

/* Tests the outline of the ground that the piece would cover. A piece is about one cell long, so no
 * cell can hide inside that. */
static bool can_move_piece(wend_sight *sight, const wend_piece *piece, double distance) {
    wend_dvec2 middle = wend_widen(piece->middle.position),
               across = wend_scale(wend_left_of(piece->direction), distance);
    wend_spot moved[2];
    for (int end = 0; end < 2; end++) {
        wend_dvec2 at = wend_add(
            middle, wend_scale(piece->direction, end ? piece->half_length : -piece->half_length));
        wend_spot from = wend_new_spot(at);
        moved[end] = wend_new_spot(wend_add(at, across));
        if ((sight->probe->walk && !is_good_ground(sight, piece, piece->middle, &from)) ||
            !is_good_ground(sight, piece, from, &moved[end]))
            return false;
        if (piece->half_length == 0) return true;
    }
    return is_good_ground(sight, piece, moved[0], &moved[1]);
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

/* Returns true if a piece may move to where `fresh` is. Only the side that it moves to matters. */
static bool piece_keeps_margin(wend_sight *sight, const wend_piece *fresh, const wend_piece *old,
                               double margin) {
    double moved = wend_cross(old->direction, wend_sub(wend_widen(fresh->middle.position),
                                                       wend_widen(old->middle.position)));
    if (fabs(moved) <= (1 - KEPT_MARGIN) * margin / 2) return true;
    double towards = moved > 0 ? margin : -margin;
    return can_move_piece(sight, fresh, KEPT_MARGIN * towards) ||
           (fabs(moved) < USABLE_GAP * margin &&
            !can_move_piece(sight, old, MIN_FULL_MARGIN * towards) &&
            can_move_piece(sight, old, moved / USABLE_GAP));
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
    wend_piece before = {.peak = old_leg.peak, .mean_cost = length > 0 ? old_leg.cost / length : 0},
               after = before;
    for (int i = 0; i < count; i++)
        if (find_piece(sight, old, i, count, &before) &&
            find_piece(sight, fresh, i, count, &after) &&
            !piece_keeps_margin(sight, &after, &before, margin))
            return false;
    return true;
}
