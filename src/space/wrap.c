/* A rubber band that is released at a corner of a path comes to rest on the convex hull of the
 * obstacles inside the corner's triangle. This builds that hull in one scan of the triangle's rows,
 * by incremental insertion: see de Berg, Cheong, van Kreveld and Overmars, "Computational
 * Geometry", 3rd edition, 2008, chapters 1 and 15.
 *
 *                 at                                  at
 *                 /\                                  .
 *               /    \                              .   .
 *             /  ####  \                          o------o
 *           /    ####    \                      /   ####   \
 *       before - #### - after               before  ####  after
 *
 * Only the convex corners of walls can touch the band, and they are found 64 at a time in the wall
 * bits. Each stands for a few fixed points of a polygon round the agent's disc, so the hull is one
 * of points and needs no tangents. The corners of expensive cells count too, with no radius. */
#include "space/wrap.h"

#include "base/pair.h"
#include "space/cost_borders.h"

/* In cells. The hull stays this far from expensive cells, so that it does not count as running
 * along their border. */
static const double TERRAIN_STANDOFF = 1.0 / 64;

/* In cells. A polygon round the disc gets more vertices if they would stand further off than
 * this. */
static const double MAX_POLYGON_EXCESS = 0.25;

/* A quarter of a regular polygon round the unit disc, with edges along both axes. */
typedef struct quarter_polygon {
    int count;
    double reach; /* from the centre to a vertex */
    wend_dvec2 vertices[4];
} quarter_polygon;

static const quarter_polygon QUARTER_POLYGONS[] = {
    {1, 1.41422, {{1, 1}}},
    {2, 1.08240, {{1, 0.41422}, {0.41422, 1}}},
    {4, 1.01960, {{1, 0.19892}, {0.84776, 0.56646}, {0.56646, 0.84776}, {0.19892, 1}}},
};

/* A line, as the points p for which dot(normal, p) = offset. The inside has higher values. */
typedef struct half_plane {
    wend_dvec2 normal;
    double offset;
} half_plane;

/* All of this is in cells, and x and y are exchanged if the triangle has fewer columns than
 * rows. */
typedef struct hull_builder {
    const wend_space *space;
    bool is_transposed;
    const quarter_polygon *polygon;
    double radius, reach; /* of the disc, and of the polygon round it */
    double turn;          /* 1 or -1, so that turn * cross() is positive towards the corner */
    half_plane sides[3];  /* the two legs and the chord */
    unsigned facing;      /* see find_facing_kinds() */
    int count;
    wend_dvec2 hull[WEND_MAX_WRAP_POINTS + 3]; /* from `before` to `after` */
} hull_builder;

static double depth_in(half_plane side, wend_dvec2 p) {
    return wend_dot(side.normal, p) - side.offset;
}

/* Adds a point to the hull if it lies outside, and removes the vertices that it hides. */
static void add_hull_point(hull_builder *h, wend_dvec2 p) {
    const double min_area = 1e-4; /* keeps out points that differ from an edge only by rounding */
    int first = -1, last = -1;
    for (int i = 0; i + 1 < h->count; i++) {
        wend_dvec2 edge = wend_sub(h->hull[i + 1], h->hull[i]);
        if (h->turn * wend_cross(edge, wend_sub(p, h->hull[i])) <= min_area) continue;
        if (first < 0) first = i;
        last = i;
    }
    if (first < 0 || h->count > WEND_MAX_WRAP_POINTS + 2) return;
    for (int i = last + 1; first != last && i < h->count; i++)
        h->hull[i + first + 1 - last] = h->hull[i];
    for (int i = h->count - 1; first == last && i > last; i--) h->hull[i + 1] = h->hull[i];
    h->hull[first + 1] = p;
    h->count += first + 1 - last;
}

/* Returns true if an obstacle's corner is inside the triangle, or within `reach` behind its
 * chord. */
static bool is_in_the_way(const hull_builder *h, wend_dvec2 p, double reach) {
    const double on_leg = -1.0 / 256; /* a leg may touch the corner of an expensive cell */
    if (depth_in(h->sides[0], p) < on_leg || depth_in(h->sides[1], p) < on_leg) return false;
    double depth = depth_in(h->sides[2], p);
    if (depth >= 0 || depth < -reach) return depth >= 0;
    wend_dvec2 a = h->hull[0], c = h->hull[h->count - 1], chord = wend_sub(c, a);
    return wend_dot(chord, wend_sub(p, a)) > 0 && wend_dot(chord, wend_sub(p, c)) < 0;
}

/* A kind of corner points away from its wall cell in one of these directions. */
static const wend_dvec2 CORNER_DIRECTIONS[4] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

/* `kinds` has two bits set where two walls meet only at the corner. */
static void add_wall_corner(hull_builder *h, wend_dvec2 p, unsigned kinds) {
    if (!is_in_the_way(h, p, h->reach)) return;
    for (; kinds; kinds &= kinds - 1) {
        wend_dvec2 outward = wend_scale(CORNER_DIRECTIONS[wend_lowest_bit(kinds)], h->radius);
        for (const wend_dvec2 *v = h->polygon->vertices;
             v < h->polygon->vertices + h->polygon->count; v++)
            add_hull_point(h, (wend_dvec2){p.x + outward.x * v->x, p.y + outward.y * v->y});
    }
}

/* Returns the kinds of corner that can touch the hull. They face a direction between the outward
 * normals of the two legs, and the shorter way from one to the other. */
static unsigned find_facing_kinds(const hull_builder *h) {
    const unsigned east = 5, west = 10, south = 3, north = 12;
    wend_dvec2 u = h->sides[0].normal, v = h->sides[1].normal;
    return ((wend_mind(u.x, v.x) <= 0) * east | (wend_maxd(u.x, v.x) >= 0) * west) &
           ((wend_mind(u.y, v.y) <= 0) * south | (wend_maxd(u.y, v.y) >= 0) * north);
}

/* Adds the convex wall corners among up to WEND_NEAR_BITS - 1 lattice points on the line y, from x
 * on. A wall cell has one where the two cells beside it are free. */
WEND_INLINE void add_walls_on_line(hull_builder *h, wend_bits walls, int y, int x, int count) {
    uint64_t points = ((uint64_t)1 << count) - 1;
    uint64_t north_west = wend_bits_near(wend_line(walls, y - 1), (uint64_t)x - 1),
             north_east = north_west >> 1;
    uint64_t south_west = wend_bits_near(wend_line(walls, y), (uint64_t)x - 1),
             south_east = south_west >> 1;
    uint64_t falling = points & ~(north_east | south_west),
             rising = points & ~(north_west | south_east);
    for (uint64_t any =
             (falling & (north_west | south_east)) | (rising & (north_east | south_west));
         WEND_UNLIKELY(any); any &= any - 1) {
        int bit = wend_lowest_bit(any);
        unsigned kinds =
            h->facing & (unsigned)((north_west >> bit & 3) | (south_west >> bit & 3) << 2);
        if (kinds) add_wall_corner(h, (wend_dvec2){x + bit, y}, kinds);
    }
}

/* Adds the corners at the lattice point (x, y) of the cells that cost more than `peak`. */
static void add_terrain_corners(hull_builder *h, int peak, int x, int y) {
    const wend_space *space = h->space;
    int across = h->is_transposed ? space->width : 1, down = h->is_transposed ? 1 : space->width;
    int cell = x * across + y * down;
    unsigned kinds = (wend_cost_at(space, cell - across - down) > peak) +
                     2u * (wend_cost_at(space, cell - down) > peak) +
                     4u * (wend_cost_at(space, cell - across) > peak) +
                     8u * (wend_cost_at(space, cell) > peak);
    /* A corner is convex if neither of the two cells beside its own is expensive. */
    kinds &= h->facing & ((kinds & 6 ? 0 : 9u) | (kinds & 9 ? 0 : 6u));
    wend_dvec2 p = {x, y};
    if (!kinds || !is_in_the_way(h, p, 2 * TERRAIN_STANDOFF)) return;
    for (; kinds; kinds &= kinds - 1)
        add_hull_point(h, wend_add(p, wend_scale(CORNER_DIRECTIONS[wend_lowest_bit(kinds)],
                                                 TERRAIN_STANDOFF)));
}

/* Adds the corners of expensive cells among the lattice points `first` to `last` on the line y. */
static void add_terrain_on_line(hull_builder *h, int peak, int y, int first, int last) {
    const int side = WEND_COST_BLOCK_SIDE;
    wend_bits borders = h->is_transposed ? h->space->cost_border_columns : h->space->cost_borders;
    for (int start = first / side; start <= last / side; start += 64) {
        uint64_t blocks = wend_bits_from(borders, start, y / side) &
                          ~(uint64_t)0 >> wend_max(63 - (last / side - start), 0);
        for (; blocks; blocks &= blocks - 1) {
            int x = (start + wend_lowest_bit(blocks)) * side, end = wend_min(x + side - 1, last);
            for (x = wend_max(x, first); x <= end; x++) add_terrain_corners(h, peak, x, y);
        }
    }
}

/* Scans the lattice points of the triangle, grown by the polygon's reach behind the chord. Points
 * on the grid's edge are left out, because no path goes round them. */
static void scan_triangle(hull_builder *h, const wend_dvec2 at[3], int peak) {
    const wend_space *space = h->space;
    const int sizes[2] = {space->width, space->height};
    wend_bits walls = h->is_transposed ? space->wall_columns : space->walls;
    double grown = wend_maxd(h->reach, 2 * TERRAIN_STANDOFF);
    double left = wend_maxd(wend_mind(wend_mind(at[0].x, at[1].x), at[2].x) - grown, 0);
    double right = wend_mind(wend_maxd(wend_maxd(at[0].x, at[1].x), at[2].x) + grown,
                             sizes[h->is_transposed] - 1);
    int top = wend_max((int)(wend_mind(wend_mind(at[0].y, at[1].y), at[2].y) - grown), 0) + 1;
    int bottom = wend_min((int)(wend_maxd(wend_maxd(at[0].y, at[1].y), at[2].y) + grown),
                          sizes[!h->is_transposed] - 1);

    /* Each side bounds x from the left or from the right, and no more than two do the same. A pair
     * holds a left bound and a negated right one, so that a maximum tightens both. */
    double bounds[2][2] = {{left, left}, {-right, -right}}, slopes[2][2] = {{0, 0}, {0, 0}};
    int used[2] = {0, 0};
    for (int i = 0; i < 3; i++) {
        half_plane side = h->sides[i];
        if (fabs(side.normal.x) < 1e-9) continue;
        double per_x = 1 / fabs(side.normal.x), offset = side.offset - (i == 2 ? grown : 1.0 / 128);
        int is_right = side.normal.x < 0, k = used[is_right]++ & 1;
        slopes[is_right][k] = -side.normal.y * per_x;
        bounds[is_right][k] = (offset - side.normal.y * top) * per_x;
    }
    wend_pair one = wend_pair_of(bounds[0][0], bounds[1][0]),
              one_slope = wend_pair_of(slopes[0][0], slopes[1][0]);
    wend_pair other = wend_pair_of(bounds[0][1], bounds[1][1]),
              other_slope = wend_pair_of(slopes[0][1], slopes[1][1]);
    bool has_terrain = peak < space->max_cost;
    for (int y = top; y <= bottom; y++) {
        wend_pair span = wend_pair_max(wend_pair_max(one, other), wend_pair_of(left, -right));
        one = wend_pair_add(one, one_slope), other = wend_pair_add(other, other_slope);
        if (wend_pair_x(span) + wend_pair_y(span) > 0) continue;
        int first = (int)wend_pair_x(span) + 1, last = -(int)wend_pair_y(span), x = first;
        for (; WEND_UNLIKELY(last - x >= WEND_NEAR_BITS - 1); x += WEND_NEAR_BITS - 1)
            add_walls_on_line(h, walls, y, x, WEND_NEAR_BITS - 1);
        add_walls_on_line(h, walls, y, x, last + 1 - x);
        if (has_terrain && first <= last) add_terrain_on_line(h, peak, y, first, last);
    }
}

static wend_dvec2 transposed_if(bool is_transposed, wend_dvec2 p) {
    return is_transposed ? (wend_dvec2){p.y, p.x} : p;
}

static int wrap_in_cells(const wend_space *space, const wend_corner *corner, wend_vec2 *points) {
    wend_dvec2 at[3] = {wend_to_cells(&space->transform, corner->before),
                        wend_to_cells(&space->transform, corner->at),
                        wend_to_cells(&space->transform, corner->after)};
    wend_dvec2 in = wend_sub(at[1], at[0]), out = wend_sub(at[2], at[1]);
    if (wend_cross(in, out) == 0) return 0;

    hull_builder h; /* The hull is not zeroed, because that would take as long as a small scan. */
    h.space = space;
    h.is_transposed = fabs(in.y) + fabs(out.y) > fabs(in.x) + fabs(out.x);
    for (int i = 0; i < 3; i++) at[i] = transposed_if(h.is_transposed, at[i]);
    h.turn = wend_cross(wend_sub(at[2], at[0]), wend_sub(at[1], at[0])) > 0 ? 1 : -1;
    for (int i = 0; i < 3; i++) {
        wend_dvec2 edge = wend_sub(at[(i + 1) % 3], at[i]);
        wend_dvec2 normal = wend_scale((wend_dvec2){edge.y, -edge.x}, h.turn / wend_length(edge));
        h.sides[i] = (half_plane){normal, wend_dot(normal, at[i])};
    }
    /* With the slack, a leg along a wall fits loosely. */
    h.radius = space->radius + wend_maxd(WEND_RADIUS_SLACK, 2 * space->grid->float_step);
    h.polygon = QUARTER_POLYGONS;
    while (h.polygon->count < 4 && (h.polygon->reach - 1) * h.radius > MAX_POLYGON_EXCESS)
        h.polygon++;
    h.reach = h.polygon->reach * h.radius;
    h.facing = find_facing_kinds(&h);
    h.hull[0] = at[0];
    h.hull[1] = at[2];
    h.count = 2;

    scan_triangle(&h, at, corner->peak);
    if (h.count > WEND_MAX_WRAP_POINTS + 2) return -1;
    for (int i = 1; i + 1 < h.count; i++)
        points[i - 1] = wend_to_world(&space->transform, transposed_if(h.is_transposed, h.hull[i]));
    return h.count - 2;
}

#ifdef WEND_AVX2
WEND_AVX2 static int wrap_with_avx2(const wend_space *space, const wend_corner *corner,
                                    wend_vec2 *points) {
    return wrap_in_cells(space, corner, points);
}
#endif

int wend_wrap_corner(const wend_space *space, const wend_corner *corner, wend_vec2 *points) {
#ifdef WEND_AVX2
    if (space->has_avx2) return wrap_with_avx2(space, corner, points);
#endif
    return wrap_in_cells(space, corner, points);
}
