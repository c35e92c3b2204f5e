/* Paths made of a turn, a straight line and another turn. Source: Dubins, "On curves of minimal
 * length with a constraint on average curvature", American Journal of Mathematics 79(3), 1957.
 *
 * A heading is a unit vector, and arcs are divided by halving, so nothing here needs
 * trigonometry. */
#ifndef WEND_BASE_TURN_H
#define WEND_BASE_TURN_H

#include "base/vector.h"

#define WEND_PI 3.141592653589793

typedef struct wend_pose {
    wend_dvec2 position, heading;
} wend_pose;

/* A circle to drive round. The radius is positive for a turn from +x towards +y. It may be 0. */
typedef struct wend_turn {
    wend_dvec2 centre;
    double radius;
} wend_turn;

static inline wend_turn wend_turn_from(wend_pose pose, double radius) {
    return (wend_turn){wend_add(pose.position, wend_scale(wend_left_of(pose.heading), radius)),
                       radius};
}

/* Returns the point of a turn at which it has this heading. */
static inline wend_dvec2 wend_point_of_turn(wend_turn turn, wend_dvec2 heading) {
    return wend_sub(turn.centre, wend_scale(wend_left_of(heading), turn.radius));
}

/* Finds the heading and length of the straight line that leads from one turn into another. Returns
 * false if there is none, because the circles overlap too much. */
static inline bool wend_find_tangent(wend_turn from, wend_turn to, wend_dvec2 *heading,
                                     double *length) {
    wend_dvec2 apart = wend_sub(to.centre, from.centre);
    double distance_sq = wend_dot(apart, apart), shift = to.radius - from.radius;
    if (!(distance_sq > shift * shift)) return false;
    *length = sqrt(distance_sq - shift * shift);
    *heading =
        wend_scale(wend_sub(wend_scale(apart, *length), wend_scale(wend_left_of(apart), shift)),
                   1 / distance_sq);
    return true;
}

/* Returns the angle from one heading to another when turning to the side of the sign of `side`. It
 * is from 0 to 2 pi, within 0.005. A hair's breadth the wrong way counts as 0. */
static inline double wend_turn_angle(wend_dvec2 from, wend_dvec2 to, double side) {
    double x = wend_dot(from, to), y = side > 0 ? wend_cross(from, to) : wend_cross(to, from);
    double slope = wend_mind(fabs(x), fabs(y)) / wend_maxd(fabs(x), fabs(y));
    double angle = slope * (WEND_PI / 4 + 0.273 * (1 - slope));
    if (fabs(y) > fabs(x)) angle = WEND_PI / 2 - angle;
    if (x < 0) angle = WEND_PI - angle;
    return y >= 0 || angle < 1e-6 ? angle : 2 * WEND_PI - angle;
}

/* Returns the heading half-way through a turn by `angle` to the side of the sign of `side`. */
static inline wend_dvec2 wend_heading_between(wend_dvec2 from, wend_dvec2 to, double side,
                                              double angle) {
    /* The sum of the headings vanishes for a half turn, and their difference for a slight one. */
    wend_dvec2 middle = angle < WEND_PI / 2
                            ? wend_add(from, to)
                            : wend_scale(wend_left_of(wend_sub(from, to)), side > 0 ? 1 : -1);
    double length = wend_length(middle);
    return length > 0 ? wend_scale(middle, 1 / length) : wend_scale(from, -1);
}

#endif
