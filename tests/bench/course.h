/* Maps with trips to make on them: from Moving AI files, or generated from a seed. */
#ifndef WEND_BENCH_COURSE_H
#define WEND_BENCH_COURSE_H

#include "wend/wend.h"

WEND_BEGIN_C

typedef struct trip {
    wend_cell start, goal;
    double cost; /* the optimum, or negative until course_run_baseline() has found it */
} trip;

typedef struct course {
    char name[64];
    int width, height;
    uint8_t *terrain; /* 0 is wall, and any other byte its own cost */
    trip *trips;
    int trip_count;
} course;

/* Ends the program with a message unless the status is WEND_OK, or the condition holds. */
void must(wend_status status);
void insist(bool condition, const char *what);

/* Reads PATH, and at most `trips` evenly spaced scenarios of PATH.scen. */
course course_read(const char *path, int trips);

typedef enum course_kind {
    COURSE_CITY,  /* blocks of many sizes */
    COURSE_ROOMS, /* 32 cells a side, with doors */
    COURSE_MAZE,  /* perfect; `detail` is the corridors' width */
    COURSE_NOISE  /* `detail` cells in 100 are wall */
} course_kind;

/* A square map without trips. */
course course_generate(course_kind kind, int side, int detail);

/* Random trips that have a path, with their ends at least `shortest` cells apart. */
void course_pick_trips(course *level, int trips, int shortest);

/* The same, with their ends at most `longest` cells apart along each axis. */
void course_pick_short_trips(course *level, int trips, int longest);

/* Gives one in `one_in` of the 32 by 32 patches a random cost from 1 to 9. */
void course_add_patches(course *level, int one_in);

/* Runs the textbook baseline, which checks or fills in each trip's cost. Returns its mean in
 * microseconds. `times` may be null. */
double course_run_baseline(course *level, double *times);

wend_grid *course_grid(const course *level);
wend_query trip_query(trip item);

/* Is this the trip's optimal cost, as far as the rounding in published files can tell? */
bool is_trip_cost(trip item, double cost);

void course_free(course *level);

WEND_END_C

#endif
