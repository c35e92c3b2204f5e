/* Plane geometry in doubles. Results must have the same bits everywhere, so nothing on their way
 * calls libm except for sqrt, fabs and the exact roundings. */
#ifndef WEND_BASE_VECTOR_H
#define WEND_BASE_VECTOR_H

#include "wend/base.h"

#include <math.h>

typedef struct wend_point {
    double x, y;
} wend_point;

static inline int wend_min(int a, int b) {
    return a < b ? a : b;
}

static inline int wend_max(int a, int b) {
    return a > b ? a : b;
}

static inline double wend_least(double a, double b) {
    return a < b ? a : b;
}

static inline double wend_most(double a, double b) {
    return a > b ? a : b;
}

static inline double wend_clamp(double value, double low, double high) {
    return wend_least(wend_most(value, low), high);
}

/* The value must fit an int. Unlike floor(), this is no call on baseline x86-64. */
static inline int wend_floor(double value) {
    int whole = (int)value;
    return whole - (value < whole);
}

static inline bool wend_is_finite(wend_vec2 v) {
    return isfinite(v.x) && isfinite(v.y);
}

static inline bool wend_is_same(wend_vec2 a, wend_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static inline wend_point wend_widen(wend_vec2 v) {
    return (wend_point){v.x, v.y};
}

static inline wend_vec2 wend_narrow(wend_point p) {
    return (wend_vec2){(float)p.x, (float)p.y};
}

static inline wend_point wend_add(wend_point a, wend_point b) {
    return (wend_point){a.x + b.x, a.y + b.y};
}

static inline wend_point wend_sub(wend_point a, wend_point b) {
    return (wend_point){a.x - b.x, a.y - b.y};
}

static inline wend_point wend_scale(wend_point p, double factor) {
    return (wend_point){p.x * factor, p.y * factor};
}

static inline wend_point wend_lerp(wend_point a, wend_point b, double t) {
    return wend_add(a, wend_scale(wend_sub(b, a), t));
}

static inline double wend_dot(wend_point a, wend_point b) {
    return a.x * b.x + a.y * b.y;
}

static inline double wend_cross(wend_point a, wend_point b) {
    return a.x * b.y - a.y * b.x;
}

static inline double wend_norm(wend_point p) {
    return sqrt(wend_dot(p, p));
}

static inline double wend_distance(wend_vec2 a, wend_vec2 b) {
    return wend_norm(wend_sub(wend_widen(b), wend_widen(a)));
}

/* How far along segment ab, from 0 to 1, its nearest point to p lies. */
static inline double wend_project(wend_point p, wend_point a, wend_point b) {
    wend_point along = wend_sub(b, a);
    double span = wend_dot(along, along);
    return span > 0 ? wend_clamp(wend_dot(wend_sub(p, a), along) / span, 0, 1) : 0;
}

#endif
