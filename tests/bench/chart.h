/* A bar chart of speed ratios on a logarithmic axis, as SVG. */
#ifndef WEND_BENCH_CHART_H
#define WEND_BENCH_CHART_H

#include <stdbool.h>

typedef struct bar {
    const char *name; /* without characters that XML escapes */
    double ratio;
    bool is_ours;
} bar;

bool write_chart(const char *path, const bar *bars, int count, int maps);

#endif
