/* wend_blend() and wend_interpolate(): plain Laplacian smoothing and plain subdivision, which take
 * no probe and so ignore walls. The smoother does not call them. It has guarded versions of its
 * own, in smooth_blend.c and smooth.c, where the sources are cited. */
#include "shape/path_io.h"

wend_status wend_blend(float strength, int passes, const wend_path *in, wend_path *out) {
    WEND_TRY(wend_check_paths(in, out, WEND_IN_PLACE_OR_APART));
    if (!wend_is_blending_valid(strength, passes)) return WEND_BAD_ARGUMENT;
    WEND_TRY(wend_copy_path(in, out));

    wend_vec2 *points = out->points;
    for (int pass = 0; pass < passes; pass++) {
        for (int i = 1; i < in->count - 1; i++) {
            if (wend_is_fixed(in, i)) continue;
            wend_dvec2 midpoint =
                wend_lerp(wend_widen(points[i - 1]), wend_widen(points[i + 1]), 0.5);
            points[i] = wend_narrow(wend_lerp(wend_widen(points[i]), midpoint, strength));
        }
    }
    return WEND_OK;
}

static double count_segment_parts(const wend_path *path, int segment, double spacing,
                                  double *remainder) {
    if (wend_starts_link(path, segment)) return 1;
    double length = wend_distance(path->points[segment], path->points[segment + 1]);
    return wend_count_parts(length, spacing, remainder);
}

static void write_interpolated(const wend_path *in, double spacing, wend_writer *writer) {
    double remainder = 0;
    for (int i = 0; i < in->count; i++) {
        wend_vertex key = wend_vertex_at(in, i);
        wend_write(writer, key);
        if (i == in->count - 1) break;
        wend_spot next = wend_vertex_at(in, i + 1).spot;
        int parts = (int)count_segment_parts(in, i, spacing, &remainder);
        double t_step = 1.0 / parts;
        for (int k = 1; k < parts; k++)
            wend_write(writer,
                       (wend_vertex){.spot = wend_spot_between(key.spot, next, k * t_step)});
    }
}

wend_status wend_interpolate(float segment_length, const wend_path *in, wend_path *out) {
    WEND_TRY(wend_check_paths(in, out, WEND_APART));
    if (!isfinite(segment_length) || segment_length <= 0) return WEND_BAD_ARGUMENT;

    WEND_TRY(wend_check_spacing(segment_length, in));

    double count = in->count > 0, remainder = 0;
    for (int segment = 0; segment < in->count - 1; segment++)
        count += count_segment_parts(in, segment, segment_length, &remainder);
    if (count > WEND_MAX_POINTS) return WEND_TOO_LARGE;
    WEND_TRY(wend_reserve(out, (int)count));

    wend_writer writer = wend_writer_to(out);
    write_interpolated(in, segment_length, &writer);
    out->count = writer.count;
    return WEND_OK;
}
