/* Legends as they are typed: "~=5,T=wall" for text, "0=floor,10-19=3,mud=4" for tiles,
 * "205=wall" or "#00ff00=4" for pictures. What a key means depends on the map, so each keeps all
 * its readings. */
#ifndef WEND_READ_LEGEND_H
#define WEND_READ_LEGEND_H

#include "read/input.h"

enum { MAX_LEGEND_ENTRIES = 256, NO_KEY = -1 };

typedef struct legend_entry {
    char key[64];      /* as typed */
    int character;     /* or NO_KEY */
    int64_t low, high; /* tile numbers or greys, or NO_KEY */
    int32_t colour;    /* 0xRRGGBB, or NO_KEY */
    bool is_empty;     /* no tile, or a transparent pixel */
    bool is_name;      /* it could be a tile's name */
    uint8_t terrain;
} legend_entry;

/* All zero is a legend that lists nothing. */
typedef struct map_legend {
    legend_entry entries[MAX_LEGEND_ENTRIES];
    int count;
    bool has_other;
    uint8_t other; /* for what is not listed, and is wall or unknown by default */
} map_legend;

/* Adds the entries of `text` to a legend. */
bool parse_legend(span text, map_legend *legend, problem *why);

/* The terrain of the last entry that matches, or NO_KEY. `number` and `colour` may be NO_KEY. */
int legend_terrain(const map_legend *legend, int64_t number, int32_t colour, bool is_empty);

/* A name has a letter, which may be any character beyond ASCII, and no separator. It is not a
 * number, and does not start with '#' as colours and a spreadsheet's errors do. */
bool is_tile_name(span text);

/* The terrain of the last entry with exactly this name, or NO_KEY. */
int legend_terrain_of_name(const map_legend *legend, span name);

#endif
