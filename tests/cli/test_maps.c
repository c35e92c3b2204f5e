/* Text maps, tile CSV and legends, as the programs read them. */
#include "cli/reading.h"

static void expect(const char *text, const char *legend, const char *rows) {
    map_options options = with_legend(legend);
    expect_map(span_of(text), &options, rows);
}

static void refuse(const char *text, const char *legend, int line, const char *cause) {
    map_options options = with_legend(legend);
    expect_refusal(span_of(text), &options, line, cause);
}

static bool warns(const char *text, const char *legend) {
    map_options options = with_legend(legend);
    map level;
    problem why;
    assert_true(parse_map(span_of(text), "layer.csv", &options, &level, &why));
    bool has_warning = level.warning != NULL;
    free_map(&level);
    return has_warning;
}

TEST(in_ldtk_zero_is_empty) {
    expect("1,0,2,\n0,0,1\n", "", "#.#/..#");
}

TEST(in_tiled_minus_one_is_empty_and_zero_is_a_tile) {
    expect("0,-1,7\n-1,-1,0\n", "", "#.#/..#");
}

TEST(a_flipped_tile_is_the_same_tile) {
    expect("-1,5,-2147483643,1073741829,3758096389,-2147483648", "5=3,0=4", ".33334");
    expect("0,2147483653,\n5,0", "5=3", ".3/3.");
}

TEST(the_way_that_csv_was_saved_makes_no_difference) {
    const char *const texts[] = {
        "\357\273\2771,0\r\n0,12\r\n",
        "1,0\n \n\n0,12",
        "1;0\n0;12",
        "1\t0\r0\t12\r",
        "1 0\n0  12\n",
        "1,\t0\r\r\n0,\t12\r\r\n",
        "\n 1 , 0 \n 0 , 12 \n\n \n",
        "\"1\",\"0\"\n\"0\",\"12\"\n",
        "sep=;\n1;0;;\n0;12;;\n;;;\n",
        "1.0,0.0\n0.0,1.2e+01\n\x1A",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) expect(texts[i], "12=2", "#./.2");
}

TEST(utf_16_is_read_in_either_order) {
    map_options options = default_map_options();
    expect_map(BYTES("\xFF\xFE#\0.\0\r\0\n\0.\0#\0"), &options, "#./.#");
    expect_map(BYTES("\xFE\xFF\0001\0,\0000"), &options, "#.");
    expect_refusal(BYTES("..\n.\0.\n"), &options, 2, "not text");
}

TEST(digits_without_separators_are_costs_unless_the_name_or_format_says_csv) {
    expect("12\n21", "", ".2/2.");
    map_options options = default_map_options();
    map level;
    problem why;
    assert_true(parse_map(span_of("12\n0"), "layer.CSV", &options, &level, &why));
    assert_rows(level.grid, "#/.");
    free_map(&level);
    options.format = FORMAT_CSV;
    expect_map(span_of("12\n0"), &options, "#/.");
    options = with_legend(",=3");
    options.format = FORMAT_TEXT;
    expect_map(span_of("1,2"), &options, ".32");
}

TEST(broken_csv_is_refused_with_line_and_cause) {
    refuse("1,0\n0,1,1\n", "", 2, "has 3 tiles, but the first has 2");
    refuse("\n1,,0\n", "", 2, "column 2 is blank");
    refuse("1,0\n\n,\n1,0\n", "", 3, "only blank fields");
    refuse("", "12=wall", 1, "no tiles");
    refuse("1,0\n1;0\n", "", 2, "'1;0' in column 1");
    refuse("1,0.5\n", "", 1, "'0.5' in column 2");
    refuse("1,4294967296\n", "", 1, "not a tile number");
    refuse("1,-2.14748E+09\n", "", 1, "lost digits");
    refuse("x,y\n1,0\n", "", 1, "header row");
    refuse("{\"layers\": []}", "", 1, "JSON");
    refuse("version 1\n", "", 1, "scenario");
}

TEST(csv_past_the_limits_is_refused) {
    static char row[2 * WEND_MAX_SIDE + 3];
    for (size_t i = 0; i + 1 < sizeof row; i++) row[i] = "0,"[i % 2];
    refuse(row, "", 1, "too large");
}

TEST(a_legend_names_characters_tiles_and_ranges_and_the_last_entry_wins) {
    expect("~T.x\n,= 1", "~=5; T = wall x=FLOOR,,=2,==3,space=4,1=9", "5#../2349");
    expect("01\n10", "0=floor,1=wall", ".#/#.");
    expect("357", "3-5=wall", "##7");
    expect("# #", " =floor", "#.#");
    expect("0,1,10,15,20", "10-19=3,15=4,empty=wall,1=floor", "#.34#");
}

TEST(other_stands_for_walls_and_unknowns_that_are_not_listed) {
    expect("#x.3T", "other=2,#=wall", "#2.32");
    expect("0,1,2", "other=floor,2=wall", "..#");
}

TEST(invert_swaps_wall_and_floor_where_the_legend_is_silent) {
    map_options options = with_legend("3=wall");
    options.invert = true;
    expect_map(span_of("#.23"), &options, ".#2#");
    expect_map(span_of("0,1,3"), &options, "#.#");
}

TEST(a_legend_for_another_kind_of_map_is_refused) {
    refuse("..", "12=wall", 0, "'12' is no character");
    refuse("..", "mud=3", 0, "'mud' is no character");
    refuse("..", "\xC3\xA9=1", 0, "is no character");
    refuse("1,0", "#=wall", 0, "'#' is no tile number");
}

TEST(a_broken_legend_is_refused) {
    const char *const texts[] = {
        "x",         "x=",    "x=256",
        "x=lava",    "a;b=1", "9-3=wall",
        "3-=2",      "=",     "#12=3x",
        "#00ff0g=1", "+-=1",  "0000000000000000000000000000000000000000000000000000000000000001=1"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        map_legend legend = {0};
        problem why = {0};
        if (parse_legend(span_of(texts[i]), &legend, &why)) fail_msg("'%s' passed", texts[i]);
        assert_says(why.cause, " is not ");
    }
    map_legend full = {.count = MAX_LEGEND_ENTRIES};
    problem why;
    assert_false(parse_legend(span_of("x=1"), &full, &why));
}

TEST(a_legend_takes_the_names_that_tiled_writes_in_place_of_numbers) {
    expect("grass,deep water,-1\n3,grass,for\xC3\xAAt\n", "grass=floor,deep water=5,for\xC3\xAAt=2",
           ".5./#.2");
    expect("mud;Mud\r\n\"mud\";2x2\r\n", "mud=2,Mud=3,mud=4,2x2=wall", "43/4#");
    expect("7,0,w\n", "w=2", "##2"); /* a name shows that it is Tiled, where 0 is a tile */
    expect("-1,rock,sand\n", "sand=2,other=wall", ".#2");
}

TEST(a_name_that_the_legend_lacks_and_a_header_row_are_refused) {
    refuse("-1,mud\n-1,Mud\n", "mud=3", 2,
           "'Mud' in column 2 is not a tile number: if it is a tile's name");
    refuse("-1,#N/A\n", "other=wall", 1, "not a tile number or name");
    refuse("\nx,y\n1,0\n", "other=wall", 2, "header row");
    map_options options = with_legend("other=3");
    options.format = FORMAT_CSV;
    expect_map(span_of("rock,rock\nrock,-1\n"), &options, "33/3.");
}

TEST(a_zero_gets_a_warning_only_if_nothing_says_whether_it_is_a_tile) {
    assert_true(warns("0,1\n2,0\n", ""));
    assert_true(warns("0,1\n2,0\n", "1=floor,empty=wall"));
    assert_false(warns("0,1\n2,0\n", "0-1=floor"));
    assert_false(warns("0,1,\n2,0\n", ""));
    assert_false(warns("0,1\n2,-1\n", ""));
    assert_false(warns("0,1\n2,mud\n", "mud=3"));
    assert_false(warns("3,1\n2,3\n", ""));
}

TEST(yaml_and_obj_are_named_for_what_they_are) {
    refuse("image: map.pgm\nresolution: 0.05\norigin: [-10.0, -10.0, 0.0]\n", "", 0, "is YAML");
    refuse("\357\273\277# A map\r\n---\r\nimage: a.png\r\norigin:\r\n  - 1\r\n", "", 0, "is YAML");
    refuse("# Blender\nmtllib a.mtl\no Plane\nv -1.0 0 1e2\nf 1 1 1\n", "", 0, "Wavefront OBJ");
    refuse("Level: 1\n#.#\n#.#\n", "", 1, "header row");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_ldtk_zero_is_empty),
        cmocka_unit_test(in_tiled_minus_one_is_empty_and_zero_is_a_tile),
        cmocka_unit_test(a_flipped_tile_is_the_same_tile),
        cmocka_unit_test(the_way_that_csv_was_saved_makes_no_difference),
        cmocka_unit_test(utf_16_is_read_in_either_order),
        cmocka_unit_test(digits_without_separators_are_costs_unless_the_name_or_format_says_csv),
        cmocka_unit_test(broken_csv_is_refused_with_line_and_cause),
        cmocka_unit_test(csv_past_the_limits_is_refused),
        cmocka_unit_test(a_legend_names_characters_tiles_and_ranges_and_the_last_entry_wins),
        cmocka_unit_test(other_stands_for_walls_and_unknowns_that_are_not_listed),
        cmocka_unit_test(invert_swaps_wall_and_floor_where_the_legend_is_silent),
        cmocka_unit_test(a_legend_for_another_kind_of_map_is_refused),
        cmocka_unit_test(a_broken_legend_is_refused),
        cmocka_unit_test(a_legend_takes_the_names_that_tiled_writes_in_place_of_numbers),
        cmocka_unit_test(a_name_that_the_legend_lacks_and_a_header_row_are_refused),
        cmocka_unit_test(a_zero_gets_a_warning_only_if_nothing_says_whether_it_is_a_tile),
        cmocka_unit_test(yaml_and_obj_are_named_for_what_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
