
# Maps, trips, the clock and the textbook baseline.
add_library(bench_support STATIC course.c textbook.c)
target_include_directories(bench_support PUBLIC . ..)
target_compile_definitions(bench_support PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(bench_support PUBLIC wend_readers)

add_executable(bench_scaling scaling.c)
target_link_libraries(bench_scaling PRIVATE bench_support)

enable_language(CXX)
find_package(Boost REQUIRED)
find_library(WEND_TCOD_LIBRARY tcod REQUIRED)
add_executable(bench_grid grid.c chart.c with_wend.c with_libtcod.c with_boost.cpp)
target_link_libraries(bench_grid PRIVATE bench_support Boost::boost ${WEND_TCOD_LIBRARY})
