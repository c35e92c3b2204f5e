/* Stage 3 of the pipeline: line-of-sight (ray-cast) simplification, also known as string pulling.
 * It reduces a raw path to its key points, which are the points where it has to turn.
 *
 * Source: Pinter, "Toward more realistic pathfinding", Game Developer, 2001. The plain method is:
 *
 *     keep the first point as a key point
 *     until the last point is a key point:
 *         walk along the path while the latest key point has line of sight
 *         keep the last visible point as the next key point
 *
 * Ours differs in three ways:
 *
 * - Testing every point takes time quadratic in the distance between key points. We read the input
 *   as straight runs, search over the ends of the runs, and bisect only the run in which line of
 *   sight is lost. That search is exponential ("galloping"): see Bentley and Yao, "An almost
 *   optimal algorithm for unbounded searching", Information Processing Letters 5(3), 1976.
 * - A point counts as visible only if the straight line is no more expensive than the path that it
 *   replaces, and enters no costlier terrain. So a shortcut never clips a swamp that the search
 *   went round.
 * - A new key point also removes earlier ones that it makes unnecessary.
 *
 * Fixed points and blocked segments divide the path into sections, which are simplified
 * separately. */
#include "shape/simplify.h"

#include "base/pair.h"

#include <string.h>

enum { RUN_BATCH = 128 }; /* the number of runs that are read in one step */

/* A run is a series of equal steps in a straight line. This is how far a point of a run may lie
 * from where exactly equal steps would put it, as a multiple of the probe's unit. */
#define RUN_TOLERANCE (1.0 / 4096)

/* Writes the pending key points up to `last`, which then becomes keys[0]. */
static void write_keys(wend_simplifier *s, int last) {
    WEND_ASSERT(last >= 0 && last < s->key_count);
    for (int i = 1; i <= last; i++) wend_write_key(&s->stage, &s->keys[i]);
    s->key_count -= last;
    memmove(s->keys, s->keys + last, (size_t)s->key_count * sizeof *s->keys);
}

/* Returns true if the key point before the last one has line of sight to `next`, at no extra cost.
 * If so, it updates the leg of `next`. */
static bool can_skip_last_key(wend_simplifier *s, wend_key *next) {
    const wend_key *last = &s->keys[s->key_count - 1];
    wend_leg leg;
    if (!wend_test_leg(&s->stage.sight, last[-1].vertex.spot, &next->vertex.spot, &leg) ||
        !wend_may_replace(leg, wend_joined_legs(last->leg, next->leg), 0))
        return false;
    next->leg = leg;
    return true;
}

/* Adds the farthest visible point as a key point, and removes those that it makes unnecessary. */
static void add_key(wend_simplifier *s) {
    wend_key key = {wend_vertex_at(s->stage.in, s->visible.index), s->shortcut};
    key.vertex.spot = s->visible.spot;
    while (s->key_count > 1 && can_skip_last_key(s, &key)) s->key_count--;
    if (s->key_count == WEND_PENDING_KEYS) write_keys(s, WEND_PENDING_KEYS / 2);
    WEND_ASSERT(s->key_count < WEND_PENDING_KEYS);
    s->keys[s->key_count++] = key;
    s->last_key = s->visible;
    s->visible_runs = 0;
}

/* Returns the index of the last point of the run that starts at `first`. */
static int find_run_end(wend_simplifier *s, int first) {
    const wend_path *in = s->stage.in;
    wend_pair expected = wend_pair_widen(in->points[first + 1]);
    wend_pair step = wend_pair_sub(expected, wend_pair_widen(in->points[first]));
    wend_pair tolerance = wend_pair_both(s->stage.sight.probe->unit * RUN_TOLERANCE);
    int last = first + 1, end = in->count - 1;
    /* The point before `last` starts no link, so only the flags of `last` itself can fix it. */
    for (; last < end && !wend_has_flags(in, last, WEND_PINNED | WEND_LINK); last++) {
        expected = wend_pair_add(expected, step);
        if (!wend_pair_le(
                wend_pair_abs(wend_pair_sub(wend_pair_widen(in->points[last + 1]), expected)),
                tolerance))
            break;
    }
    return last;
}

/* Tests the straight stretch of the input from `from` to the point `index`. */
static bool probe_input(wend_simplifier *s, const wend_input_point *from, int index,
                        wend_input_point *to) {
    to->spot = wend_vertex_at(s->stage.in, index).spot;
    to->index = index;
    if (!wend_test_leg(&s->stage.sight, from->spot, &to->spot, &to->run)) return false;
    to->cost = from->cost + to->run.cost;
    return true;
}

/* Reads the run that starts at `from`, and stores its end in `to`. Returns false at a link or a
 * blocked segment. Where floors overlap, every segment is a run of its own, because only walking a
 * segment shows which floor it ends on. */
static bool read_run(wend_simplifier *s, const wend_input_point *from, wend_input_point *to) {
    if (wend_starts_link(s->stage.in, from->index)) return false;
    if (!s->stage.sight.probe->walk && from->index >= s->step_singly_until) {
        int last = find_run_end(s, from->index);
        if (probe_input(s, from, last, to)) return true;
        s->step_singly_until = last;
    }
    return probe_input(s, from, from->index + 1, to);
}

/* Like probe_input(), for a part of the clear run that ends at `end`. */
static bool probe_part_of_run(wend_simplifier *s, const wend_input_point *from, int index,
                              const wend_input_point *end, wend_input_point *to) {
    if (!end->run.is_divisible || !end->run.is_uniform) return probe_input(s, from, index, to);
    wend_spot spot = wend_vertex_at(s->stage.in, index).spot;
    double cost = wend_distance(from->spot.position, spot.position) * end->run.peak;
    /* The points of a run are not exactly in line, so the part is not divisible in its turn. */
    *to = (wend_input_point){spot, index, from->cost + cost, {cost, end->run.peak, false, false}};
    return true;
}

/* Makes `point` the farthest visible point, if the latest key point has line of sight to it and the
 * line may replace the input. `peak` is that of the input from the last visible point to it. */
static bool try_shortcut(wend_simplifier *s, const wend_input_point *point, int peak) {
    wend_leg replaced = {point->cost - s->last_key.cost, wend_max(s->peak, peak), false, false},
             leg;
    wend_spot spot = point->spot;
    if (!wend_test_leg(&s->stage.sight, s->last_key.spot, &spot, &leg) ||
        !wend_may_replace(leg, replaced, 0))
        return false;
    s->visible = *point;
    s->shortcut = leg;
    s->peak = replaced.peak;
    return true;
}

/* Given that run_ends[visible] is visible, returns a visible run end that is either the last one or
 * followed by a hidden one. The stride doubles until a test fails, and then the search bisects. */
static int find_last_visible_run(wend_simplifier *s, const wend_input_point *run_ends, int count,
                                 int visible) {
    int hidden = count;
    while (visible + 1 < hidden) {
        int stride = hidden < count ? (hidden - visible) / 2 : wend_max(s->visible_runs, 1);
        int next = wend_min(visible + stride, count - 1), peak = 0;
        WEND_ASSERT(next > visible && next < hidden);
        for (int i = visible + 1; i <= next; i++) peak = wend_max(peak, run_ends[i].run.peak);
        if (try_shortcut(s, &run_ends[next], peak)) {
            s->visible_runs += next - visible;
            visible = next;
        } else {
            hidden = next;
        }
    }
    return visible;
}

/* Given a run whose start is visible and whose end is hidden, moves on to a visible point of it
 * that is followed by a hidden one. Sight is mostly lost early in a run, so the stride starts at
 * one point, and grows until a test fails. */
static void search_run(wend_simplifier *s, const wend_input_point *end) {
    for (int hidden = end->index, stride = 1; s->visible.index + 1 < hidden;) {
        int index = s->visible.index + wend_min(stride, (hidden - s->visible.index) / 2);
        wend_input_point point;
        if (!probe_part_of_run(s, &s->visible, index, end, &point) ||
            !try_shortcut(s, &point, point.run.peak))
            hidden = index;
        stride = wend_min(4 * stride, WEND_MAX_POINTS / 4);
    }
}

/* Makes the end of the run that starts at the latest key point the farthest visible point. */
static void see_run_end(wend_simplifier *s, const wend_input_point *end, wend_leg run) {
    s->visible = *end;
    s->shortcut = run;
    s->peak = run.peak;
}

/* Adds a key point in the run where line of sight is lost. The run's end is visible from it. */
static void add_key_in_run(wend_simplifier *s, const wend_input_point *end) {
    wend_input_point start = s->visible, rest = *end;
    wend_leg to_start = s->shortcut;
    search_run(s, end);
    /* Because of rounding, part of a clear run may be blocked. Then use the run's start. */
    if (s->visible.index != start.index && !probe_input(s, &s->visible, end->index, &rest)) {
        s->visible = start;
        s->shortcut = to_start;
        rest = *end;
    }
    add_key(s);
    see_run_end(s, end, rest.run);
}

/* Simplifies the next runs. Returns false once it has met a fixed point or a blocked segment. */
static bool simplify_runs(wend_simplifier *s) {
    wend_input_point run_ends[RUN_BATCH];
    int count = 1;
    run_ends[0] = s->visible;
    for (; count < RUN_BATCH; count++) {
        const wend_input_point *last = &run_ends[count - 1];
        if (wend_is_fixed(s->stage.in, last->index) || !read_run(s, last, &run_ends[count])) break;
    }
    for (int i = 0; (i = find_last_visible_run(s, run_ends, count, i)) < count - 1; i++)
        add_key_in_run(s, &run_ends[i + 1]);
    return count == RUN_BATCH;
}

/* Returns true if the section came back to its start. Its last point would then be a duplicate, and
 * is needed only if it has a mark. */
static bool is_section_empty(const wend_simplifier *s) {
    const wend_vertex *first = &s->keys[0].vertex, *last = &s->keys[1].vertex;
    return s->key_count == 2 && last->flags == 0 && last->id == 0 &&
           wend_is_same(first->spot.position, last->spot.position) &&
           first->spot.place == last->spot.place;
}

/* Writes all pending key points, and starts a section at the last of them, which is point
 * `index`. */
static void start_section(wend_simplifier *s, int index) {
    write_keys(s, s->key_count - 1);
    s->last_key = s->visible = (wend_input_point){.spot = s->keys[0].vertex.spot, .index = index};
    s->visible_runs = 0;
}

static void begin_simplifying(wend_stage *stage) {
    wend_simplifier *s = (wend_simplifier *)stage;
    s->keys[0].vertex = wend_vertex_at(stage->in, 0);
    s->key_count = 1;
    s->step_singly_until = 0;
    wend_write(&stage->writer, s->keys[0].vertex);
    start_section(s, 0);
}

static bool step_simplifying(wend_stage *stage) {
    wend_simplifier *s = (wend_simplifier *)stage;
    int index = s->visible.index;
    if (index == s->last_key.index) {
        if (index == stage->in->count - 1) return false;
        wend_input_point end;
        if (!read_run(s, &s->last_key, &end)) {
            /* A link or a blocked segment is kept as it is. */
            s->keys[s->key_count++] = (wend_key){.vertex = wend_vertex_at(stage->in, index + 1)};
            start_section(s, index + 1);
            return true;
        }
        see_run_end(s, &end, end.run);
    }
    if (simplify_runs(s)) return true;
    add_key(s);
    if (is_section_empty(s)) s->key_count--;
    start_section(s, s->visible.index);
    return true;
}

const wend_stage_steps wend_simplify_steps = {begin_simplifying, step_simplifying,
                                              .writes_proofs = true};

wend_status wend_simplify(const wend_probe *probe, const wend_path *in, wend_path *out) {
    WEND_TRY(wend_check_stage(probe, in, out, WEND_IN_PLACE_OR_APART));
    wend_simplifier s;
    s.stage = wend_stage_for(probe, NULL, in);
    return wend_run_dropping_stage(&wend_simplify_steps, &s.stage, out);
}
