/* Stage 4 of the pipeline: smoothing, which turns key points into a curve.
 *
 * It is based on the segmented pseudo-curve method of Li, Sun and Wang, which divides a path into
 * short segments and then blends each point with its neighbours. These are our steps:
 *
 *     push the corners outward               smooth_push.c
 *     divide each leg into short parts       divide_leg, in this file
 *     blend the points near each corner      smooth_blend.c
 *     cut the corners that are still sharp   smooth_corners.c
 *
 * The push and the cuts are our additions, and so is the guard: an edit is accepted only if its new
 * legs are clear, enter no costlier terrain, and stay within that bend's own cost allowance. */
#include "shape/smooth.h"

#include "base/pair.h"

#include <string.h>

/* Repeated blending spreads a corner like diffusion, with a variance in proportion to passes *
 * strength / (2 - strength). This is the reach for each unit of its root, in segment lengths. */
#define REACH_PER_ROOT 2.5

#define MAX_COST_RATIO 1.0499

/* These limit the points that a corner adds, for wend_smooth_bound(). Each of its legs may get some
 * finer parts. Cuts can use what those leave, and what earlier corners left. */
enum { MIN_FINE_PARTS = 6, MAX_FINE_PARTS = 24, CUTS_PER_CORNER = 6 };

/* A short leg between two turns smaller than this is part of a curve already, and is not
 * divided. */
#define SLIGHT_TURN 0.105

/* Parts of a leg can cost more than the whole, where it runs close to the border of a cell. */
#define DIVIDE_ALLOWANCE 0.01

/* Returns true for a duplicate point. It is skipped, because a leg of zero length has no direction
 * and would hide the corner there. */
static bool is_repeat(const wend_smoother *s, int index) {
    const wend_path *in = s->stage.in;
    WEND_ASSERT(index < in->count); /* the last point is fixed, so it is never skipped */
    if (s->reach == 0 || wend_is_fixed(in, index)) return false;
    return wend_is_same(in->points[index], in->points[index + 1]) ||
           wend_is_same(in->points[index],
                        s->keys[s->key_count - 1].as[WEND_AS_GIVEN].spot.position);
}

static void append_key(wend_smoother *s, const wend_key *read, bool is_walkable, bool is_corner) {
    WEND_ASSERT(s->key_count < WEND_SMOOTH_KEYS);
    wend_smooth_key *key = &s->keys[s->key_count++];
    key->as[WEND_AS_GIVEN] = (wend_key_shape){.spot = read->vertex.spot, .leg = read->leg};
    key->flags = read->vertex.flags, key->id = read->vertex.id;
    key->is_walkable = is_walkable, key->is_corner = is_corner;
    key->is_held_back = key->is_leg_tight = false;
    key->pushes[0] = key->pushes[1] = key->slack = 0;
}

static void read_key(wend_smoother *s) {
    for (; is_repeat(s, s->next_index); s->next_index++)
        s->stage.in_proofs = NULL; /* they would be of other legs */
    wend_smooth_key *last = &s->keys[s->key_count - 1], *key = last + 1;
    wend_key read;
    int index = s->next_index++;
    bool is_walkable = wend_read_key(&s->stage, last->as[WEND_AS_GIVEN].spot, index, &read);
    if (!is_walkable) {
        last->is_corner = false;
        read.leg = (wend_leg){0};
    }
    append_key(s, &read, is_walkable,
               is_walkable && s->reach > 0 && !wend_is_fixed(s->stage.in, index));
    s->input_cost += read.leg.cost;
    wend_measure_key(key, WEND_AS_GIVEN);
    const wend_key_shape *given = &key->as[WEND_AS_GIVEN];
    key->as[WEND_AS_PUSHED] = *given;
    double length = given->kink.along - last->as[WEND_AS_GIVEN].kink.along;
    key->mean_cost = length > 0 ? given->leg.cost / length : 0;
}

/* Blends and writes the whole window. No later corner may reach into it. */
static void finish_window(wend_smoother *s) {
    wend_blend_kinks(s, s->kink_count);
    wend_write_window(s, s->point_count - 1);
}

/* If the window is nearly full, blends the corners that lie wholly inside it, and writes the points
 * that no other corner can reach. Where that would free too little, reaches are cut short. */
static void make_window_room(wend_smoother *s) {
    enum { MAX_KEPT = WEND_WINDOW_POINTS - WEND_WINDOW_BATCH - 8 };
    if (s->point_count + WEND_WINDOW_BATCH <= WEND_WINDOW_POINTS &&
        s->kink_count < WEND_WINDOW_KINKS)
        return;
    double end = s->points[s->point_count - 1].along;
    int ready = 0, last = wend_max(s->point_count - MAX_KEPT, 0);
    while (ready < s->kink_count && s->kinks[ready].along + s->kinks[ready].reach <= end) ready++;
    wend_blend_kinks(s, ready == 0 && s->kink_count == WEND_WINDOW_KINKS ? WEND_WINDOW_KINKS / 2
                                                                         : ready);
    while (last + 2 < s->point_count && s->points[last + 2].along < end - 2 * s->reach) last++;
    wend_write_window(s, last);
}

/* A stretch of a leg, which is divided into equal parts. */
typedef struct leg_division {
    const wend_key_shape *from, *to;
    wend_pair origin, along; /* the leg's start, and the vector to its end */
    double start, step;      /* as fractions of the leg */
    bool is_proven;          /* true if the parts are known to be clear */
    wend_leg rest;           /* of an unproven leg, after the last point that was added */
} leg_division;

static wend_spot division_spot(const leg_division *d, int k) {
    wend_pair offset = wend_pair_mul(d->along, wend_pair_both(d->start + k * d->step));
    return (wend_spot){wend_pair_narrow(wend_pair_add(d->origin, offset)), 0};
}

static void append_division_point(wend_smoother *s, const leg_division *d, int k, wend_spot spot,
                                  wend_leg leg) {
    WEND_ASSERT(s->point_count < WEND_WINDOW_POINTS);
    double start = d->from->kink.along, length = d->to->kink.along - start;
    s->points[s->point_count++] =
        (wend_window_point){{{.spot = spot}, leg}, start + (d->start + k * d->step) * length};
}

/* Returns a part of a proven leg, which ends at `to`. Only its terrain may need a look. */
static wend_leg price_part(wend_smoother *s, const leg_division *d, wend_spot to) {
    wend_spot from = s->points[s->point_count - 1].key.vertex.spot;
    wend_leg part = d->to->leg;
    if (part.is_uniform || !wend_test_leg(&s->stage.sight, from, &to, &part))
        part.cost = wend_distance(from.position, to.position) * part.peak;
    return part;
}

static void add_proven_parts(wend_smoother *s, leg_division *d, int first, int last) {
    wend_leg part = d->to->leg;
    part.cost *= d->step;
    for (int k = first; k <= last; k++) {
        wend_spot spot = division_spot(d, k);
        append_division_point(s, d, k, spot, d->to->leg.is_uniform ? part : price_part(s, d, spot));
    }
}

/* Adds the points `first` to `last`, if the parts up to them and the rest of the leg pass the
 * guard. Where the leg grazes a wall, rounding the new points can make a part blocked. */
static bool try_parts(wend_smoother *s, leg_division *d, int first, int last) {
    wend_spot spots[WEND_WINDOW_BATCH + 1], end = d->to->spot;
    wend_leg legs[WEND_WINDOW_BATCH], rest;
    int count = last - first + 1;
    spots[0] = s->points[s->point_count - 1].key.vertex.spot;
    for (int i = 0; i < count; i++) spots[i + 1] = division_spot(d, first + i);
    if (wend_test_legs(&s->stage.sight, spots, count, legs) < count ||
        !wend_test_leg(&s->stage.sight, spots[count], &end, &rest))
        return false;
    wend_leg whole = rest;
    for (int i = 0; i < count; i++) whole = wend_joined_legs(whole, legs[i]);
    if (!wend_may_replace(whole, (wend_leg){d->rest.cost, d->to->leg.peak, false, false},
                          DIVIDE_ALLOWANCE * s->generosity))
        return false;
    for (int i = 0; i < count; i++) append_division_point(s, d, first + i, spots[i + 1], legs[i]);
    s->output_cost += whole.cost - d->rest.cost;
    d->rest = rest;
    return true;
}

/* Adds the points `first` to `last` to the window, and leaves out any that the guard refuses. */
static void add_parts(wend_smoother *s, leg_division *d, int first, int last) {
    while (first <= last) {
        int count = wend_min(last - first + 1, WEND_WINDOW_BATCH);
        make_window_room(s);
        if (d->is_proven)
            add_proven_parts(s, d, first, first + count - 1);
        else
            while (!try_parts(s, d, first, first + count - 1) && count > 1) count /= 2;
        first += count;
    }
}

/* Writes the points `first` to `last` of a proven leg straight to the output. */
static void write_straight_parts(wend_smoother *s, const leg_division *d, int first, int last) {
    wend_writer *writer = &s->stage.writer;
    int count = last - first + 1, fitting = wend_min(count, writer->capacity - writer->count);
    const leg_division copy = *d; /* which the compiler can keep in registers */
    wend_vec2 *points = writer->points;
    for (int i = 0, at = writer->count; i < fitting; i++)
        points[at + i] = division_spot(&copy, first + i).position;
    if (writer->marks && fitting > 0)
        memset(writer->marks + writer->count, 0, (size_t)fitting * sizeof *writer->marks);
    writer->count += count;

    s->stage.sight.work += (double)count / WEND_POINTS_PER_WORK;
    s->point_count = 0;
    append_division_point(s, d, last, division_spot(d, last), (wend_leg){0});
}

/* Divides the stretch from `start` to `end` of a leg, and adds its points except the leg's own end.
 * Those that no corner can reach bypass the window, if they need no test. */
static void divide_stretch(wend_smoother *s, leg_division *d, double start, double end, int parts,
                           double behind) {
    double length = d->to->kink.along - d->from->kink.along,
           first_along = d->from->kink.along + start * length;
    d->start = start, d->step = (end - start) / parts;
    int count = end < 1 ? parts : parts - 1;
    double spacing = d->step * length, reached = first_along;
    for (int i = 0; i < s->kink_count; i++)
        reached = wend_maxd(reached, s->kinks[i].along + s->kinks[i].reach);
    double head = (reached - first_along) / spacing + 1,
           tail = (length - behind - start * length) / spacing;
    tail = wend_mind(tail, count);
    if (!d->is_proven || !(head + 1 <= tail)) {
        add_parts(s, d, 1, count);
        return;
    }
    add_parts(s, d, 1, (int)head);
    finish_window(s);
    write_straight_parts(s, d, (int)head + 1, (int)tail);
    add_parts(s, d, (int)tail + 1, count);
}

/* Returns the number of finer parts that a corner wants in the `zone` of a leg next to it. */
static int count_fine_parts(wend_smoother *s, const wend_smooth_key *corner, double length,
                            double *zone) {
    double reach = corner->as[WEND_AS_PUSHED].kink.reach;
    if (!corner->is_corner || reach == 0 || corner->spacing >= wend_mind(s->spacing, length))
        return 0;
    *zone = wend_mind(reach / length, 1);
    return (int)wend_mind(ceil(*zone * length / corner->spacing), s->max_fine_parts);
}

static bool is_slight(const wend_smooth_key *key) {
    wend_dvec2 turn = key->as[WEND_AS_GIVEN].kink.turn;
    return wend_dot(turn, turn) < SLIGHT_TURN * SLIGHT_TURN;
}

/* Adds the points inside the leg that ends at `key`. They are about one segment length apart, and
 * closer where a corner needs that to look round. Returns the last part, which ends at the key. */
static wend_leg divide_leg(wend_smoother *s, const wend_smooth_key *key) {
    const wend_key_shape *from = &key[-1].as[WEND_AS_PUSHED], *to = &key->as[WEND_AS_PUSHED];
    wend_pair origin = wend_pair_widen(from->spot.position);
    leg_division d = {from, to, origin, wend_pair_sub(wend_pair_widen(to->spot.position), origin),
                      .rest = to->leg};
    /* Very short parts could count as running along the borders that they cross. */
    d.is_proven = to->leg.is_divisible &&
                  (to->leg.is_uniform || s->spacing >= s->stage.sight.probe->unit / 4);
    s->output_cost += to->leg.cost;
    double length = wend_distance(from->spot.position, to->spot.position), head = 0, tail = 0;
    double behind = key->is_corner ? s->reach : 0;
    bool is_fine = length <= s->spacing && is_slight(key - 1) && is_slight(key);
    int head_parts = is_fine ? 0 : count_fine_parts(s, key - 1, length, &head);
    int tail_parts = is_fine ? 0 : count_fine_parts(s, key, length, &tail);
    double middle = (1 - head - tail) * length;
    double finest =
        wend_mind(head_parts ? head / head_parts : 1, tail_parts ? tail / tail_parts : 1);
    if (head + tail > 0 && middle < finest * length) {
        /* The zones leave no room for a part between them, so they share the whole leg. */
        int parts = (int)wend_mind(ceil(1 / finest), head_parts + tail_parts);
        s->spare_points -= parts - 1;
        divide_stretch(s, &d, 0, 1, parts, behind);
    } else {
        s->spare_points -= head_parts + tail_parts;
        if (head_parts) divide_stretch(s, &d, 0, head, head_parts, length);
        int parts = (int)wend_count_parts(middle, s->spacing, &s->remainder);
        divide_stretch(s, &d, head, 1 - tail, parts, behind);
        if (tail_parts) divide_stretch(s, &d, 1 - tail, 1, tail_parts, length);
    }
    return d.is_proven ? price_part(s, &d, to->spot) : d.rest;
}

static void add_leg_to_curve(wend_smoother *s, int index) {
    wend_smooth_key *key = &s->keys[index];
    const wend_key_shape *shape = &key->as[WEND_AS_PUSHED];
    if (key->is_corner) {
        wend_choose_reach(s, index);
        s->spare_points += 2 * s->max_fine_parts + CUTS_PER_CORNER;
    }
    wend_leg last_part = key->is_walkable ? divide_leg(s, key) : (wend_leg){0};
    make_window_room(s);
    s->points[s->point_count++] =
        (wend_window_point){{{shape->spot, key->flags, key->id}, last_part}, shape->kink.along};
    if (!key->is_corner)
        finish_window(s);
    else if (shape->kink.reach > 0)
        s->kinks[s->kink_count++] = shape->kink;
}

static void start_curve(wend_smoother *s, double generosity) {
    s->generosity = generosity;
    s->input_cost = s->output_cost = s->remainder = 0;
    s->key_count = s->kink_count = s->spare_points = s->stage.writer.count = 0;
    s->points[0] = (wend_window_point){.key.vertex = wend_vertex_at(s->stage.in, 0)};
    append_key(s, &s->points[0].key, false, false);
    s->keys[0].as[WEND_AS_PUSHED] = s->keys[0].as[WEND_AS_GIVEN];
    s->divided = s->pushed = s->point_count = s->next_index = 1;
    wend_write(&s->stage.writer, s->points[0].key.vertex);
}

static double reach_of_style(const wend_style *style, double spacing) {
    return REACH_PER_ROOT * spacing *
           sqrt(style->passes * (style->strength / (2.0 - style->strength)));
}

static int max_fine_parts_of(double reach, const wend_probe *probe) {
    return (int)wend_clamp(reach / probe->unit + 1, MIN_FINE_PARTS, MAX_FINE_PARTS);
}

static void begin_smoothing(wend_stage *stage) {
    wend_smoother *s = (wend_smoother *)stage;
    s->spacing = wend_style_spacing(stage->style, stage->sight.probe);
    s->reach = reach_of_style(stage->style, s->spacing);
    s->max_fine_parts = max_fine_parts_of(s->reach, stage->sight.probe);
    start_curve(s, 1);
}

static void read_and_push_keys(wend_smoother *s) {
    int dropped = wend_max(s->divided - WEND_KEY_NEIGHBOURS - 1, 0), count = s->stage.in->count;
    s->key_count -= dropped, s->pushed -= dropped, s->divided -= dropped;
    if (dropped) memmove(s->keys, s->keys + dropped, (size_t)s->key_count * sizeof *s->keys);
    while (s->key_count < WEND_SMOOTH_KEYS && s->next_index < count) read_key(s);
    wend_push_corners(s, s->next_index < count ? s->key_count - WEND_KEY_NEIGHBOURS - 1
                                               : s->key_count);
}

static bool step_smoothing(wend_stage *stage) {
    wend_smoother *s = (wend_smoother *)stage;
    bool is_all_pushed = s->next_index == stage->in->count && s->pushed == s->key_count;
    if (s->divided < (is_all_pushed ? s->pushed : s->pushed - WEND_KEY_NEIGHBOURS - 1)) {
        add_leg_to_curve(s, s->divided++);
    } else if (!is_all_pushed) {
        read_and_push_keys(s);
    } else {
        /* The allowance for a push expects blending to win back most of the cost. Walls can prevent
         * that, so in rare cases the curve is made again. With no allowance it costs no more. */
        if (s->output_cost <= s->input_cost * MAX_COST_RATIO || s->generosity == 0) return false;
        start_curve(s, s->generosity > 0.25 ? s->generosity / 2 : 0);
    }
    return true;
}

const wend_stage_steps wend_smooth_steps = {begin_smoothing, step_smoothing,
                                            .writes_proofs = false};

wend_status wend_bound_curve(const wend_probe *probe, const wend_style *style, const wend_path *in,
                             int *bound) {
    double spacing = wend_style_spacing(style, probe), reach = reach_of_style(style, spacing);
    WEND_TRY(wend_check_spacing(spacing, in));
    /* A push is at most half the reach, and lengthens two legs. */
    double per_corner =
        reach > 0 ? 2 * max_fine_parts_of(reach, probe) + CUTS_PER_CORNER + reach / spacing : 0;
    double count = in->count;
    for (int i = 1; i < in->count; i++) {
        if (!wend_starts_link(in, i - 1))
            count += wend_distance(in->points[i - 1], in->points[i]) / spacing;
        if (!wend_is_fixed(in, i)) count += per_corner;
    }
    if (count > WEND_MAX_POINTS) return WEND_TOO_LARGE;
    *bound = (int)count;
    return WEND_OK;
}

/* The caller must have checked `in`. */
static wend_status check_smoothing(const wend_probe *probe, const wend_style *style,
                                   const wend_path *in, int *bound) {
    WEND_TRY(wend_check_probed_path(probe, in));
    WEND_TRY(wend_check_style(style));
    return wend_bound_curve(probe, style, in, bound);
}

int wend_smooth_bound(const wend_probe *probe, const wend_style *style, const wend_path *in) {
    int bound = 0;
    if (wend_check_input(in) == WEND_OK) check_smoothing(probe, style, in, &bound);
    return bound;
}

wend_status wend_smooth(const wend_probe *probe, const wend_style *style, const wend_path *in,
                        wend_path *out) {
    int bound;
    WEND_TRY(wend_check_paths(in, out, WEND_APART));
    WEND_TRY(check_smoothing(probe, style, in, &bound));
    wend_smoother s; /* It is not zeroed, because that would take as long as a short path. */
    s.stage = wend_stage_for(probe, style, in);
    return wend_run_stage(&wend_smooth_steps, &s.stage, bound, out);
}
