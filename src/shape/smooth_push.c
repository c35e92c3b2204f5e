/* The smoother's first step. Blending pulls a corner inward, towards the wall that it goes round,
 * so this first pushes it outward by as much. Close corners pull on each other too, so the pull is
 * summed over them, and a bend of several corners moves out as a whole.
 *
 * All corners of a batch are pushed before any leg is tested, so most legs are swept only once. If
 * a leg is refused, the end nearer the obstacle gives up some of the push that moves that leg, and
 * testing resumes there. It keeps the push along the leg, so a path still swings wide out of a
 * door. */
#include "shape/smooth.h"

#include "shape/side_room.h"

/* A push also sharpens its corner a little, so it is larger than the pull. The standoff is in
 * segment lengths, and lifts even a slight corner off its wall. */
#define PUSH_PER_PULL 1.04
#define PUSH_STANDOFF 0.03
#define MIN_PUSH 0.015 /* in segment lengths; a smaller push is given up */

#define SHARP_TURN 0.5 /* the length of a turn vector; this is 29 degrees */
#define SLACK_SHARE 0.45

/* What the parts of a push across and along a refused leg are multiplied by. A push of more than a
 * unit is cut back gently, so that a wide setting ends with as much as a narrow one would have. */
#define LARGE_CUTBACK 0.7
#define CUTBACK_ACROSS 0.18
#define CUTBACK_ALONG 0.5

/* Each bend may add this fraction to the cost of its legs. Blending wins back all but about
 * NET_COST_OF_PUSH of what a push adds. */
#define BEND_ALLOWANCE 0.035
#define NET_COST_OF_PUSH 0.36

/* The terrain under a pushed leg may be this much more expensive on average. */
#define TERRAIN_ALLOWANCE 0.02

/* Directions with a cosine below this are nearly opposite. Averaging them would stall the curve,
 * and give a U-turn a pointed tip. */
#define OPPOSITE_COSINE (-0.8)

/* So the reach in a U-turn is at most this fraction of its width. A narrow one is pushed as for
 * this fraction of the full reach. */
#define U_TURN_REACH 0.6

/* These are the largest turns from one part to the next, in radians. Parts get shorter than the
 * segment length to keep to the first. To keep to the second they do too, but not below one
 * unit. */
#define MAX_PART_TURN 0.3
#define FINE_PART_TURN 0.025

/* A leg is tight if its ends keep less than this push, in units. The bends at its ends then reach
 * at most this fraction of it. */
#define TIGHT_PUSH 0.2
#define TIGHT_REACH 0.6
#define TIP_PER_RADIUS 0.12 /* times the squared turn; it is 0.2 for a right angle */
#define MIN_REACH 0.05      /* in units; a corner with less is left to be cut */

void wend_measure_key(wend_smooth_key *key, wend_key_version version) {
    wend_key_shape *shape = &key->as[version], *last = &key[-1].as[version];
    wend_dvec2 along = wend_sub(wend_widen(shape->spot.position), wend_widen(last->spot.position));
    double length = wend_length(along);
    shape->direction = length > 0 ? wend_scale(along, 1 / length) : last->direction;
    shape->kink.along = last->kink.along + length;
    last->kink.turn =
        key[-1].is_corner ? wend_sub(shape->direction, last->direction) : (wend_dvec2){0, 0};
}

/* The keys from `first` to `last`, which are the corners near one corner. */
typedef struct neighbourhood {
    int first, last;
    double reach; /* the style's, or less if a fixed point is nearer */
} neighbourhood;

static neighbourhood find_neighbours(const wend_smoother *s, int index, wend_key_version version) {
    neighbourhood near = {index, index, s->reach};
    double along = s->keys[index].as[version].kink.along;
    for (int step = -1; step <= 1; step += 2) {
        int *end = step < 0 ? &near.first : &near.last;
        for (int i = 0; i < WEND_KEY_NEIGHBOURS; i++) {
            WEND_ASSERT(*end + step >= 0 && *end + step < s->key_count);
            const wend_smooth_key *next = &s->keys[*end + step];
            double distance = fabs(next->as[version].kink.along - along);
            if (!next->is_corner) near.reach = wend_mind(near.reach, distance);
            if (!next->is_corner || distance >= 2 * s->reach) break;
            *end += step;
        }
    }
    return near;
}

/* Returns how far blending would pull a corner towards its inside, as a multiple of its turn. */
static double pull_on_corner(const wend_smoother *s, int index, wend_key_version version,
                             neighbourhood near) {
    wend_kink own = s->keys[index].as[version].kink;
    double sharpness_sq = wend_dot(own.turn, own.turn), pull = 0;
    if (!(sharpness_sq > 0 && near.reach > 0)) return 0;
    for (int i = near.first; i <= near.last; i++) {
        const wend_kink *other = &s->keys[i].as[version].kink;
        double overlap = wend_maxd(near.reach - fabs(other->along - own.along), 0);
        pull += wend_dot(own.turn, other->turn) * overlap * overlap;
    }
    return wend_maxd(pull / (4 * near.reach * sharpness_sq), 0);
}

/* Returns the distance to the nearest corner with which this one makes a U-turn, or infinity. */
static double u_turn_width(const wend_smoother *s, int index, wend_key_version version,
                           neighbourhood near) {
    const wend_key_shape *own = &s->keys[index].as[version];
    wend_dvec2 in = own->direction, out = wend_add(in, own->kink.turn);
    double width = INFINITY;
    for (int i = near.first; i < index; i++) {
        const wend_key_shape *other = &s->keys[i].as[version];
        if (wend_dot(other->direction, out) < OPPOSITE_COSINE)
            width = own->kink.along - other->kink.along;
    }
    for (int i = near.last; i > index; i--) {
        const wend_key_shape *other = &s->keys[i].as[version];
        if (wend_dot(in, wend_add(other->direction, other->kink.turn)) < OPPOSITE_COSINE)
            width = wend_mind(width, other->kink.along - own->kink.along);
    }
    return width;
}

static bool is_pushed(const wend_smooth_key *key) {
    return key->pushes[0] + key->pushes[1] > 0;
}

static void place_pushed_key(wend_smooth_key *key) {
    const wend_key_shape *given = &key->as[WEND_AS_GIVEN];
    wend_dvec2 push = wend_sub(wend_scale(given->direction, key->pushes[1]),
                               wend_scale(key[1].as[WEND_AS_GIVEN].direction, key->pushes[0]));
    key->as[WEND_AS_PUSHED].spot =
        is_pushed(key) ? wend_new_spot(wend_add(wend_widen(given->spot.position), push))
                       : given->spot;
}

/* Reduces a key's push, and most of all the part that moves the leg before it (0) or after it
 * (1). */
static void cut_push_back(const wend_smoother *s, wend_smooth_key *key, int leg) {
    bool is_large = key->pushes[leg] > s->stage.sight.probe->unit;
    for (int part = 0; part < 2; part++) {
        key->pushes[part] *= is_large      ? LARGE_CUTBACK
                             : part == leg ? CUTBACK_ACROSS
                                           : CUTBACK_ALONG;
        if (key->pushes[part] < MIN_PUSH * wend_mind(s->spacing, s->stage.sight.probe->unit))
            key->pushes[part] = 0;
    }
    key->is_held_back = true;
    place_pushed_key(key);
}

/* Returns true if the agent can move from a corner towards its inside by this multiple of its turn,
 * without entering terrain that is costlier than under the corner's legs. */
static bool is_free_inside(wend_smoother *s, const wend_smooth_key *key, wend_key_version version,
                           double distance) {
    const wend_key_shape *corner = &key->as[version];
    wend_spot to = wend_new_spot(
        wend_add(wend_widen(corner->spot.position), wend_scale(corner->kink.turn, distance)));
    wend_leg leg;
    return wend_is_finite(to.position) && wend_test_leg(&s->stage.sight, corner->spot, &to, &leg) &&
           leg.peak <= wend_max(corner->leg.peak, key[1].as[version].leg.peak);
}

/* Returns the push that a corner wants, as a multiple of its turn. */
static double wanted_push(wend_smoother *s, int index) {
    neighbourhood near = find_neighbours(s, index, WEND_AS_GIVEN);
    double width = u_turn_width(s, index, WEND_AS_GIVEN, near);
    near.reach = wend_mind(near.reach, wend_maxd(width, U_TURN_REACH * s->reach));
    double pull = pull_on_corner(s, index, WEND_AS_GIVEN, near);
    double sharpness = wend_length(s->keys[index].as[WEND_AS_GIVEN].kink.turn);
    if (pull == 0) return 0;
    /* A sharp corner costs much to push, so it is worth asking whether it has room already. */
    if (sharpness > SHARP_TURN &&
        is_free_inside(s, &s->keys[index], WEND_AS_GIVEN, pull * SLACK_SHARE))
        s->keys[index].slack = pull * SLACK_SHARE;
    return wend_mind((pull - s->keys[index].slack) * PUSH_PER_PULL +
                         PUSH_STANDOFF * s->spacing / sharpness,
                     s->reach / 2 / sharpness);
}

/* Sets each corner's push to what it wants. If together they would cost too much, they all give up
 * the same fraction, so no bend is served at the expense of another. */
static void choose_pushes(wend_smoother *s, int end) {
    double allowed = 0, wanted = 0;
    for (int i = s->pushed; i < end; i++) {
        wend_smooth_key *key = &s->keys[i];
        wend_dvec2 turn = key->as[WEND_AS_GIVEN].kink.turn;
        allowed += key->as[WEND_AS_GIVEN].leg.cost * BEND_ALLOWANCE * s->generosity;
        if (!key->is_corner) continue;
        key->pushes[0] = wanted_push(s, i);
        wanted += NET_COST_OF_PUSH * key->pushes[0] * wend_dot(turn, turn) *
                  wend_maxd(key->mean_cost, key[1].mean_cost);
    }
    for (wend_smooth_key *key = &s->keys[s->pushed]; key < &s->keys[end]; key++) {
        if (!key->is_corner) continue;
        key->is_held_back = wanted > allowed;
        key->pushes[1] = key->pushes[0] *= wanted > allowed ? allowed / wanted : 1;
        place_pushed_key(key);
    }
}

/* Tests the first `fraction` of the pushed leg that ends at a key. */
static bool test_pushed_leg(wend_smoother *s, wend_smooth_key *key, double fraction, wend_spot *to,
                            wend_leg *leg) {
    const wend_key_shape *given = &key->as[WEND_AS_GIVEN];
    wend_spot from = key[-1].as[WEND_AS_PUSHED].spot, given_from = key[-1].as[WEND_AS_GIVEN].spot;
    *to = key->as[WEND_AS_PUSHED].spot;
    if (is_pushed(key)) to->place = 0;
    if (fraction < 1) *to = wend_spot_between(from, *to, fraction);
    if (!wend_is_finite(to->position) || !wend_test_leg(&s->stage.sight, from, to, leg))
        return false;
    wend_leg like_given = {key->mean_cost * wend_distance(from.position, to->position),
                           given->leg.peak, false, false};
    if (!wend_may_replace(*leg, like_given, TERRAIN_ALLOWANCE * s->generosity)) return false;
    if (s->stage.style->margin == 0) return true;
    const wend_spot fresh[2] = {from, *to},
                    old[2] = {given_from, wend_spot_between(given_from, given->spot, fraction)};
    return wend_leg_keeps_margin(
        &s->stage, fresh, old,
        (wend_leg){given->leg.cost * fraction, given->leg.peak, false, false});
}

/* Cuts back a push at the refused leg that ends at key `index`, or at both ends of a short one.
 * Returns the index of the first key whose leg must be tested again. */
static int retreat_from_leg(wend_smoother *s, int index) {
    wend_smooth_key *key = &s->keys[index];
    bool blames_start = index > s->pushed && is_pushed(key - 1), blames_end = is_pushed(key);
    double length = key->as[WEND_AS_GIVEN].kink.along - key[-1].as[WEND_AS_GIVEN].kink.along;
    if (blames_start && blames_end && length > s->reach) {
        wend_spot middle;
        wend_leg leg;
        blames_end = test_pushed_leg(s, key, 0.5, &middle, &leg);
        blames_start = !blames_end;
    }
    WEND_ASSERT(blames_start || blames_end);
    if (blames_start) cut_push_back(s, key - 1, 1);
    if (blames_end) cut_push_back(s, key, 0);
    key->is_leg_tight =
        wend_maxd(key[-1].pushes[1], key->pushes[0]) < TIGHT_PUSH * s->stage.sight.probe->unit;
    return index - blames_start;
}

void wend_push_corners(wend_smoother *s, int end) {
    choose_pushes(s, end);
    /* The leg after the batch is tested too, so that the next batch can always fall back on it. */
    for (int i = s->pushed; i <= end && i < s->key_count;) {
        wend_smooth_key *key = &s->keys[i];
        wend_key_shape *pushed = &key->as[WEND_AS_PUSHED];
        wend_spot to;
        wend_leg leg;
        if (!is_pushed(key) && !is_pushed(key - 1)) {
            pushed->leg = key->as[WEND_AS_GIVEN].leg;
        } else if (i == s->pushed && !is_pushed(key)) {
            pushed->leg = s->leg_after_batch;
        } else if (test_pushed_leg(s, key, 1, &to, &leg)) {
            pushed->spot = to;
            pushed->leg = leg;
        } else {
            i = retreat_from_leg(s, i);
            continue;
        }
        i++;
    }
    if (end < s->key_count) s->leg_after_batch = s->keys[end].as[WEND_AS_PUSHED].leg;
    for (; s->pushed < end; s->pushed++) wend_measure_key(&s->keys[s->pushed], WEND_AS_PUSHED);
}

static double spacing_in_bend(const wend_smoother *s, int index, neighbourhood near) {
    const wend_kink *own = &s->keys[index].as[WEND_AS_PUSHED].kink;
    wend_dvec2 turn = {0, 0};
    for (int i = near.first; i <= near.last; i++) {
        const wend_kink *other = &s->keys[i].as[WEND_AS_PUSHED].kink;
        if (fabs(other->along - own->along) < near.reach) turn = wend_add(turn, other->turn);
    }
    /* A parabola that turns by an angle has a curvature of tan(angle / 2) / reach for each unit of
     * the blended path. Beyond a right angle only the tip is sharper, and that is cut later. */
    double chord_sq = wend_mind(wend_dot(turn, turn), 2);
    double radius = near.reach * sqrt((4 - chord_sq) / wend_maxd(chord_sq, 1e-12));
    return wend_mind(MAX_PART_TURN * radius,
                     wend_maxd(FINE_PART_TURN * radius, s->stage.sight.probe->unit));
}

/* Returns how much of a pull fits inside a corner, as a multiple of its turn. With pushes a and b,
 * a parabola passes the corner's old place if its pull is ((sqrt(a) + sqrt(b)) / 2)^2. A corner
 * that wraps a wall has only that and the tip by which it stood off the agent's disc. A slack
 * corner has more, which this looks for. The guard corrects a guess that is too high. */
static double find_room_inside(wend_smoother *s, const wend_smooth_key *key, double pull) {
    double tip = TIP_PER_RADIUS * s->stage.sight.probe->radius *
                 wend_length(key->as[WEND_AS_PUSHED].kink.turn);
    tip = wend_maxd(tip, key->slack);
    double root = (sqrt(key->pushes[0] + tip) + sqrt(key->pushes[1] + tip)) / 2, free = root * root;
    if (free >= pull || (is_pushed(key) && !key->is_held_back)) return wend_mind(free, pull);
    double slack = wend_maxd(key->pushes[0], key->pushes[1]) + tip;
    for (int i = 0; i < 4 && slack < pull &&
                    is_free_inside(s, key, WEND_AS_PUSHED, wend_mind(slack + pull / 4, pull));
         i++) {
        slack += pull / 4;
        free += pull / 4;
    }
    return wend_mind(free, pull);
}

void wend_choose_reach(wend_smoother *s, int index) {
    wend_smooth_key *key = &s->keys[index];
    neighbourhood near = find_neighbours(s, index, WEND_AS_PUSHED);
    near.reach = wend_mind(near.reach, U_TURN_REACH * u_turn_width(s, index, WEND_AS_PUSHED, near));
    /* A leg that had no room for a push has none for the bends at both its ends to overlap. */
    for (const wend_smooth_key *end = key; end <= key + 1; end++)
        if (end->is_leg_tight)
            near.reach =
                wend_mind(near.reach, TIGHT_REACH * (end->as[WEND_AS_PUSHED].kink.along -
                                                     end[-1].as[WEND_AS_PUSHED].kink.along));
    double pull = pull_on_corner(s, index, WEND_AS_PUSHED, near);
    if (pull > 0) near.reach *= find_room_inside(s, key, pull) / pull;
    bool is_too_short = near.reach < MIN_REACH * wend_mind(s->spacing, s->stage.sight.probe->unit);
    key->as[WEND_AS_PUSHED].kink.reach = is_too_short ? 0 : near.reach;
    key->spacing = spacing_in_bend(s, index, near);
}
