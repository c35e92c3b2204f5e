/* Tile layers as CSV. LDtk writes 0 for no tile and ends rows in a comma. Tiled's export writes -1,
 * counts tiles from 0, and keeps flips in a number's top bits. For a tile that has a "name"
 * property, it writes that name instead. So 0 is a tile only beside a -1 or a name. */
#include "read/formats.h"

enum { TILED_EMPTY = -1, TILE_BITS = 0x0FFFFFFF };

typedef struct csv_table {
    span rows;      /* from the first row on */
    int first_line; /* of that row */
    char delimiter;
    int width, height;
    int64_t empty; /* the number that means no tile */
    bool has_zero;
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

bool looks_like_csv(span text, const char *name, const map_legend *legend) {
    csv_table table = find_first_row(text);
    span line = trimmed(take_until(&table.rows, '\n'));
    bool is_text_map = starts_with(line, ".") || starts_with(line, "type") ||
                       starts_with(line, "#.") || starts_with(line, "##");
    span first = take_field(&line, table.delimiter);
    if (span_size(first) > 1 && legend_terrain_of_name(legend, first) != NO_KEY) return true;
    if (has_extension(name, ".csv") || has_extension(name, ".tsv")) return !is_text_map;

    /* Otherwise a lone number is a row of costs. */
    double number;
    return parse_real(first, &number) && line.at < line.end;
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

static bool check_name(csv_table *table, const map_legend *legend, span field, int line, int column,
                       problem *why) {
    table->empty = TILED_EMPTY;
    if (!is_tile_name(field))
        return REFUSE(why, line, "'%.*s' in column %d is not a tile number or name", QUOTED(field),
                      column);
    return legend->has_other || legend_terrain_of_name(legend, field) != NO_KEY ||
           REFUSE(why, line,
                  "'%.*s' in column %d is not a tile number: %sif it is a tile's name, add it or "
                  "'other' to --legend",
                  QUOTED(field), column,
                  table->height == 0 && column == 1 ? "remove any title or header row, or " : "");
}

static bool check_row(csv_table *table, const map_legend *legend, span row, int line,
                      problem *why) {
    int count = 0;
    for (int64_t tile; !is_blank_row(row);) {
        span field = take_field(&row, table->delimiter);
        if (!check_map_size(++count, table->height + 1, line, why)) return false;
        if (field.at == field.end)
            return REFUSE(why, line, "column %d is blank: write 0 or -1 for no tile", count);
        if (!parse_tile(field, &tile)) {
            if (!check_name(table, legend, field, line, count, why)) return false;
            continue;
        }
        /* A spreadsheet rounds a flipped tile to 2.14748E+09, which is another tile. */
        if (contains(field, 'E') && (tile > TILE_BITS || tile < -TILE_BITS))
            return REFUSE(why, line, "'%.*s' in column %d has lost digits: export the layer again",
                          QUOTED(field), count);
        if (tile == TILED_EMPTY) table->empty = TILED_EMPTY;
        table->has_zero |= tile == 0;
    }
    if (table->height++ == 0) table->width = count;
    return count == table->width ||
           REFUSE(why, line, "this row has %d tiles, but the first has %d", count, table->width);
}

/* The legend's 'other' covers any name, so it would turn a header into a row of tiles. A header has
 * only unlisted names, and unlike a level's top wall, it never has one twice in a row. */
static bool has_header_row(const csv_table *table, const map_legend *legend) {
    span rest = table->rows, row = take_until(&rest, '\n'), previous = {row.at, row.at};
    while (!is_blank_row(row)) {
        span field = take_field(&row, table->delimiter);
        if (!is_tile_name(field) || legend_terrain_of_name(legend, field) != NO_KEY ||
            is_same_text(field, previous))
            return false;
        previous = field;
    }
    return table->width > 1;
}

static bool check_table(csv_table *table, const map_legend *legend, problem *why) {
    span rest = table->rows;
    for (int line = table->first_line - 1, blank_line = 0; rest.at < rest.end;) {
        span row = take_row(&rest, &line);
        if (is_blank_row(row))
            blank_line = blank_line ? blank_line : line;
        else if (blank_line)
            return REFUSE(why, blank_line,
                          "this row has only blank fields: write 0 or -1 for no tile");
        else if (!check_row(table, legend, row, line, why))
            return false;
    }
    if (has_header_row(table, legend))
        return REFUSE(
            why, table->first_line,
            "this looks like a header row: remove it, or list one of its names in --legend");
    return table->height > 0 || REFUSE(why, 1, "there is no map: the file has no tiles");
}

static uint8_t terrain_of_field(const map_options *options, span field, int64_t empty) {
    int64_t tile;
    bool is_number = parse_tile(field, &tile), is_empty = is_number && tile == empty;
    int listed;
    if (is_number) {
        int64_t number = tile == TILED_EMPTY ? NO_KEY : (int64_t)((uint64_t)tile & TILE_BITS);
        listed = legend_terrain(&options->legend, number, NO_KEY, is_empty);
    } else {
        listed = legend_terrain_of_name(&options->legend, field);
    }
    return listed == NO_KEY ? unlisted_terrain(options, !is_empty) : (uint8_t)listed;
}

/* A Tiled layer without a gap has no -1, so only LDtk's comma or the legend can say what 0 is. */
static bool is_zero_ambiguous(csv_table table, const map_legend *legend) {
    span first_row = trimmed(take_until(&table.rows, '\n'));
    return table.has_zero && table.empty == 0 && first_row.end[-1] != ',' &&
           legend_terrain(legend, 0, NO_KEY, false) == NO_KEY;
}

bool parse_csv(span text, const map_options *options, map *level, problem *why) {
    for (int i = 0; i < options->legend.count; i++) {
        const legend_entry *entry = &options->legend.entries[i];
        if (entry->low == NO_KEY && !entry->is_empty && !entry->is_name)
            return REFUSE(why, 0,
                          "this is tile CSV, but the legend's '%s' is no tile number or name",
                          entry->key);
    }
    csv_table table = find_first_row(text);
    if (!check_table(&table, &options->legend, why) ||
        !create_map(table.width, table.height, level, why))
        return false;
    if (is_zero_ambiguous(table, &options->legend))
        level->warning = "warning: 0 is read as no tile, but in a full Tiled layer it is the first "
                         "tile: say which with --legend 0=floor or --legend 0=wall";
    for (int y = 0, line = 0; y < table.height; y++) {
        span row = take_row(&table.rows, &line);
        for (int x = 0; x < table.width; x++)
            wend_grid_set(
                level->grid, (wend_cell){x, y},
                terrain_of_field(options, take_field(&row, table.delimiter), table.empty));
    }
    return true;
}
