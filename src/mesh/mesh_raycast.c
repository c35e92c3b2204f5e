/* The probe of a mesh: a ray cast that follows a segment from polygon to polygon.
 *
 * Paths on a mesh start at vertices, graze them and run along edges, so a ray cast must treat these
 * as normal cases. It therefore advances from one crossing to the next, where a crossing is an edge
 * that the segment passes through or a vertex that it touches. At each crossing, it considers every
 * polygon there as the one to continue in. */
#include "mesh/mesh.h"

typedef struct ray_crossing {
    int polygon;     /* the polygon through which the ray reaches this crossing */
    double distance; /* from the segment's start */
    wend_dvec2 point;
} ray_crossing;

typedef struct mesh_walk {
    const wend_mesh *mesh;
    wend_dvec2 from, to, heading;
    double length;
    ray_crossing here, next;
    int wanted; /* the polygon to arrive on */
    bool has_arrived;
} mesh_walk;

typedef void polygon_visit(mesh_walk *walk, int polygon);

/* Visits the other polygons around a half-edge's first vertex. It circles the vertex until it is
 * back at the start or meets a wall, and after a wall it circles the other way. */
static void visit_fan(mesh_walk *walk, int half_edge, polygon_visit *visit) {
    const wend_mesh *mesh = walk->mesh;
    for (int e = half_edge;
         (e = wend_open_twin(mesh, wend_previous_half_edge(mesh, e))) != WEND_NO_TWIN;) {
        if (e == half_edge) return;
        visit(walk, mesh->half_edges[e].polygon);
    }
    for (int e = half_edge; (e = wend_open_twin(mesh, e)) != WEND_NO_TWIN;
         e = wend_next_half_edge(mesh, e)) {
        WEND_ASSERT(wend_next_half_edge(mesh, e) != half_edge); /* the wall ends this way too */
        visit(walk, mesh->half_edges[e].polygon);
    }
}

/* Visits every polygon that contains the current crossing and is connected to the current polygon
 * there. Some may be visited twice. */
static void visit_polygons_here(mesh_walk *walk, polygon_visit *visit) {
    const wend_mesh *mesh = walk->mesh;
    const wend_polygon *polygon = &mesh->polygons[walk->here.polygon];
    visit(walk, walk->here.polygon);
    for (int e = polygon->first_half_edge; e < polygon[1].first_half_edge; e++) {
        wend_dvec2 vertex = wend_half_edge_origin(mesh, e);
        int twin = wend_open_twin(mesh, e);
        if (wend_mesh_is_near(mesh, walk->here.point, vertex))
            visit_fan(walk, e, visit);
        else if (twin != WEND_NO_TWIN && wend_mesh_is_on_edge(mesh, walk->here.point, vertex,
                                                              wend_half_edge_origin(mesh, twin)))
            visit(walk, mesh->half_edges[twin].polygon);
    }
}

/* Returns the polygon's first crossing ahead on the segment's line. Its distance is infinite if
 * there is none. */
static ray_crossing first_crossing_ahead(const mesh_walk *walk, int polygon) {
    const wend_mesh *mesh = walk->mesh;
    int first = mesh->polygons[polygon].first_half_edge,
        end = mesh->polygons[polygon + 1].first_half_edge;
    ray_crossing crossing = {polygon, INFINITY, walk->to};
    wend_dvec2 a = wend_half_edge_origin(mesh, end - 1);
    double a_left = wend_cross(walk->heading, wend_sub(a, walk->from));
    for (int e = first; e < end; e++) {
        wend_dvec2 b = wend_half_edge_origin(mesh, e);
        double b_left = wend_cross(walk->heading, wend_sub(b, walk->from));
        bool leaves = a_left < -mesh->tolerance && b_left > mesh->tolerance;
        if (leaves || fabs(b_left) <= mesh->tolerance) {
            wend_dvec2 point = leaves ? wend_lerp(a, b, a_left / (a_left - b_left)) : b;
            double distance = wend_dot(walk->heading, wend_sub(point, walk->from));
            if (distance > walk->here.distance && distance < crossing.distance)
                crossing = (ray_crossing){polygon, distance, point};
        }
        a = b;
        a_left = b_left;
    }
    return crossing;
}

/* Considers continuing in this polygon. Of those that the segment continues in, the cheapest wins,
 * and ties go to the one that takes it farthest. */
static void consider_polygon(mesh_walk *walk, int polygon) {
    const wend_mesh *mesh = walk->mesh;
    ray_crossing crossing = first_crossing_ahead(walk, polygon);
    if (isinf(crossing.distance) && !wend_polygon_contains(mesh, polygon, walk->to)) return;
    if (crossing.distance >= walk->length)
        crossing = (ray_crossing){polygon, walk->length, walk->to};
    if (walk->next.polygon != WEND_ANY_POLYGON) {
        float cost = mesh->polygons[polygon].cost, best = mesh->polygons[walk->next.polygon].cost;
        if (cost > best || (cost == best && crossing.distance <= walk->next.distance)) return;
    }
    walk->next = crossing;
}

static void check_arrival(mesh_walk *walk, int polygon) {
    walk->has_arrived |= polygon == walk->wanted;
}

static bool walk_from_polygon(const wend_mesh *mesh, int polygon, wend_vec2 from, wend_spot *to,
                              double *cost) {
    mesh_walk walk = {.mesh = mesh,
                      .from = wend_widen(from),
                      .to = wend_widen(to->position),
                      .length = wend_distance(from, to->position)};
    walk.here = (ray_crossing){polygon, 0, walk.from};
    if (walk.length > 0) walk.heading = wend_scale(wend_sub(walk.to, walk.from), 1 / walk.length);

    /* Each half-edge gives at most one crossing. Counting them ends the loop whatever the rounding.
     */
    double total = 0;
    for (int crossings = 0; walk.here.distance < walk.length; walk.here = walk.next) {
        if (crossings++ > mesh->half_edge_count) return false;
        walk.next.polygon = WEND_ANY_POLYGON;
        visit_polygons_here(&walk, consider_polygon);
        if (walk.next.polygon == WEND_ANY_POLYGON) return false;
        WEND_ASSERT(walk.next.distance > walk.here.distance);
        total += (walk.next.distance - walk.here.distance) * mesh->polygons[walk.next.polygon].cost;
    }
    if (to->place == 0) to->place = (uint32_t)walk.here.polygon + 1;
    walk.wanted = (int)(to->place - 1);
    if (walk.wanted != walk.here.polygon) {
        visit_polygons_here(&walk, check_arrival);
        if (!walk.has_arrived) return false;
    }
    if (cost) *cost = total;
    return true;
}

bool wend_mesh_walk(const wend_mesh *mesh, wend_spot from, wend_spot *to, double *cost) {
    if (!wend_is_finite(from.position) || !wend_is_finite(to->position)) return false;
    if (from.place > (uint32_t)mesh->polygon_count) return false;
    wend_mesh_point point = {from.position, WEND_ANY_HEIGHT, (int)from.place - 1};
    wend_mesh_endpoint start;
    if (!wend_mesh_place_endpoint(mesh, point, &start)) return false;
    wend_endpoint_polygons iterator;
    wend_endpoint_polygons_begin(&iterator, mesh, &start);
    for (int p; wend_endpoint_polygons_next(&iterator, &p);)
        if (walk_from_polygon(mesh, p, from.position, to, cost)) return true;
    return false;
}

static bool mesh_probe_walk(const wend_probe *probe, wend_spot from, wend_spot *to, double *cost) {
    return wend_mesh_walk(probe->detail, from, to, cost);
}

static bool mesh_probe_is_clear(const wend_probe *probe, wend_vec2 a, wend_vec2 b) {
    return wend_mesh_walk(probe->detail, (wend_spot){a, 0}, &(wend_spot){b, 0}, NULL);
}

wend_probe wend_mesh_probe(const wend_mesh *mesh) {
    wend_probe probe = wend_default_probe();
    if (!mesh) return probe;
    probe.detail = mesh;
    probe.walk = mesh_probe_walk;
    probe.is_clear = mesh_probe_is_clear;
    return probe;
}
