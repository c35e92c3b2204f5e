/* An SVG picture of panels, which Wend draws into, and labels. Sizes are in pixels, y downwards. */
#ifndef WEND_CLI_SVG_H
#define WEND_CLI_SVG_H

#include "read/input.h"
#include "wend/draw.h"

#include <stdio.h>

typedef struct svg {
    FILE *file;
    double scale;  /* the open panel's pixels to a world unit */
    uint32_t fill; /* the colour of the <path> that takes filled shapes, or 0 if none is open */
    int shapes;    /* in it so far */
} svg;

typedef enum svg_font { SVG_HEADING, SVG_NOTE, SVG_NOTE_AT_RIGHT } svg_font;

/* Starts a white picture, on standard output if `path` is "-". `title`, like all text here, may
 * hold any bytes. */
bool svg_open(svg *picture, const char *path, double width, double height, const char *title,
              problem *why);

/* False if anything could not be written. */
bool svg_close(svg *picture, problem *why);

/* Shows `world` with its lowest corner at (x, y), and gives the renderer for it. That cuts off what
 * lies outside, and serves until svg_end_panel(). */
wend_draw svg_begin_panel(svg *picture, double x, double y, double scale, wend_rect world);
void svg_end_panel(svg *picture);

/* These go between panels. `y` is the text's baseline. */
void svg_label(svg *picture, double x, double y, svg_font font, const char *format, ...)
    LIKE_PRINTF(5);

/* A sample of a pen and what it stands for. Returns the x at which the next can start. */
double svg_key(svg *picture, double x, double y, wend_pen pen, const char *text);

#endif
