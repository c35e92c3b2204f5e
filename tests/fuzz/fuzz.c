#include "fuzz/fuzz.h"

void check_problem(const problem *why, span input) {
    assert_in_range(strlen(why->cause), 1, sizeof why->cause - 1);
    assert_in_range(why->line, 0, span_size(input) + 1);
}

bool read_checked(span input, const map_options *options, map *level) {
    problem why = {0};
    if (!parse_map(input, "", options, level, &why)) {
        check_problem(&why, input);
        assert_null(level->grid);
        return false;
    }
    assert_true(wend_grid_terrain(level->grid, (wend_cell){level->width - 1, level->height - 1}) >=
                0);
    return true;
}

static buffer as_windows_saves_it(span text) {
    buffer saved = {malloc(2 * span_size(text) + 3), 0};
    for (const char *mark = "\xEF\xBB\xBF"; *mark; mark++) saved.data[saved.size++] = *mark;
    for (; text.at < text.end; text.at++) {
        if (*text.at == '\n') saved.data[saved.size++] = '\r';
        saved.data[saved.size++] = *text.at;
    }
    return saved;
}

void fuzz_text_format(span input, const map_options *options) {
    map level, again;
    bool is_read = read_checked(input, options, &level);
    if (is_read && !contains(input, '\r') && (unsigned char)*input.at < 0x80) {
        buffer saved = as_windows_saves_it(input);
        assert_true(read_checked(buffer_span(saved), options, &again));
        assert_int_equal(again.width, level.width);
        assert_int_equal(again.height, level.height);
        assert_memory_equal(wend_grid_describe(again.grid).terrain,
                            wend_grid_describe(level.grid).terrain, level.width * level.height);
        free_map(&again);
        free(saved.data);
    }
    free_map(&level);
}
