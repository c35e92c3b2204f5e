/* Makes floating-point arithmetic give the same bits however Wend is built, or else stops the
 * build. Every operation must be rounded once, to its own type, in the order in which it is
 * written.
 *
 * A pragma affects only what follows it, so every source file must include this before any function
 * in src/ is defined. The other headers of base/ do that, and tests/targets/guards checks it. */
#ifndef WEND_BASE_ARITHMETIC_H
#define WEND_BASE_ARITHMETIC_H

#include <float.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "Wend needs exact arithmetic: compile it with -fno-fast-math"
#endif

/* The x87 unit keeps extra bits in its registers. Methods 16 and 32 widen only half floats. */
#if (defined(__i386__) && !defined(__SSE2_MATH__) && !defined(_M_IX86_FP)) ||                      \
    (defined(_M_IX86_FP) && _M_IX86_FP < 2) ||                                                     \
    (defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16 &&                  \
     FLT_EVAL_METHOD != 32)
#error "Wend needs exact arithmetic: on x86, compile it with -msse2 -mfpmath=sse or /arch:SSE2"
#endif

_Static_assert(sizeof 0.1 == sizeof(double) && DBL_MANT_DIG == 53,
               "Wend needs exact arithmetic: compile it with 64-bit doubles and double constants");

#if defined(__clang__)
/* Clang has no macro for the parts of fast math, so two tests stand in for one. On any target, the
 * optimiser takes these expressions for constants only under fast math. */
__attribute__((used)) static void wend_refuse_fast_math(double x) {
    if (__builtin_constant_p((x + 1) - x) || __builtin_constant_p(__builtin_isnan(x)) ||
        __builtin_constant_p(__builtin_isinf(x)))
        __asm__(".error \"Wend needs exact arithmetic: compile it with -fno-fast-math\"");
}

/* On the targets that have this pragma, it is an error under fast math, even without the optimiser.
 * The error quotes the line, and so its comment. */
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma clang diagnostic ignored "-Wunknown-pragmas"
#pragma float_control(except, on, push) /* Wend needs exact arithmetic: use -fno-fast-math */
#pragma float_control(pop)
#pragma clang diagnostic pop

/* Only -ffp-contract=fast overrides this, and nothing in the source can detect that flag. */
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
/* From -O2 up, GCC 12 pairs x and y in a vector, and then drops their rounding to float. */
#pragma GCC optimize("fp-contract=off", "no-tree-slp-vectorize")
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#else
#pragma STDC FP_CONTRACT OFF
#endif

#endif
