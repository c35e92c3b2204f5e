/* The smoother's blending step. The published method moves every point part of the way towards the
 * midpoint of its neighbours, in several passes, which is Laplacian smoothing: see Field,
 * "Laplacian smoothing and Delaunay triangulations", Communications in Applied Numerical Methods
 * 4(6), 1988.
 *
 * The passes add up to a moving average. Ours takes that average in one go, in closed form, and
 * over distance along the path and not over points. The width of a bend therefore does not depend
 * on how many points it has. Each corner adds its own shift (wend_blend_shift()), so each can have
 * its own reach, and the one that is to blame for a collision can be narrowed alone. */
#include "shape/smooth.h"

#include "base/pair.h"
#include "shape/side_room.h"

#include <string.h>

/* Corners whose reaches overlap form a bend, and are blended together up to this many at a time. */
enum { MAX_BEND_KINKS = 6, MAX_NARROWINGS = 64 };

#define NARROWING 0.7        /* what a refused corner's reach is multiplied by */
#define BLEND_ALLOWANCE 0.02 /* on mixed terrain, rounding a corner can add cost */

typedef struct trial_bend {
    wend_kink *kinks;
    int kink_count;
    wend_window_point *points; /* the first and the last do not move */
    int last;
    wend_leg old; /* all of the bend's legs before blending */
    wend_pair positions[WEND_WINDOW_POINTS];
    wend_spot spots[WEND_WINDOW_POINTS]; /* the same, rounded */
    wend_leg legs[WEND_WINDOW_POINTS];   /* legs[i] starts at spots[i] */
} trial_bend;

/* Changes a kink's reach from `old_reach` to its own, in the points from `first` on. */
static void shift_points(trial_bend *bend, const wend_kink *kink, double old_reach, int first) {
    wend_pair turn = wend_pair_from(kink->turn);
    double reach = kink->reach, along = kink->along, end = along + wend_maxd(reach, old_reach);
    double scale = 0.0625 / reach, old_scale = old_reach > 0 ? 0.0625 / old_reach : 0;
    for (int i = first; i < bend->last && bend->points[i].along < end; i++) {
        /* This is wend_blend_shift(), with x + |x| for 2 * max(x, 0), which needs no branch. */
        double distance = fabs(bend->points[i].along - along);
        double overlap = reach - distance + fabs(reach - distance);
        double old_overlap = old_reach - distance + fabs(old_reach - distance);
        double shift = overlap * overlap * scale - old_overlap * old_overlap * old_scale;
        bend->positions[i] =
            wend_pair_add(bend->positions[i], wend_pair_mul(turn, wend_pair_both(shift)));
        bend->spots[i] = (wend_spot){wend_pair_narrow(bend->positions[i]), 0};
    }
}

/* Returns the last point before a kink's reach, or else the first point. It is not after `last`. */
static int point_before_kink(const trial_bend *bend, const wend_kink *kink, int last) {
    int first = 0;
    while (first < last && bend->points[first + 1].along <= kink->along - kink->reach) first++;
    return first;
}

/* Tests the legs from `first` on. Returns the index of the first that is refused, or `last`. */
static int test_bend(wend_smoother *s, trial_bend *bend, int first) {
    int clear = first + wend_test_legs(&s->stage.sight, bend->spots + first, bend->last - first,
                                       bend->legs + first);
    for (int i = first; i < clear; i++) {
        if (bend->legs[i].peak > bend->old.peak) return i;
        if (s->stage.style->margin == 0) continue;
        const wend_key *from = &bend->points[i].key, *to = &bend->points[i + 1].key;
        wend_spot old[2] = {from->vertex.spot, to->vertex.spot};
        if (!wend_leg_keeps_margin(&s->stage, bend->spots + i, old,
                                   (wend_leg){to->leg.cost, bend->old.peak, false, false}))
            return i;
    }
    return clear;
}

/* Returns the kink that moves the points `first` to `last` the most, or null if none moves them. */
static wend_kink *find_culprit(const trial_bend *bend, int first, int last) {
    wend_kink *culprit = NULL;
    double largest = 0;
    for (wend_kink *kink = bend->kinks; kink < bend->kinks + bend->kink_count; kink++) {
        double nearest =
            wend_clamp(kink->along, bend->points[first].along, bend->points[last].along);
        double shift = wend_blend_shift(kink, nearest) * wend_length(kink->turn);
        if (shift > largest) culprit = kink, largest = shift;
    }
    return culprit;
}

/* Narrows the bend until the guard accepts it. Returns false if that takes too many tries. */
static bool fit_bend(wend_smoother *s, trial_bend *bend) {
    for (const wend_kink *kink = bend->kinks; kink < bend->kinks + bend->kink_count; kink++)
        if (kink->reach > 0)
            shift_points(bend, kink, 0, point_before_kink(bend, kink, bend->last) + 1);
    for (int narrowings = 0, first = 0; narrowings < MAX_NARROWINGS; narrowings++) {
        int refused = test_bend(s, bend, first);
        wend_kink *culprit;
        if (refused == bend->last) {
            wend_leg whole = {0};
            for (int i = 0; i < bend->last; i++) whole.cost += bend->legs[i].cost;
            if (wend_may_replace(whole, bend->old, BLEND_ALLOWANCE * s->generosity)) return true;
            culprit = find_culprit(bend, 0, bend->last);
        } else {
            culprit = find_culprit(bend, refused, refused + 1);
        }
        if (!culprit) return false;
        double old_reach = culprit->reach;
        first = point_before_kink(bend, culprit, refused);
        culprit->reach *= NARROWING;
        shift_points(bend, culprit, old_reach, first + 1);
    }
    return false;
}

static void blend_bend(wend_smoother *s, wend_kink *kinks, int count, double start, double end) {
    int first = 0, last = s->point_count - 1;
    while (first < last && s->points[first + 1].along <= start) first++;
    while (last > first && s->points[last - 1].along >= end) last--;
    trial_bend bend;
    bend.kinks = kinks, bend.kink_count = count;
    bend.points = s->points + first, bend.last = last - first;
    bend.old = (wend_leg){0};
    for (int i = 0; i <= bend.last; i++) {
        const wend_key *point = &bend.points[i].key;
        if (i > 0) bend.old = wend_joined_legs(bend.old, point->leg);
        bend.spots[i] = point->vertex.spot;
        bend.positions[i] = wend_pair_widen(point->vertex.spot.position);
    }
    s->stage.sight.work += bend.last * 0.25;
    if (bend.last < 2 || !fit_bend(s, &bend)) return;
    for (int i = 1; i <= bend.last; i++) {
        bend.points[i].key.vertex.spot = bend.spots[i];
        s->output_cost += bend.legs[i - 1].cost - bend.points[i].key.leg.cost;
        bend.points[i].key.leg = bend.legs[i - 1];
    }
}

void wend_blend_kinks(wend_smoother *s, int count) {
    WEND_ASSERT(count >= 0 && count <= s->kink_count);
    double window_start = s->points[0].along, window_end = s->points[s->point_count - 1].along;
    for (int first = 0, next = 0; first < count; first = next) {
        double start = INFINITY, end = -INFINITY;
        for (; next < count && next - first < MAX_BEND_KINKS; next++) {
            wend_kink *kink = &s->kinks[next];
            kink->reach = wend_mind(
                kink->reach, wend_mind(kink->along - window_start, window_end - kink->along));
            if (next > first && kink->along - kink->reach >= end) break;
            start = wend_mind(start, kink->along - kink->reach);
            end = wend_maxd(end, kink->along + kink->reach);
        }
        blend_bend(s, s->kinks + first, next - first, start, end);
    }
    s->kink_count -= count;
    memmove(s->kinks, s->kinks + count, (size_t)s->kink_count * sizeof *s->kinks);
}
