/* Seeded random numbers (SplitMix64) that are the same everywhere. Draw one a statement: C leaves
 * the order of a call's arguments open. */
#ifndef WEND_TESTS_RANDOM_H
#define WEND_TESTS_RANDOM_H

#include <stdint.h>
#include <stdlib.h>

typedef struct rng {
    uint64_t state;
} rng;

static inline uint64_t random_bits(rng *r) {
    uint64_t z = r->state += 0x9E3779B97F4A7C15u;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return z ^ (z >> 31);
}

/* From `low` to `high`, both included. */
static inline int random_int(rng *r, int low, int high) {
    uint64_t choices = (uint64_t)high - (uint64_t)low + 1;
    if (high < low || choices == 0) abort();
    return low + (int)(random_bits(r) % choices);
}

static inline double random_real(rng *r, double low, double high) {
    return low + (high - low) * ((double)(random_bits(r) >> 11) / 9007199254740992.0);
}

#endif
