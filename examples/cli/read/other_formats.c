/* Names the files that people take for maps, which would otherwise be refused for one odd
 * character. */
#include "read/formats.h"

#include <ctype.h>

bool check_is_no_other_format(span bytes, problem *why) {
    static const struct {
        const char *start, *advice;
    } others[] = {
        {"\xFF\xD8\xFF", "this is a JPEG picture: save it as PNG or PGM"},
        {"gif8", "this is a GIF picture: save it as PNG or PGM"},
        {"pk\3\4", "this is a ZIP archive or a spreadsheet: unpack it, or export it as CSV"},
        {"\x1F\x8B", "this is compressed with gzip: unpack it"},
        {"<?xml", "this is XML: export one tile layer as CSV"},
        {"{\"", "this is JSON: export one tile layer as CSV"},
        {"{\n", "this is JSON: export one tile layer as CSV"},
        {"{ \"", "this is JSON: export one tile layer as CSV"},
        {"version ", "this is a scenario file, not a map"},
    };
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (starts_with(bytes, others[i].start)) return REFUSE(why, 1, "%s", others[i].advice);

    /* BMP, TGA, TIFF and their like have zeros in a row early on, which no text has. */
    enum { HEADER_SIZE = 16 };
    for (size_t i = 1; i < HEADER_SIZE && i < span_size(bytes); i++)
        if (!bytes.at[i - 1] && !bytes.at[i])
            return REFUSE(why, 1, "this is no text, and no PNG or PGM picture: save it as one");
    return true;
}

static bool has_obj_vertex(span text) {
    while (text.at < text.end) {
        span line = take_until(&text, '\n');
        bool is_vertex = is_word(take_field(&line, ' '), "v");
        double coordinate;
        for (int axis = 0; axis < 3; axis++)
            is_vertex = is_vertex && parse_real(take_field(&line, ' '), &coordinate);
        if (is_vertex) return true;
    }
    return false;
}

/* Is every line a key, or else a comment, a directive, an item or indented? One key is not enough,
 * because that may be a title above a map whose rows start with a wall. */
static bool is_yaml_mapping(span text) {
    int keys = 0;
    while (text.at < text.end) {
        span line = take_until(&text, '\n');
        if (line.at == line.end || contains(span_of("#%- "), *line.at)) continue;
        span key = take_field(&line, ' ');
        if (span_size(key) < 2 || !isalpha((unsigned char)*key.at) || key.end[-1] != ':')
            return false;
        keys++;
    }
    return keys > 1;
}

void name_other_text_format(span text, const char *name, problem *why) {
    if (has_extension(name, ".obj") || has_obj_vertex(text))
        note_problem(why, 0, "this is a Wavefront OBJ mesh, not a map of cells");
    else if (has_extension(name, ".yaml") || has_extension(name, ".yml") || is_yaml_mapping(text))
        note_problem(why, 0,
                     "this is YAML, not a map: for a ROS map, give the picture that its 'image' "
                     "line names");
}
