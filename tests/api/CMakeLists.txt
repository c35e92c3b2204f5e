# Built as a user would build it: in C99, with only the public headers.
file(GLOB wend_frozen_sources CONFIGURE_DEPENDS 1.0/*.c)
add_executable(frozen_1_0 ${wend_frozen_sources})
set_target_properties(frozen_1_0 PROPERTIES C_STANDARD 99)
target_compile_options(frozen_1_0 PRIVATE -pedantic-errors -Werror=conversion)
target_link_libraries(frozen_1_0 PRIVATE wend::wend m)
add_test(NAME api/1.0 COMMAND frozen_1_0)
