#include "svg.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum { NOTE_SIZE = 13, HEADING_SIZE = 15 };

/* The length of the UTF-8 sequence here, or 0 if it is none or XML forbids its character. */
static int character_length(const unsigned char *text) {
    static const uint32_t least[] = {0, ' ', 0x80, 0x800, 0x10000};
    if (*text >= 0xF8 || (*text & 0xC0) == 0x80) return 0;
    int length = 1 + (*text >= 0xC0) + (*text >= 0xE0) + (*text >= 0xF0);
    uint32_t code = length == 1 ? *text : *text & (0x7Fu >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3Fu);
    }
    bool is_forbidden = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
    return code >= least[length] && code <= 0x10FFFF && !is_forbidden ? length : 0;
}

static void write_text(svg *picture, const char *text) {
    for (int length; *text; text += length ? length : 1) {
        length = character_length((const unsigned char *)text);
        if (length == 0)
            fputc('?', picture->file);
        else if (strchr("<>&\"'", *text))
            fprintf(picture->file, "&#%d;", *text);
        else
            fwrite(text, 1, (size_t)length, picture->file);
    }
}

/* `what` is "fill" or "stroke". */
static void write_colour(svg *picture, const char *what, uint32_t colour) {
    fprintf(picture->file, " %s=\"#%06x\"", what, (unsigned)(colour >> 8));
    if ((colour & 0xFF) != 0xFF)
        fprintf(picture->file, " %s-opacity=\"%.2f\"", what, (colour & 0xFF) / 255.0);
}

/* ---- The renderer ---- */

/* Shapes of one colour go into one <path>, which is small and shows no seams between them. They
 * all run clockwise, so that overlaps do not cancel. */
static FILE *fill_with(svg *picture, uint32_t colour) {
    enum { MAX_SHAPES = 4000 }; /* XML readers refuse very long attributes */
    if (colour == picture->fill && ++picture->shapes < MAX_SHAPES) return picture->file;
    if (picture->fill) fputs("\"/>\n", picture->file);
    picture->fill = colour, picture->shapes = 0;
    if (colour) {
        fputs("<path", picture->file);
        write_colour(picture, "fill", colour);
        fputs(" d=\"", picture->file);
    }
    return picture->file;
}

static void draw_rect(void *context, wend_pen pen, wend_rect rect) {
    fprintf(fill_with(context, pen.colour), "M%.7g %.7gH%.7gV%.7gH%.7gz", rect.min.x, rect.min.y,
            rect.max.x, rect.max.y, rect.min.x);
}

static void draw_disc(void *context, wend_pen pen, wend_vec2 centre, float radius) {
    fprintf(fill_with(context, pen.colour), "M%.7g %.7ga%g %g 0 0 1 %g 0a%g %g 0 0 1 %g 0",
            centre.x - radius, centre.y, radius, radius, 2 * radius, radius, radius, -2 * radius);
}

static void draw_dot(void *context, wend_pen pen, wend_vec2 position) {
    const svg *picture = context;
    draw_disc(context, pen, position, (float)(pen.width / 2 / picture->scale));
}

static void write_points(svg *picture, const wend_vec2 *points, int count) {
    fputs(" points=\"", picture->file);
    for (int i = 0; i < count; i++)
        fprintf(picture->file, "%s%.7g,%.7g", i ? " " : "", points[i].x, points[i].y);
    fputs("\"/>\n", picture->file);
}

static void draw_polygon(void *context, wend_pen pen, const wend_vec2 *points, int count) {
    fputs("<polygon", fill_with(context, 0));
    write_colour(context, "fill", pen.colour);
    write_points(context, points, count);
}

static void draw_polyline(void *context, wend_pen pen, const wend_vec2 *points, int count) {
    svg *picture = context;
    fprintf(fill_with(picture, 0), "<polyline fill=\"none\" stroke-width=\"%g\"",
            pen.width / picture->scale);
    write_colour(picture, "stroke", pen.colour);
    write_points(picture, points, count);
}

wend_draw svg_begin_panel(svg *picture, double x, double y, double scale, wend_rect world) {
    double width = world.max.x - world.min.x, height = world.max.y - world.min.y;
    picture->scale = scale;
    fprintf(picture->file,
            "<svg x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" viewBox=\"%.7g %.7g %.7g %.7g\">\n",
            x, y, width * scale, height * scale, world.min.x, world.min.y, width, height);
    wend_draw draw = wend_default_draw();
    draw.context = picture, draw.view = world;
    draw.rect = draw_rect, draw.disc = draw_disc, draw.polygon = draw_polygon;
    draw.polyline = draw_polyline, draw.dot = draw_dot;
    return draw;
}

void svg_end_panel(svg *picture) {
    fputs("</svg>\n", fill_with(picture, 0));
}

/* ---- The page ---- */

bool svg_open(svg *picture, const char *path, double width, double height, const char *title,
              problem *why) {
    *picture = (svg){.file = is_standard_stream(path) ? stdout : fopen(path, "wb")};
    if (!picture->file) return REFUSE(why, 0, "cannot write it: %s", strerror(errno));
    fprintf(picture->file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" font-size=\"%d\" "
            "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>",
            width, height, width, height, NOTE_SIZE);
    write_text(picture, title);
    fputs("</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n", picture->file);
    return true;
}

bool svg_close(svg *picture, problem *why) {
    fputs("</svg>\n", picture->file);
    if (picture->file == stdout) return true; /* main() checks that stream as the program ends */
    bool has_failed = ferror(picture->file);
    has_failed |= fclose(picture->file) != 0;
    return !has_failed || REFUSE(why, 0, "cannot write it: %s", strerror(errno));
}

void svg_label(svg *picture, double x, double y, svg_font font, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): clang-tidy 14 misses va_start */
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    fprintf(picture->file, "<text x=\"%g\" y=\"%g\"", x, y);
    write_colour(picture, "fill", wend_layer_pen(WEND_LAYER_WALL).colour);
    if (font == SVG_HEADING)
        fprintf(picture->file, " font-size=\"%d\" font-weight=\"bold\"", HEADING_SIZE);
    fputs(font == SVG_NOTE_AT_RIGHT ? " text-anchor=\"end\">" : ">", picture->file);
    write_text(picture, text);
    fputs("</text>\n", picture->file);
}

double svg_key(svg *picture, double x, double y, wend_pen pen, const char *text) {
    const double sample_width = 20, gap = 6, letter_width = 0.57 * NOTE_SIZE;
    double thickness = pen.layer >= WEND_LAYER_GRAPH ? pen.width : NOTE_SIZE;
    fprintf(picture->file, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"", x,
            y - NOTE_SIZE / 3.0 - thickness / 2, sample_width, thickness);
    write_colour(picture, "fill", pen.colour);
    fputs("/>\n", picture->file);
    svg_label(picture, x + sample_width + gap, y, SVG_NOTE, "%s", text);
    return x + sample_width + 4 * gap + letter_width * (double)strlen(text);
}
