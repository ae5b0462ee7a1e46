# The e-health example, for the tests that use it.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/ehealth ${PROJECT_BINARY_DIR}/ehealth)
add_custom_target(ehealth DEPENDS oxygen respiratory)

function(checks_library name source)
  add_library(checks_${name} SHARED ${source})
  target_link_libraries(checks_${name} PRIVATE vigil::feature ${ARGN})
  target_compile_options(checks_${name} PRIVATE -fno-sanitize=all)
  target_link_options(checks_${name} PRIVATE -fno-sanitize=all)
  set_target_properties(checks_${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${name}
                        BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
  string(TOUPPER ${name} macro)
  target_compile_definitions(test_checks PRIVATE ${macro}_CODE="$<TARGET_FILE:checks_${name}>")
  add_dependencies(test_checks checks_${name})
endfunction()

vigil_test(checks SOURCES assessor_test.cpp LIBRARIES vigil::checks)
# Two builds of one library, so that a test can put one in the other's place.
checks_library(sound code.c)
checks_library(forgetful code.c)
target_compile_definitions(checks_forgetful PRIVATE FORGETS)
set_target_properties(checks_sound checks_forgetful PROPERTIES OUTPUT_NAME inner)
checks_library(linking linking.c checks_sound)
