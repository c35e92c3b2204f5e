# Maps and scenarios from files, for the programs, tests, fuzzers and benchmarks.
file(GLOB wend_reader_sources CONFIGURE_DEPENDS read/*.c)
find_path(WEND_STB_IMAGE_DIR stb_image.h PATH_SUFFIXES stb)
if(NOT WEND_STB_IMAGE_DIR)
  message(STATUS "No stb_image.h (Debian: libstb-dev), so the wend program will not read PNG")
  list(FILTER wend_reader_sources EXCLUDE REGEX "stb_image\\.c$")
endif()
add_library(wend_readers STATIC ${wend_reader_sources})
target_include_directories(wend_readers PUBLIC .)
target_link_libraries(wend_readers PUBLIC wend::wend $<$<NOT:$<BOOL:${MSVC}>>:m>)
if(WEND_STB_IMAGE_DIR)
  target_compile_definitions(wend_readers PUBLIC WEND_HAS_STB_IMAGE)
  target_include_directories(wend_readers SYSTEM PUBLIC ${WEND_STB_IMAGE_DIR})
endif()

# What the playground shares with the program.
file(GLOB wend_program_sources CONFIGURE_DEPENDS *.c)
set(wend_shared_names "/(level|picture|planner|svg)\\.c$")
set(wend_shared_sources ${wend_program_sources})
list(FILTER wend_shared_sources INCLUDE REGEX ${wend_shared_names})
list(FILTER wend_program_sources EXCLUDE REGEX ${wend_shared_names})
add_library(wend_planner STATIC ${wend_shared_sources})
target_link_libraries(wend_planner PUBLIC wend_readers)

# The target `wend` is the library.
add_executable(wend_program ${wend_program_sources})
target_link_libraries(wend_program PRIVATE wend_planner)
set_target_properties(wend_program PROPERTIES OUTPUT_NAME wend
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
