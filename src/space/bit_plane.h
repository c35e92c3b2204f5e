/* A bit plane has one bit for each cell or node, so that 64 of them can be handled at once. It is
 * stored in lines, which are rows unless the plane is transposed. A border of ones surrounds it, so
 * a reader may step one cell off any edge, and finds a wall there.
 *
 *                word -1    word 0      word 1           last word
 *               +--------+-----------+-----------+-----+-----------+--------+
 *     line -1   |  ones  |   ones    |   ones    | ... |   ones    |  ones  |
 *     line 0    |  ones  |  0 .. 63  | 64 .. 127 | ... | the rest  |  ones  |
 *       :       |   :    |     :     |     :     |     |     :     |   :    |
 *     last + 1  |  ones  |   ones    |   ones    | ... |   ones    |  ones  |
 *               +--------+-----------+-----------+-----+-----------+--------+
 *               |<------------------------- stride ------------------------>|
 *
 * `along` is a position in a line. The lowest bit of a word has the lowest position, and the spare
 * bits of the last word are ones. A plane that only line of sight reads can have a smaller stride,
 * in which neighbouring lines share a border of at least one bit. */
#ifndef WEND_SPACE_BIT_PLANE_H
#define WEND_SPACE_BIT_PLANE_H

#include "base/assert.h"
#include "base/compiler.h"

#include <stddef.h>
#include <string.h>

typedef struct wend_bits {
    uint64_t *words; /* word 0 of line 0 */
    ptrdiff_t stride;
} wend_bits;

static inline int wend_words_for(int bits) {
    return (bits + 63) / 64;
}

static inline uint64_t *wend_line(wend_bits plane, int line) {
    WEND_ASSERT(line >= -1);
    return plane.words + line * plane.stride;
}

static inline bool wend_bit(wend_bits plane, int along, int line) {
    WEND_ASSERT(along >= -64 && along < plane.stride * 64);
    unsigned shifted = (unsigned)(along + 64);
    return (wend_line(plane, line) - 1)[shifted / 64] >> (shifted % 64) & 1;
}

static inline void wend_set_bit(wend_bits plane, int along, int line, bool value) {
    WEND_ASSERT(line >= 0 && along >= 0 && along < plane.stride * 64);
    uint64_t *word = wend_line(plane, line) + along / 64, bit = (uint64_t)1 << (along % 64);
    *word = value ? *word | bit : *word & ~bit;
}

/* Returns the 64 bits of a line that start at `along`, which must be -1 or more. */
static inline uint64_t wend_bits_from(wend_bits plane, int along, int line) {
    WEND_ASSERT(along >= -64 && along < plane.stride * 64);
    unsigned shifted = (unsigned)(along + 64), offset = shifted % 64;
    const uint64_t *word = wend_line(plane, line) - 1 + shifted / 64;
    return word[0] >> offset | word[1] << 1 << (63 - offset);
}

enum { WEND_NEAR_BITS = 57 };

/* Returns at least WEND_NEAR_BITS bits of an array of words, starting at bit `first`. Where the
 * bytes of a word are stored from low to high, that takes one load. */
WEND_INLINE uint64_t wend_bits_near(const uint64_t *words, uint64_t first) {
#ifdef WEND_LITTLE_ENDIAN
    uint64_t bits;
    memcpy(&bits, (const unsigned char *)words + first / 8, sizeof bits);
    return bits >> first % 8;
#else
    return words[first / 64] >> first % 64 | words[first / 64 + 1] << 1 << (63 - first % 64);
#endif
}

/* Returns a mask of the bits in word `index` of a line whose positions are from `first` to `last`.
 * That range must overlap the word. */
static inline uint64_t wend_span_mask(int index, int first, int last) {
    WEND_ASSERT(first <= last && first < index * 64 + 64 && last >= index * 64);
    uint64_t mask = ~(uint64_t)0;
    if (first > index * 64) mask <<= first % 64;
    if (last < index * 64 + 63) mask &= ~(uint64_t)0 >> (63 - last % 64);
    return mask;
}

typedef struct wend_bit_run {
    int first, last;
} wend_bit_run;

/* Clears the lowest run of consecutive ones, and returns where it was. The word must not be 0. */
WEND_INLINE wend_bit_run wend_take_bit_run(uint64_t *word) {
    WEND_ASSERT(*word);
    uint64_t all = *word;
    *word = all & (all + (all & (0 - all)));
    return (wend_bit_run){wend_lowest_bit(all), wend_highest_bit(all ^ *word)};
}

#endif
