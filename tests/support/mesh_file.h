/* Reads a Polyanya mesh and its scenarios, for the tests and the benchmark. */
#ifndef WEND_TESTS_MESH_FILE_H
#define WEND_TESTS_MESH_FILE_H

#include "wend/wend.h"

WEND_BEGIN_C

typedef struct mesh_trip {
    wend_vec2 from, to; /* the lowest corners of two cells */
    double grid_length; /* of the eight-way path between those cells */
} mesh_trip;

typedef struct mesh_file {
    wend_mesh_desc desc;
    mesh_trip *trips;
    int trip_count;
} mesh_file;

/* Reads samples/aurora.mesh and .scen under WEND_DATA_DIR. False if they are missing or cut off. */
bool read_aurora(mesh_file *file);

void free_mesh_file(mesh_file *file);

WEND_END_C

#endif
