/* Legends, each put to use on every kind of map. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const maps[] = {"#.~ 1\n.T\n", "height 1\nwidth 2\nmap\n.@\n",
                                       "-1,0,2147483653\n", "P3 2 1 255 0 255 0 205 205 205"};
    span input = span_of_bytes(data, size);
    map_options options = default_map_options();
    problem why = {0};
    if (!parse_legend(input, &options.legend, &why)) {
        check_problem(&why, input);
        return 0;
    }
    for (int i = 0; i < COUNT_OF(maps); i++) {
        map level;
        read_checked(span_of(maps[i]), &options, &level);
        free_map(&level);
    }
    return 0;
}
