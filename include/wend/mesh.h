/** @file
 * Navigation meshes: the caller's convex polygons, already shrunk by the agent's radius, as an
 * editor or Recast bakes them. Two polygons are joined where they share an edge's two vertex
 * indices. Floors may overlap. No path passes between polygons that share only a vertex, but an end
 * on that vertex is on both, unless it names one.
 *
 * A search picks a corridor of polygons, and the path is the shortest line through it. That is the
 * straight line where the goal is in sight over even ground, and otherwise close to the optimum.
 *
 * A segment costs its length times the cost of the polygons under it; along a shared edge the
 * cheaper one counts. A position within four float steps of a polygon, taken at the mesh's largest
 * coordinate, is on it. The `place` of a mark or spot is its polygon's index plus one.
 */
#ifndef WEND_MESH_H
#define WEND_MESH_H

#include "wend/probe.h"
#include "wend/search.h"

WEND_BEGIN_C

#define WEND_MAX_MESH_INDICES 16777216 /**< The most indices in a mesh: 2^24. */
#define WEND_ANY_POLYGON (-1)          /**< In a ::wend_mesh_point: go by the height. */
#define WEND_ANY_HEIGHT 3e38f          /**< In a ::wend_mesh_point: take the top floor. */

/** A navigation mesh. */
typedef struct wend_mesh wend_mesh;

/** What a mesh is made from. Everything is copied. */
typedef struct wend_mesh_desc {
    uint32_t tag;              /**< ::WEND_TAG. */
    const wend_vec2 *vertices; /**< On the ground plane, each coordinate within 1e12. */
    const float *heights;      /**< One a vertex, or null for all 0. They only tell floors apart. */
    int vertex_count;          /**< How many vertices. */
    const int *indices;        /**< Each polygon's vertices in turn, in either winding. */
    int index_count;           /**< How many indices: the sum of the sizes. */
    const int *sizes;          /**< Each polygon's vertex count, or null for all triangles. */
    const float *costs;        /**< One a polygon, from 1 to 255, or null for all 1. */
    int polygon_count;         /**< How many polygons, at least 1. */
    wend_allocator allocator;  /**< For the mesh, and for scratch while it is made. */
} wend_mesh_desc;

/** No polygons yet. */
static inline wend_mesh_desc wend_default_mesh_desc(void) {
    wend_mesh_desc desc = WEND_ZERO;
    desc.tag = WEND_TAG;
    return desc;
}

/** A position on a mesh, with its floor. */
typedef struct wend_mesh_point {
    wend_vec2 position; /**< On the ground plane. */
    float height;       /**< Picks the floor that is nearest to it, or ::WEND_ANY_HEIGHT. */
    int polygon;        /**< Picks the floor in place of `height`, or ::WEND_ANY_POLYGON. */
} wend_mesh_point;

/** A position on the top floor there. */
static inline wend_mesh_point wend_mesh_point_at(wend_vec2 position) {
    wend_mesh_point point = {position, WEND_ANY_HEIGHT, WEND_ANY_POLYGON};
    return point;
}

/** A question for a search on a mesh. */
typedef struct wend_mesh_query {
    uint32_t tag;          /**< ::WEND_TAG. */
    wend_mesh_point start; /**< Where the agent is. */
    wend_mesh_point goal;  /**< Where it is to go. */
    float weight;          /**< Of the heuristic. Default 1; more is faster, with longer paths. */
    bool walk_out;         /**< Let a start that is on no open polygon go to the nearest one. */
    bool nearest;          /**< If the goal is off the mesh or cut off, go as near to it as can be
                                reached, and return ::WEND_PARTIAL. */
} wend_mesh_query;

/** A path from `start` to `goal`, each on the top floor there. */
static inline wend_mesh_query wend_default_mesh_query(wend_vec2 start, wend_vec2 goal) {
    wend_mesh_query query = WEND_ZERO;
    query.tag = WEND_TAG;
    query.start = wend_mesh_point_at(start);
    query.goal = wend_mesh_point_at(goal);
    query.weight = 1;
    return query;
}

/** Makes a mesh, with every polygon open.
 *
 * ::WEND_BAD_DATA for a polygon that is concave or has no area, whose indices, vertices or cost are
 * out of range, or that lies on the same side of a shared edge as an earlier one. Its index goes to
 * `bad_polygon`, which otherwise gets -1 and may be null. */
WEND_API wend_status wend_mesh_create(const wend_mesh_desc *desc, wend_mesh **mesh,
                                      int *bad_polygon);

/** Frees a mesh, or does nothing with null. */
WEND_API void wend_mesh_destroy(wend_mesh *mesh);

/** The bytes that a mesh holds. */
WEND_API size_t wend_mesh_bytes(const wend_mesh *mesh);

/** The `node_count` that a search needs for this mesh. */
WEND_API int wend_mesh_node_count(const wend_mesh *mesh);

/** Sets a polygon's cost, from 1 to 255. No other thread may use the mesh meanwhile. */
WEND_API wend_status wend_mesh_set_cost(wend_mesh *mesh, int polygon, float cost);

/** Opens or closes a polygon. No other thread may use the mesh meanwhile. */
WEND_API wend_status wend_mesh_set_open(wend_mesh *mesh, int polygon, bool is_open);

/** Finds the polygon under a point, open or not, and the floor's height there. ::WEND_UNREACHABLE
 * if the point is off the mesh, or off the polygon that it names. */
WEND_API wend_status wend_mesh_locate(const wend_mesh *mesh, wend_mesh_point point,
                                      wend_mesh_point *located);

/** Finds the nearest point of any open polygon. Height counts towards the distance if the point
 * names a floor. ::WEND_UNREACHABLE if every polygon is closed. */
WEND_API wend_status wend_mesh_nearest(const wend_mesh *mesh, wend_mesh_point point,
                                       wend_mesh_point *nearest);

/** Finds a path: its two ends and the vertices at which it turns. Statuses, `path` and `report` are
 * as for wend_find_path(). Give the path marks in order to shape it or to learn its heights. */
WEND_API wend_status wend_mesh_find_path(wend_search *search, const wend_mesh *mesh,
                                         const wend_mesh_query *query, wend_path *path,
                                         wend_report *report);

/** The probe of a mesh, which follows its edits and keeps a path on its own floor. Paths shaped
 * over it need marks. Set its `unit` to about the agent's width. The mesh must outlive it. */
WEND_API wend_probe wend_mesh_probe(const wend_mesh *mesh);

WEND_END_C

#endif
