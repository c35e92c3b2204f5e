#include "read/scenario.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The fields after the map's name. */
enum { MAP_WIDTH, MAP_HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, COST, NUMBER_FIELDS };

typedef struct scenario_reader {
    int width, height;
    int line;
    problem *why;
} scenario_reader;

/* Whatever follows the bucket. Published files have tabs or spaces, which may be mixed. */
static char find_delimiter(span line) {
    for (; line.at < line.end; line.at++)
        if (!strchr("0123456789.\" ", *line.at)) break;
    bool is_separator = line.at < line.end && (*line.at == ',' || *line.at == ';');
    return (char)(is_separator ? *line.at : ' ');
}

/* Takes the numbers from the line's end, since the name before them may hold blanks. */
static bool split_scenario(const scenario_reader *reader, span line, span *numbers) {
    span latest[NUMBER_FIELDS + 1];
    char delimiter = find_delimiter(line);
    int count = 0;
    while (!is_blank_row(line))
        latest[count++ % (NUMBER_FIELDS + 1)] = take_field(&line, delimiter);

    double number;
    bool has_long_name =
        count > NUMBER_FIELDS + 2 && !parse_real(latest[count % (NUMBER_FIELDS + 1)], &number);
    if (count != NUMBER_FIELDS + 2 && !has_long_name)
        return REFUSE(reader->why, reader->line,
                      "expected 9 fields (bucket, map, width, height, start x and y, goal x and y, "
                      "cost), but there are %d",
                      count);
    for (int i = 0; i < NUMBER_FIELDS; i++)
        numbers[i] = latest[(count + 1 + i) % (NUMBER_FIELDS + 1)];
    return true;
}

/* A decimal comma is taken where it cannot be a thousands separator. */
static bool parse_cost(const scenario_reader *reader, span field, double *cost) {
    char digits[64] = "";
    memcpy(digits, field.at, span_size(field) < sizeof digits ? span_size(field) : 0);
    char *comma = strchr(digits, ',');
    if (comma && strlen(comma + 1) == 3)
        return REFUSE(reader->why, reader->line,
                      "the cost '%s' is ambiguous: write it with a point and no comma", digits);
    if (comma) *comma = '.';
    return (parse_real(span_of(digits), cost) && *cost >= 0) ||
           REFUSE(reader->why, reader->line, "the cost must be a number from 0 up, not '%.*s'",
                  QUOTED(field));
}

static bool parse_scenario(const scenario_reader *reader, span line, scenario *item) {
    static const char *const names[COST] = {"map's width", "map's height", "start's x",
                                            "start's y",   "goal's x",     "goal's y"};
    span fields[NUMBER_FIELDS];
    int values[COST];
    if (!split_scenario(reader, line, fields)) return false;
    for (int i = 0; i < COST; i++) {
        int64_t value;
        if (!parse_whole(fields[i], INT32_MIN, INT32_MAX, &value))
            return REFUSE(reader->why, reader->line, "the %s must be a whole number, not '%.*s'",
                          names[i], QUOTED(fields[i]));
        values[i] = (int)value;
    }
    bool states_size = values[MAP_WIDTH] || values[MAP_HEIGHT];
    if (states_size && (values[MAP_WIDTH] != reader->width || values[MAP_HEIGHT] != reader->height))
        return REFUSE(reader->why, reader->line,
                      "this scenario is for a map of %d by %d cells, but the map has %d by %d",
                      values[MAP_WIDTH], values[MAP_HEIGHT], reader->width, reader->height);
    for (int x = START_X; x <= GOAL_X; x += 2)
        if (values[x] < 0 || values[x] >= reader->width || values[x + 1] < 0 ||
            values[x + 1] >= reader->height)
            return REFUSE(reader->why, reader->line, "the %s %d,%d is outside the %d by %d map",
                          x == START_X ? "start" : "goal", values[x], values[x + 1], reader->width,
                          reader->height);
    item->start = (wend_cell){values[START_X], values[START_Y]};
    item->goal = (wend_cell){values[GOAL_X], values[GOAL_Y]};
    return parse_cost(reader, fields[COST], &item->cost);
}

static bool append_scenario(scenario_list *list, scenario item, problem *why) {
    bool is_full = (list->count & (list->count - 1)) == 0; /* the room doubles */
    if (is_full) {
        scenario *grown = realloc(list->items, (2 * (size_t)list->count + 1) * sizeof *grown);
        if (!grown) return REFUSE(why, 0, "out of memory");
        list->items = grown;
    }
    list->items[list->count++] = item;
    return true;
}

static bool parse_lines(scenario_reader *reader, span text, scenario_list *list) {
    bool has_version = false;
    while (text.at < text.end) {
        span line = trimmed(take_until(&text, '\n'));
        reader->line++;
        if (is_blank_row(line) || *line.at == '#' || starts_with(line, "sep=")) continue;
        if (starts_with(line, "version") || starts_with(line, "\"version")) {
            has_version = true;
            continue;
        }
        if (starts_with(line, "type "))
            return REFUSE(reader->why, reader->line, "this is a map, not a scenario file");
        scenario item;
        if (!parse_scenario(reader, line, &item) || !append_scenario(list, item, reader->why))
            return false;
    }
    return has_version || list->count > 0 ||
           REFUSE(reader->why, 1, "there are no scenarios: the file is empty");
}

bool parse_scenarios(span bytes, int width, int height, scenario_list *list, problem *why) {
    *list = (scenario_list){0};
    buffer text;
    if (!decode_text(bytes, &text, why)) return false;
    scenario_reader reader = {.width = width, .height = height, .why = why};
    bool is_read = parse_lines(&reader, buffer_span(text), list);
    free(text.data);
    if (!is_read) free_scenarios(list);
    return is_read;
}

bool read_scenarios(const char *path, int width, int height, scenario_list *list, problem *why) {
    buffer bytes;
    *list = (scenario_list){0};
    if (!read_file(path, &bytes, why)) return false;
    bool is_read = parse_scenarios(buffer_span(bytes), width, height, list, why);
    free(bytes.data);
    return is_read;
}

void free_scenarios(scenario_list *list) {
    free(list->items);
    *list = (scenario_list){0};
}

bool is_optimal(const scenario *item, double cost) {
    return fabs(cost - item->cost) <= 0.006 + 1e-5 * item->cost;
}
