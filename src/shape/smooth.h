/* The state of the smoother, which works on a few key points and a window of the curve at a time.
 * So a path of any length is smoothed in a fixed amount of memory. The top of smooth.c describes
 * the algorithm. At all times, each leg has either been found clear or is a leg of the input. */
#ifndef WEND_SHAPE_SMOOTH_H
#define WEND_SHAPE_SMOOTH_H

#include "shape/stage.h"

enum {
    WEND_KEY_NEIGHBOURS = 8, /* a key's push and reach depend on this many keys on each side */
    WEND_PUSH_BATCH = 16,    /* this many keys are pushed together */
    WEND_SMOOTH_KEYS = WEND_PUSH_BATCH + 3 * WEND_KEY_NEIGHBOURS + 4,
    WEND_WINDOW_POINTS = 128,
    WEND_WINDOW_BATCH = 32, /* the maximum number of points that enter the window at once */
    WEND_WINDOW_KINKS = 24
};

/* A change of direction, which blending spreads out along the path. */
typedef struct wend_kink {
    double along;    /* the distance along the path */
    wend_dvec2 turn; /* the unit direction after it, minus that before it */
    double reach;    /* how far it is spread to each side, or 0 if it stays sharp */
} wend_kink;

/* Returns how far blending moves the point at `along` towards the inside of a kink, per unit of its
 * turn. Blending averages the path over a stretch of twice the reach. On a straight line that
 * changes nothing, and around a kink it gives a parabola. */
static inline double wend_blend_shift(const wend_kink *kink, double along) {
    double overlap = kink->reach - fabs(along - kink->along);
    overlap += fabs(overlap);
    return kink->reach > 0 ? overlap * overlap / (16 * kink->reach) : 0;
}

/* The two versions of the key points. */
typedef enum wend_key_version { WEND_AS_GIVEN, WEND_AS_PUSHED } wend_key_version;

typedef struct wend_key_shape {
    wend_spot spot;
    wend_leg leg;         /* the leg that ends here, if that is walkable */
    wend_dvec2 direction; /* of that leg */
    wend_kink kink;
} wend_key_shape;

typedef struct wend_smooth_key {
    wend_key_shape as[2]; /* indexed by wend_key_version */
    uint32_t flags, id;
    bool is_walkable; /* false if the leg that ends here is a link or is blocked */
    bool is_corner;   /* true if the point may be moved and rounded */
    /* The push, in two parts. The first moves the leg before the key outward, and slides the key
     * back along the leg after it. The second does the reverse. */
    double pushes[2];
    double slack;      /* room that the corner is known to have inside, as a multiple of its turn */
    bool is_leg_tight; /* true if the leg that ends here had no room for its ends' pushes */
    bool is_held_back; /* true if the push is less than the corner wanted */
    double mean_cost;  /* for each unit of length of the given leg that ends here */
    double spacing;    /* of the curve's points within its reach */
} wend_smooth_key;

typedef struct wend_window_point {
    wend_key key;
    double along; /* the distance along the pushed key points */
} wend_window_point;

typedef struct wend_smoother {
    wend_stage stage;
    double spacing;
    double reach;      /* of a corner that nothing limits, or 0 if the style only interpolates */
    double generosity; /* scales every cost allowance, and falls if the curve costs too much */
    double input_cost, output_cost; /* of the walkable legs so far, before and after all edits */

    /*     0            divided           pushed              key_count
     *     +------------+-----------------+-------------------+--------+
     *     | in curve   | at final place  | as read           | unused |
     *     +------------+-----------------+-------------------+--------+ */
    wend_smooth_key keys[WEND_SMOOTH_KEYS];
    int divided, pushed, key_count;
    int next_index;           /* the next input point to read */
    double remainder;         /* for wend_count_parts() */
    wend_leg leg_after_batch; /* from the last pushed key to the next key as it was given */

    /* Points enter the window at the back, are blended, and leave at the front. Point 0 has been
     * written. `kinks` are those of its corners that have not been blended yet. */
    wend_window_point points[WEND_WINDOW_POINTS];
    wend_kink kinks[WEND_WINDOW_KINKS];
    int point_count, kink_count;
    int spare_points;   /* how many more points the corners so far may add */
    int max_fine_parts; /* in one leg, next to one corner */
} wend_smoother;

extern const wend_stage_steps wend_smooth_steps;

/* Gives an upper bound on the points of the curve, or WEND_TOO_LARGE. The arguments must be
 * valid. */
wend_status wend_bound_curve(const wend_probe *probe, const wend_style *style, const wend_path *in,
                             int *bound);

/* Sets the direction and distance of the leg that ends at a key, and the turn of the key before. */
void wend_measure_key(wend_smooth_key *key, wend_key_version version);

/* Pushes the keys from `pushed` up to, but not including, `end`. */
void wend_push_corners(wend_smoother *s, int end);

/* Chooses how far a pushed corner is blended, and how finely it is divided. */
void wend_choose_reach(wend_smoother *s, int index);

/* Blends the first `count` kinks, and removes them from the list. */
void wend_blend_kinks(wend_smoother *s, int count);

/* Writes the window's points 1 to `last`, and cuts those that are sharp. Point `last` then becomes
 * point 0. The point after it, if there is one, must have finished blending. */
void wend_write_window(wend_smoother *s, int last);

#endif
