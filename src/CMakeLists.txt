file(GLOB wend_sources CONFIGURE_DEPENDS */*.c)
add_library(wend ${wend_sources})
add_library(wend::wend ALIAS wend)

target_include_directories(wend PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
set_target_properties(wend PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON
                      POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
if(WEND_PLAIN_C)
  target_compile_definitions(wend PRIVATE WEND_PLAIN_C)
endif()

# Fused or reordered arithmetic would give other bits on other machines.
if(MSVC)
  target_compile_options(wend PRIVATE /fp:precise)
else()
  target_compile_options(wend PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  target_link_libraries(wend PRIVATE m)
  if(wend_is_top_level)
    target_compile_options(wend PRIVATE -Wconversion -Wvla -Wmissing-prototypes)
  endif()
endif()
