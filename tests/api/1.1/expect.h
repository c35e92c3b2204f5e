/* Each file in this folder is a program that uses one feature of Wend 1.1: all its functions,
 * fields and constants. They rely only on what the headers promise, and never on which of two
 * equally good paths is found. */
#ifndef EXPECT_H
#define EXPECT_H

#include <wend/wend.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == WEND_OK)
#define NEAR(actual, expected) EXPECT(fabs((double)(actual) - (expected)) < 0.01)

static inline void expect(bool holds, const char *condition, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    exit(EXIT_FAILURE);
}

#endif
