find_package(nlohmann_json REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

add_executable(prometheus_rows print_rows.cpp)
target_link_libraries(prometheus_rows PRIVATE vigil::prometheus nlohmann_json::nlohmann_json)
target_compile_options(prometheus_rows PRIVATE ${VIGIL_WARNINGS} -O0)

foreach(suite IN ITEMS server mock)
  add_test(NAME prometheus/${suite} COMMAND Python3::Interpreter -B ${suite}_test.py
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(prometheus/${suite} PROPERTIES TIMEOUT 300 ENVIRONMENT
                       "VIGIL=$<TARGET_FILE:vigil>;PRINT_ROWS=$<TARGET_FILE:prometheus_rows>")
endforeach()
