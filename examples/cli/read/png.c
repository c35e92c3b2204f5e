/* PNG, through stb_image. That trusts a file's sizes and ignores its checksums, so those are
 * checked here first: a damaged mask must not pass for another map. */
#include "read/formats.h"

uint32_t png_checksum(span bytes) {
    uint32_t crc = UINT32_MAX;
    for (; bytes.at < bytes.end; bytes.at++) {
        crc ^= (unsigned char)*bytes.at;
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320u : 0);
    }
    return ~crc;
}

#ifdef WEND_HAS_STB_IMAGE

#include <stdlib.h>
#include <string.h>

#define STBI_NO_STDIO
#include <stb_image.h>

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_FRAME = 12,   /* length and name before the data, checksum after */
    HEADER_SIZE = 13,   /* width, height, bits a sample, and four more bytes */
    BEST_DEFLATE = 1032 /* no compressed byte gives more bytes than this */
};

enum { GREY = 0, PALETTED = 3 };

static uint32_t big_endian(const char *bytes) {
    uint32_t value = 0;
    for (int i = 0; i < 4; i++) value = value << 8 | (unsigned char)bytes[i];
    return value;
}

/* `copy` has room for all the bytes. Empty data chunks are legal, but stb_image does arithmetic on
 * a null pointer if one comes first, so they are left out. */
static bool copy_sound_chunks(span rest, buffer *copy, problem *why) {
    memcpy(copy->data, rest.at, copy->size = SIGNATURE_SIZE);
    for (rest.at += SIGNATURE_SIZE;;) {
        if (span_size(rest) < CHUNK_FRAME || big_endian(rest.at) > span_size(rest) - CHUNK_FRAME)
            return REFUSE(why, 0, "the PNG is cut short");
        size_t size = big_endian(rest.at);
        const char *name = rest.at + 4;
        if (png_checksum((span){name, name + 4 + size}) != big_endian(name + 4 + size))
            return REFUSE(why, 0, "the PNG is damaged: a checksum is wrong");
        if (size > 0 || memcmp(name, "IDAT", 4) != 0) {
            memcpy(copy->data + copy->size, rest.at, CHUNK_FRAME + size);
            copy->size += CHUNK_FRAME + size;
        }
        if (memcmp(name, "IEND", 4) == 0) return true;
        rest.at += CHUNK_FRAME + size;
    }
}

static bool check_header(span bytes, problem *why) {
    if (span_size(bytes) < SIGNATURE_SIZE + CHUNK_FRAME + HEADER_SIZE)
        return REFUSE(why, 0, "the PNG is cut short");
    if (memcmp(bytes.at, "\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16) != 0)
        return REFUSE(why, 0, "the PNG's header is damaged: was it copied as text?");
    const char *header = bytes.at + 16;
    int64_t width = big_endian(header), height = big_endian(header + 4);
    int bits = (unsigned char)header[8], kind = (unsigned char)header[9];
    if (bits < 8 && kind != GREY && kind != PALETTED)
        return REFUSE(why, 0, "the PNG's header is damaged: its samples have too few bits");
    if (!check_map_size(width, height, 0, why)) return false;
    return width * height * bits / 8 / BEST_DEFLATE <= (int64_t)span_size(bytes) ||
           REFUSE(why, 0, "the PNG is cut short: its header promises %d by %d pixels", (int)width,
                  (int)height);
}

static bool decode_sound_png(buffer bytes, image *picture, problem *why) {
    /* Asking for RGBA is the one way to learn of a colour that stands for transparent. */
    int stored_channels;
    picture->channels = 4;
    picture->samples =
        stbi_load_16_from_memory((const stbi_uc *)bytes.data, (int)bytes.size, &picture->width,
                                 &picture->height, &stored_channels, picture->channels);
    if (picture->samples) return true;
    const char *reason = stbi_failure_reason();
    return REFUSE(why, 0, "the PNG cannot be decoded: %s", reason && *reason ? reason : "damaged");
}

bool decode_png(span bytes, image *picture, problem *why) {
    if (!check_header(bytes, why)) return false;
    buffer copy = {malloc(span_size(bytes)), 0};
    if (!copy.data) return REFUSE(why, 0, "out of memory");
    bool is_read = copy_sound_chunks(bytes, &copy, why) && decode_sound_png(copy, picture, why);
    free(copy.data);
    return is_read;
}

#else

bool decode_png(span bytes, image *picture, problem *why) {
    (void)bytes, (void)picture;
    return REFUSE(why, 0,
                  "this build cannot read PNG: install stb_image (Debian's libstb-dev) and build "
                  "again, or save the picture as PGM");
}

#endif
