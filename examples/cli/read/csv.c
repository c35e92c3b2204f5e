/* Tile layers as CSV. LDtk writes 0 for no tile and ends rows in a comma. Tiled's export writes -1,
 * counts tiles from 0, and keeps flips in a number's top bits. So 0 is a tile only beside a -1. */
#include "read/formats.h"

#include <string.h>

enum { TILED_EMPTY = -1, TILE_BITS = 0x0FFFFFFF };

typedef struct csv_table {
    span rows;      /* from the first row on */
    int first_line; /* of that row */
    char delimiter;
    int width, height;
    int64_t empty; /* the number that means no tile */
} csv_table;

static csv_table find_first_row(span text) {
    csv_table table = {.rows = text, .first_line = 1, .delimiter = ' '};
    while (text.at < text.end) {
        span line = trimmed(take_until(&text, '\n'));
        /* "sep=;" is a hint that spreadsheets put first. The rows say the same. */
        if (!is_blank_row(line) && !starts_with(line, "sep=")) {
            for (const char *delimiter = "\t,;"; *delimiter; delimiter++)
                if (contains(line, *delimiter)) table.delimiter = *delimiter;
            break;
        }
        table.rows = text, table.first_line++;
    }
    return table;
}

static bool has_table_extension(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && (is_word(span_of(dot), ".csv") || is_word(span_of(dot), ".tsv"));
}

bool looks_like_csv(span text, const char *name) {
    csv_table table = find_first_row(text);
    span line = trimmed(take_until(&table.rows, '\n'));
    bool is_text_map = starts_with(line, ".") || starts_with(line, "type") ||
                       starts_with(line, "#.") || starts_with(line, "##");
    if (has_table_extension(name)) return !is_text_map;

    /* Otherwise a lone number is a row of costs. */
    double number;
    return parse_real(take_field(&line, table.delimiter), &number) && line.at < line.end;
}

/* Passes over blank lines. A row of bare separators is different: it may mean no tiles. */
static span take_row(span *rest, int *line) {
    span row;
    do {
        row = take_until(rest, '\n');
        ++*line;
    } while (span_size(trimmed(row)) == 0 && rest->at < rest->end);
    return row;
}

static bool parse_tile(span field, int64_t *tile) {
    return parse_whole(field, INT32_MIN, UINT32_MAX, tile);
}

static bool check_row(csv_table *table, span row, int line, problem *why) {
    int count = 0;
    for (int64_t tile; !is_blank_row(row);) {
        span field = take_field(&row, table->delimiter);
        if (!check_map_size(++count, table->height + 1, line, why)) return false;
        if (field.at == field.end)
            return REFUSE(why, line, "column %d is blank: write 0 or -1 for no tile", count);
        if (!parse_tile(field, &tile))
            return REFUSE(
                why, line, "'%.*s' in column %d is not a tile number%s", QUOTED(field), count,
                table->height == 0 && count == 1 ? ": is this a title or header row?" : "");
        /* A spreadsheet rounds a flipped tile to 2.14748E+09, which is another tile. */
        if (contains(field, 'E') && (tile > TILE_BITS || tile < -TILE_BITS))
            return REFUSE(why, line, "'%.*s' in column %d has lost digits: export the layer again",
                          QUOTED(field), count);
        if (tile == TILED_EMPTY) table->empty = TILED_EMPTY;
    }
    if (table->height++ == 0) table->width = count;
    return count == table->width ||
           REFUSE(why, line, "this row has %d tiles, but the first has %d", count, table->width);
}

static bool check_table(csv_table *table, problem *why) {
    span rest = table->rows;
    for (int line = table->first_line - 1, blank_line = 0; rest.at < rest.end;) {
        span row = take_row(&rest, &line);
        if (is_blank_row(row))
            blank_line = blank_line ? blank_line : line;
        else if (blank_line)
            return REFUSE(why, blank_line,
                          "this row has only blank fields: write 0 or -1 for no tile");
        else if (!check_row(table, row, line, why))
            return false;
    }
    return table->height > 0 || REFUSE(why, 1, "there is no map: the file has no tiles");
}

static uint8_t terrain_of_tile(const map_options *options, int64_t tile, int64_t empty) {
    int64_t number = tile == TILED_EMPTY ? NO_KEY : (int64_t)((uint64_t)tile & TILE_BITS);
    int listed = legend_terrain(&options->legend, number, NO_KEY, tile == empty);
    return listed == NO_KEY ? unlisted_terrain(options, tile != empty) : (uint8_t)listed;
}

bool parse_csv(span text, const map_options *options, map *level, problem *why) {
    for (int i = 0; i < options->legend.count; i++) {
        const legend_entry *entry = &options->legend.entries[i];
        if (entry->low == NO_KEY && !entry->is_empty)
            return REFUSE(why, 0, "this is tile CSV, but the legend's '%s' is no tile number",
                          entry->key);
    }
    csv_table table = find_first_row(text);
    if (!check_table(&table, why) || !create_map(table.width, table.height, level, why))
        return false;
    for (int y = 0, line = 0; y < table.height; y++) {
        span row = take_row(&table.rows, &line);
        for (int x = 0; x < table.width; x++) {
            int64_t tile = 0;
            parse_tile(take_field(&row, table.delimiter), &tile);
            wend_grid_set(level->grid, (wend_cell){x, y},
                          terrain_of_tile(options, tile, table.empty));
        }
    }
    return true;
}
