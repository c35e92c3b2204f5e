/* Slides each corner along its own legs. One leg then only shortens, and the other sweeps towards
 * the wall that the corner goes round, until it touches. */
#include "shape/stage.h"

enum { TIGHTEN_ROUNDS = 3 };

/* A corner stops within this many cells of the farthest that it could slide. */
#define SLIDE_PRECISION (1.0 / 32)

/* Floats have no more to tell apart, however long the leg. */
enum { MOST_SLIDE_STEPS = 24 };

typedef struct taut_corner {
    wend_spot before, at, after;
    double cost; /* of both legs */
} taut_corner;

static bool try_slide(const wend_probe *probe, taut_corner *corner, wend_spot to) {
    double costs[2];
    if (!wend_try_detour(probe, corner->before, &to, corner->after, costs)) return false;
    if (!(costs[0] + costs[1] < corner->cost)) return false;
    corner->at = to;
    corner->cost = costs[0] + costs[1];
    return true;
}

static void slide_corner(const wend_probe *probe, taut_corner *corner, wend_spot towards) {
    wend_spot from = corner->at;
    double precision = probe->unit * SLIDE_PRECISION;
    double length = wend_distance(from.position, towards.position);
    /* Most corners are taut after the first round, and one short step shows it. */
    if (length <= precision) return;
    double reached = precision / length, missed = 1;
    if (!try_slide(probe, corner, wend_spot_between(from, towards, reached))) return;
    for (int i = 0; i < MOST_SLIDE_STEPS && (missed - reached) * length > precision; i++) {
        double share = (reached + missed) / 2;
        if (try_slide(probe, corner, wend_spot_between(from, towards, share)))
            reached = share;
        else
            missed = share;
    }
}

/* False if the corner is needless. One beside a blocked leg stays as it is. */
static bool tighten_corner(const wend_probe *probe, taut_corner *corner) {
    double costs[2], direct;
    if (!wend_try_leg(probe, corner->before, &corner->at, &costs[0])) return true;
    if (!wend_try_leg(probe, corner->at, &corner->after, &costs[1])) return true;
    corner->cost = costs[0] + costs[1];
    if (wend_try_leg(probe, corner->before, &corner->after, &direct) &&
        wend_is_no_dearer(direct, corner->cost))
        return false;
    slide_corner(probe, corner, corner->after);
    slide_corner(probe, corner, corner->before);
    return true;
}

/* Tightens the corners between point `first` and the last that was written. */
static void tighten_section(const wend_probe *probe, wend_writer *writer, int first) {
    wend_path written = {writer->points, writer->marks, .count = writer->count};
    wend_spot before = wend_vertex_at(&written, first).spot;
    writer->count = first + 1;
    for (int i = first + 1; i < written.count - 1; i++) {
        wend_vertex vertex = wend_vertex_at(&written, i);
        taut_corner corner = {before, vertex.spot, wend_vertex_at(&written, i + 1).spot, 0};
        if (!tighten_corner(probe, &corner)) continue;
        vertex.spot = before = corner.at;
        wend_write(writer, vertex);
    }
    wend_write(writer, wend_vertex_at(&written, written.count - 1));
}

wend_status wend_tighten(const wend_probe *probe, const wend_path *in, wend_path *out) {
    WEND_TRY(wend_check_paths(in, out, WEND_IN_PLACE_OR_APART));
    WEND_TRY(wend_check_probed_path(probe, in));
    WEND_TRY(wend_check_probed_path(probe, out));
    WEND_TRY(wend_reserve(out, in->count));

    wend_writer writer = wend_writer_to(out);
    wend_vertex vertex = {0};
    for (int i = 0, first = 0; i < in->count; i++) {
        bool ends_section = i > 0 && wend_is_fixed(in, i);
        vertex = wend_placed_vertex(probe, in, i, vertex.spot);
        wend_write(&writer, vertex);
        if (!ends_section) continue;
        for (int round = 0; round < TIGHTEN_ROUNDS; round++) tighten_section(probe, &writer, first);
        first = writer.count - 1;
    }
    out->count = writer.count;
    return WEND_OK;
}
