#include "cli/says.h"
#include "read/scenario.h"

enum { WIDTH = 8, HEIGHT = 6 };

static void refuse(const char *text, int line, const char *cause) {
    scenario_list list;
    problem why = {0};
    assert_false(parse_scenarios(span_of(text), WIDTH, HEIGHT, &list, &why));
    assert_says(why.cause, cause);
    assert_int_equal(why.line, line);
    assert_null(list.items);
}

TEST(the_way_that_scenarios_were_saved_makes_no_difference) {
    const char *const texts[] = {
        "version 1\n0\ta.map\t8\t6\t1\t2\t7\t5\t7.25\n",
        "\xEF\xBB\xBFVersion 1.0\r\n0 a.map 8 6  1 2 7 5 7.25 \r\n\r\n",
        "0\tMy Maps/a, b; c.map\t8\t6\t1\t2\t7\t5\t7.25",
        "version 1;;\n0;a.map;8;6;1;2;7;5;7,25;\n;;;\n",
        "\"version 1\"\n\"0\",\"a b.map\",\"8\",\"6\",\"1\",\"2\",\"7\",\"5\",\"7.25\"\n",
        "# by hand\n\n0 - 0 0 1.0 2.0 7.0 5.0 725e-2\n",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        scenario_list list;
        problem why = {0};
        if (!parse_scenarios(span_of(texts[i]), WIDTH, HEIGHT, &list, &why))
            fail_msg("text %d: %s", i, why.cause);
        assert_int_equal(list.count, 1);
        assert_memory_equal(list.items, (&(scenario){{1, 2}, {7, 5}, 7.25}), sizeof(scenario));
        free_scenarios(&list);
    }
}

TEST(broken_scenarios_are_refused_with_line_and_cause) {
    refuse("", 1, "empty");
    refuse("type octile\n", 1, "this is a map");
    refuse("version 1\n0 a 8 6 1 2 7 5 1\n0 a 8 6 1 2 7 5\n", 3, "there are 8");
    refuse("0 a 8 6 1 2 7 5 1 1\n", 1, "there are 10");
    refuse("0 a 8 6 1.5 2 7 5 1\n", 1, "start's x must be a whole number, not '1.5'");
    refuse("0 a 6 8 1 2 3 5 1\n", 1, "for a map of 6 by 8 cells, but the map has 8 by 6");
    refuse("0 a 8 6 -1 2 7 5 1\n", 1, "start -1,2 is outside");
    refuse("0 a 8 6 1 2 7 6 1\n", 1, "goal 7,6 is outside");
    refuse("0 a 8 6 1 2 7 5 nan\n", 1, "not 'nan'");
    refuse("0 a 8 6 1 2 7 5 -1\n", 1, "from 0 up");
    refuse("0 a 8 6 1 2 7 5 1,234\n", 1, "ambiguous");
}

TEST(optimal_allows_for_the_rounding_of_published_costs) {
    const scenario item = {.cost = 1000};
    assert_true(is_optimal(&item, 1000.0159) && is_optimal(&item, 999.9841));
    assert_false(is_optimal(&item, 1000.0161) || is_optimal(&item, 999.9839));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_way_that_scenarios_were_saved_makes_no_difference),
        cmocka_unit_test(broken_scenarios_are_refused_with_line_and_cause),
        cmocka_unit_test(optimal_allows_for_the_rounding_of_published_costs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
