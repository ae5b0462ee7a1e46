if(NOT VIGIL_WEB)
  return()
endif()

# Each file is one test, with one browser.
file(GLOB pages CONFIGURE_DEPENDS *.test.mjs)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME browser/${name} COMMAND ${VIGIL_NODE} ${page})
  set_tests_properties(browser/${name} PROPERTIES
    ENVIRONMENT VIGIL_BUILD_DIR=${PROJECT_BINARY_DIR} TIMEOUT 300)
endforeach()
