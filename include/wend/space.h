/** @file
 * Spaces: a grid as one kind of agent sees it.
 *
 * The agent is a disc. It keeps its radius from every impassable square, within 1/256 cell, and
 * never touches one. A space has one node a cell: on the centre if the agent is an odd number of
 * cells wide (rounded up) or a point, and otherwise on the corner with the cell's lowest x and y.
 * So a corridor passes exactly the discs that fit it.
 */
#ifndef WEND_SPACE_H
#define WEND_SPACE_H

#include "wend/grid.h"
#include "wend/path.h"
#include "wend/probe.h"

WEND_BEGIN_C

#define WEND_MAX_RADIUS 256         /**< The largest radius, in cells. */
#define WEND_IMPASSABLE 0           /**< In a cost table: this terrain is wall. */
#define WEND_MOVE_FORBIDDEN (-1.0f) /**< From a filter: this move may not be made. */

/** A grid, inflated for one kind of agent. */
typedef struct wend_space wend_space;

/** Which diagonal moves there are. The last two need radius 0, and let paths touch corners. */
typedef enum wend_diagonals {
    WEND_DIAGONALS_NO_CUTTING, /**< Those that keep their clearance. */
    WEND_DIAGONALS_NONE,       /**< None: four-way movement. */
    WEND_DIAGONALS_ONE_CORNER, /**< Also past one wall's corner. */
    WEND_DIAGONALS_ALWAYS      /**< Also between two walls that meet at a corner. */
} wend_diagonals;

/** A kind of agent.
 *
 * A segment costs its length times the terrain under its centre line; along a border between
 * cells the dearer one counts. A tile game can set both prices instead: a step then costs its price
 * times the cost of the cell entered, and the costs of searches are exact whole numbers. Probes,
 * and so shaping and measures, still go by length. */
typedef struct wend_agent {
    uint32_t tag;             /**< ::WEND_TAG. */
    float radius;             /**< Default 0. */
    wend_diagonals diagonals; /**< Default ::WEND_DIAGONALS_NO_CUTTING. */
    uint8_t costs[256];       /**< By terrain byte, or ::WEND_IMPASSABLE. Default: the byte. */
    int straight_price;       /**< 1 to 255, or 0 (the default) to pay by length. */
    int diagonal_price;       /**< From `straight_price` to 255, or 0 to pay by length. */
    wend_allocator allocator; /**< For the space. */
} wend_agent;

/** A point that moves eight ways, and pays each terrain byte as its cost. */
static inline wend_agent wend_default_agent(void) {
    wend_agent agent = WEND_ZERO;
    agent.tag = WEND_TAG;
    for (uint8_t terrain = 255; terrain > 0; terrain--) agent.costs[terrain] = terrain;
    return agent;
}

/** A rule for one query: occupied cells, another team's gate. It judges moves of the agent's
 * centre, so widen what it blocks for an agent wider than a cell. */
typedef struct wend_filter {
    /** What a move between neighbouring nodes costs on top of its terrain: 0 or more, in the units
     * of a path's cost. ::WEND_MOVE_FORBIDDEN, or any other negative, infinite or NaN, forbids the
     * move. ::WEND_WALL and ::WEND_IMPASSABLE are 0, and do not. It must give the same answers for
     * as long as a search lasts. */
    float (*extra_cost)(void *context, wend_cell from, wend_cell to);
    void *context; /**< Passed to it. */
} wend_filter;

/** Where a ray cast stopped. */
typedef struct wend_hit {
    wend_vec2 position; /**< The last position of the agent's centre that has clearance. */
    wend_vec2 normal;   /**< The unit direction from the wall to it, or zero if it began stuck. */
    wend_cell cell;     /**< The wall, which may lie just outside the grid. */
    float fraction;     /**< How far along the ray `position` is, from 0 to 1. */
} wend_hit;

/** Makes the space of an agent on a grid. This counts as an edit of the grid. */
WEND_API wend_status wend_inflate(wend_grid *grid, const wend_agent *agent, wend_space **space);

/** Frees a space, or does nothing with null. This counts as an edit of its grid. */
WEND_API void wend_space_destroy(wend_space *space);

/** The bytes that a space holds, without its grid's. */
WEND_API size_t wend_space_bytes(const wend_space *space);

/** The grid that a space was made on. */
WEND_API const wend_grid *wend_space_grid(const wend_space *space);

/** The agent that a space was made for. */
WEND_API wend_agent wend_space_agent(const wend_space *space);

/** The `node_count` that a search needs for this space: one a cell. */
WEND_API int wend_space_node_count(const wend_space *space);

/** A number that grows with each edit that changes the space. */
WEND_API uint64_t wend_space_revision(const wend_space *space);

/** Where a cell's node is: its centre, or its lowest corner. */
WEND_API wend_vec2 wend_space_node_position(const wend_space *space, wend_cell node);

/** Finds the cell whose node is nearest to a position. False if there is no such cell. */
WEND_API bool wend_space_node_at(const wend_space *space, wend_vec2 position, wend_cell *node);

/** Does the agent fit on this cell's node? */
WEND_API bool wend_space_is_usable(const wend_space *space, wend_cell node);

/** Does the agent fit at this exact position? */
WEND_API bool wend_space_is_walkable(const wend_space *space, wend_vec2 position);

/** Would a search without a filter find a path? This expands no node. */
WEND_API bool wend_space_is_reachable(const wend_space *space, wend_vec2 start, wend_vec2 goal);

/** Finds a position where the agent fits: `position` itself, or else the nearest usable node.
 * ::WEND_UNREACHABLE if the space has none. */
WEND_API wend_status wend_space_nearest(const wend_space *space, wend_vec2 position,
                                        wend_vec2 *nearest);

/** Sweeps the agent from `from` to `to`. ::WEND_OK if it gets there, or ::WEND_PATH_BLOCKED with
 * `hit` filled unless that is null. */
WEND_API wend_status wend_space_cast(const wend_space *space, wend_vec2 from, wend_vec2 to,
                                     wend_hit *hit);

/** Can the agent still walk a path? ::WEND_OK, or ::WEND_PATH_BLOCKED with the index of the point
 * where the first bad leg starts in `first_blocked`. Legs before point `first`, which the unit has
 * behind it, and links are not checked; after wend_report::start_moved, pass 1 or more. `filter`
 * and `first_blocked` may be null. */
WEND_API wend_status wend_space_check_path(const wend_space *space, const wend_filter *filter,
                                           const wend_path *path, int first, int *first_blocked);

/** The probe of a space, which follows its edits. The space must outlive it. */
WEND_API wend_probe wend_space_probe(const wend_space *space);

/** The probe of a space that also obeys a filter, which may be null. Both must outlive it. */
WEND_API wend_probe wend_space_filtered_probe(const wend_space *space, const wend_filter *filter);

WEND_END_C

#endif
