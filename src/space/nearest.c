/* A nearest-neighbour search over the nodes. It visits rings of chunks outwards from the query, and
 * stops at the first ring that is farther away than the best node so far. */
#include "space/nearest.h"

#include "space/line_of_sight.h"

/* A step visits one row of a chunk for two units of work, or tests this many chunks for one. */
enum { SCANNED_ROW_WORK = 2, TESTED_CHUNKS_PER_WORK = 3 };

/* A region that is enclosed in one chunk has no number, so for those it is enough that a snap lies
 * in the chunk. */
bool wend_chunk_has_regions(const wend_regions *regions, wend_cell chunk,
                            const wend_snaps *within) {
    unsigned index =
        wend_chunk_index(regions, chunk.x * WEND_CHUNK_SIDE, chunk.y * WEND_CHUNK_SIDE);
    for (int i = 0; i < within->count; i++)
        if (wend_chunk_index(regions, within->at[i].node.x, within->at[i].node.y) == index)
            return true;
    for (int component = 1; component <= regions->chunks[index].border_components; component++)
        if (wend_snaps_have_region(within, regions->chunks[index].region[component])) return true;
    return false;
}

static int chunk_near(double cells, int chunks) {
    return (int)wend_clamp(cells / WEND_CHUNK_SIDE, 0, chunks - 1);
}

wend_node_scan wend_node_scan_begin(const wend_space *space, wend_aabb aabb, double max_distance_sq,
                                    const wend_snaps *within) {
    int columns = space->regions.columns, rows = space->regions.rows;
    wend_box inner = {chunk_near(aabb.min.x, columns), chunk_near(aabb.min.y, rows),
                      chunk_near(aabb.max.x, columns), chunk_near(aabb.max.y, rows)};
    return (wend_node_scan){space, aabb, max_distance_sq,      within,
                            inner, 0,    {inner.x0, inner.y0}, WEND_NO_BOX};
}

static wend_box ring_box_of(const wend_node_scan *scan, int ring) {
    wend_box inner = scan->inner;
    return (wend_box){inner.x0 - ring, inner.y0 - ring, inner.x1 + ring, inner.y1 + ring};
}

static bool is_scan_over(const wend_node_scan *scan) {
    const wend_regions *regions = &scan->space->regions;
    wend_box box = ring_box_of(scan, scan->ring);
    double gap = wend_max(scan->ring - 1, 0) * WEND_CHUNK_SIDE;
    return gap * gap > scan->max_distance_sq ||
           (box.x0 < 0 && box.y0 < 0 && box.x1 >= regions->columns && box.y1 >= regions->rows);
}

/* Goes through a ring in reading order. It leaves out the rows beyond the grid, and the parts of
 * the first and last row beyond it, but not the sides. */
static void move_to_next_chunk(wend_node_scan *scan) {
    const wend_regions *regions = &scan->space->regions;
    wend_box box = ring_box_of(scan, scan->ring);
    wend_cell *at = &scan->chunk;
    bool is_whole_row = scan->ring == 0 || at->y == box.y0 || at->y == box.y1;
    at->x = is_whole_row || at->x == box.x1 ? wend_max(at->x + 1, 0) : box.x1;
    if (at->x <= wend_min(box.x1, regions->columns - 1)) return;
    if (++at->y > wend_min(box.y1, regions->rows - 1)) {
        box = ring_box_of(scan, ++scan->ring);
        at->y = wend_max(box.y0, 0);
    }
    at->x = box.x0;
}

/* Returns those nodes of the next chunk that may have to be visited. */
static wend_box nodes_to_scan(const wend_node_scan *scan) {
    if (scan->chunk.x < 0) return WEND_NO_BOX;
    const wend_space *space = scan->space;
    int left = scan->chunk.x * WEND_CHUNK_SIDE, top = scan->chunk.y * WEND_CHUNK_SIDE;
    /* The distance from the chunk's corner to this box equals that from the chunk to the query. */
    wend_aabb grown = {wend_sub(scan->aabb.min, (wend_dvec2){WEND_CHUNK_SIDE, WEND_CHUNK_SIDE}),
                       scan->aabb.max};
    if (wend_distance_sq_to_aabb(grown, (wend_dvec2){left, top}) > scan->max_distance_sq ||
        (scan->within && !wend_chunk_has_regions(&space->regions, scan->chunk, scan->within)))
        return WEND_NO_BOX;
    wend_box whole = {left, top, left + WEND_CHUNK_SIDE - 1, top + WEND_CHUNK_SIDE - 1};
    return wend_box_grown(space->grid, whole, 0);
}

/* Returns false if every node of a row is too far away. */
static bool is_row_in_reach(const wend_node_scan *scan, int y) {
    wend_dvec2 beside = {scan->aabb.min.x, y + scan->space->node_offset};
    return wend_distance_sq_to_aabb(scan->aabb, beside) <= scan->max_distance_sq;
}

bool wend_node_scan_step(wend_node_scan *scan, wend_scan_fn *visit, void *context, int64_t *work) {
    wend_box *nodes = &scan->nodes;
    while (!wend_box_is_empty(*nodes) && !is_row_in_reach(scan, nodes->y0)) nodes->y0++;
    if (wend_box_is_empty(*nodes)) {
        *work += 1;
        for (int i = 0; i < TESTED_CHUNKS_PER_WORK && wend_box_is_empty(*nodes); i++) {
            if (is_scan_over(scan)) return false;
            *nodes = nodes_to_scan(scan);
            move_to_next_chunk(scan);
        }
        return true;
    }
    *work += SCANNED_ROW_WORK;
    for (wend_cell node = {nodes->x0, nodes->y0++}; node.x <= nodes->x1; node.x++) {
        wend_dvec2 point = wend_node_point(scan->space, node.x, node.y);
        double distance_sq = wend_distance_sq_to_aabb(scan->aabb, point);
        if (distance_sq <= scan->max_distance_sq) visit(context, node, distance_sq);
    }
    return true;
}

void wend_note_nearest(void *context, wend_cell node, double distance_sq) {
    wend_nearest_scan *nearest = context;
    const wend_space *space = nearest->scan.space;
    if (distance_sq < nearest->scan.max_distance_sq) nearest->count = 0;
    nearest->scan.max_distance_sq = distance_sq;
    if (!nearest->count++ || wend_distance_sq_to_node(space, nearest->toward, node) <
                                 wend_distance_sq_to_node(space, nearest->toward, nearest->node))
        nearest->node = node;
}

void wend_note_nearest_usable(void *context, wend_cell node, double distance_sq) {
    const wend_node_scan *scan = &((wend_nearest_scan *)context)->scan;
    wend_region region = wend_region_at(&scan->space->regions, node.x, node.y);
    if (region != WEND_NO_REGION && (!scan->within || wend_snaps_have_region(scan->within, region)))
        wend_note_nearest(context, node, distance_sq);
}

bool wend_nearest_node(const wend_space *space, wend_dvec2 point, wend_cell *node) {
    wend_nearest_scan nearest = {
        .scan = wend_node_scan_begin(space, (wend_aabb){point, point}, INFINITY, NULL),
        .toward = point};
    int64_t work = 0;
    while (wend_node_scan_step(&nearest.scan, wend_note_nearest_usable, &nearest, &work)) {
    }
    *node = nearest.node;
    return nearest.count;
}

wend_status wend_space_nearest(const wend_space *space, wend_vec2 position, wend_vec2 *nearest) {
    if (!space || !nearest || !wend_is_finite(position)) return WEND_BAD_ARGUMENT;
    wend_cell node;
    if (wend_line_of_sight(space, position, position))
        *nearest = position;
    else if (wend_nearest_node(space, wend_to_cells(&space->transform, position), &node))
        *nearest = wend_node_position(space, node.x, node.y);
    else
        return WEND_UNREACHABLE;
    return WEND_OK;
}
