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
/* A step back, as a fraction of the shorter segment. It turns the neighbours by under 4 degrees. */
#define STEP_BACK (1.0 / 16)

/* A cut or a step back may add this fraction to the cost of its two short legs. */
#define CUT_ALLOWANCE 0.25

static bool is_sharp(const wend_key *before, const wend_key *at, const wend_key *after) {
    wend_pair b = wend_pair_widen(at->vertex.spot.position);
    wend_pair in = wend_pair_sub(b, wend_pair_widen(before->vertex.spot.position));
    wend_pair out = wend_pair_sub(wend_pair_widen(after->vertex.spot.position), b);
    double dot = wend_pair_dot(in, out);
    return dot * fabs(dot) <
           SHARP_COSINE * SHARP_COSINE * wend_pair_dot(in, in) * wend_pair_dot(out, out);
}

/* Tests `count` new points in place of a vertex. `spots` has the vertex's neighbours at its ends.
 */
static bool may_replace_vertex(wend_smoother *s, const wend_key *vertex, wend_spot *spots,
                               int count, wend_leg *legs) {
    if (wend_test_legs(&s->stage.sight, spots, count + 1, legs) <= count) return false;
    wend_leg whole = legs[0];
    for (int i = 1; i <= count; i++) whole = wend_joined_legs(whole, legs[i]);
    return wend_may_replace(whole, wend_joined_legs(vertex[0].leg, vertex[1].leg),
                            CUT_ALLOWANCE * s->generosity);
}

/* Replaces a vertex by two, if the guard accepts some size of cut. The array has `following` points
 * after the vertex, and must have room for one more. */
static bool try_cut_corner(wend_smoother *s, wend_key *point, int following) {
    wend_spot a = point[-1].vertex.spot, b = point->vertex.spot, c = point[1].vertex.spot;
    double in_length = wend_distance(b.position, a.position),
           out_length = wend_distance(b.position, c.position);
    double cut_length = wend_mind(in_length, out_length) / 3;
    for (int i = 0; i <= CUT_HALVINGS; i++, cut_length /= 2) {
        wend_spot spots[4] = {a, wend_spot_between(b, a, cut_length / in_length),
                              wend_spot_between(b, c, cut_length / out_length), c};
        for (int k = 0; k < 3; k++)
            if (wend_is_same(spots[k].position, spots[k + 1].position)) return false;
        wend_leg legs[3];
        if (!may_replace_vertex(s, point, spots, 2, legs)) continue;
        memmove(point + 2, point + 1, (size_t)following * sizeof *point);
        point[1].vertex = (wend_vertex){.spot = spots[2]};
        point[0].vertex.spot = spots[1];
        for (int k = 0; k < 3; k++) point[k].leg = legs[k];
        return true;
    }
    return false;
}

/* A vertex that touches a wall cannot be cut, so this first moves it slightly outward. */
static bool try_step_back(wend_smoother *s, wend_key *point) {
    wend_spot a = point[-1].vertex.spot, b = point->vertex.spot, c = point[1].vertex.spot;
    double in_length = wend_distance(b.position, a.position),
           out_length = wend_distance(b.position, c.position);
    double step = wend_mind(in_length, out_length) * STEP_BACK;
    wend_dvec2 at = wend_widen(b.position);
    wend_dvec2 to = wend_add(wend_lerp(at, wend_widen(a.position), -step / in_length),
                             wend_scale(wend_sub(at, wend_widen(c.position)), step / out_length));
    wend_spot spots[3] = {a, wend_new_spot(to), c};
    wend_leg legs[2];
    if (!wend_is_finite(spots[1].position) || !may_replace_vertex(s, point, spots, 1, legs))
        return false;
    point->vertex.spot = spots[1];
    point[0].leg = legs[0], point[1].leg = legs[1];
    return true;
}

static void write_curve_point(wend_smoother *s, const wend_key *point) {
    wend_write(&s->stage.writer, point->vertex);
    s->output_cost += point->leg.cost;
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
            if (!try_cut_corner(s, vertex, following) &&
                !(try_step_back(s, vertex) && try_cut_corner(s, vertex, following)))
                continue;
            s->spare_points--;
            count++;
            i++;
        }
    }
    for (int i = 1; i < count - 1; i++) write_curve_point(s, &rounded[i]);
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
            write_curve_point(s, &points[i].key);
    }
    s->stage.sight.work += last * 0.25;
    s->point_count -= last;
    memmove(points, points + last, (size_t)s->point_count * sizeof *points);
}
