/* What a fragment in the manual may use without declaring it. */
#ifndef WEND_TESTS_GIVEN_H
#define WEND_TESTS_GIVEN_H

#ifdef __cplusplus
#include <wend/wend.hpp>
#else
#include <wend/wend.h>
#endif

#include <stdio.h>
#include <stdlib.h>

extern wend_grid *grid;
extern wend_space *space;
extern wend_search *search;
extern wend_vec2 start, goal;
extern wend_query query;
extern wend_style style;
extern wend_probe probe;
extern wend_path path, raw, keys, curve;
extern wend_report report;

#endif
