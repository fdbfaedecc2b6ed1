# Each C file is a program and a test: it exits with 0 only if it got the right answer.
file(GLOB programs CONFIGURE_DEPENDS c/*.c papers/*.c)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(example_${name} ${program})
  target_link_libraries(example_${name} PRIVATE rootward::rootward m)
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name} C_STANDARD 99 C_EXTENSIONS OFF)
  add_test(NAME examples.${name} COMMAND example_${name})
endforeach()
