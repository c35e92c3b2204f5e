#include "base/check.h"

#include <string.h>

wend_status wend_check_probe(const wend_probe *probe) {
    WEND_TRY(wend_check_options(probe));
    bool sized =
        isfinite(probe->radius) && probe->radius >= 0 && isfinite(probe->unit) && probe->unit > 0;
    return sized && (probe->is_clear || probe->walk) ? WEND_OK : WEND_BAD_ARGUMENT;
}

wend_status wend_check_points(const wend_vec2 *points, int count) {
    int bad = 0;
    for (int i = 0; i < count; i++) {
        bad |= !isfinite(points[i].x);
        bad |= !isfinite(points[i].y);
    }
    return bad ? WEND_BAD_ARGUMENT : WEND_OK;
}

wend_status wend_check_input(const wend_path *path) {
    WEND_TRY(wend_check_output(path));
    if (path->count < 0 || path->count > path->capacity) return WEND_BAD_ARGUMENT;
    return wend_check_points(path->points, path->count);
}

wend_status wend_check_output(const wend_path *path) {
    bool valid = path && path->capacity >= 0 && (path->points || path->capacity == 0);
    return valid ? WEND_OK : WEND_BAD_ARGUMENT;
}

wend_status wend_copy_path(const wend_path *in, wend_path *out) {
    WEND_TRY(wend_reserve(out, in->count));
    out->count = in->count;
    size_t count = (size_t)in->count;
    if (count == 0) return WEND_OK;
    memmove(out->points, in->points, count * sizeof *out->points);
    if (out->marks && in->marks) memmove(out->marks, in->marks, count * sizeof *out->marks);
    if (out->marks && !in->marks) memset(out->marks, 0, count * sizeof *out->marks);
    return WEND_OK;
}
