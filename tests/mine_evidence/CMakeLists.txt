# `vigil mine`, judged from outside. One test is run by hand, from this folder, with
#   VIGIL=../../build/vigil python3 -B -m unittest logs_test -k penalty
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
file(GLOB modules CONFIGURE_DEPENDS *_test.py)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  add_test(NAME mine_evidence/${name} COMMAND Python3::Interpreter -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(mine_evidence/${name} PROPERTIES ENVIRONMENT VIGIL=$<TARGET_FILE:vigil>)
endforeach()
set_tests_properties(mine_evidence/logs_test PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
