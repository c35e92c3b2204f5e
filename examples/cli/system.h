/* Two questions that standard C cannot ask. */
#ifndef WEND_CLI_SYSTEM_H
#define WEND_CLI_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

bool is_terminal(FILE *stream);

bool is_same_file(const char *path, const char *other);

#endif
