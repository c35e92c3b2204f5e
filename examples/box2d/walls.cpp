#include "walls.hpp"

#include <box2d/b2_distance.h>

namespace {

bool is_wall(const b2Fixture &fixture) {
    const b2Body &body = *fixture.GetBody();
    return body.GetType() == b2_staticBody && body.IsEnabled() && !fixture.IsSensor();
}

// A piece is a fixture's circle, polygon or edge, or one edge of its chain.
wend_status stamp_piece(const b2Fixture &wall, int piece, wend_grid *grid) {
    b2DistanceProxy outline;
    outline.Set(wall.GetShape(), piece);
    wend_vec2 points[b2_maxPolygonVertices] = {};
    for (int i = 0; i < outline.m_count; i++)
        points[i] = to_wend(wall.GetBody()->GetWorldPoint(outline.m_vertices[i]));
    return wall.GetType() == b2Shape::e_circle
               ? wend_grid_stamp_circle(grid, points[0], outline.m_radius, WEND_WALL)
               : wend_grid_stamp_polygon(grid, points, outline.m_count, WEND_WALL);
}

// Moves a disc along a segment, against the walls that the broad phase finds near it.
class sweep : b2QueryCallback {
  public:
    sweep(b2Vec2 from, b2Vec2 to, float radius) : from_(from, b2Rot(0)), to_(to) {
        disc_.m_radius = radius;
    }

    bool is_clear_in(const b2World &world) {
        b2Vec2 reach(disc_.m_radius, disc_.m_radius);
        world.QueryAABB(this, {b2Min(from_.p, to_) - reach, b2Max(from_.p, to_) + reach});
        return is_clear_;
    }

  private:
    bool ReportFixture(b2Fixture *fixture) override {
        if (!is_wall(*fixture)) return true;
        for (int piece = 0; is_clear_ && piece < fixture->GetShape()->GetChildCount(); piece++)
            is_clear_ = !hits(*fixture, piece);
        return is_clear_;
    }

    bool hits(const b2Fixture &wall, int piece) const {
        // A shape cast misses what it overlaps from the start.
        const b2Transform &place = wall.GetBody()->GetTransform();
        if (b2TestOverlap(wall.GetShape(), piece, &disc_, 0, place, from_)) return true;
        if (from_.p == to_) return false;

        b2ShapeCastInput cast;
        cast.proxyA.Set(wall.GetShape(), piece);
        cast.proxyB.Set(&disc_, 0);
        cast.transformA = place;
        cast.transformB = from_;
        cast.translationB = to_ - from_.p;
        b2ShapeCastOutput hit;
        return b2ShapeCast(&hit, &cast);
    }

    b2CircleShape disc_;
    b2Transform from_;
    b2Vec2 to_;
    bool is_clear_ = true;
};

} // namespace

wend_status stamp_walls(const b2World &world, wend_grid *grid) {
    for (const b2Body *body = world.GetBodyList(); body; body = body->GetNext()) {
        for (const b2Fixture *part = body->GetFixtureList(); part; part = part->GetNext()) {
            if (!is_wall(*part)) continue;
            for (int piece = 0; piece < part->GetShape()->GetChildCount(); piece++) {
                wend_status status = stamp_piece(*part, piece, grid);
                if (status != WEND_OK) return status;
            }
        }
    }
    return WEND_OK;
}

bool overlaps_wall(const b2World &world, wend_vec2 centre, float radius) {
    return !sweep(to_box2d(centre), to_box2d(centre), radius).is_clear_in(world);
}

wend_probe shape_cast_probe(b2World &world, float radius, float unit) {
    wend_probe probe = wend_default_probe();
    probe.radius = radius;
    probe.unit = unit;
    probe.context = &world;
    probe.is_clear = [](const wend_probe *self, wend_vec2 a, wend_vec2 b) {
        const auto *asked = static_cast<const b2World *>(self->context);
        return sweep(to_box2d(a), to_box2d(b), self->radius).is_clear_in(*asked);
    };
    return probe;
}
