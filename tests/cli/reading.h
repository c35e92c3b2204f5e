/* Maps read from memory, as `wend` reads them from a file. */
#ifndef WEND_TESTS_CLI_READING_H
#define WEND_TESTS_CLI_READING_H

#include "cli/says.h"
#include "read/map.h"
#include "support/rows.h"

/* For literals that hold zeros. */
#define BYTES(literal) ((span){literal, &(literal)[sizeof(literal) - 1]})

static inline map_options with_legend(const char *legend) {
    map_options options = default_map_options();
    problem why = {0};
    if (!parse_legend(span_of(legend), &options.legend, &why)) fail_msg("%s", why.cause);
    return options;
}

static inline void expect_map(span bytes, const map_options *options, const char *rows) {
    map level;
    problem why = {0};
    if (!parse_map(bytes, "map", options, &level, &why)) fail_msg("%d: %s", why.line, why.cause);
    assert_rows(level.grid, rows);
    free_map(&level);
}

static inline void expect_refusal(span bytes, const map_options *options, int line,
                                  const char *cause) {
    map level;
    problem why = {0};
    assert_false(parse_map(bytes, "map.csv", options, &level, &why));
    assert_says(why.cause, cause);
    assert_int_equal(why.line, line);
    assert_null(level.grid);
}

#endif
