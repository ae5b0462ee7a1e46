# Each example is built as its README says: as a project of its own, against this build's package.
foreach(example service firmware)
  add_test(NAME examples/${example}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${example}.sh ${PROJECT_BINARY_DIR}/cmake)
endforeach()
# The cross compiler and the emulator are large, so only `./dev test --all` installs them.
set_tests_properties(examples/firmware PROPERTIES LABELS slow)
