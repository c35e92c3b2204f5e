#include "support/scene.h"

enum { TRIES = 200 };

scene scene_of(const wend_grid_desc *level, const wend_agent *agent) {
    scene made = {.width = level->width, .height = level->height, .cell_size = level->cell_size};
    assert_ok(wend_grid_create(level, &made.grid));
    assert_ok(wend_inflate(made.grid, agent, &made.space));
    int nodes = wend_space_node_count(made.space);
    wend_search_desc pool = wend_default_search_desc(nodes);
    assert_ok(wend_search_create(&pool, &made.search));
    made.path = wend_path_buffer(malloc((size_t)(nodes + 2) * sizeof(wend_vec2)), nodes + 2);
    return made;
}

scene scene_drawn(const char *rows, float radius, wend_diagonals diagonals) {
    uint8_t *terrain = malloc(strlen(rows));
    wend_grid_desc level = wend_default_grid_desc();
    level.terrain = terrain;
    level.width = (int)strcspn(rows, "/");
    wend_vec2 start = {0, 0}, goal = {0, 0};
    int count = 0;
    for (const char *c = rows; *c; c++) {
        if (*c == '/') continue;
        int row = count / level.width;
        wend_vec2 centre = {(float)(count % level.width) + 0.5f, (float)row + 0.5f};
        if (*c == 'S') start = centre;
        if (*c == 'G') goal = centre;
        terrain[count++] = *c == '#' ? WEND_WALL : *c > '0' && *c <= '9' ? *c - '0' : WEND_FLOOR;
        level.height = row + 1;
    }
    assert_int_equal(count, level.width * level.height);
    wend_agent agent = wend_default_agent();
    agent.radius = radius;
    agent.diagonals = diagonals;
    scene made = scene_of(&level, &agent);
    made.start = start;
    made.goal = goal;
    free(terrain);
    return made;
}

scene scene_empty(int width, int height, float radius) {
    wend_grid_desc level = wend_default_grid_desc();
    level.width = width;
    level.height = height;
    wend_agent agent = wend_default_agent();
    agent.radius = radius;
    return scene_of(&level, &agent);
}

static wend_block random_block(rng *r, int width, int height, int longest_side) {
    wend_block block;
    block.x = random_int(r, 0, width - 1);
    block.y = random_int(r, 0, height - 1);
    block.width = random_int(r, 1, longest_side);
    block.height = random_int(r, 1, longest_side);
    return block;
}

static uint8_t random_cost(rng *r, unsigned features) {
    if (!(features & WITH_COSTS)) return WEND_FLOOR;
    return (uint8_t)(random_int(r, 0, 19) ? random_int(r, 1, 9) : 255);
}

static wend_agent random_agent(rng *r, unsigned features, float cell_size) {
    static const double RADII[] = {0, 0.3, 0.4, 0.5, 0.6, 0.71, 1, 1.1, 1.25, 1.5, 1.6, 2, 2.5};
    wend_agent agent = wend_default_agent();
    if (features & WITH_RULES && random_int(r, 0, 1))
        agent.diagonals = (wend_diagonals)random_int(r, 0, 3);
    if (features & WITH_RADIUS && agent.diagonals < WEND_DIAGONALS_ONE_CORNER) {
        double radius = RADII[random_int(r, 0, COUNT_OF(RADII) - 1)];
        agent.radius = (float)((random_int(r, 0, 3) ? radius : random_real(r, 0, 2.2)) * cell_size);
    }
    if (features & WITH_PRICES) {
        agent.straight_price = random_int(r, 1, 3);
        agent.diagonal_price = agent.straight_price + random_int(r, 0, 3);
    }
    return agent;
}

/* Patches of cost, then blocks and specks of wall: fewer for a wide agent, to leave it room. */
static void paint_randomly(wend_grid *grid, rng *r, unsigned features, double radius) {
    wend_grid_desc level = wend_grid_describe(grid);
    int width = level.width, height = level.height, cells = width * height;
    if (random_int(r, 0, 3) == 0)
        assert_ok(
            wend_grid_fill(grid, (wend_block){0, 0, width, height}, random_cost(r, features)));
    for (int i = random_int(r, 0, 1) ? random_int(r, 0, cells / 30 + 1) : 0; i > 0; i--) {
        wend_block block = random_block(r, width, height, 8);
        assert_ok(wend_grid_fill(grid, block, random_cost(r, features)));
    }
    int walls = (int)(random_real(r, 0, 0.45) * cells / (1 + 8 * radius * radius));
    for (int side = random_int(r, 0, 1) ? 1 : 6; walls > 0;) {
        wend_block block = random_block(r, width, height, side);
        assert_ok(wend_grid_fill(grid, block, WEND_WALL));
        walls -= block.width * block.height;
    }
}

scene scene_random(rng *r, int longest_side, unsigned features) {
    static const float SIZES[] = {1, 0.2f, 0.5f, 16, 3.7f};
    wend_grid_desc level = wend_default_grid_desc();
    level.width = random_int(r, longest_side / 4 + 1, longest_side);
    level.height = random_int(r, longest_side / 4 + 1, longest_side);
    if (features & WITH_FRAME) {
        level.cell_size = SIZES[random_int(r, 0, COUNT_OF(SIZES) - 1)];
        level.origin.x = (float)random_real(r, -200, 200) * level.cell_size;
        level.origin.y = (float)random_real(r, -200, 200) * level.cell_size;
    }
    wend_agent agent = random_agent(r, features, level.cell_size);
    wend_grid *canvas = NULL;
    assert_ok(wend_grid_create(&level, &canvas));
    paint_randomly(canvas, r, features, agent.radius / level.cell_size);
    level = wend_grid_describe(canvas);
    scene made = scene_of(&level, &agent);
    wend_grid_destroy(canvas);
    return made;
}

void scene_edit_randomly(const scene *level, rng *r, int longest_side, unsigned features) {
    wend_block block = random_block(r, level->width, level->height, longest_side);
    uint8_t terrain = random_int(r, 0, 2) ? random_cost(r, features) : WEND_WALL;
    assert_ok(wend_grid_fill(level->grid, block, terrain));
}

bool scene_random_node(const scene *level, rng *r, wend_cell *node) {
    for (int i = 0; i < TRIES; i++) {
        node->x = random_int(r, 0, level->width - 1);
        node->y = random_int(r, 0, level->height - 1);
        if (wend_space_is_usable(level->space, *node)) return true;
    }
    return false;
}

wend_vec2 scene_random_position(const scene *level, rng *r, double margin) {
    wend_vec2 position = wend_grid_describe(level->grid).origin;
    position.x += (float)random_real(r, -margin, level->width + margin) * level->cell_size;
    position.y += (float)random_real(r, -margin, level->height + margin) * level->cell_size;
    return position;
}

bool scene_random_walkable(const scene *level, rng *r, wend_vec2 *position) {
    for (int i = 0; i < TRIES; i++) {
        *position = scene_random_position(level, r, 0);
        if (wend_space_is_walkable(level->space, *position)) return true;
    }
    return false;
}

void scene_destroy(scene *level) {
    free(level->path.points);
    wend_search_destroy(level->search);
    wend_space_destroy(level->space);
    wend_grid_destroy(level->grid);
}
