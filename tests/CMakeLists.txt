find_package(Catch2 REQUIRED)

# Catch2 2 is one large header, whose main is compiled once here. Catch2 3 ships its own.
if(Catch2_VERSION VERSION_LESS 3)
  add_library(vigil_catch STATIC support/catch_main.cpp)
  target_link_libraries(vigil_catch PUBLIC Catch2::Catch2)
  target_compile_options(vigil_catch PRIVATE -O0)
else()
  add_library(vigil_catch INTERFACE)
  target_link_libraries(vigil_catch INTERFACE Catch2::Catch2WithMain)
endif()

# vigil_test(<name> SOURCES ... LIBRARIES ...): one program, and one CTest test, for a folder.
function(vigil_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE vigil_catch ${arg_LIBRARIES})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  # Test bodies take longer to optimise than to run.
  target_compile_options(test_${name} PRIVATE ${VIGIL_WARNINGS} -O0)
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

# vigil_python_tests(<name>): a CTest test for each *_test.py of a folder, with the program in $VIGIL.
function(vigil_python_tests name)
  find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
  file(GLOB modules CONFIGURE_DEPENDS *_test.py)
  foreach(module IN LISTS modules)
    cmake_path(GET module STEM stem)
    add_test(NAME ${name}/${stem} COMMAND Python3::Interpreter -B -m unittest ${stem}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name}/${stem} PROPERTIES ENVIRONMENT VIGIL=$<TARGET_FILE:vigil>)
  endforeach()
endfunction()

# Tests mirror the source: each folder with a CMakeLists.txt is one suite.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
