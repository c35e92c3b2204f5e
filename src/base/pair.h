/* Two doubles that are worked on together, for the few loops where that is worth it. With SSE2 each
 * operation is one instruction. The plain version does the same IEEE operations one at a time, and
 * so gives the same bits. */
#ifndef WEND_BASE_PAIR_H
#define WEND_BASE_PAIR_H

#include "base/compiler.h"
#include "base/vector.h"

#if (defined(WEND_GNU) && defined(__SSE2__)) || (defined(WEND_MSVC) && defined(_M_X64))
#include <emmintrin.h>
#include <string.h>

typedef __m128d wend_pair;

WEND_INLINE wend_pair wend_pair_of(double x, double y) {
    return _mm_set_pd(y, x);
}
WEND_INLINE wend_pair wend_pair_widen(wend_vec2 v) {
    double
        both; /* Loading this into one half only would take an instruction that Valgrind lacks. */
    memcpy(&both, &v, sizeof both);
    return _mm_cvtps_pd(_mm_castpd_ps(_mm_set1_pd(both)));
}
WEND_INLINE wend_vec2 wend_pair_narrow(wend_pair p) {
    double both = _mm_cvtsd_f64(_mm_castps_pd(_mm_cvtpd_ps(p)));
    wend_vec2 v = {0, 0};
    memcpy(&v, &both, sizeof v);
    return v;
}
WEND_INLINE double wend_pair_x(wend_pair p) {
    return _mm_cvtsd_f64(p);
}
WEND_INLINE double wend_pair_y(wend_pair p) {
    return _mm_cvtsd_f64(_mm_unpackhi_pd(p, p));
}
WEND_INLINE wend_pair wend_pair_add(wend_pair a, wend_pair b) {
    return _mm_add_pd(a, b);
}
WEND_INLINE wend_pair wend_pair_sub(wend_pair a, wend_pair b) {
    return _mm_sub_pd(a, b);
}
WEND_INLINE wend_pair wend_pair_mul(wend_pair a, wend_pair b) {
    return _mm_mul_pd(a, b);
}
WEND_INLINE wend_pair wend_pair_max(wend_pair a, wend_pair b) {
    return _mm_max_pd(a, b);
}
WEND_INLINE wend_pair wend_pair_abs(wend_pair p) {
    return _mm_andnot_pd(_mm_set1_pd(-0.0), p);
}

/* Gives each part of `size`, which must not be negative, the sign of that part of `sign`. */
WEND_INLINE wend_pair wend_pair_signed(wend_pair size, wend_pair sign) {
    return _mm_or_pd(size, _mm_and_pd(sign, _mm_set1_pd(-0.0)));
}

/* Returns true if both parts of a are at most those of b. */
WEND_INLINE bool wend_pair_le(wend_pair a, wend_pair b) {
    return _mm_movemask_pd(_mm_cmple_pd(a, b)) == 3;
}
#else
typedef wend_dvec2 wend_pair;

WEND_INLINE wend_pair wend_pair_of(double x, double y) {
    return (wend_pair){x, y};
}
WEND_INLINE wend_pair wend_pair_widen(wend_vec2 v) {
    return wend_widen(v);
}
WEND_INLINE wend_vec2 wend_pair_narrow(wend_pair p) {
    return wend_narrow(p);
}
WEND_INLINE double wend_pair_x(wend_pair p) {
    return p.x;
}
WEND_INLINE double wend_pair_y(wend_pair p) {
    return p.y;
}
WEND_INLINE wend_pair wend_pair_add(wend_pair a, wend_pair b) {
    return wend_add(a, b);
}
WEND_INLINE wend_pair wend_pair_sub(wend_pair a, wend_pair b) {
    return wend_sub(a, b);
}
WEND_INLINE wend_pair wend_pair_mul(wend_pair a, wend_pair b) {
    return (wend_pair){a.x * b.x, a.y * b.y};
}
WEND_INLINE wend_pair wend_pair_max(wend_pair a, wend_pair b) {
    return (wend_pair){wend_maxd(a.x, b.x), wend_maxd(a.y, b.y)};
}
WEND_INLINE wend_pair wend_pair_abs(wend_pair p) {
    return (wend_pair){fabs(p.x), fabs(p.y)};
}
WEND_INLINE wend_pair wend_pair_signed(wend_pair size, wend_pair sign) {
    return (wend_pair){signbit(sign.x) ? -size.x : size.x, signbit(sign.y) ? -size.y : size.y};
}
WEND_INLINE bool wend_pair_le(wend_pair a, wend_pair b) {
    return a.x <= b.x && a.y <= b.y;
}
#endif

WEND_INLINE wend_pair wend_pair_from(wend_dvec2 v) {
    return wend_pair_of(v.x, v.y);
}
WEND_INLINE wend_pair wend_pair_both(double value) {
    return wend_pair_of(value, value);
}
WEND_INLINE wend_pair wend_pair_swapped(wend_pair p) {
    return wend_pair_of(wend_pair_y(p), wend_pair_x(p));
}
WEND_INLINE double wend_pair_dot(wend_pair a, wend_pair b) {
    wend_pair product = wend_pair_mul(a, b);
    return wend_pair_x(product) + wend_pair_y(product);
}

#endif
