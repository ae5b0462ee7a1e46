# The e-health example, for the tests that use it.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/ehealth ${PROJECT_BINARY_DIR}/ehealth)
add_custom_target(ehealth DEPENDS oxygen respiratory)
