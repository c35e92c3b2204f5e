# Builds the wend program, routes across its built-in level and leaves the picture in build/demo.svg.
# It needs only a C compiler and CMake.
#
#   cmake -P examples/demo.cmake
cmake_minimum_required(VERSION 3.16)

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
set(build "${root}/build")

function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " command)
    message(FATAL_ERROR "This failed (${status}): ${command}")
  endif()
endfunction()

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
run("${CMAKE_COMMAND}" -S "${root}" -B "${build}" -DWEND_EXAMPLES=ON --log-level=WARNING)
run("${CMAKE_COMMAND}" --build "${build}" --config Release --target wend_program --parallel ${cores})

# Visual Studio and Xcode keep a folder for each configuration.
set(program "${build}/examples/wend")
if(IS_DIRECTORY "${build}/examples/Release")
  set(program "${build}/examples/Release/wend")
endif()
run("${program}" demo --svg "${build}/demo.svg")
