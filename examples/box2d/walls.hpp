// What Wend needs to know of a Box2D world. Its walls are the solid fixtures of the static bodies
// that are enabled.
#ifndef WALLS_HPP
#define WALLS_HPP

#include <box2d/box2d.h>
#include <wend/wend.hpp>

inline b2Vec2 to_box2d(wend_vec2 v) {
    return {v.x, v.y};
}

inline wend_vec2 to_wend(b2Vec2 v) {
    return {v.x, v.y};
}

// Makes every cell that a wall overlaps impassable. The thin skin that Box2D puts round polygons
// and edges is left out, so add b2_polygonRadius to the agent's radius.
wend_status stamp_walls(const b2World &world, wend_grid *grid);

// Does a disc at this position overlap a wall?
bool overlaps_wall(const b2World &world, wend_vec2 centre, float radius);

// A probe that asks Box2D's shape cast, and so knows the walls' true shapes.
wend_probe shape_cast_probe(b2World &world, float radius, float unit);

#endif
