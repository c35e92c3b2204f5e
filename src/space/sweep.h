/* The broad phase of a swept disc: it finds the lines of a bit plane in which the disc may meet a
 * set bit. A disc that moves along a segment covers a capsule.
 *
 * The sweep reads as few lines as it can. Those are rows for a shallow segment, and for a steep one
 * they are columns, with x and y exchanged. In each line the capsule lies within a span of constant
 * width, which moves on by the same step from line to line. So a line costs one fixed-point
 * addition, one load and one mask.
 *
 *             . . . [ . . . ] . . . . . . .      the first line
 *             . . . . . [ . . . ] . . . . .
 *             . . . . . . . [ . # ] . . . .      a hit, for the caller to look at closely
 *             . . . . . . . . . [ . . . ] .      the last line
 */
#ifndef WEND_SPACE_SWEEP_H
#define WEND_SPACE_SWEEP_H

#include "base/pair.h"
#include "space/bit_plane.h"

enum { WEND_SWEEP_FRACTION_BITS = 32 };

/* A segment, in cells. In this form it rounds the same way in both directions. */
typedef struct wend_stroke {
    wend_pair middle, half; /* it runs from middle - half to middle + half */
} wend_stroke;

typedef struct wend_sweep {
    wend_stroke stroke; /* with x and y exchanged if it is steep */
    const wend_bits *plane;
    int left, right;            /* the columns of the bounding box */
    int line, bottom;           /* the next line to read, and the last */
    int64_t start, width, step; /* of the span in the next line, in fixed point */
} wend_sweep;

WEND_INLINE wend_stroke wend_stroke_between(wend_pair a, wend_pair b) {
    wend_pair half = wend_pair_both(0.5);
    return (wend_stroke){wend_pair_mul(wend_pair_add(a, b), half),
                         wend_pair_mul(wend_pair_sub(b, a), half)};
}

/* The capsule may reach at most one cell beyond the edges of the planes. */
WEND_INLINE wend_sweep wend_begin_sweep(const wend_bits *rows, const wend_bits *columns,
                                        wend_stroke stroke, double radius) {
    const double one = (double)((int64_t)1 << WEND_SWEEP_FRACTION_BITS);
    wend_sweep sweep = {stroke, .plane = rows};
    if (fabs(wend_pair_y(stroke.half)) > fabs(wend_pair_x(stroke.half))) {
        sweep.stroke =
            (wend_stroke){wend_pair_swapped(stroke.middle), wend_pair_swapped(stroke.half)};
        sweep.plane = columns;
    }
    wend_pair middle = sweep.stroke.middle, half = sweep.stroke.half;
    wend_pair extent = wend_pair_add(wend_pair_abs(half), wend_pair_both(radius));
    wend_pair low = wend_pair_sub(middle, extent), high = wend_pair_add(middle, extent);
    sweep.left = (int)wend_pair_x(low), sweep.right = (int)wend_pair_x(high);
    sweep.line = (int)wend_pair_y(low), sweep.bottom = (int)wend_pair_y(high);
    if (fabs(wend_pair_y(half)) < 0.5) { /* then the bounding box is a good span */
        sweep.start = (int64_t)sweep.left << WEND_SWEEP_FRACTION_BITS;
        sweep.width = (int64_t)(sweep.right - sweep.left) << WEND_SWEEP_FRACTION_BITS;
        return sweep;
    }
    /* The span is centred on the point where the extended segment crosses the middle of the line.
     * For a slope s of 1 or more, s + 0.4143 is just above sqrt(s * s + 1). The small extra width
     * covers the rounding of the steps, over the longest possible sweep. */
    double step = wend_pair_x(half) * one / wend_pair_y(half);
    double half_width = fabs(step) * (radius + 0.5) + (radius * 0.4143 + 1.0 / 16384) * one;
    sweep.start = (int64_t)(wend_pair_x(middle) * one +
                            step * (sweep.line + 0.5 - wend_pair_y(middle)) - half_width);
    sweep.width = (int64_t)(2 * half_width);
    sweep.step = (int64_t)step;
    return sweep;
}

/* Up to 64 bits of one line, of which the lowest is the cell at `x`. */
typedef struct wend_hits {
    uint64_t bits;
    int x, line;
} wend_hits;

/* The slow way to find hits, for a span that is too wide for one load. `hits` holds the last
 * ones. */
static inline bool wend_next_wide_hits(wend_sweep *sweep, wend_hits *hits) {
    const int64_t one = (int64_t)1 << WEND_SWEEP_FRACTION_BITS;
    for (; sweep->line <= sweep->bottom; sweep->line++, sweep->start += sweep->step) {
        int last = wend_min((int)((sweep->start + sweep->width) / one), sweep->right);
        int x = hits->line == sweep->line ? hits->x + 64
                                          : wend_max((int)(sweep->start / one), sweep->left);
        for (; x <= last; x += 64) {
            uint64_t bits = wend_bits_from(*sweep->plane, x, sweep->line);
            *hits =
                (wend_hits){bits & ~(uint64_t)0 >> wend_max(63 - (last - x), 0), x, sweep->line};
            if (hits->bits) return true;
        }
    }
    return false;
}

#define WEND_NO_HITS ((wend_hits){.line = -1})

/* Finds the next set bits in a span, or returns false if there are none. `hits` must start as
 * WEND_NO_HITS. This is the inner loop of shaping. */
WEND_INLINE bool wend_next_hits(wend_sweep *sweep, wend_hits *hits) {
    if (WEND_UNLIKELY(sweep->width >= (int64_t)(WEND_NEAR_BITS - 1) << WEND_SWEEP_FRACTION_BITS))
        return wend_next_wide_hits(sweep, hits);
    /* Positions count from the border word here, so they are never negative. */
    const int64_t border = (int64_t)64 << WEND_SWEEP_FRACTION_BITS;
    const uint64_t *words = wend_line(*sweep->plane, sweep->line) - 1;
    uint64_t start = (uint64_t)(sweep->start + border);
    /* A span covers one of two numbers of cells. The larger is enough to rule most lines out. */
    uint64_t mask = ((uint64_t)4 << (sweep->width >> WEND_SWEEP_FRACTION_BITS)) - 1;
    for (int line = sweep->line; line <= sweep->bottom; line++, words += sweep->plane->stride) {
        uint64_t first = start >> WEND_SWEEP_FRACTION_BITS, end = start + (uint64_t)sweep->width;
        WEND_ASSERT(end >> WEND_SWEEP_FRACTION_BITS < (uint64_t)(sweep->plane->stride + 2) * 64);
        uint64_t bits = wend_bits_near(words, first);
        start += (uint64_t)sweep->step;
        if (!(bits & mask)) continue;
        bits &= ((uint64_t)2 << ((end >> WEND_SWEEP_FRACTION_BITS) - first)) - 1;
        if (!bits) continue;
        *hits = (wend_hits){bits, (int)first - 64, line};
        sweep->line = line + 1;
        sweep->start = (int64_t)start - border;
        return true;
    }
    return false;
}

#endif
