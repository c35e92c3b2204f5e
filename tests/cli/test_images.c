/* Masks and height maps, from PGM and PNG. */
#include "cli/reading.h"

#ifdef WEND_HAS_PNG
#include <zlib.h>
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
    expect_refusal(BYTES("P2\r2 1\r9\r1\r10\r"), &options, 5, "not '10'");
    expect_refusal(BYTES("P2\r\n2 1\r\r\n9\r\n1\r\n10\r\n"), &options, 5, "not '10'");
    expect_refusal(BYTES("P2\n1 1\n9\n1\n2\n"), &options, 5, "more pixels");
    expect_refusal(BYTES("P1\n1 1\n1\n"), &options, 1, "PBM");
    expect_refusal(BYTES("\xFF\xD8\xFF\xE0"), &options, 1, "JPEG");
    expect_refusal(BYTES("BM\x36\1\0\0"), &options, 1, "no PNG or PGM");
    options = with_legend("256=wall");
    expect_refusal(BYTES("P2 1 1 9 1"), &options, 0, "'256' is no grey");
    options.format = FORMAT_IMAGE;
    expect_refusal(BYTES("..."), &options, 0, "not a PNG or PGM");
}

#ifdef WEND_HAS_PNG

enum { GREY = 0, RGB = 2, INDEXED = 3, GREY_ALPHA = 4, RGBA = 6 }; /* PNG's colour types */

enum { CHUNK_FRAME = 12 }; /* length and name before the data, checksum after */

typedef struct png_recipe {
    int type, bits;
    span rows; /* each starts with its filter, which is 0 for none */
    span palette, transparency;
    bool is_interlaced;
    int comments;           /* the number of text chunks before the pixels */
    uint32_t width, height; /* 3 by 1 unless given */
} png_recipe;

typedef struct png_file {
    char bytes[1 << 15];
    size_t size;
} png_file;

static void put_number(char *at, uint32_t value) {
    for (int i = 0; i < 4; i++) at[i] = (char)(value >> (24 - 8 * i));
}

static void add_chunk(png_file *file, const char *name, span data) {
    char *at = file->bytes + file->size;
    uint32_t size = (uint32_t)span_size(data);
    file->size += CHUNK_FRAME + size;
    assert_true(file->size <= sizeof file->bytes);
    put_number(at, size);
    memcpy(at + 4, name, 4);
    memcpy(at + 8, data.at, size);
    put_number(at + 8 + size, (uint32_t)crc32(0, (const Bytef *)at + 4, 4 + size));
}

/* Written by hand, because an encoder would refuse to write the broken files. The pixels follow an
 * empty data chunk, which is valid but rare. */
static png_file png_of(png_recipe recipe) {
    png_file file = {"\x89PNG\r\n\x1A\n", 8};
    char header[13] = {
        [8] = (char)recipe.bits, (char)recipe.type, 0, 0, (char)recipe.is_interlaced};
    put_number(header, recipe.width ? recipe.width : 3);
    put_number(header + 4, recipe.height ? recipe.height : 1);
    add_chunk(&file, "IHDR", (span){header, header + sizeof header});
    if (recipe.palette.at) add_chunk(&file, "PLTE", recipe.palette);
    if (recipe.transparency.at) add_chunk(&file, "tRNS", recipe.transparency);
    for (int i = 0; i < recipe.comments; i++) add_chunk(&file, "tEXt", BYTES("a\0b"));
    char packed[128];
    uLongf size = sizeof packed;
    assert_int_equal(
        compress((Bytef *)packed, &size, (const Bytef *)recipe.rows.at, span_size(recipe.rows)),
        Z_OK);
    add_chunk(&file, "IDAT", BYTES(""));
    add_chunk(&file, "IDAT", (span){packed, packed + size});
    add_chunk(&file, "IEND", BYTES(""));
    return file;
}

#define PNG(...) png_of((png_recipe){.type = __VA_ARGS__})
#define BLACK_WHITE_BLUE BYTES("\0\0\0\xFF\xFF\xFF\0\0\xFF")

static span span_of_png(const png_file *file) {
    return (span){file->bytes, file->bytes + file->size};
}

static void expect_png(png_file file, const char *legend, const char *rows) {
    map_options options = with_legend(legend);
    expect_map(span_of_png(&file), &options, rows);
}

static void expect_png_refusal(png_file file, const char *cause) {
    map_options options = default_map_options();
    expect_refusal(span_of_png(&file), &options, 0, cause);
}

TEST(png_is_read_in_grey_and_colour_at_every_depth) {
    expect_png(PNG(GREY, 1, BYTES("\0\x20")), "", "##.");
    expect_png(PNG(GREY, 2, BYTES("\0\x18")), "85=5", "#5.");
    expect_png(PNG(GREY, 4, BYTES("\0\x07\x80")), "119=5", "#5.");
    expect_png(PNG(GREY, 8, BYTES("\0\0\x7F\x80")), "", "##.");
    expect_png(PNG(GREY, 16, BYTES("\0\0\xFF\x7F\xFF\x80\0")), "", "##.");
    expect_png(PNG(RGB, 8, BYTES("\0\0\0\0\0\0\xFF\xFF\xFF\xFF")), "#0000ff=5", "#5.");
    expect_png(PNG(INDEXED, 2, BYTES("\0\x24"), BLACK_WHITE_BLUE), "#0000ff=5", "#5.");
    expect_png(PNG(INDEXED, 8, BYTES("\0\0\2\1"), BLACK_WHITE_BLUE), "#0000ff=5", "#5.");
}

TEST(what_is_transparent_in_a_png_is_floor) {
    expect_png(PNG(GREY_ALPHA, 8, BYTES("\0\0\xFF\0\0\xFF\xFF")), "", "#..");
    expect_png(PNG(RGBA, 8, BYTES("\0\0\0\0\xFF\0\0\0\0\xFF\xFF\xFF\xFF")), "empty=2", "#2.");
    expect_png(PNG(GREY, 8, BYTES("\0\0\7\xFF"), .transparency = BYTES("\0\7")), "empty=2", "#2.");
    expect_png(PNG(GREY, 8, BYTES("\0\0\7\xFF"), .transparency = BYTES("\xFF\7")), "", "#..");
    expect_png(PNG(INDEXED, 4, BYTES("\0\x20\x10"), BLACK_WHITE_BLUE, BYTES("\0")), "empty=2",
               "#2.");
}

/* The passes hold the pixels at 0,0, at 2,0, at 1,0, and then the second row. */
TEST(an_interlaced_png_is_put_back_in_order) {
    expect_png(PNG(INDEXED, 2, BYTES("\0\0\0\x40\0\x80\0\x90"), BLACK_WHITE_BLUE,
                   .is_interlaced = true, .height = 2),
               "#0000ff=5", "#5./5.#");
}

TEST(a_palette_index_out_of_range_is_refused_but_a_row_may_be_padded_with_one) {
    expect_png_refusal(PNG(INDEXED, 8, BYTES("\0\0\1\2\0\0\1\3"), BLACK_WHITE_BLUE, .height = 2),
                       "pixel 2,1 has palette index 3, but the palette ends at 2");
    expect_png_refusal(PNG(INDEXED, 2, BYTES("\0\x30"), BLACK_WHITE_BLUE), "pixel 1,0");
    expect_png_refusal(PNG(INDEXED, 8, BYTES("\0\0\0\0")), "cannot be decoded");
    expect_png(PNG(INDEXED, 2, BYTES("\0\x07"), BLACK_WHITE_BLUE), "", "##.");
}

TEST(any_number_of_other_chunks_leave_the_map_as_it_is) {
    png_file file = PNG(GREY, 8, BYTES("\0\0\x7F\x80"), .comments = 1500);
    expect_png(file, "", "##.");
    file = PNG(GREY, 8, BYTES("\0\0\x7F\x80"));
    file.size -= CHUNK_FRAME; /* the end marker */
    for (int i = 0; i < 1500; i++) add_chunk(&file, "tEXt", BYTES("a\0b"));
    add_chunk(&file, "IDAT", BYTES(""));
    add_chunk(&file, "IEND", BYTES(""));
    expect_png(file, "", "##.");
}

TEST(a_palette_may_have_more_colours_than_the_pixels_can_name) {
    expect_png(PNG(INDEXED, 1, BYTES("\0\x20"), BLACK_WHITE_BLUE), "", "##.");
}

TEST(faulty_transparency_is_refused_and_not_dropped) {
    expect_png_refusal(PNG(GREY, 8, BYTES("\0\0\7\xFF"), .transparency = BYTES("\7")), "tRNS");
    expect_png(PNG(INDEXED, 2, BYTES("\0\x04"), BLACK_WHITE_BLUE, BYTES("")), "", "##.");
    png_file file = PNG(GREY, 8, BYTES("\0\0\7\xFF"));
    file.size -= CHUNK_FRAME; /* the end marker */
    add_chunk(&file, "tRNS", BYTES("\0\7"));
    add_chunk(&file, "IEND", BYTES(""));
    expect_png_refusal(file, "tRNS");
}

TEST(a_png_with_any_byte_changed_or_missing_is_refused) {
    png_file file = PNG(GREY, 8, BYTES("\0\0\x7F\x80"), .transparency = BYTES("\0\0"));
    map_options options = default_map_options();
    for (size_t i = 4; i < file.size; i++) {
        expect_refusal((span){file.bytes, file.bytes + i}, &options, 0, "cut short");
        map level;
        problem why;
        file.bytes[i] ^= 1;
        assert_false(parse_map(span_of_png(&file), "", &options, &level, &why));
        file.bytes[i] ^= 1;
    }
}

TEST(a_png_that_promises_a_huge_map_is_refused_unread) {
    expect_png_refusal(PNG(GREY, 8, BYTES("\0"), .width = 8195, .height = 8193),
                       "promises 8195 by 8193");
    expect_png_refusal(PNG(GREY, 8, BYTES("\0"), .width = INT32_MAX, .height = INT32_MAX),
                       "too large");
}

#else

TEST(without_libpng_a_png_is_refused_with_advice) {
    map_options options = default_map_options();
    expect_refusal(BYTES("\x89PNG"), &options, 0, "install libpng");
}

#endif

TEST(a_raw_pgm_may_have_comments_after_its_maximum) {
    const span files[] = {BYTES("P5 3 1 255# by hand\n\0\xFF\0"),
                          BYTES("P5 3 1 255# by the standard\n\n\0\xFF\0"),
                          BYTES("P5 3 1 255 # after a space\r\n\0\xFF\0"),
                          BYTES("P5 3 1 255\n# one\n# two\n\n\xFF\0\n"),
                          BYTES("P5 3 1 255#\n#\xFF\n"),
                          BYTES("P5 3 1 255\n#\xFF\n"), /* three pixels, and no comment */
                          BYTES("P5 3 1 65535 # deep\n\0\0\xFF\xFF\0\0")};
    map_options options = default_map_options();
    for (int i = 0; i < COUNT_OF(files); i++) expect_map(files[i], &options, "#.#");
    expect_refusal(BYTES("P5 3 1 255# short\n\0\0"), &options, 1, "cut short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dark_pixels_are_wall_in_every_kind_of_pgm),
        cmocka_unit_test(threshold_invert_and_legend_choose_the_walls),
        cmocka_unit_test(a_height_map_blocks_ledges_and_keeps_its_heights),
        cmocka_unit_test(a_broken_pgm_is_refused_with_line_and_cause),
#ifdef WEND_HAS_PNG
        cmocka_unit_test(png_is_read_in_grey_and_colour_at_every_depth),
        cmocka_unit_test(what_is_transparent_in_a_png_is_floor),
        cmocka_unit_test(an_interlaced_png_is_put_back_in_order),
        cmocka_unit_test(a_palette_index_out_of_range_is_refused_but_a_row_may_be_padded_with_one),
        cmocka_unit_test(any_number_of_other_chunks_leave_the_map_as_it_is),
        cmocka_unit_test(a_palette_may_have_more_colours_than_the_pixels_can_name),
        cmocka_unit_test(faulty_transparency_is_refused_and_not_dropped),
        cmocka_unit_test(a_png_with_any_byte_changed_or_missing_is_refused),
        cmocka_unit_test(a_png_that_promises_a_huge_map_is_refused_unread),
#else
        cmocka_unit_test(without_libpng_a_png_is_refused_with_advice),
#endif
        cmocka_unit_test(a_raw_pgm_may_have_comments_after_its_maximum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
