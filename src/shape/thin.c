/* Thinning removes the points of a curve that lie within a tolerance of a chord between two others.
 *
 * It solves the same problem as Douglas and Peucker's algorithm (The Canadian Cartographer 10(2),
 * 1973), but greedily from the front, so it needs no stack and works in place. From each point that
 * it keeps, it finds a long chord by exponential search (see simplify.c), and halves that chord
 * until the probe accepts it. */
#include "shape/stage.h"

/* A chord may be this much more expensive than the segments that it replaces, as a fraction.
 * Rounding can move a curve's points slightly across a terrain border, which changes the cost. */
#define THINNING_COST_SLACK 1e-4

typedef struct thinner {
    wend_stage stage;
    double tolerance;
    int first;      /* the index of the last point that was kept */
    wend_spot from; /* that point, with its floor */
} thinner;

/* Returns true if the points between `first` and `last` can be removed as far as geometry goes:
 * none is fixed, and all lie within the tolerance of the chord, in order along it. */
static bool is_straight_enough(const thinner *job, int first, int last) {
    const wend_vec2 *points = job->stage.in->points;
    wend_dvec2 a = wend_widen(points[first]), b = wend_widen(points[last]);
    double tolerance = wend_maxd(job->tolerance, wend_rounding_error(points[first], points[last]));
    double t = 0;
    for (int i = first + 1; i < last; i++) {
        if (wend_is_fixed(job->stage.in, i)) return false;
        wend_dvec2 point = wend_widen(points[i]);
        t = wend_maxd(t, wend_project(point, a, b));
        if (wend_length(wend_sub(point, wend_lerp(a, b, t))) > tolerance) return false;
    }
    return true;
}

/* Returns the far end of a chord from `first` that is straight enough. The step doubles until a
 * chord fails, and then the search bisects between `low`, which passed, and `high`, which
 * failed. */
static int find_straight_end(const thinner *job, int first) {
    int low = first + 1, high = job->stage.in->count;
    if (wend_starts_link(job->stage.in, first)) return low;
    while (low + 1 < high) {
        int next = low + wend_min(low - first, (high - low) / 2);
        WEND_ASSERT(next > low && next < high);
        if (is_straight_enough(job, first, next))
            low = next;
        else
            high = next;
    }
    return low;
}

/* Returns true if the chord to `last` is clear, and may replace the segments up to there. If so,
 * `end` receives its last point, with the floor filled in. */
static bool is_chord_walkable(thinner *job, int last, wend_vertex *end) {
    wend_sight *sight = &job->stage.sight;
    wend_spot before = job->from;
    wend_leg leg, replaced = {0};
    for (int i = job->first + 1; i <= last; i++) {
        *end = wend_vertex_at(job->stage.in, i);
        if (!sight->probe) continue;
        if (!wend_test_leg(sight, before, &end->spot, &leg)) return false;
        replaced = wend_joined_legs(replaced, leg);
        before = end->spot;
    }
    return !sight->probe || (wend_test_leg(sight, job->from, &end->spot, &leg) &&
                             wend_may_replace(leg, replaced, THINNING_COST_SLACK));
}

static void keep_point(thinner *job, int index, wend_vertex vertex) {
    wend_write(&job->stage.writer, vertex);
    job->first = index;
    job->from = vertex.spot;
}

static void begin_thinning(wend_stage *stage) {
    keep_point((thinner *)stage, 0, wend_vertex_at(stage->in, 0));
}

static bool step_thinning(wend_stage *stage) {
    thinner *job = (thinner *)stage;
    int first = job->first, last;
    if (first == stage->in->count - 1) return false;
    wend_vertex vertex = {0};
    for (last = find_straight_end(job, first); last > first + 1; last = (first + last) / 2)
        if (is_straight_enough(job, first, last) && is_chord_walkable(job, last, &vertex)) break;
    if (last == first + 1)
        vertex = wend_vertex_with_floor(stage->sight.probe, stage->in, last, job->from);
    keep_point(job, last, vertex);
    return true;
}

wend_status wend_thin(const wend_probe *probe, float tolerance, const wend_path *in,
                      wend_path *out) {
    static const wend_stage_steps steps = {begin_thinning, step_thinning, .writes_proofs = false};
    WEND_TRY(wend_check_paths(in, out, WEND_IN_PLACE_OR_APART));
    if (probe) WEND_TRY(wend_check_probed_path(probe, in));
    if (!isfinite(tolerance) || tolerance < 0) return WEND_BAD_ARGUMENT;
    thinner job = {.stage = wend_stage_for(probe, NULL, in), .tolerance = tolerance};
    return wend_run_dropping_stage(&steps, &job.stage, out);
}
