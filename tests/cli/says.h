#ifndef WEND_TESTS_CLI_SAYS_H
#define WEND_TESTS_CLI_SAYS_H

#include "support/testing.h"

#define assert_says(text, part)                                                                    \
    do {                                                                                           \
        if (!strstr(text, part)) fail_msg("'%.400s' does not say '%s'", text, part);               \
    } while (0)

#endif
