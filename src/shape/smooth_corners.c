/* The smoother's last step: corner cutting. Where a wall has limited blending, a sharp vertex is
 * left. Cutting it off at the same distance along both its segments gives two vertices that each
 * turn half as much, and these are cut again if they are still sharp.
 *
 * It is like Chaikin, "An algorithm for high-speed curve generation", Computer Graphics and Image
 * Processing 3(4), 1974. Chaikin cuts every corner, at a quarter of each segment. We cut only the
 * sharp ones, at a third of the shorter segment, and halve a cut until the guard accepts it. */
#include "shape/smooth.h"

#include "base/pair.h"

#include <string.h>

enum {
    CUT_ROUNDS = 4,
    CUT_HALVINGS = 7,
    ROUNDED_CORNER_POINTS =
        2 + (1 << CUT_ROUNDS) /* all that one vertex becomes, and 2 neighbours */
};

#define SHARP_COSINE 0.9396926207859084 /* a turn of more than 20 degrees is sharp */

/* A cut may add this fraction to the cost of its two short legs. */
#define CUT_ALLOWANCE 0.25

static bool is_sharp(const wend_key *before, const wend_key *at, const wend_key *after) {
    wend_pair b = wend_pair_widen(at->vertex.spot.position);
    wend_pair in = wend_pair_sub(b, wend_pair_widen(before->vertex.spot.position));
    wend_pair out = wend_pair_sub(wend_pair_widen(after->vertex.spot.position), b);
    double dot = wend_pair_dot(in, out);
    return dot * fabs(dot) <
           SHARP_COSINE * SHARP_COSINE * wend_pair_dot(in, in) * wend_pair_dot(out, out);
}

/* Replaces a vertex by the two points p and q, if the guard accepts them. The array has `following`
 * points after the vertex, and must have room for one more. */
static bool try_two_vertices(wend_smoother *s, wend_key *point, int following, wend_dvec2 p,
                             wend_dvec2 q) {
    wend_spot spots[4] = {point[-1].vertex.spot, wend_new_spot(p), wend_new_spot(q),
                          point[1].vertex.spot};
    for (int k = 0; k < 3; k++)
        if (!wend_is_finite(spots[k].position) ||
            wend_is_same(spots[k].position, spots[k + 1].position))
            return false;
    wend_leg legs[3], old = wend_joined_legs(point[0].leg, point[1].leg);
    if (wend_test_legs(&s->stage.sight, spots, 3, legs) < 3) return false;
    wend_leg whole = wend_joined_legs(wend_joined_legs(legs[0], legs[1]), legs[2]);
    if (!wend_may_replace(whole, old, CUT_ALLOWANCE * s->generosity)) return false;
    s->output_cost += whole.cost - old.cost;
    memmove(point + 2, point + 1, (size_t)following * sizeof *point);
    point[1].vertex = (wend_vertex){.spot = spots[2]};
    point[0].vertex.spot = spots[1];
    for (int k = 0; k < 3; k++) point[k].leg = legs[k];
    return true;
}

/* Cuts the tip off a vertex, with the largest cut that fits. A vertex that touches an obstacle has
 * no tip to spare, so it becomes a short leg through the same point, along the mean of its two
 * directions. */
static bool try_cut_corner(wend_smoother *s, wend_key *point, int following) {
    wend_dvec2 at = wend_widen(point->vertex.spot.position);
    wend_dvec2 back = wend_sub(wend_widen(point[-1].vertex.spot.position), at),
               on = wend_sub(wend_widen(point[1].vertex.spot.position), at);
    double back_length = wend_length(back), on_length = wend_length(on),
           size = wend_mind(back_length, on_length) / 3;
    back = wend_scale(back, size / back_length), on = wend_scale(on, size / on_length);
    for (int i = 0; i <= CUT_HALVINGS; i++) {
        double scale = 1.0 / (1 << i);
        if (try_two_vertices(s, point, following, wend_add(at, wend_scale(back, scale)),
                             wend_add(at, wend_scale(on, scale))))
            return true;
    }
    for (int i = 2; i <= CUT_HALVINGS; i += 2) {
        wend_dvec2 half = wend_scale(wend_sub(on, back), 1.0 / (1 << i));
        if (try_two_vertices(s, point, following, wend_sub(at, half), wend_add(at, half)))
            return true;
    }
    return false;
}

/* Cuts a sharp vertex repeatedly and writes the resulting points. The last of them replaces the
 * vertex in the window, so that the next vertex sees its true neighbour. */
static void round_corner(wend_smoother *s, wend_window_point *point) {
    wend_key rounded[ROUNDED_CORNER_POINTS];
    int count = 3;
    for (int i = 0; i < count; i++) rounded[i] = point[i - 1].key;
    for (int round = 0, before = 0; round < CUT_ROUNDS && count > before; round++) {
        before = count;
        for (int i = 1; i < count - 1 && s->spare_points > 0; i++) {
            wend_key *vertex = &rounded[i];
            int following = count - 1 - i;
            if (!is_sharp(vertex - 1, vertex, vertex + 1)) continue;
            WEND_ASSERT(count < ROUNDED_CORNER_POINTS);
            if (!try_cut_corner(s, vertex, following)) continue;
            s->spare_points--;
            count++;
            i++;
        }
    }
    for (int i = 1; i < count - 1; i++) wend_write(&s->stage.writer, rounded[i].vertex);
    point[0].key = rounded[count - 2];
    point[1].key = rounded[count - 1];
}

void wend_write_window(wend_smoother *s, int last) {
    wend_window_point *points = s->points;
    WEND_ASSERT(last >= 0 && last < s->point_count);
    /* A fixed point is always the window's last, so it is never cut. */
    for (int i = 1; i <= last; i++) {
        if (i + 1 < s->point_count &&
            is_sharp(&points[i - 1].key, &points[i].key, &points[i + 1].key))
            round_corner(s, &points[i]);
        else
            wend_write(&s->stage.writer, points[i].key.vertex);
    }
    s->stage.sight.work += last * 0.25;
    s->point_count -= last;
    memmove(points, points + last, (size_t)s->point_count * sizeof *points);
}
