add_library(plugin_faulty MODULE faulty.cpp)
target_link_libraries(plugin_faulty PRIVATE vigil::plugin)
target_compile_options(plugin_faulty PRIVATE ${VIGIL_WARNINGS} -O0)

add_library(plugin_stale MODULE stale.c)
add_library(plugin_other MODULE other.c)
set_target_properties(plugin_faulty plugin_stale plugin_other PROPERTIES PREFIX "")

add_test(NAME plugins/faults COMMAND bash ${PROJECT_SOURCE_DIR}/tests/cli/transcript.sh
                                     $<TARGET_FILE:vigil> ${CMAKE_CURRENT_SOURCE_DIR}/faults.md)
set_tests_properties(plugins/faults PROPERTIES ENVIRONMENT PLUGINS=${CMAKE_CURRENT_BINARY_DIR})

if(VIGIL_INSTALL)
  add_test(NAME plugins/installed COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(plugins/installed PROPERTIES
    ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR};CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
endif()
