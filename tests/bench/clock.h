/* The benchmarks' clock: this thread's CPU time, which other programs disturb least. */
#ifndef WEND_BENCH_CLOCK_H
#define WEND_BENCH_CLOCK_H

#include <time.h>

static inline double now_us(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

#endif
