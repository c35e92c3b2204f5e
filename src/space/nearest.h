/* Visits the nodes around a box, and finds the nearest one at any distance. Both run in small
 * steps, so that a query can spread them over several frames. */
#ifndef WEND_SPACE_NEAREST_H
#define WEND_SPACE_NEAREST_H

#include "space/snap.h"

/* An axis-aligned bounding box in cells, which may be a single point. */
typedef struct wend_aabb {
    wend_dvec2 min, max;
} wend_aabb;

static inline double wend_distance_sq_to_aabb(wend_aabb aabb, wend_dvec2 p) {
    wend_dvec2 offset = {wend_maxd(wend_maxd(aabb.min.x - p.x, p.x - aabb.max.x), 0),
                         wend_maxd(wend_maxd(aabb.min.y - p.y, p.y - aabb.max.y), 0)};
    return wend_dot(offset, offset);
}

/* Visits every node within some distance of `aabb`, whether it is usable or not. */
typedef struct wend_node_scan {
    const wend_space *space;
    wend_aabb aabb;
    double max_distance_sq;   /* the visitor may lower it */
    const wend_snaps *within; /* unless null, chunks without these snaps' regions are skipped */

    wend_box ring;   /* the scan is at the edge of these chunks, or at first anywhere in them */
    double gap;      /* in cells; the next ring is at least this far from `aabb` */
    wend_cell chunk; /* the next chunk */
    int stride;      /* to the one after it in its row */
    wend_box nodes;  /* what is left of the current chunk */
} wend_node_scan;

typedef void wend_scan_fn(void *context, wend_cell node, double distance_sq);

wend_node_scan wend_node_scan_begin(const wend_space *space, wend_aabb aabb, double max_distance_sq,
                                    const wend_snaps *within);

/* Visits a few nodes, and adds its own work to `work`. Returns false once the scan is over. */
bool wend_node_scan_step(wend_node_scan *scan, wend_scan_fn *visit, void *context, int64_t *work);

/* Returns false if a chunk has no node in the region of any of the snaps. */
bool wend_chunk_has_regions(const wend_regions *regions, wend_cell chunk, const wend_snaps *within);

/* A scan for the node nearest to its `aabb`. */
typedef struct wend_nearest_scan {
    wend_node_scan scan; /* its max_distance_sq is that of the nearest nodes so far */
    wend_dvec2 toward;
    int count;      /* how many nodes are that near */
    wend_cell node; /* the one of them that is nearest to `toward` */
} wend_nearest_scan;

/* A wend_scan_fn for a wend_nearest_scan that takes every node. */
void wend_note_nearest(void *context, wend_cell node, double distance_sq);

/* One that takes only usable nodes, and only in the scan's regions if it has any. */
void wend_note_nearest_usable(void *context, wend_cell node, double distance_sq);

/* Finds the usable node nearest to a point in cells. Returns false if there is none. */
bool wend_nearest_node(const wend_space *space, wend_dvec2 point, wend_cell *node);

#endif
