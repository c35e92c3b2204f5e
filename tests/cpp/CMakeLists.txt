enable_language(CXX)

add_executable(test_cpp_handles test_handles.cpp)
target_link_libraries(test_cpp_handles PRIVATE wend_test_support)
target_compile_options(test_cpp_handles PRIVATE -fno-exceptions)
add_test(NAME cpp/handles COMMAND test_cpp_handles)

if(TARGET box2d_walk)
  add_test(NAME cpp/box2d_walk COMMAND box2d_walk)
  # The straight line shows that overlaps are counted at all.
  set(arrives "[^\n]* to .30.00, 15.00.,")
  set_tests_properties(cpp/box2d_walk PROPERTIES FAIL_REGULAR_EXPRESSION Sanitizer
                       PASS_REGULAR_EXPRESSION
    "straight${arrives} [1-9][0-9]* overlaps\n${arrives} 0 overlaps\n${arrives} 0 overlaps\n$")
endif()
