file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
vigil_test(runner SOURCES ${sources} LIBRARIES vigil::runner)
target_compile_definitions(test_runner PRIVATE VIGIL_LIBRARIES="${CMAKE_CURRENT_BINARY_DIR}")

# The child has no sanitizer, so neither can what it loads.
file(GLOB libraries CONFIGURE_DEPENDS libraries/*)
foreach(source IN LISTS libraries)
  cmake_path(GET source STEM name)
  add_library(runner_${name} SHARED ${source})
  target_link_libraries(runner_${name} PRIVATE vigil::feature)
  target_compile_options(runner_${name} PRIVATE ${VIGIL_WARNINGS} -pedantic -O0 -fno-sanitize=all)
  target_link_options(runner_${name} PRIVATE -fno-sanitize=all)
  set_target_properties(runner_${name} PROPERTIES
    OUTPUT_NAME ${name} C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 17
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  add_dependencies(test_runner runner_${name})
endforeach()
target_link_libraries(runner_linking PRIVATE runner_linked)
