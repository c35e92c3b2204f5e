/* This is a local search of our own. A corner slides along one of its own legs. That leg only gets
 * shorter, while the other sweeps towards the wall that the corner goes round, until it touches. If
 * the two legs then touch the wall at different places, the corner still stands away from the wall
 * between them, so it is split into two corners. Each move is found by bisection. */
#include "shape/slide.h"

enum { MAX_SLIDE_STEPS = 24 }; /* a float has 24 bits, so more bisection steps gain nothing */

typedef enum corner_edit { SLIDE_FORWARD, SLIDE_BACK, SPLIT } corner_edit;

static wend_leg whole_corner(const wend_slide *corner) {
    wend_leg whole = wend_joined_legs(corner->legs[0], corner->legs[1]);
    return corner->count == 2 ? wend_joined_legs(whole, corner->legs[2]) : whole;
}

bool wend_try_corner(wend_sight *sight, wend_slide *corner, const wend_spot *at, int count) {
    wend_slide moved = {corner->before, corner->after, count, .at = {at[0], at[count - 1]}};
    wend_spot from = moved.before;
    for (int i = 0; i <= count; i++) {
        wend_spot *to = i < count ? &moved.at[i] : &moved.after;
        if (!wend_test_leg(sight, from, to, &moved.legs[i])) return false;
        from = *to;
    }
    wend_leg fresh = whole_corner(&moved), old = whole_corner(corner);
    if (!(fresh.cost < old.cost) || fresh.peak > old.peak) return false;
    *corner = moved;
    return true;
}

/* Tries to move a corner from `from`, by the fraction `t` of one leg, or of both to split it. */
static bool try_edit(wend_sight *sight, wend_slide *corner, corner_edit edit, wend_spot from,
                     double t) {
    wend_spot at[2] = {wend_spot_between(from, corner->before, t),
                       wend_spot_between(from, corner->after, t)};
    return wend_try_corner(sight, corner, edit == SLIDE_FORWARD ? &at[1] : &at[0],
                           edit == SPLIT ? 2 : 1);
}

/* Applies an edit with the largest `t` that bisection finds to work. */
static void pull_corner(wend_sight *sight, wend_slide *corner, corner_edit edit, double precision) {
    wend_spot from = corner->at[0];
    double in_length = wend_distance(from.position, corner->before.position);
    double out_length = wend_distance(from.position, corner->after.position);
    double length = edit == SLIDE_FORWARD ? out_length
                    : edit == SLIDE_BACK  ? in_length
                                          : wend_maxd(in_length, out_length);
    if (length <= precision) return;
    /* Many corners are taut already, and one short step is enough to show that. */
    double low = precision / length, high = 1;
    if (!try_edit(sight, corner, edit, from, low)) return;
    for (int i = 0; i < MAX_SLIDE_STEPS && (high - low) * length > precision; i++) {
        double t = (low + high) / 2;
        if (try_edit(sight, corner, edit, from, t))
            low = t;
        else
            high = t;
    }
}

void wend_slide_corner(wend_sight *sight, wend_slide *corner, double precision) {
    pull_corner(sight, corner, SLIDE_FORWARD, precision);
    pull_corner(sight, corner, SLIDE_BACK, precision);
}

void wend_split_corner(wend_sight *sight, wend_slide *corner, double precision, double min_saving) {
    wend_slide split = *corner;
    pull_corner(sight, &split, SPLIT, precision);
    if (whole_corner(&split).cost < whole_corner(corner).cost - min_saving) *corner = split;
}
