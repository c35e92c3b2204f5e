option(WEND_FUZZ "Link the fuzz targets with libFuzzer; see tests/fuzz/run" OFF)

if(WEND_FUZZ)
  # Tracing the comparisons in oracles and searches would take half the time, and teach nothing.
  target_compile_options(wend_test_support PRIVATE -fno-sanitize=fuzzer-no-link)
  target_compile_options(wend PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()

add_library(wend_fuzz_support STATIC fuzz.c script.c)
target_link_libraries(wend_fuzz_support PUBLIC wend_test_support wend_readers)

# Each fuzz_<name>.c is one target, and ctest runs it on seeds/<name>/ as fuzz/<name>.
file(GLOB wend_fuzz_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} fuzz_*.c)
foreach(source ${wend_fuzz_sources})
  string(REGEX REPLACE "fuzz_(.*)\\.c" "\\1" name ${source})
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE wend_fuzz_support)
  if(WEND_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE replay.c)
  endif()
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
  add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${seeds})
endforeach()
