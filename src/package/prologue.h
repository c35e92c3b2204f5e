/* Fused or reordered arithmetic would give other bits on other machines, and fast math would drop
 * the checks for NaN. Wend's own build rules both out with flags; this does it for any other. */
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Wend needs exact arithmetic: compile this file with -fno-fast-math"
#endif

#if defined(__clang__)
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

/* Not every platform needs each of the headers' inline functions, and Clang warns of that once they
 * stand in the main file. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunused-function"
#endif
