# Each C file in this folder is a whole program that needs only Wend.
file(GLOB wend_small_examples CONFIGURE_DEPENDS *.c)
foreach(source ${wend_small_examples})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE wend::wend)
endforeach()

add_subdirectory(box2d)
add_subdirectory(cli)
add_subdirectory(playground)
