/* Whether a small grid can use its hierarchy depends on the memory that a query needs. That must be
 * the same on every platform, although the structs are smaller on 32-bit ones. */
#include <wend/wend.h>

#include <stdio.h>
#include <stdlib.h>

static wend_use hierarchy_use(int width, int height) {
    wend_grid_desc level = wend_default_grid_desc();
    level.width = width, level.height = height;
    wend_agent agent = wend_default_agent();
    wend_search_desc pool = wend_default_search_desc(width * height);
    wend_grid *grid;
    wend_space *space;
    wend_search *search;
    wend_hierarchy *hierarchy;
    if (wend_grid_create(&level, &grid) || wend_inflate(grid, &agent, &space) ||
        wend_search_create(&pool, &search) || wend_hierarchy_create(space, NULL, &hierarchy))
        exit(EXIT_FAILURE);

    wend_query query = wend_default_query((wend_vec2){0.5f, 0.5f},
                                          wend_grid_cell_centre(grid, (wend_cell){width - 1, 1}));
    query.hierarchy = hierarchy;
    wend_report report;
    if (wend_find_path(search, space, &query, NULL, &report)) exit(EXIT_FAILURE);
    wend_hierarchy_destroy(hierarchy);
    wend_search_destroy(search);
    wend_space_destroy(space);
    wend_grid_destroy(grid);
    return report.hierarchy;
}

int main(void) {
    bool is_right = hierarchy_use(71, 54) == WEND_USE_NOT_FITTING && /* just too small */
                    hierarchy_use(71, 55) == WEND_USE_USED;
    puts(is_right ? "ok" : "the hierarchy's smallest grid has changed");
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
