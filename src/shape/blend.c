#include "shape/stage.h"

wend_status wend_blend(float strength, int passes, const wend_path *in, wend_path *out) {
    WEND_TRY(wend_check_paths(in, out, WEND_IN_PLACE_OR_APART));
    if (!wend_is_blending_sound(strength, passes)) return WEND_BAD_ARGUMENT;
    WEND_TRY(wend_copy_path(in, out));

    wend_vec2 *points = out->points;
    for (int pass = 0; pass < passes; pass++) {
        for (int i = 1; i < in->count - 1; i++) {
            if (wend_is_fixed(in, i)) continue;
            wend_point middle =
                wend_lerp(wend_widen(points[i - 1]), wend_widen(points[i + 1]), 0.5);
            points[i] = wend_narrow(wend_lerp(wend_widen(points[i]), middle, strength));
        }
    }
    return WEND_OK;
}
