/** @file
 * Debug drawing through the game's own renderer. Shapes come in world units, from back to front.
 * Nothing here allocates.
 */
#ifndef WEND_DRAW_H
#define WEND_DRAW_H

#include "wend/graph.h"
#include "wend/mesh.h"

#include <float.h>

WEND_BEGIN_C

/** What a shape shows. New values are added at the end. */
typedef enum wend_layer {
    WEND_LAYER_GROUND,     /**< The whole grid, or a mesh's polygons. */
    WEND_LAYER_COSTLY,     /**< Terrain that costs more than 1: the dearer, the darker. */
    WEND_LAYER_MARGIN,     /**< Where the agent's centre is too near a wall. */
    WEND_LAYER_WALL,       /**< Impassable cells, closed polygons and a mesh's rim. */
    WEND_LAYER_EXPANDED,   /**< Nodes that a search expanded. Translucent. */
    WEND_LAYER_GRAPH,      /**< A graph's nodes and edges, or a mesh's shared edges. */
    WEND_LAYER_RAW,        /**< A path as it was found. */
    WEND_LAYER_SIMPLIFIED, /**< A path's key points, and the legs between them. */
    WEND_LAYER_SMOOTHED,   /**< A finished curve. */
    WEND_LAYER_MARK        /**< Links, doors and pinned points. */
} wend_layer;

/** How a shape is to look. */
typedef struct wend_pen {
    wend_layer layer; /**< What it shows. */
    uint32_t colour;  /**< A suggestion, as 0xRRGGBBAA. */
    float width;      /**< A suggestion for lines and dots, in pixels. */
} wend_pen;

/** A renderer. Any callback may be null, and its shapes are then left out. */
typedef struct wend_draw {
    uint32_t tag;   /**< ::WEND_TAG. */
    void *context;  /**< Passed to each callback. */
    wend_rect view; /**< Cells, edges and polygons far outside it are left out. Default: all. */
    uint32_t hidden_layers; /**< Bit `1u << layer` leaves a layer out. */

    /** Fills a rectangle. */
    void (*rect)(void *context, wend_pen pen, wend_rect rect);
    /** Fills a disc. */
    void (*disc)(void *context, wend_pen pen, wend_vec2 centre, float radius);
    /** Fills a convex polygon. */
    void (*polygon)(void *context, wend_pen pen, const wend_vec2 *points, int count);
    /** Joins two or more points with lines. */
    void (*polyline)(void *context, wend_pen pen, const wend_vec2 *points, int count);
    /** Marks a point with a dot, whose size does not follow the zoom. */
    void (*dot)(void *context, wend_pen pen, wend_vec2 position);
} wend_draw;

/** A renderer that sees everything and has no callbacks yet. */
static inline wend_draw wend_default_draw(void) {
    wend_draw draw = WEND_ZERO;
    draw.tag = WEND_TAG;
    draw.view.min.x = draw.view.min.y = -FLT_MAX;
    draw.view.max.x = draw.view.max.y = FLT_MAX;
    return draw;
}

/** The pen of a layer, for a key or for the game's own shapes. All zero if there is no such
 * layer. */
WEND_API wend_pen wend_layer_pen(wend_layer layer);

/** Draws the map as a space's agent sees it: ground, costly terrain, the margin and the walls. The
 * margin is exact. Its shapes overlap, and its discs may reach past the grid's edge. */
WEND_API wend_status wend_draw_space(const wend_draw *draw, const wend_space *space);

/** Draws a cell-sized square on each node that the latest search on `space` expanded. */
WEND_API wend_status wend_draw_expanded(const wend_draw *draw, const wend_search *search,
                                        const wend_space *space);

/** Draws a path on a layer, with dots on its points if that is ::WEND_LAYER_SIMPLIFIED. Its links
 * and pinned points go on ::WEND_LAYER_MARK. */
WEND_API wend_status wend_draw_path(const wend_draw *draw, const wend_path *path, wend_layer layer);

/** Draws a graph's waypoints and open edges, with an arrowhead on those that lead one way. Links
 * and doors go on ::WEND_LAYER_MARK. */
WEND_API wend_status wend_draw_graph(const wend_draw *draw, const wend_graph *graph);

/** Draws a mesh's polygons as ground, as costly or, if closed, as wall. Shared edges go on
 * ::WEND_LAYER_GRAPH, and those that lead nowhere on ::WEND_LAYER_WALL. */
WEND_API wend_status wend_draw_mesh(const wend_draw *draw, const wend_mesh *mesh);

WEND_END_C

#endif
