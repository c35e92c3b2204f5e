/* WEND_ASSERT states an invariant of Wend's own code. It never checks a caller's input, which gets
 * a status. Assertions are compiled out unless WEND_ASSERTS is defined, as it is in the test,
 * sanitizer and fuzz builds, so a condition must have no side effects. */
#ifndef WEND_BASE_ASSERT_H
#define WEND_BASE_ASSERT_H

#include "base/arithmetic.h"

#ifdef WEND_ASSERTS
#undef NDEBUG
#include <assert.h>
#define WEND_ASSERT(condition) assert(condition)
#else
/* The condition is still compiled, so that it cannot go out of date, but it is never evaluated. */
#define WEND_ASSERT(condition) ((void)(0 && (condition)))
#endif

#endif
