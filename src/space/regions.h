/* A region is a set of nodes that can all reach each other. Regions are kept exact through edits,
 * so a query can tell at once that its goal is unreachable.
 *
 * They have two levels. The nodes are divided into chunks of 16 by 16, and each chunk into
 * components, which are connected within the chunk (chunk.c). An exit is a move from a component
 * into another chunk. A component with exits is a border component, and stores the number of its
 * region (regions.c). Any other component is a whole region by itself.
 *
 * An edit labels the chunks that it touches again, and then repairs the numbers on the graph of
 * components, which is about a hundred times smaller than the graph of nodes. */
#ifndef WEND_SPACE_REGIONS_H
#define WEND_SPACE_REGIONS_H

#include "space/chunk_set.h"

enum {
    WEND_CHUNK_SIDE = 16,
    WEND_CHUNK_NODES = WEND_CHUNK_SIDE * WEND_CHUNK_SIDE,
    /* Border components are numbered from 1. At most every other one of a chunk's 60 border nodes
     * can start a new one. */
    WEND_CHUNK_COMPONENTS = 32,
    /* Each side has at most 8 straight exits and 17 diagonal ones. */
    WEND_CHUNK_EXITS = 100
};

/* A move out of a chunk. Adjacent straight moves join the same two components, so only the first of
 * them is stored. A diagonal move is stored only if it passes between two blocked nodes. */
typedef struct wend_chunk_exit {
    uint8_t node; /* as from wend_index_in_chunk() */
    uint8_t move;
} wend_chunk_exit;

/* The exits are sorted by component. Those of component c have the indices from first_exit[c - 1]
 * up to, but not including, first_exit[c]. For example:
 *
 *     first_exit   0             2                 5
 *                  | component 1 |   component 2   |
 *                  +------+------+-----+-----+-----+
 *     exits        |  0   |  1   |  2  |  3  |  4  |
 *     neighbours   |  0   |  1   |  2  |  3  |  4  |
 *                  +------+------+-----+-----+-----+
 *
 * Each byte of `neighbours` says where its exit leads:
 *
 *     7                          5 4                            0
 *     +---------------------------+------------------------------+
 *     | the move to the new chunk | the component in that chunk  |
 *     +---------------------------+------------------------------+
 *
 * The fields that a repair's floods read come first, so that they share cache lines. */
typedef struct wend_chunk {
    uint8_t first_exit[WEND_CHUNK_COMPONENTS];
    uint8_t neighbours[WEND_CHUNK_EXITS];
    uint32_t region[WEND_CHUNK_COMPONENTS]; /* the region number of each border component */
    uint32_t next[WEND_CHUNK_COMPONENTS];   /* links the components that a flood has reached */
    uint32_t changed_components;            /* a bit for each one that the repair must check */
    uint8_t border_components;              /* 1 to this have exits, and higher ones have none */
    wend_chunk_exit exits[WEND_CHUNK_EXITS];
    uint8_t component[WEND_CHUNK_NODES]; /* for each node, or 0 if it is blocked */
} wend_chunk;

typedef struct wend_regions {
    wend_chunk *chunks;
    int columns, rows;
    int component_step[8];     /* what moving to the next chunk adds to a component's id */
    int64_t border_components; /* the total over all chunks */
    uint32_t next_number;      /* the next unused region number */
    wend_chunk_set relabelled; /* the chunks that the next repair must check */
} wend_regions;

/* Identifies a region until the next edit. The value depends on the order of edits, so it may only
 * be compared for equality. It is 0 for a blocked node, and otherwise has one of two forms:
 *
 *                              63             32 31              0
 *                              +----------------+----------------+
 *     in a border component    |       0        | region number  |
 *                              +----------------+----------------+
 *     enclosed in one chunk    |   component    |  chunk index   |
 *                              +----------------+----------------+
 */
typedef uint64_t wend_region;

enum { WEND_NO_REGION = 0 };

/* Finds a chunk's components and exits. Each border component keeps the region number that one of
 * its nodes had, or else gets a new one. Those with a node in `changed` are marked for the
 * repair. */
void wend_label_chunk(wend_space *space, int column, int row, wend_box changed);

/* Labels the chunks in which the connections of the nodes in `changed` have changed. Between two
 * repairs, no chunk may be labelled twice. */
void wend_relabel_chunks(wend_space *space, wend_box changed);

/* Repairs the regions around the chunks that were relabelled, which all overlap `changed`. */
void wend_repair_regions(wend_regions *regions, wend_box changed);

/* Builds the regions of a new space, whose chunks must be all zero. */
void wend_build_regions(wend_space *space);

/* Returns the columns and rows of the chunks that a box of nodes overlaps. */
static inline wend_box wend_chunks_of(wend_box nodes) {
    return (wend_box){nodes.x0 / WEND_CHUNK_SIDE, nodes.y0 / WEND_CHUNK_SIDE,
                      nodes.x1 / WEND_CHUNK_SIDE, nodes.y1 / WEND_CHUNK_SIDE};
}

static inline unsigned wend_chunk_index(const wend_regions *regions, int x, int y) {
    WEND_ASSERT(x >= 0 && x < regions->columns * WEND_CHUNK_SIDE);
    WEND_ASSERT(y >= 0 && y < regions->rows * WEND_CHUNK_SIDE);
    return (unsigned)y / WEND_CHUNK_SIDE * (unsigned)regions->columns +
           (unsigned)x / WEND_CHUNK_SIDE;
}

static inline unsigned wend_index_in_chunk(int x, int y) {
    return (unsigned)y % WEND_CHUNK_SIDE * WEND_CHUNK_SIDE + (unsigned)x % WEND_CHUNK_SIDE;
}

/* Returns true if the node was usable when its chunk was last labelled. */
static inline bool wend_is_labelled(const wend_regions *regions, int x, int y) {
    return regions->chunks[wend_chunk_index(regions, x, y)].component[wend_index_in_chunk(x, y)] !=
           0;
}

static inline wend_region wend_region_at(const wend_regions *regions, int x, int y) {
    unsigned index = wend_chunk_index(regions, x, y);
    const wend_chunk *chunk = &regions->chunks[index];
    unsigned component = chunk->component[wend_index_in_chunk(x, y)];
    if (component > chunk->border_components) return (wend_region)component << 32 | index;
    return component ? chunk->region[component] : WEND_NO_REGION;
}

#endif
