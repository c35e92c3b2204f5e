# Writes the whole library as wend.c and wend.h, with the optional wend.hpp beside them, for engines
# that have their own build.
#
#   cmake -DOUT=FOLDER -P src/package/amalgamate.cmake
cmake_minimum_required(VERSION 3.16)

if(NOT OUT)
  message(FATAL_ERROR "usage: cmake -DOUT=FOLDER -P ${CMAKE_CURRENT_LIST_FILE}")
endif()
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

# Appends a file to `text`, with each file of Wend's that it includes in its place. `seen` lists the
# files so far, which are left out. That is sound as long as no such include is conditional.
function(append name)
  if(name IN_LIST seen)
    return()
  endif()
  list(APPEND seen ${name})
  if(name MATCHES "^wend/")
    file(READ "${root}/include/${name}" rest)
  else()
    file(READ "${root}/src/${name}" rest)
  endif()

  string(APPEND text "\n/* ---- ${name} ---- */\n\n")
  while(rest MATCHES "#include \"([^\"]+)\"[^\n]*\n")
    set(included ${CMAKE_MATCH_1})
    string(FIND "${rest}" "${CMAKE_MATCH_0}" start)
    string(LENGTH "${CMAKE_MATCH_0}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(SUBSTRING "${rest}" ${end} -1 rest)
    string(APPEND text "${before}")
    append(${included})
  endwhile()

  set(text "${text}${rest}" PARENT_SCOPE)
  set(seen "${seen}" PARENT_SCOPE)
endfunction()

function(write name)
  file(READ "${root}/LICENSE" licence)
  string(REGEX REPLACE "\n\n\n+" "\n\n" text "${text}")
  file(WRITE "${OUT}/${name}" "/* Generated from Wend's sources: edit those.\n\n${licence}*/\n${text}")
endfunction()

set(seen "")
set(text "")
append(wend/wend.h)
write(wend.h)

set(text "\n#include \"wend.h\"\n")
append(wend/wend.hpp)
write(wend.hpp)

set(text "")
append(base/arithmetic.h)
string(APPEND text [[

/* Not every platform needs each of the headers' inline functions, and Clang warns of that once they
 * stand in the main file. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunused-function"
#endif
]])
string(APPEND text "\n#define WEND_BUILDING\n#include \"wend.h\"\n")
file(GLOB sources RELATIVE "${root}/src" "${root}/src/*/*.c")
foreach(source ${sources})
  append(${source})
endforeach()
write(wend.c)
