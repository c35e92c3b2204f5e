/* A fuzzer's input, read as the choices of a script of API calls. */
#ifndef WEND_TESTS_SCRIPT_H
#define WEND_TESTS_SCRIPT_H

#include "fuzz/fuzz.h"
#include "support/scene.h"

typedef struct script {
    span input;
    scene level;
    wend_landmarks *landmarks;
} script;

int choose(script *run, int count);
uint8_t choose_terrain(script *run);
wend_cell choose_cell(script *run);

/* In eighths of a cell, so that borders, corners and exact fits come up often. */
float choose_length(script *run, int eighths);
wend_vec2 choose_position(script *run);

wend_query choose_query(script *run, wend_vec2 start, wend_vec2 goal);

/* Steps that any script can take. */
void fill_block(script *run);
void set_cell(script *run);
void tend_landmarks(script *run);

#endif
