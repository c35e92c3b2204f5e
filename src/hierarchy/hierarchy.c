/* Hierarchical path-finding A* (HPA*). Source: Botea, Mueller and Schaeffer, "Near optimal
 * hierarchical path-finding", Journal of Game Development 1(1), 2004.
 *
 * The map is divided into square clusters. A few nodes on their borders are entrances, and the
 * costs between the entrances of each cluster are computed in advance. A query searches this small
 * abstract graph, and then refines the result into moves. Its path is not always the cheapest.
 *
 *     create a hierarchy, and repair it after edits       this file
 *     choose a cluster's entrances and arcs               cluster.c
 *     compute costs within a cluster                      cluster_costs.c
 *     search the abstract graph                           abstract_search.c
 *     refine the abstract path                            refine.c
 *
 * Ours has a single level, and differs from the paper in these ways:
 *
 * - Clusters share their border nodes, so an entrance is one node, where the paper has a pair of
 *   nodes and an edge between them.
 * - A cluster keeps only the arcs of a spanner, and not an arc for every pair of entrances.
 * - The abstract search uses landmarks (ALT) as its heuristic.
 * - Refinement cuts the detours through entrances as it goes, in place of a smoothing pass. */
#include "hierarchy/hierarchy.h"

#include "base/check.h"

#include <string.h>

static int clusters_along(int side) {
    return wend_max((side + WEND_CLUSTER_PITCH - 2) / WEND_CLUSTER_PITCH, 1);
}

/* Returns true if an edit has come near the cluster since it was built. */
static bool is_cluster_touched(const wend_hierarchy *hierarchy, int cluster) {
    /* The changes of a box include its neighbours', so leave out the border that is shared. */
    wend_box box = wend_cluster_box(hierarchy, cluster);
    box.x1 = wend_max(box.x1 - 1, box.x0);
    box.y1 = wend_max(box.y1 - 1, box.y0);
    return wend_changes_in_box(&hierarchy->space->changes, hierarchy->clusters[cluster].revision,
                               box);
}

/* Gives the abstract graph's edges to the landmark builder. */
static void relax_entrance_arcs(const void *world, wend_astar *flood, uint32_t node, int64_t g,
                                wend_edge_direction direction) {
    (void)direction; /* costs are the same both ways */
    if (wend_entrance_offset(world, node) != WEND_NO_ENTRANCE)
        wend_expand_entrance(world, flood, node, g, NULL);
}

bool wend_hierarchy_is_stale(const wend_hierarchy *hierarchy) {
    return hierarchy &&
           (hierarchy->revision != hierarchy->space->revision || hierarchy->unchecked > 0);
}

/* Rebuilds the clusters that edits have touched, and then the landmarks. After a new edit every
 * cluster is checked again, but the cursor carries on, so frequent edits cannot starve any
 * cluster. */
wend_status wend_hierarchy_refresh(wend_hierarchy *hierarchy, int64_t budget) {
    if (!hierarchy || budget < 1) return WEND_BAD_ARGUMENT;
    int count = hierarchy->columns * hierarchy->rows;
    if (hierarchy->revision != hierarchy->space->revision) {
        hierarchy->revision = hierarchy->space->revision;
        hierarchy->unchecked = count;
        hierarchy->has_landmarks = false;
        hierarchy->build = (wend_graph_landmarks_progress){0};
    }
    for (; hierarchy->unchecked > 0; hierarchy->unchecked--, budget--) {
        if (budget <= 0) return WEND_IN_PROGRESS;
        if (is_cluster_touched(hierarchy, hierarchy->cursor))
            budget -= wend_build_cluster(hierarchy, hierarchy->cursor);
        hierarchy->cursor = (hierarchy->cursor + 1) % count;
    }
    hierarchy->has_landmarks =
        wend_graph_landmarks_build(&hierarchy->landmarks, &hierarchy->build, &hierarchy->pool,
                                   relax_entrance_arcs, hierarchy, &budget);
    return hierarchy->has_landmarks ? WEND_OK : WEND_IN_PROGRESS;
}

static void lay_out_hierarchy(void *object, wend_layout *layout) {
    wend_hierarchy *hierarchy = object;
    int count = hierarchy->columns * hierarchy->rows, nodes = count * WEND_OWN_SLOTS;
    hierarchy->clusters = wend_layout_take(layout, (size_t)count, sizeof(wend_cluster));
    hierarchy->scratch = wend_lay_out_cluster_scratch(layout);
    wend_graph_landmarks_lay_out(&hierarchy->landmarks, layout, nodes, WEND_ABSTRACT_LANDMARKS,
                                 false);
    /* The floods that build the landmarks need one open-list entry for each node, because a full
     * open list is compacted. */
    int pool_size = wend_astar_pool_size(nodes, WEND_ARENA_NODE_BYTES);
    wend_pool_lay_out(&hierarchy->pool, layout, pool_size, 0);
}

wend_status wend_hierarchy_create(const wend_space *space, const wend_allocator *allocator,
                                  wend_hierarchy **hierarchy) {
    if (!space || !hierarchy) return WEND_BAD_ARGUMENT;
    wend_hierarchy prototype = {.space = space,
                                .columns = clusters_along(space->width),
                                .rows = clusters_along(space->height),
                                .revision = space->revision};
    void *object;
    WEND_TRY(
        wend_create_object(&prototype, sizeof prototype, lay_out_hierarchy, allocator, &object));
    wend_hierarchy *made = *hierarchy = object;
    int count = made->columns * made->rows;
    for (int i = 0; i < count; i++)
        memset(made->clusters[i].entrances, WEND_NO_ENTRANCE, WEND_OWN_SLOTS);
    for (int i = 0; i < count; i++) wend_build_cluster(made, i);
    return wend_hierarchy_refresh(*hierarchy, WEND_UNLIMITED);
}

void wend_hierarchy_destroy(wend_hierarchy *hierarchy) {
    if (hierarchy) wend_release(hierarchy->memory);
}

size_t wend_hierarchy_bytes(const wend_hierarchy *hierarchy) {
    return hierarchy ? hierarchy->memory.bytes : 0;
}
