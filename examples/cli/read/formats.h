/* The readers behind parse_map(). After a failure, the caller frees whatever they made. */
#ifndef WEND_READ_FORMATS_H
#define WEND_READ_FORMATS_H

#include "read/map.h"

/* Refuses a size past the library's limits. */
bool check_map_size(int64_t width, int64_t height, int line, problem *why);

/* Gives the level a grid that is all floor. */
bool create_map(int width, int height, map *level, problem *why);

/* The terrain of what the legend does not list. */
uint8_t unlisted_terrain(const map_options *options, bool is_wall);

/* Refuses the kinds of file that people take for maps, and that their first bytes give away. */
bool check_is_no_other_format(span bytes, problem *why);

/* These take decoded text. If text that could not be read is YAML or OBJ, the first one puts that
 * in place of the problem. */
void name_other_text_format(span text, const char *name, problem *why);
bool looks_like_csv(span text, const char *name, const map_legend *legend);
bool parse_csv(span text, const map_options *options, map *level, problem *why);

/* Samples run from 0 to 65,535, and come from malloc. */
typedef struct image {
    int width, height;
    int channels; /* grey; grey and alpha; RGB; or RGBA */
    uint16_t *samples;
} image;

bool decode_png(span bytes, image *picture, problem *why);
bool decode_pgm(span bytes, image *picture, problem *why);

bool looks_like_image(span bytes);
bool parse_image(span bytes, const map_options *options, map *level, problem *why);

#endif
