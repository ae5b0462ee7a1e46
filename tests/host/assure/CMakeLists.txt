vigil_add_feature(host_crew SOURCES crew.c FEATURES crew.vigil)
# Two builds of one library.
foreach(build 1 2)
  vigil_add_feature(host_guest${build} SOURCES guest.cpp)
  target_compile_definitions(host_guest${build} PRIVATE BUILD=${build})
endforeach()

set(example ${PROJECT_BINARY_DIR}/ehealth)
vigil_test(system SOURCES assure_test.cpp system_test.cpp handover_test.cpp LIBRARIES vigil::host)
add_dependencies(test_system host_crew host_guest1 host_guest2 ehealth)
target_compile_definitions(test_system
  PRIVATE FEATURES="${CMAKE_CURRENT_BINARY_DIR}/features" EHEALTH="${example}")

# Without the failing path, whose file names depend on the build; assure_test.cpp holds its events.
add_test(NAME examples/ehealth/system
         COMMAND bash -c "set -o pipefail; \"$0\" | grep -v '^    |' | diff \"$1\" -"
                 $<TARGET_FILE:device> ${PROJECT_SOURCE_DIR}/examples/ehealth/system/expected.txt
         WORKING_DIRECTORY ${example})
