/* Scenario files. */
#include "fuzz/fuzz.h"
#include "read/scenario.h"

enum { WIDTH = 8, HEIGHT = 6 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    span input = span_of_bytes(data, size);
    scenario_list list;
    problem why = {0};
    if (!parse_scenarios(input, WIDTH, HEIGHT, &list, &why)) check_problem(&why, input);
    for (int i = 0; i < list.count; i++) {
        const scenario *item = &list.items[i];
        const wend_cell ends[] = {item->start, item->goal};
        for (int end = 0; end < 2; end++) {
            assert_in_range(ends[end].x, 0, WIDTH - 1);
            assert_in_range(ends[end].y, 0, HEIGHT - 1);
        }
        assert_true(isfinite(item->cost) && item->cost >= 0);
    }
    free_scenarios(&list);
    return 0;
}
