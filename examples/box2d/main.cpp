// Wend in a physics engine. It builds a grid from a Box2D world, drives a round body along a curve
// and counts the steps in which the body overlaps a wall. Then it does the same with Box2D's own
// shape cast as the probe.
#include "walls.hpp"

#include <cstdio>
#include <cstdlib>

namespace {

constexpr float WIDTH = 32, HEIGHT = 18, CELL_SIZE = 0.5f; // metres
constexpr float BODY_RADIUS = 0.45f, SPEED = 4, TIME_STEP = 1.0f / 60;
// Polygons have a skin, and a shape cast stops only after sinking in about as deep again.
constexpr float PLANNED_RADIUS = BODY_RADIUS + 3 * b2_polygonRadius;
constexpr int MAX_POINTS = 1024, VELOCITY_ITERATIONS = 8, POSITION_ITERATIONS = 3;
constexpr wend_vec2 START = {2, 2}, GOAL = {30, 15};

void check(wend_status status) {
    if (status == WEND_OK) return;
    std::fprintf(stderr, "box2d_walk: %s\n", wend_status_text(status));
    std::exit(EXIT_FAILURE);
}

b2Body *add_wall(b2World &world, const b2Shape &shape, b2Vec2 position, float angle = 0) {
    b2BodyDef body;
    body.position = position;
    body.angle = angle;
    return world.CreateBody(&body)->CreateFixture(&shape, 0)->GetBody();
}

void build_level(b2World &world) {
    const b2Vec2 corners[] = {{0, 0}, {0, HEIGHT}, {WIDTH, HEIGHT}, {WIDTH, 0}};
    b2ChainShape fence;
    fence.CreateLoop(corners, 4);
    add_wall(world, fence, {0, 0});

    b2PolygonShape slab;
    slab.SetAsBox(0.4f, 7);
    add_wall(world, slab, {7, 6}, -0.25f);
    add_wall(world, slab, {15, 12}, 0.3f);

    b2PolygonShape gate; // It spans the level, but it is open.
    gate.SetAsBox(0.2f, HEIGHT / 2);
    add_wall(world, gate, {11, HEIGHT / 2})->SetEnabled(false);

    b2CircleShape pillar;
    pillar.m_radius = 2.2f;
    add_wall(world, pillar, {21.5f, 6.5f});

    b2EdgeShape pane;
    pane.SetTwoSided({0, 0}, {-2, 9});
    add_wall(world, pane, {27, 9});
}

// Drives a body along a path, prints how it went, and returns the steps with an overlap.
int drive(const char *name, b2World &world, const wend_path &path) {
    b2BodyDef mover;
    mover.type = b2_dynamicBody;
    mover.position = to_box2d(START);
    b2Body *body = world.CreateBody(&mover);
    b2CircleShape disc;
    disc.m_radius = BODY_RADIUS;
    body->CreateFixture(&disc, 1)->SetSensor(true); // or the solver would hide overlaps

    int steps = 0, overlaps = 0;
    wend_cursor cursor;
    check(wend_cursor_seek(&cursor, &path, 0));
    for (; cursor.progress != WEND_PROGRESS_ARRIVED; steps++) {
        check(wend_cursor_advance(&cursor, &path, SPEED * TIME_STEP));
        body->SetLinearVelocity(1 / TIME_STEP * (to_box2d(cursor.position) - body->GetPosition()));
        world.Step(TIME_STEP, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
        overlaps += overlaps_wall(world, to_wend(body->GetPosition()), BODY_RADIUS);
    }

    std::printf("%-18s %5.2f m in %d steps to (%.2f, %.2f), %d overlaps\n", name, cursor.distance,
                steps, body->GetPosition().x, body->GetPosition().y, overlaps);
    world.DestroyBody(body);
    return overlaps;
}

} // namespace

int main() {
    b2World world({0, 0});
    build_level(world);

    wend::grid grid;
    wend_grid_desc level = wend_default_grid_desc();
    level.width = static_cast<int>(WIDTH / CELL_SIZE);
    level.height = static_cast<int>(HEIGHT / CELL_SIZE);
    level.cell_size = CELL_SIZE;
    check(wend_grid_create(&level, grid.out()));
    check(stamp_walls(world, grid));

    wend::space space;
    wend_agent agent = wend_default_agent();
    agent.radius = PLANNED_RADIUS;
    check(wend_inflate(grid, &agent, space.out()));

    wend::search search;
    wend_search_desc pool = wend_default_search_desc(wend_space_node_count(space));
    check(wend_search_create(&pool, search.out()));

    wend_vec2 ends[] = {START, GOAL};
    drive("straight ahead:", world, wend_path_of(ends, 2));

    wend_vec2 points[MAX_POINTS];
    wend_path curve = wend_path_buffer(points, MAX_POINTS);
    wend_query query = wend_default_query(START, GOAL);
    wend_style style = wend_default_style();
    style.tighten = true;
    check(wend_plan(search, space, &query, &style, &curve, nullptr));
    int overlaps = drive("the grid's probe:", world, curve);

    // The search still holds the raw path, so it can be shaped again.
    wend_probe probe = shape_cast_probe(world, PLANNED_RADIUS, CELL_SIZE);
    check(wend_search_shape(search, &probe, &style, &curve));
    overlaps += drive("Box2D's probe:", world, curve);

    return overlaps == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
