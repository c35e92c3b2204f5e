/* A plan on standard output. */
#ifndef WEND_CLI_PRINT_H
#define WEND_CLI_PRINT_H

#include "planner.h"
#include "read/map.h"

/* The word that JSON has for a search's status. */
const char *status_word(wend_status status);

/* One object on one line. */
void print_plan_json(const planner *plan, const map *level);

/* A few lines for people. */
void print_plan_text(const planner *plan);

#endif
