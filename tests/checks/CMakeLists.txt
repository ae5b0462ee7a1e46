# The e-health example, for the tests that use it.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/ehealth ${PROJECT_BINARY_DIR}/ehealth)
add_custom_target(ehealth DEPENDS oxygen respiratory)

# Two builds of one library, so that a test can put one in the other's place.
foreach(answers 0 1)
  vigil_add_feature(checks_code_${answers} SOURCES code.c DIRECTORY .)
  target_compile_definitions(checks_code_${answers} PRIVATE ANSWERS=${answers})
endforeach()

vigil_test(checks SOURCES assessor_test.cpp LIBRARIES vigil::checks)
target_compile_definitions(test_checks PRIVATE FORGETFUL_CODE="$<TARGET_FILE:checks_code_0>"
                           SOUND_CODE="$<TARGET_FILE:checks_code_1>")
add_dependencies(test_checks checks_code_0 checks_code_1)
