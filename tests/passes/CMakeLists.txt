# Each folder of FileCheck tests is one CTest test. run.sh says how they are written.
file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.vigil */*.partrap */*.automata)
list(TRANSFORM files REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  add_test(NAME passes/${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND bash tests/passes/run.sh $<TARGET_FILE:vigil> tests/passes/${folder})
endforeach()

vigil_test(formula_passes
  SOURCES formulas_test.cpp
  LIBRARIES vigil::check vigil::pipeline vigil::report vigil_test_random)
vigil_test(listing SOURCES listing_test.cpp LIBRARIES vigil::check vigil::pipeline vigil_test_random)

vigil_test(networks
  SOURCES networks/random_network.cpp networks/random_test.cpp
  LIBRARIES vigil::check vigil::passes vigil::pipeline vigil_test_random)
