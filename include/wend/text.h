/** @file
 * Grids from text in memory, one character a cell. The first row is y = 0.
 *
 * | format    | told by                                  | passable                   | wall    |
 * | --------- | ---------------------------------------- | -------------------------- | ------- |
 * | Moving AI | a header of `type`, `height` and `width` | `.GS`                      | `@OTW#` |
 * | plain     | anything else                            | `.GS`, costs `1` to `9`    | `#`     |
 *
 * A byte-order mark, any kind of line end, blank lines before and after the map, trailing blanks, a
 * common indent and the header's case and order make no difference.
 */
#ifndef WEND_TEXT_H
#define WEND_TEXT_H

#include "wend/grid.h"

WEND_BEGIN_C

/** In a legend: this character means what the format says, if anything. */
#define WEND_UNLISTED (-1)

/** How text becomes a grid. */
typedef struct wend_text_desc {
    uint32_t tag;             /**< ::WEND_TAG. */
    int16_t legend[256];      /**< By character: a terrain byte, or ::WEND_UNLISTED (the default).
                                   If the space is listed, short rows are filled up with spaces. */
    float cell_size;          /**< As in ::wend_grid_desc. Default 1. */
    wend_vec2 origin;         /**< As in ::wend_grid_desc. Default (0, 0). */
    wend_allocator allocator; /**< For the grid. */
} wend_text_desc;

/** Why text was refused. */
typedef struct wend_text_error {
    int line;        /**< From 1, or 0 if the fault is not in the text. */
    char cause[124]; /**< In English, as printable ASCII that ends in a zero. */
} wend_text_error;

/** Unit cells at the origin, and each format's own characters. */
static inline wend_text_desc wend_default_text_desc(void) {
    wend_text_desc desc = WEND_ZERO;
    desc.tag = WEND_TAG;
    for (int character = 0; character < 256; character++) desc.legend[character] = WEND_UNLISTED;
    desc.cell_size = 1;
    return desc;
}

/** Makes a grid from `size` bytes of text, which need not end in a zero. ::WEND_BAD_DATA if the
 * text is malformed, and ::WEND_TOO_LARGE if the map is past the limits; neither allocates
 * anything. After any failure `error`, which may be null, says why. */
WEND_API wend_status wend_grid_parse(const wend_text_desc *desc, const char *text, size_t size,
                                     wend_grid **grid, wend_text_error *error);

WEND_END_C

#endif
