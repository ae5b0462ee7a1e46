vigil_test(host
  SOURCES host_test.cpp random_test.cpp
  LIBRARIES vigil::host vigil::check vigil::pipeline vigil::reference vigil::run vigil_test_random)

vigil_test(host_live
  SOURCES live_test.cpp live_random_test.cpp
  LIBRARIES vigil::host vigil::trace vigil_test_random)

add_executable(embed ${PROJECT_SOURCE_DIR}/examples/embed/main.cpp)
target_link_libraries(embed PRIVATE vigil::host)
target_compile_options(embed PRIVATE ${VIGIL_WARNINGS} -O0)
add_test(NAME examples/embed
         COMMAND bash -c "set -o pipefail; \"$0\" | diff expected.txt -" $<TARGET_FILE:embed>
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples/embed)

add_subdirectory(assure)
