/* Tightening finds the shortest key points that it can, right up against the walls. It is optional,
 * and a local search of our own. Each section between fixed points gets two rounds, in which every
 * corner tries the other side of its obstacle and then slides (slide.c). In the first round a
 * corner may also be split. The second round runs in place, on the first one's output. */
#include "shape/tighten.h"

#include "shape/slide.h"

#include <string.h>

/* A corner stops within this distance of the farthest that it could slide, and is split only if
 * that saves at least this much. It is a multiple of the probe's unit. */
#define TIGHTEN_PRECISION (1.0 / 64)

enum { OTHER_SIDE_TRIES = 3 }; /* more tries found no shorter path on maps of rubble */

/* A search in eight directions often passes a small obstacle on the longer side. The other side
 * lies across the chord from `before` to `after`. It can be shorter only if it is nearer to the
 * chord than the corner's mirror image, so this tries a few points up to there. */
static void try_other_side(wend_sight *sight, wend_slide *corner) {
    wend_dvec2 a = wend_widen(corner->before.position), c = wend_widen(corner->after.position);
    wend_dvec2 at = wend_widen(corner->at[0].position);
    wend_dvec2 foot = wend_lerp(a, c, wend_project(at, a, c));
    for (int i = 1; i <= OTHER_SIDE_TRIES; i++) {
        wend_spot to = wend_new_spot(wend_lerp(foot, at, -i / (OTHER_SIDE_TRIES + 0.5)));
        if (wend_is_finite(to.position) && wend_try_corner(sight, corner, &to, 1)) return;
    }
}

static void write_tightened(wend_tightener *t, wend_vertex vertex) {
    wend_write(&t->stage.writer, vertex);
    t->before = vertex.spot;
}

/* Tightens one corner, and writes the zero, one or two points that replace it. */
static void tighten_corner(wend_tightener *t, wend_vertex vertex, wend_spot after, bool may_split) {
    wend_sight *sight = &t->stage.sight;
    double precision = sight->probe->unit * TIGHTEN_PRECISION;
    wend_slide corner = {t->before, after, 1, .at = {vertex.spot}};
    if (wend_test_leg(sight, t->before, &corner.at[0], &corner.legs[0]) &&
        wend_test_leg(sight, corner.at[0], &after, &corner.legs[1])) {
        wend_leg chord;
        if (wend_test_leg(sight, t->before, &after, &chord) &&
            wend_may_replace(chord, wend_joined_legs(corner.legs[0], corner.legs[1]), 0))
            return;
        try_other_side(sight, &corner);
        wend_slide_corner(sight, &corner, precision);
        if (may_split) wend_split_corner(sight, &corner, precision, precision);
        if (corner.count == 2) write_tightened(t, (wend_vertex){.spot = corner.at[0]});
    }
    vertex.spot = corner.at[corner.count - 1];
    write_tightened(t, vertex);
}

static void begin_tightening(wend_stage *stage) {
    wend_tightener *t = (wend_tightener *)stage;
    WEND_ASSERT(stage->writer.capacity >= wend_tighten_bound(stage->in));
    t->next = 1;
    t->section_start = t->section = t->again = t->end = 0;
    t->corner = wend_vertex_at(stage->in, 0);
    write_tightened(t, t->corner);
}

static void step_second_round(wend_tightener *t) {
    const wend_writer *writer = &t->stage.writer;
    wend_path written = {writer->points, writer->marks, t->end, t->end, 0};
    wend_vertex vertex = wend_vertex_at(&written, t->again++);
    if (t->again < t->end) {
        tighten_corner(t, vertex, wend_vertex_at(&written, t->again).spot, false);
    } else {
        write_tightened(t, vertex);
        t->section = writer->count - 1;
    }
}

static bool step_tightening(wend_stage *stage) {
    wend_tightener *t = (wend_tightener *)stage;
    if (t->again < t->end) {
        step_second_round(t);
        return true;
    }
    if (t->next == stage->in->count) return false;
    wend_vertex corner = t->corner;
    bool is_corner = t->next > t->section_start + 1,
         ends_section = wend_is_fixed(stage->in, t->next);
    t->corner = wend_vertex_with_floor(stage->sight.probe, stage->in, t->next++, corner.spot);
    if (is_corner) tighten_corner(t, corner, t->corner.spot, true);
    if (!ends_section) return true;

    wend_writer *writer = &stage->writer;
    wend_write(writer, t->corner);
    t->section_start = t->next - 1;
    t->end = writer->count;
    t->again = writer->count = t->section + 1;
    t->before = (wend_spot){writer->points[t->section],
                            writer->marks ? writer->marks[t->section].place : 0};
    return true;
}

const wend_stage_steps wend_tighten_steps = {begin_tightening, step_tightening,
                                             .writes_proofs = false};

wend_status wend_tighten(const wend_probe *probe, const wend_path *in, wend_path *out) {
    WEND_TRY(wend_check_stage(probe, in, out, WEND_IN_PLACE_OR_APART));
    if (in->count > WEND_MAX_POINTS / 2) return WEND_TOO_LARGE;
    int bound = wend_tighten_bound(in), spare = bound - in->count;
    WEND_TRY(wend_reserve(out, bound));

    /* In place, move the input up the buffer, so that splits cannot overwrite unread points. */
    wend_path source = *in;
    if (in->points == out->points && spare > 0) {
        size_t count = (size_t)in->count;
        source.points = memmove(out->points + spare, in->points, count * sizeof *in->points);
        if (in->marks && in->marks == out->marks)
            source.marks = memmove(out->marks + spare, in->marks, count * sizeof *in->marks);
    }
    wend_tightener t = {.stage = wend_stage_for(probe, NULL, &source)};
    wend_status status = wend_run_stage(&wend_tighten_steps, &t.stage, bound, out);
    out->needed = bound;
    return status;
}
