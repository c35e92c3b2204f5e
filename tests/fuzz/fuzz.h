/* What the fuzz targets share. A failed assertion ends the process, which libFuzzer reports. */
#ifndef WEND_TESTS_FUZZ_H
#define WEND_TESTS_FUZZ_H

#include "read/map.h"
#include "support/testing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline span span_of_bytes(const uint8_t *data, size_t size) {
    return (span){(const char *)data, (const char *)data + size};
}

/* The next byte as a number below `count`, or 0 once there are no more. */
static inline int take_choice(span *input, int count) {
    return input->at < input->end ? (unsigned char)*input->at++ % count : 0;
}

/* A refusal has a cause, and a line that the input can have. */
void check_problem(const problem *why, span input);

/* Reads a map or checks its refusal. The caller frees `level` either way. */
bool read_checked(span input, const map_options *options, map *level);

/* Reads a text format, and checks that a byte-order mark and CR LF do not change the result. */
void fuzz_text_format(span input, const map_options *options);

#endif
