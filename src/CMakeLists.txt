file(GLOB wend_sources CONFIGURE_DEPENDS */*.c)
add_library(wend ${wend_sources})
add_library(wend::wend ALIAS wend)

target_include_directories(wend PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
set_target_properties(wend PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON
                      POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

# Options structs grow from one minor version to the next, so each has a soname of its own.
if(BUILD_SHARED_LIBS)
  target_compile_definitions(wend PUBLIC WEND_SHARED)
  set_target_properties(wend PROPERTIES DEFINE_SYMBOL WEND_BUILDING VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(WEND_TESTS) # which call internal functions too
    set_target_properties(wend PROPERTIES C_VISIBILITY_PRESET default)
  endif()
endif()

# The tests call inline functions of the library's own headers, so they get the definition too.
if(WEND_ASSERTS)
  target_compile_definitions(wend PUBLIC $<BUILD_INTERFACE:WEND_ASSERTS>)
endif()

if(WEND_PLAIN_C)
  target_compile_definitions(wend PRIVATE WEND_PLAIN_C)
endif()

# base/arithmetic.h refuses flags that would give other bits. These override them, so that a game
# can keep its own.
if(MSVC)
  target_compile_options(wend PRIVATE /fp:precise $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
else()
  target_compile_options(wend PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  # GCC inlines only between functions with the same options, so this repeats that header's pragma.
  target_compile_options(wend PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  include(CheckSymbolExists)
  check_symbol_exists(__i386__ "" WEND_IS_I386)
  if(WEND_IS_I386)
    target_compile_options(wend PRIVATE -msse2 -mfpmath=sse)
  endif()
  target_link_libraries(wend PRIVATE m)
  if(wend_is_top_level)
    target_compile_options(wend PRIVATE -Wconversion -Wvla -Wmissing-prototypes)
  endif()
endif()

if(WEND_INSTALL)
  include(package/install.cmake)
endif()
