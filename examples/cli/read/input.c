#include "read/input.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Room for the largest map as CSV, while line numbers still fit an int. */
#define MAX_FILE_SIZE ((size_t)1 << 30)

void note_problem(problem *why, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): clang-tidy 14 misses va_start */
    vsnprintf(why->cause, sizeof why->cause, format, arguments);
    va_end(arguments);
    why->line = line;
}

span span_of(const char *text) {
    return (span){text, text + strlen(text)};
}

static bool read_stream(FILE *file, buffer *bytes, problem *why) {
    for (size_t capacity = 1 << 16; capacity <= MAX_FILE_SIZE; capacity *= 4) {
        char *grown = realloc(bytes->data, capacity);
        if (!grown) return REFUSE(why, 0, "out of memory");
        bytes->data = grown;
        bytes->size += fread(grown + bytes->size, 1, capacity - bytes->size, file);
        if (ferror(file)) return REFUSE(why, 0, "cannot read it: %s", strerror(errno));
        if (bytes->size < capacity) return true;
    }
    return REFUSE(why, 0, "the file is too large: the limit is 1 GiB");
}

bool is_standard_stream(const char *path) {
    return path && strcmp(path, "-") == 0;
}

bool read_file(const char *path, buffer *bytes, problem *why) {
    *bytes = (buffer){0};
    FILE *file = is_standard_stream(path) ? stdin : fopen(path, "rb");
    if (!file) return REFUSE(why, 0, "cannot open it: %s", strerror(errno));
    bool is_read = read_stream(file, bytes, why);
    if (file != stdin) fclose(file);
    if (!is_read) free(bytes->data), *bytes = (buffer){0};
    return is_read;
}

span without_utf8_mark(span bytes) {
    if (starts_with(bytes, "\xEF\xBB\xBF")) bytes.at += 3;
    return bytes;
}

size_t line_end_size(span text) {
    /* CR CR LF is what Windows makes of CR LF that is written in text mode. */
    if (starts_with(text, "\r\r\n")) return 3;
    if (starts_with(text, "\r\n")) return 2;
    return starts_with(text, "\n") || starts_with(text, "\r");
}

/* Copies the text without its byte-order mark. Past Latin-1, UTF-16 becomes a byte that no format
 * gives a meaning, so that it is reported where it matters and passes in a comment or a name. */
static size_t narrow_text(span bytes, char *out) {
    bool is_little = starts_with(bytes, "\xFF\xFE"), is_big = starts_with(bytes, "\xFE\xFF");
    if (!is_little && !is_big) {
        bytes = without_utf8_mark(bytes);
        memcpy(out, bytes.at, span_size(bytes));
        return span_size(bytes);
    }
    size_t size = 0;
    for (bytes.at += 2; span_size(bytes) >= 2; bytes.at += 2)
        out[size++] = (char)(bytes.at[is_little] ? '\xFF' : bytes.at[is_big]);
    return size;
}

bool decode_text(span bytes, buffer *text, problem *why) {
    enum { DOS_END_OF_FILE = 26 };
    char *data = malloc(span_size(bytes) + 1);
    if (!data) return REFUSE(why, 0, "out of memory");
    size_t size = narrow_text(bytes, data), kept = 0;
    while (size > 0 && (data[size - 1] == DOS_END_OF_FILE || !data[size - 1])) size--;
    int line = 1;
    for (span rest = {data, data + size}; rest.at < rest.end;) {
        if (!*rest.at) {
            free(data);
            return REFUSE(why, line, "this is not text: it holds a zero byte");
        }
        size_t line_end = line_end_size(rest);
        data[kept++] = (char)(line_end ? '\n' : *rest.at);
        rest.at += line_end ? line_end : 1;
        line += line_end > 0;
    }
    *text = (buffer){data, kept};
    return true;
}

span take_until(span *text, char delimiter) {
    const char *found = memchr(text->at, delimiter, span_size(*text));
    span taken = {text->at, found ? found : text->end};
    text->at = found ? found + 1 : text->end;
    return taken;
}

span trimmed(span text) {
    while (text.at < text.end && isblank((unsigned char)*text.at)) text.at++;
    while (text.at < text.end && isblank((unsigned char)text.end[-1])) text.end--;
    return text;
}

bool is_blank_row(span line) {
    for (; line.at < line.end; line.at++)
        if (!strchr(" \t,;\"", *line.at)) return false;
    return true;
}

span take_field(span *line, char delimiter) {
    span field;
    if (delimiter == ' ') {
        field = *line = trimmed(*line);
        while (line->at < line->end && !isblank((unsigned char)*line->at)) line->at++;
        field.end = line->at;
    } else {
        field = trimmed(take_until(line, delimiter));
    }
    bool is_quoted = span_size(field) >= 2 && *field.at == '"' && field.end[-1] == '"';
    return is_quoted ? trimmed((span){field.at + 1, field.end - 1}) : field;
}

bool contains(span text, char character) {
    return memchr(text.at, character, span_size(text)) != NULL;
}

bool is_same_text(span text, span other) {
    return span_size(text) == span_size(other) && memcmp(text.at, other.at, span_size(text)) == 0;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && is_word(span_of(dot), extension);
}

bool starts_with(span text, const char *word) {
    for (; *word; word++, text.at++)
        if (text.at == text.end || tolower((unsigned char)*text.at) != (unsigned char)*word)
            return false;
    return true;
}

bool is_word(span text, const char *word) {
    return span_size(text) == strlen(word) && starts_with(text, word);
}

bool parse_real(span text, double *value) {
    char digits[64] = "", *end;
    size_t size = span_size(text);
    if (size == 0 || size >= sizeof digits) return false;
    memcpy(digits, text.at, size);
    if (strspn(digits, "0123456789+-.eE") < size) return false; /* strtod also takes hex and NaN */
    *value = strtod(digits, &end);
    return !*end && isfinite(*value);
}

bool parse_whole(span text, int64_t low, int64_t high, int64_t *value) {
    double real;
    if (!parse_real(text, &real) || real < (double)low || real > (double)high) return false;
    *value = (int64_t)real;
    return (double)*value == real;
}
