#include "read/legend.h"

#include "wend/grid.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_entry_gap(char character) {
    return character == ',' || character == ';' || isspace((unsigned char)character);
}

static bool parse_terrain(span text, uint8_t *terrain) {
    int64_t cost = is_word(text, "wall") ? WEND_WALL : WEND_FLOOR;
    bool is_named = is_word(text, "wall") || is_word(text, "floor");
    if (!is_named && !parse_whole(text, 0, UINT8_MAX, &cost)) return false;
    *terrain = (uint8_t)cost;
    return true;
}

static bool parse_range(span text, legend_entry *entry) {
    bool has_two_ends = contains(text, '-');
    span first = take_until(&text, '-');
    int64_t low, high;
    if (!parse_whole(first, 0, UINT32_MAX, &low)) return false;
    if (!parse_whole(has_two_ends ? text : first, low, UINT32_MAX, &high)) return false;
    entry->low = low, entry->high = high;
    return true;
}

bool is_tile_name(span text) {
    bool has_letter = false;
    for (const char *at = text.at; at < text.end; at++) {
        if (contains(span_of(",;\t"), *at)) return false;
        has_letter |= isalpha((unsigned char)*at) || (unsigned char)*at > 127;
    }
    double number;
    return has_letter && *text.at != '#' && !parse_real(text, &number);
}

static bool parse_key(span key, legend_entry *entry) {
    *entry = (legend_entry){.character = NO_KEY, .low = NO_KEY, .high = NO_KEY, .colour = NO_KEY};
    if (span_size(key) >= sizeof entry->key) return false;
    memcpy(entry->key, key.at, span_size(key));
    if (span_size(key) == 1) entry->character = (unsigned char)*key.at;
    if (is_word(key, "space")) entry->character = ' ';
    entry->is_empty = is_word(key, "empty") || is_word(key, "-1");
    if (span_size(key) == 7 && *key.at == '#' &&
        strspn(entry->key + 1, "0123456789abcdefABCDEF") == 6)
        entry->colour = (int32_t)strtol(entry->key + 1, NULL, 16);
    entry->is_name = is_tile_name(key);
    return parse_range(key, entry) || entry->character != NO_KEY || entry->colour != NO_KEY ||
           entry->is_empty || entry->is_name;
}

/* A gap or '=' is itself a key where '=' follows it, as in ",=2", " =floor" and "==wall". */
static bool starts_with_one_character_key(span text) {
    return span_size(text) >= 3 && text.at[1] == '=' && text.at[2] != '=';
}

static bool take_entry(span *text, map_legend *legend, problem *why) {
    span key = {text->at, text->at + 1}, whole = *text;
    if (starts_with_one_character_key(*text))
        text->at += 2;
    else
        key = trimmed(take_until(text, '='));
    span value = *text = trimmed(*text);
    while (text->at < text->end && !is_entry_gap(*text->at)) text->at++;
    whole.end = value.end = text->at;
    text->at += text->at < text->end;

    uint8_t terrain;
    if (!parse_terrain(value, &terrain))
        return REFUSE(why, 0, "'%.*s' is not KEY=wall, KEY=floor or KEY=COST, from 1 to 255",
                      QUOTED(whole));
    if (is_word(key, "other")) {
        legend->has_other = true, legend->other = terrain;
        return true;
    }
    if (legend->count == MAX_LEGEND_ENTRIES)
        return REFUSE(why, 0, "there are over %d entries: use ranges", MAX_LEGEND_ENTRIES);
    if (!parse_key(key, &legend->entries[legend->count]))
        return REFUSE(why, 0,
                      "the key '%.*s' is not an ASCII character, a number, a range, a tile's name, "
                      "a #rrggbb colour, 'space', 'empty' or 'other'",
                      QUOTED(key));
    legend->entries[legend->count++].terrain = terrain;
    return true;
}

bool parse_legend(span text, map_legend *legend, problem *why) {
    while (text.at < text.end) {
        if (is_entry_gap(*text.at) && !starts_with_one_character_key(text))
            text.at++;
        else if (!take_entry(&text, legend, why))
            return false;
    }
    return true;
}

int legend_terrain(const map_legend *legend, int64_t number, int32_t colour, bool is_empty) {
    for (int i = legend->count - 1; i >= 0; i--) {
        const legend_entry *entry = &legend->entries[i];
        if ((number != NO_KEY && number >= entry->low && number <= entry->high) ||
            (colour != NO_KEY && colour == entry->colour) || (is_empty && entry->is_empty))
            return entry->terrain;
    }
    return NO_KEY;
}

int legend_terrain_of_name(const map_legend *legend, span name) {
    for (int i = legend->count - 1; i >= 0; i--) {
        const legend_entry *entry = &legend->entries[i];
        if (entry->is_name && is_same_text(span_of(entry->key), name)) return entry->terrain;
    }
    return NO_KEY;
}
