/* Tile CSV, and telling formats apart. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    span input = span_of_bytes(data, size);
    map_options options = default_map_options();
    map level;
    read_checked(input, &options, &level);
    free_map(&level);

    problem why;
    assert_true(parse_legend(span_of("2-40=3,empty=2"), &options.legend, &why));
    options.format = FORMAT_CSV;
    fuzz_text_format(input, &options);
    return 0;
}
