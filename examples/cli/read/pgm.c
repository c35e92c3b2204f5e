/* PGM, raw (P5) and plain (P2), and its colour form PPM (P6, P3). */
#include "read/formats.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct pgm_reader {
    span rest;
    int line;
    bool is_plain;
    int64_t white;
} pgm_reader;

static bool is_in_word(span text) {
    return text.at < text.end && *text.at != '#' && !isspace((unsigned char)*text.at);
}

/* Takes the next word, past blanks and comments. It is empty at the end of the file. */
static span take_word(pgm_reader *reader) {
    span *rest = &reader->rest;
    for (bool in_comment = false; rest->at < rest->end; rest->at++) {
        size_t line_end = line_end_size(*rest);
        in_comment = *rest->at == '#' || (in_comment && !line_end);
        if (!in_comment && is_in_word(*rest)) break;
        /* A line end counts at its last byte, unless it also ends the file. */
        reader->line += line_end == 1 && span_size(*rest) > 1;
    }
    span word = *rest;
    while (is_in_word(*rest)) rest->at++;
    return (span){word.at, rest->at};
}

static bool take_number(pgm_reader *reader, const char *what, int low, int high, int64_t *value,
                        problem *why) {
    span word = take_word(reader);
    if (word.at == word.end) return REFUSE(why, reader->line, "the file ends before %s", what);
    return parse_whole(word, low, high, value) ||
           REFUSE(why, reader->line, "%s must be from %d to %d, not '%.*s'", what, low, high,
                  QUOTED(word));
}

static bool take_sample(pgm_reader *reader, int64_t *sample, problem *why) {
    if (reader->is_plain) return take_number(reader, "a pixel", 0, (int)reader->white, sample, why);
    *sample = (unsigned char)*reader->rest.at++;
    if (reader->white > UINT8_MAX) *sample = *sample << 8 | (unsigned char)*reader->rest.at++;
    return *sample <= reader->white ||
           REFUSE(why, reader->line, "a pixel is over the header's maximum value");
}

/* Moves to the line end of the last comment between the maximum value and raw pixels. A first pixel
 * may look like '#', so a comment counts only if `needed` bytes follow it. */
static void skip_last_comments(span *rest, size_t needed) {
    for (span ahead = *rest;; *rest = ahead) {
        bool is_attached = starts_with(ahead, "#");
        while (ahead.at < ahead.end && isspace((unsigned char)*ahead.at)) ahead.at++;
        if (!starts_with(ahead, "#")) return;
        while (ahead.at < ahead.end && !line_end_size(ahead)) ahead.at++;
        if (span_size(ahead) < needed && !is_attached) return;
        /* By the standard, an attached comment includes its line end, and one more blank ends the
         * header. Many programs leave that blank out. */
        size_t line_end = line_end_size(ahead);
        if (is_attached && span_size(ahead) >= needed + line_end &&
            isspace((unsigned char)ahead.at[line_end]))
            ahead.at += line_end;
    }
}

/* Before anything is allocated, the file must be long enough for what its header promises. */
static bool find_samples(pgm_reader *reader, size_t count, problem *why) {
    size_t needed = 1 + count * (reader->white > UINT8_MAX ? 2 : 1);
    if (reader->is_plain)
        needed = 2 * count;
    else
        skip_last_comments(&reader->rest, needed);
    if (span_size(reader->rest) < needed)
        return REFUSE(why, reader->line, "the file is cut short: it lacks some of its pixels");
    if (reader->is_plain) return true;

    /* One blank ends the header, and the next byte is a pixel whatever it looks like. But some
     * Windows programs write CR LF, which only the length gives away. */
    bool has_crlf = span_size(reader->rest) > needed && line_end_size(reader->rest) == 2;
    reader->rest.at += has_crlf ? 2 : 1;
    return true;
}

bool decode_pgm(span bytes, image *picture, problem *why) {
    char kind = bytes.at[1];
    if (!contains(span_of("2356"), kind))
        return REFUSE(why, 1, "this is a PBM or PAM picture: save it as PNG or PGM");
    pgm_reader reader = {.rest = {bytes.at + 2, bytes.end}, .line = 1, .is_plain = kind <= '3'};
    int64_t width, height;
    if (!take_number(&reader, "the width", 1, INT32_MAX, &width, why) ||
        !take_number(&reader, "the height", 1, INT32_MAX, &height, why) ||
        !check_map_size(width, height, reader.line, why) ||
        !take_number(&reader, "the maximum value", 1, UINT16_MAX, &reader.white, why))
        return false;
    *picture = (image){(int)width, (int)height, kind == '3' || kind == '6' ? 3 : 1, NULL};
    size_t count = (size_t)(width * height * picture->channels);
    if (!find_samples(&reader, count, why)) return false;

    picture->samples = malloc(count * sizeof *picture->samples);
    if (!picture->samples) return REFUSE(why, 0, "out of memory");
    for (size_t i = 0; i < count; i++) {
        int64_t sample;
        if (!take_sample(&reader, &sample, why)) return false;
        picture->samples[i] = (uint16_t)((sample * UINT16_MAX + reader.white / 2) / reader.white);
    }
    return span_size(take_word(&reader)) == 0 ||
           REFUSE(why, reader.line, "there are more pixels than the header's %d by %d",
                  picture->width, picture->height);
}
