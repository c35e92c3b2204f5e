/* Masks and height maps, from PGM and PNG. */
#include "cli/reading.h"

#ifdef WEND_HAS_STB_IMAGE
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
#endif

TEST(dark_pixels_are_wall_in_every_kind_of_pgm) {
    const span files[] = {
        BYTES("P5\n# made by a test\n3 1\n255\n\0\x7F\x80"),
        BYTES("P5\r\n3 1\r\n255\r\n\n\x7F\x80"),
        BYTES("P5 3 1 255\r\n\x7F\x80"),
        BYTES("P5 3 1 1 \0\0\1\n"),
        BYTES("P5 3 1 65535 \x00\xFF\x7F\x00\xFF\x00"),
        BYTES("\xEF\xBB\xBFP2\n3 1 # size\n15\n0 7\n8"),
        BYTES("P6 3 1 255 \0\0\xFF\xFF\0\0\0\xFF\0"),
        BYTES("P3 3 1 9 0 0 0 4 4 4 9 9 9\n"),
    };
    map_options options = default_map_options();
    for (int i = 0; i < COUNT_OF(files); i++) expect_map(files[i], &options, "##.");
}

TEST(threshold_invert_and_legend_choose_the_walls) {
    span greys = span_of("P2 4 1 255 0 100 205 254");
    map_options options = default_map_options();
    options.threshold = 206;
    expect_map(greys, &options, "###.");
    options.invert = true;
    expect_map(greys, &options, "...#");
    options = with_legend("205=wall,90-110=4");
    expect_map(greys, &options, "#4#.");
    options = with_legend("#00FF00=3");
    expect_map(span_of("P3 2 1 255 0 255 0 0 254 0"), &options, "3.");
}

TEST(a_height_map_blocks_ledges_and_keeps_its_heights) {
    span hill = span_of("P2 6 1 10 0 1 2 2 5 5");
    map_options options = with_legend("0=wall");
    options.white_height = 10;
    expect_map(hill, &options, "#...#.");
    options.max_step = 3;
    expect_map(hill, &options, "#.....");
    options.max_step = 0, options.invert = true;
    expect_map(hill, &options, "#..#..");

    map level;
    problem why;
    float height = 0;
    assert_true(parse_map(hill, "", &options, &level, &why));
    assert_ok(wend_grid_height_at(level.grid, &level.heights, (wend_vec2){2, 0.5f}, &height));
    assert_near(height, 8.5, 1e-3);
    free_map(&level);
    expect_refusal(span_of("..."), &options, 0, "needs a PNG or PGM");
}

TEST(a_broken_pgm_is_refused_with_line_and_cause) {
    map_options options = default_map_options();
    expect_refusal(BYTES("P5\n2 2\n255\n\1\2\3"), &options, 3, "cut short");
    expect_refusal(BYTES("P5\n30000 8000\n255\n"), &options, 3, "cut short");
    expect_refusal(BYTES("P5\n99999 99999\n255\n"), &options, 2, "too large");
    expect_refusal(BYTES("P5\n2 0\n"), &options, 2, "the height must be");
    expect_refusal(BYTES("P5\n2\n"), &options, 2, "ends before the height");
    expect_refusal(BYTES("P5 1 1 9 \xFF"), &options, 1, "over the header's maximum");
    expect_refusal(BYTES("P2\n2 1\n9\n1\n10\n"), &options, 5, "from 0 to 9, not '10'");
    expect_refusal(BYTES("P2\n1 1\n9\n1\n2\n"), &options, 5, "more pixels");
    expect_refusal(BYTES("P1\n1 1\n1\n"), &options, 1, "PBM");
    expect_refusal(BYTES("\xFF\xD8\xFF\xE0"), &options, 1, "JPEG");
    expect_refusal(BYTES("BM\x36\1\0\0"), &options, 1, "no PNG or PGM");
    options = with_legend("256=wall");
    expect_refusal(BYTES("P2 1 1 9 1"), &options, 0, "'256' is no grey");
    options.format = FORMAT_IMAGE;
    expect_refusal(BYTES("..."), &options, 0, "not a PNG or PGM");
}

#ifdef WEND_HAS_STB_IMAGE

/* One row of three pixels. */
static buffer png_of(int channels, const char *pixels) {
    int size = 0;
    unsigned char *bytes =
        stbi_write_png_to_mem((const unsigned char *)pixels, 0, 3, 1, channels, &size);
    return (buffer){(char *)bytes, (size_t)size};
}

static void expect_png(int channels, const char *pixels, const char *legend, const char *rows) {
    buffer file = png_of(channels, pixels);
    map_options options = with_legend(legend);
    expect_map(buffer_span(file), &options, rows);
    free(file.data);
}

TEST(png_is_read_in_grey_and_colour_and_what_is_transparent_is_floor) {
    expect_png(1, "\0\x7F\x80", "", "##.");
    expect_png(2, "\0\xFF\0\0\xFF\xFF", "", "#..");
    expect_png(3, "\0\0\0\0\0\xFF\xFF\xFF\xFF", "#0000ff=5", "#5.");
    expect_png(4, "\0\0\0\xFF\0\0\0\0\xFF\xFF\xFF\xFF", "empty=2", "#2.");
}

TEST(a_png_with_any_byte_changed_or_missing_is_refused) {
    buffer file = png_of(1, "\0\x7F\x80");
    map_options options = default_map_options();
    for (size_t i = 4; i < file.size; i++) {
        expect_refusal((span){file.data, file.data + i}, &options, 0, "cut short");
        map level;
        problem why;
        file.data[i] ^= 1;
        assert_false(parse_map(buffer_span(file), "", &options, &level, &why));
        file.data[i] ^= 1;
    }
    free(file.data);
}

TEST(a_png_that_promises_a_huge_map_is_refused_unread) {
    enum { WIDTH_AT = 16, HEIGHT_AT = 20 };
    buffer file = png_of(1, "\0\0\0");
    map_options options = default_map_options();
    file.data[WIDTH_AT + 2] = file.data[HEIGHT_AT + 2] = 0x20;
    expect_refusal(buffer_span(file), &options, 0, "promises 8195 by 8193");
    file.data[WIDTH_AT] = file.data[HEIGHT_AT] = (char)0xFF;
    expect_refusal(buffer_span(file), &options, 0, "too large");
    free(file.data);
}

#else

TEST(without_stb_image_a_png_is_refused_with_advice) {
    map_options options = default_map_options();
    expect_refusal(BYTES("\x89PNG"), &options, 0, "install stb_image");
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dark_pixels_are_wall_in_every_kind_of_pgm),
        cmocka_unit_test(threshold_invert_and_legend_choose_the_walls),
        cmocka_unit_test(a_height_map_blocks_ledges_and_keeps_its_heights),
        cmocka_unit_test(a_broken_pgm_is_refused_with_line_and_cause),
#ifdef WEND_HAS_STB_IMAGE
        cmocka_unit_test(png_is_read_in_grey_and_colour_and_what_is_transparent_is_floor),
        cmocka_unit_test(a_png_with_any_byte_changed_or_missing_is_refused),
        cmocka_unit_test(a_png_that_promises_a_huge_map_is_refused_unread),
#else
        cmocka_unit_test(without_stb_image_a_png_is_refused_with_advice),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
